"""What users stored with the first release opens whole. It wrote all of tests/data/format-1, which
is never rewritten: a later format adds a folder. The studies lack their figures, which a report
draws again, and the folder that they were run from is renamed /studies."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest
from conftest import ROOT, command
from sklearn import datasets

import ocolearn as oco
from ocolearn.studies.results import load_results

DATA = ROOT / "tests" / "data" / "format-1"
# For each checkpoint: its spec, its open ticket and choice, its average, and its next choices.
SAVED = json.loads((DATA / "checkpoints.json").read_text())
# Their rules may improve, so only what they had learnt must survive.
FREE_TO_CHANGE = ("rate-filter", "lints")
ARM_REWARDS = np.array([0.1, 0.2, 0.4, 0.9, 0.3, 0.1])
RATES = np.array([1, 2, 3, 4, 5, 6]) / 6
BEST_ARM = 3  # also the fastest rate that works
BEST_PATH = [0, 1, 0, 0, 1]


def choose(learner):
    return learner.choose_arm() if learner.domain.has_arms else learner.choose_point()


def answer(learner, choice, ticket):
    """A fixed world, which gives whichever feedback the learner takes."""
    name, domain = learner.spec.partition(":")[0], learner.domain
    if name == "rate-filter":
        return learner.observe_report(ticket, [choice <= BEST_ARM, RATES[choice]])
    if name == "level-filter":
        return learner.observe_report(ticket, [choice in (3, 4)])
    if name == "split-filter":
        return learner.observe_report(ticket, [choice < 5, choice > 2])
    if domain.has_arms:
        gradient, reward = ARM_REWARDS, ARM_REWARDS[choice]
    elif domain.shape == (len(BEST_PATH),):
        gradient = 0.05 + 0.3 * np.array(BEST_PATH)
        reward = gradient @ choice
    else:
        target = np.linspace(0.4, 0.1, domain.shape[-1])
        gradient = (np.diag(target) + 0.05 if len(domain.shape) > 1 else target) - choice
        reward = 1 / (1 + np.sum(abs(gradient) ** 2))
    if "reward" in learner.feedback:
        return learner.observe_reward(ticket, reward)
    return learner.observe_gradient(ticket, gradient)


def play(learner, rounds):
    choices = []
    for _ in range(rounds):
        choice, ticket = choose(learner)
        answer(learner, choice, ticket)
        choices.append(choice)
    return choices


def as_numbers(points):
    return np.ravel(points).view(float) if np.iscomplexobj(points) else np.ravel(points)


@pytest.mark.parametrize("name", SAVED)
def test_a_checkpoint_opens_and_goes_on_learning(name):
    saved = SAVED[name]
    learner = oco.Learner.load((DATA / "checkpoints" / f"{name}.oco").read_bytes())
    domain, (algorithm, _, options) = learner.domain, saved["spec"].partition(":")
    assert learner.spec.startswith(f"{algorithm}:")
    assert as_numbers(learner.average()) == pytest.approx(saved["average"])

    held = np.array(saved["choice"])
    held = held.item() if domain.has_arms else held.view(domain.dtype).reshape(domain.shape)
    answer(learner, held, saved["ticket"])
    with pytest.raises(oco.Error, match="already"):
        answer(learner, held, saved["ticket"])

    learner = oco.Learner.load(learner.save())
    choices = play(learner, 12)
    if algorithm in FREE_TO_CHANGE:
        best = BEST_ARM if domain.has_arms else BEST_PATH
        assert np.array_equal(choices[0], best)
        assert sum(np.array_equal(choice, best) for choice in choices) >= 9
    else:
        assert set(options.split(",")) <= set(learner.spec.partition(":")[2].split(","))
        tolerance = 1e-3 if algorithm == "gain-filter" else 1e-6  # its constants have changed
        assert as_numbers(choices) == pytest.approx(saved["next"], abs=tolerance)


@pytest.mark.parametrize("number", [1, 2])
def test_rate_filter_remembers_its_edge_in_each_format(number):
    """Each was saved after 300 rounds in which the first 11 of 12 rates worked."""
    saved = (DATA.parent / "rate-filter" / f"format-{number}.oco").read_bytes()
    assert saved[8] == number
    learner = oco.Learner.load(saved)
    assert oco.Learner("rate-filter", learner.domain, seed=1).choose_arm()[0] != 10
    arms = []
    for _ in range(10):
        arm, ticket = learner.choose_arm()
        learner.observe_report(ticket, [arm <= 10, (arm + 1) / 12])
        arms.append(arm)
    assert arms.count(10) >= 9 and set(arms) <= {10, 11}  # it may probe the next rate once


@pytest.mark.parametrize("name", ["study", "replay"])
def test_a_study_is_reported_again_with_the_same_numbers(tmp_path, name):
    folder = shutil.copytree(DATA / name, tmp_path / name, ignore=shutil.ignore_patterns("tables"))
    process = command("report", folder)
    assert process.returncode == 0, process.stderr
    assert (folder / "report.html").exists() and list((folder / "figures").glob("*.png"))
    for table in (DATA / name / "tables").iterdir():
        before, now = pd.read_csv(table), pd.read_csv(folder / "tables" / table.name)
        pd.testing.assert_frame_equal(now[before.columns], before)


@pytest.mark.parametrize("name", ["study", "replay"])
def test_every_run_of_a_study_is_read(tmp_path, name):
    folder = shutil.copytree(DATA / name, tmp_path / name)
    before = pd.read_csv(folder / "results.csv")
    (folder / "results.csv").unlink()
    load_results(folder).save()
    pd.testing.assert_frame_equal(pd.read_csv(folder / "results.csv")[before.columns], before)


def test_a_saved_metric_classifies_as_it_did():
    saved, wine = np.load(DATA / "metric.npz"), datasets.load_wine()
    assert saved["format"] == 1 and list(saved["columns"]) == wine.feature_names
    features = (wine.data - saved["mean"]) @ saved["axes"]
    assert features.std(axis=0) == pytest.approx(1)
    mistakes = {}
    for name in ("mdml", "mxl"):
        guesses = oco.classify(features[::2], wine.target[::2], features[1::2], saved[name])
        mistakes[name] = np.flatnonzero(guesses != wine.target[1::2]).tolist()
    assert mistakes == {"mdml": [], "mxl": [41, 47]}


WITH_TASKS = DATA.parent / "format-3"


def play_with_absences(learner, rounds):
    """Each round leaves out one arm, and its feedback comes a round late."""
    played, waiting = [], []
    for number in range(rounds):
        picked = learner.choose_arms(available=np.arange(6) != number % 6)
        for arm, ticket in waiting:
            answer(learner, arm, ticket)
        played.append([arm for arm, _ in picked])
        waiting = picked
    return played, waiting


@pytest.mark.parametrize("name", ["ucb", "exp3", "tsallis-inf", "hedge"])
def test_a_checkpoint_with_a_task_opens_and_continues(name):
    """Each was saved after 40 such rounds, with the last one's tickets open."""
    expected = json.loads((WITH_TASKS / "checkpoints.json").read_text())[name]
    saved = (WITH_TASKS / f"{name}.oco").read_bytes()
    assert saved[8] == 3
    learner = oco.Learner.load(saved)
    assert learner.requests == expected["requests"]
    for arm, ticket in expected["open"]:
        answer(learner, arm, ticket)
    assert play_with_absences(learner, 20)[0] == expected["next"]
