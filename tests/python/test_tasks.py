"""Tasks and requests, through the binding."""

import pickle
import subprocess
import sys

import numpy as np
import pytest
from conftest import ROOT

import ocolearn as oco
from ocolearn._library import spec_name

# It plays the arm that the time and its context's last number add up to.
ECHO = """
#include <ocolearn/ocolearn.h>
static void choose(void *self, oco_rng *rng, oco_round *round, double *point)
{
    const double sum = round->request->time_s + round->request->context[1];
    if (point)
        *point = sum;
    else
        round->arm = (size_t)sum;
}
static const oco_algorithm echo = {.name = "echo", .summary = "", .choose = choose,
    .domains = OCO_DOMAIN_ARMS | OCO_DOMAIN_BOX, .feedback = OCO_FEEDBACK_REWARD,
    .requests = OCO_REQUEST_TIME, .needs = OCO_REQUEST_CONTEXT};
OCO_PLUGIN(&echo);
"""
ASK_ECHO = """
import numpy as np, pytest, ocolearn as oco
oco.load_plugin("echo.so")
task = oco.Task(time=True, context=2)
learner = oco.Learner.load(oco.Learner("echo", oco.arms(9), task=task).save())
assert learner.choose_arm(time=3, context=np.arange(8)[::4]) == (7, 1)
with pytest.raises(oco.Error, match="shape"):
    learner.choose_arm(context=[1])
with pytest.raises(oco.Error, match="needs a context"):
    oco.Learner("echo", oco.arms(9))
assert oco.Learner("echo", oco.box(0, 9), task=task).choose_point(0.5, [0, 2])[0] == [2.5]
"""


def test_several_picks_find_the_best_available_arms_and_survive_pickling():
    learner = oco.Learner("thompson", oco.arms(6), 1, oco.Task(available=True, picks=2))
    coins = np.random.default_rng(1)
    for _ in range(10):
        learner = pickle.loads(pickle.dumps(learner))
        for _ in range(50):
            for arm, ticket in learner.choose_arms(available=np.arange(6) != 4):
                learner.observe_reward(ticket, coins.random() < arm / 5)
    shares = learner.average()
    assert shares[4] == 0 and shares[[3, 5]].min() > 0.4
    assert learner.choose_arm(available=[True] + [False] * 5) == (0, 1001)
    assert len(learner.choose_arms(1)) == 1


def test_the_time_and_the_context_reach_a_plugin(tmp_path):
    """In another process, since a plugin stays registered."""
    (tmp_path / "echo.c").write_text(ECHO)
    headers = f"-I{ROOT}/libocolearn/include"
    build = ["cc", "-shared", "-fPIC", headers, "echo.c", "-o", "echo.so"]
    subprocess.run(build, cwd=tmp_path, check=True)
    path = {"PYTHONPATH": str(oco._library.PACKAGE.parent)}
    subprocess.run([sys.executable, "-c", ASK_ECHO], cwd=tmp_path, env=path, check=True)


def test_a_task_settles_the_feedback_and_fills_in_options():
    task = oco.Task(reports={"rate": 1}, facts={"min_rate": 2, "other": 1}, context=3)
    learner = oco.Learner("gain-filter", oco.budget(4, 1), task=task)
    assert (learner.feedback, learner.report) == (["report"], "rate")
    assert "min_rate=2," in learner.spec and "context" not in learner.requests
    with pytest.raises(oco.Error, match="needs a reward") as refusal:
        oco.Learner("ucb", oco.arms(2), task=oco.Task(feedback="gradient"))
    assert refusal.value.status == "OCO_ERROR_MISMATCH"


@pytest.mark.parametrize(
    "wrong, words",
    [
        ({"feedback": "rewards"}, "'rewards'"),
        ({"picks": 0}, "picks is 0"),
        ({"context": -1}, "context is -1"),
        ({"reports": {"ack": -1}}, "ack"),
    ],
)
def test_a_bad_task_is_refused(wrong, words):
    with pytest.raises(oco.Error, match=words):
        oco.Learner("ucb", oco.arms(2), task=oco.Task(**wrong))


@pytest.mark.parametrize(
    "wrong, words",
    [
        ({"available": [0, 1, 2]}, "True or False"),
        ({"available": [True] * 2}, "for 3 arms"),
        ({"available": np.ma.masked_array([True] * 3, [0, 1, 0])}, "masked"),
        ({"available": [True, False, False]}, "picks 2, but 1"),
        ({"picks": 3}, "at most 2"),
        ({"picks": 0}, "at least 1"),
    ],
)
def test_a_bad_request_is_refused(wrong, words):
    learner = oco.Learner("ucb", oco.arms(3), task=oco.Task(available=True, picks=2))
    with pytest.raises(oco.Error, match=words):
        learner.choose_arms(**wrong)


def test_a_warm_start_keeps_the_task():
    taught = oco.Learner("klucb", oco.arms(3))
    oco.run(taught, [0.1, 0.9, 0.7], 3000, coins=True)
    learner = oco.Learner("klucb", oco.arms(3), task=oco.Task(picks=2))
    learner.warm_start(taught.save())
    assert {arm for arm, _ in learner.choose_arms()} == {1, 2}
    with pytest.raises(oco.Error, match="3 there, 4 here"):
        oco.Learner("klucb", oco.arms(4)).warm_start(taught.save())


def test_names_and_bounds_come_from_the_library():
    assert spec_name(" Best-Fixed :x=1") == "best-fixed"
    assert oco.Learner("tsallis-inf", oco.arms(4)).regret_bound([0, 0, 0, 1], 100) == 81
    assert oco.Learner("thompson", oco.arms(2)).regret_bound([0, 1], 100) is None
