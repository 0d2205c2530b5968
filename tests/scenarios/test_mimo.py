"""oco-mimo: the theory's results on packets, its rungs and its objectives."""

import pytest
from support.metrics import mean_of

BRIEF = {"duration": 0.4, "regret": 0}


def share_of_oracle(run, policy, runs=(1, 2, 3), **options):
    own, best = (
        mean_of(run, "reward_mean", "mimo", runs, policy=p, **options) for p in (policy, "oracle")
    )
    return own / best


def test_for_still_users_mxl_averages_98_percent_of_the_oracle(run):
    assert 0.98 < share_of_oracle(run, "mxl", (1, 2), speed=0, duration=3, regret=0) < 1.0001
    assert share_of_oracle(run, "uniform", speed=0, **BRIEF) < 0.95


def test_at_15_km_h_the_default_keeps_95_percent(run):
    assert 0.95 < share_of_oracle(run, None, range(1, 9), speed=15 / 3.6, **BRIEF) < 1


def test_late_feedback_does_not_make_the_default_swing(run):
    late = {"feedbackDelay": 10, **BRIEF}
    assert share_of_oracle(run, None, **late) > share_of_oracle(run, "uniform", **late) + 0.02


def test_under_noise_mxl_converges_and_water_filling_does_not(run):
    noisy = {"feedback": "noisy", "estimateError": 1, "speed": 0, "duration": 1, "regret": 0}
    shares = [share_of_oracle(run, policy, (1, 2), **noisy) for policy in ("mxl", "iwf", "swf")]
    assert max(shares[1:]) < 0.9 and shares[0] > 0.98


def test_from_the_sum_rate_callback_has_half_the_regret_of_one_point(run):
    def regret(options):
        world = {"feedback": "scalar", "speed": 0, "duration": 3}
        return mean_of(run, "dynamic_regret", "mimo", (1, 2), policy=f"ogd:{options}", **world)

    some, every = regret("estimator=callback,updating=0.5"), regret("estimator=callback")
    assert max(some, every) < 0.5 * regret("estimator=one-point")


@pytest.mark.parametrize(
    "options, bits",
    [
        ({}, 6 + 8 * 33),
        ({"objective": "efficiency"}, 6 + 8 * 34),
        ({"feedback": "scalar"}, 6 + 16),
        ({"feedback": "bit"}, 1),
    ],
)
def test_each_rung_pays_its_bits_and_packets_stay_under_shannon(run, options, bits):
    metrics = run("mimo", **options, **BRIEF).metrics
    assert metrics["feedback_bits_per_slot"] == bits
    assert 0.2 * metrics["shannon_mbps"] < metrics["goodput_mbps"] < 0.8 * metrics["shannon_mbps"]
    if "objective" not in options:
        symbols = (96 * 144 - 2 * bits) * 2000 / 1e6
        assert metrics["shannon_mbps"] == pytest.approx(metrics["reward_mean"] * symbols, rel=1e-3)


def test_an_ideal_decoder_delivers_most_of_the_shannon_rate(run):
    metrics = run(
        "mimo", policy="oracle", decoding="threshold", speed=0, txPower=10, **BRIEF
    ).metrics
    assert 0.8 < metrics["goodput_mbps"] / metrics["shannon_mbps"] < 1


def test_for_efficiency_users_turn_their_power_down(run):
    frugal, greedy = (
        run("mimo", objective=goal, speed=0, **BRIEF).metrics for goal in ("efficiency", "rate")
    )
    assert frugal["tx_power_mw"] < 0.3 * greedy["tx_power_mw"]
    assert frugal["efficiency_mbit_per_j"] > 1.5 * greedy["efficiency_mbit_per_j"]
    assert share_of_oracle(run, None, objective="efficiency", speed=0, **BRIEF) > 0.9


def test_cognitive_users_keep_under_their_caps_and_dodge_primary_users(run):
    world = {"objective": "cognitive", "rxAntennas": 2, "users": 2, "duration": 1, "regret": 0}
    assert run("mimo", cap=0.2, **world).metrics["tx_power_mw"] == pytest.approx(40, rel=0.01)
    assert share_of_oracle(run, "uniform", **world) + 0.05 < share_of_oracle(run, None, **world) < 1


@pytest.mark.parametrize("users, tx, rx", [(1, 2, 1), (20, 2, 64), (2, 16, 64), (20, 16, 4)])
def test_every_size_learns(run, users, tx, rx):
    size = {"users": users, "txAntennas": tx, "rxAntennas": rx, "duration": 0.05, "speed": 0}
    learnt, plain = (run("mimo", policy=policy, **size).metrics for policy in (None, "uniform"))
    assert learnt["reward_mean"] > plain["reward_mean"]
    assert learnt["dynamic_regret"] < plain["dynamic_regret"]


@pytest.mark.parametrize(
    "options, words",
    [
        ({"feedback": "scalar", "policy": "iwf"}, "needs matrix feedback"),
        ({"feedback": "scalar", "policy": "mxl"}, "estimator=callback"),
        ({"policy": "mxl:estimator=callback"}, "feedback here is a gradient"),
        ({"subBands": 5}, "do not divide"),
        ({"txAntennas": 32}, "bits of feedback take"),
    ],
)
def test_what_cannot_work_is_refused(run, options, words):
    assert words in run("mimo", **options).process.stderr
