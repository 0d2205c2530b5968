"""Plugins, and learners that are saved and warm-started."""

import os
import re
import subprocess

import pytest
from conftest import ROOT
from conftest import rows_of, study

# Lowers its power after each reward that shows no penalty, and else raises it.
POWER_PLUGIN = """
#include <ocolearn/ocolearn.h>
typedef struct { const oco_domain *domain; double level; } state;
static oco_status create(void *self, oco_setup *setup) {
    *(state *)self = (state){oco_setup_domain(setup), 0.5};
    return oco_setup_keep(setup, "level", &((state *)self)->level);
}
static void choose(void *self, oco_rng *rng, oco_round *round, double *point) {
    const state *s = self;
    const size_t n = oco_domain_length(s->domain);
    for (size_t i = 0; i < n; i++)
        point[i] = s->level / n;
    oco_domain_project(s->domain, point, n);
    round->memo[0] = s->level;
}
static void observe(void *self, oco_rng *rng, const oco_round *round, double reward) {
    const double level = ((state *)self)->level * (reward < -round->memo[0] - 1e-6 ? 1.1 : 0.98);
    ((state *)self)->level = level < 1 ? level : 1;
}
static const oco_algorithm ladder = {
    .name = "ladder", .summary = "", .domains = OCO_DOMAIN_BUDGET, .size = sizeof(state),
    .feedback = OCO_FEEDBACK_REWARD, .create = create, .choose = choose, .observe_reward = observe};
OCO_PLUGIN(&ladder);
"""
EXAMPLE = (ROOT / "libocolearn" / "examples" / "epsilon_greedy.c").read_text()


def build(folder, source):
    """As the manual says to: one file, against the public header alone."""
    (folder / "mine.c").write_text(source)
    include = ROOT / "libocolearn" / "include"
    command = ["cc", "-O2", "-shared", "-fPIC", f"-I{include}", "mine.c", "-o", "mine.so"]
    subprocess.run(command, cwd=folder, check=True)
    return folder / "mine.so"


@pytest.mark.parametrize("scenario", ["beam", "power", "noma"])
def test_a_plugin_learns_and_warm_starts_in_every_scenario(run, tmp_path, scenario):
    source, policy = (
        (POWER_PLUGIN, "ladder") if scenario == "power" else (EXAMPLE, "epsilon-greedy")
    )
    options = {"plugin": build(tmp_path, source), "policy": policy}
    learnt = run(scenario, saveLearners=1, **options)
    assert (
        learnt.metrics["reward_mean"] > run(scenario, policy="random").metrics["reward_mean"] + 0.1
    )
    assert run(scenario, warmStart=learnt.folder, **options).metrics != learnt.metrics


def test_a_plugin_joins_a_study_by_option_or_by_flag(tmp_path):
    plugin = build(tmp_path, EXAMPLE)
    text = 'scenario = "noma"\npolicies = ["epsilon-greedy"]\nruns = 2\n[options]\nduration = 0.1\n'
    assert "unknown learner" in study(tmp_path, text).stderr
    assert study(tmp_path, text, f"--plugin={plugin}").returncode == 0
    by_flag = rows_of(tmp_path)
    assert study(tmp_path, text + 'plugin = "mine.so"').returncode == 0
    assert rows_of(tmp_path) == by_flag


@pytest.mark.parametrize(
    "old, new, words",
    [
        ("OCO_PLUGIN(&epsilon_greedy);", "", "no OCO_PLUGIN"),
        (
            "OCO_PLUGIN(",
            "#undef OCO_PLUGIN_VERSION\n#define OCO_PLUGIN_VERSION 0\nOCO_PLUGIN(",
            "again",
        ),
        ("rng, self->arms);", "rng, self->arms); round->arm = 999; return;", "chose arm 999"),
    ],
)
def test_a_faulty_plugin_is_named(run, tmp_path, old, new, words):
    result = run("noma", plugin=build(tmp_path, EXAMPLE.replace(old, new)), policy="epsilon-greedy")
    assert result.process.returncode == 1 and words in result.process.stderr
    assert not os.listdir(result.folder)


@pytest.mark.parametrize("scenario", ["beam", "power", "noma"])
def test_a_warm_start_skips_the_learning(run, scenario):
    trained = run(scenario, speed=0, saveLearners=1)
    assert trained.metrics == run(scenario, speed=0).metrics
    cold, warm = (run(scenario, speed=0, duration=0.02, warmStart=w) for w in ("", trained.folder))
    assert warm.metrics["dynamic_regret"] < 0.6 * cold.metrics["dynamic_regret"]


def test_a_warm_start_that_does_not_fit_is_refused(run):
    trained = run("beam", saveLearners=1, duration=0.1)

    def complaint(**options):
        result = run("beam", warmStart=trained.folder, **options)
        assert result.process.returncode == 1 and not os.listdir(result.folder)
        return result.process.stderr

    assert "saved by the policy 'track:" in complaint(policy="ucb")
    assert "256 there, 128 here" in complaint(baseRows=4)
    checkpoint = trained.folder / "learner-0.oco"
    checkpoint.write_bytes(checkpoint.read_bytes()[:-1])
    assert "cut short" in complaint()


def test_every_learner_that_fits_a_scenario_runs_in_it(run):
    page = (ROOT / "docs" / "options.md").read_text()
    learners = re.findall(r"^\| `(\S+)` \|[^|]*\|([^|]*)\| (reward[^|]*)\|", page, re.M)
    tried = 0
    for name, domains, _ in learners:
        for scenario, domain in [("beam", "grid"), ("noma", "grid"), ("power", "budget")]:
            if domain in domains:
                assert run(scenario, policy=name, duration=0.1).metrics["slots"] > 0
                tried += 1
    assert tried >= 26
