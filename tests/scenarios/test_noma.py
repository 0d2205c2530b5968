"""oco-noma against closed forms, and its baselines."""

import math

import pytest
from support.metrics import mean_of

TEXTBOOK = {
    "channel": "rayleigh",
    "decoding": "threshold",
    "maxTransmissions": 1,
    "feedbackCost": 0,
    "shadowing": 0,
    "swap": 1,  # which puts users at exactly their distances
    "speed": 0,
    "duration": 20,
    "regret": 0,
}


def mean_snr(distance):
    """TR 38.901's UMi path loss without line of sight, at oco-noma's defaults."""
    loss = 35.3 * math.log10(math.hypot(distance, 8.5)) + 22.4 + 21.3 * math.log10(3.5)
    return 10 ** ((30 - loss - (-174 + 10 + 10 * math.log10(12 * 360e3))) / 10)


def noma_outage(rate, share, residue=0, near=40, far=160):
    t = 2**rate - 1
    first, own = 1 - share - t * share, share - t * residue * (1 - share)
    if min(first, own) <= 0:
        return 1
    return 1 - math.exp(-max(t / first, t / own) / mean_snr(near) - t / first / mean_snr(far))


def oma_outage(rate, share=0.5):
    """`share` is the near user's."""
    near, far = 2 ** (rate / share) - 1, 2 ** (rate / (1 - share)) - 1
    return 1 - math.exp(-near / mean_snr(40) - far / mean_snr(160))


def near_binomial(expected, slots=40000):
    return pytest.approx(expected, abs=3.3 * math.sqrt(expected * (1 - expected) / slots) + 1e-12)


@pytest.mark.parametrize(
    "rate, share, residue",
    [(0.5, 0.1, 0), (1, 0.02, 0), (1, 0.3, 0), (2, 0.1, 0), (2, 0.3, 0), (1, 0.06, 0.05)],
)
def test_noma_outage_matches_the_closed_form(run, rate, share, residue):
    policy = f"fixed-split:share={share}"
    metrics = run("noma", policy=policy, rate=rate, residue=residue, **TEXTBOOK).metrics
    assert metrics["outage"] == near_binomial(noma_outage(rate, share, residue))


@pytest.mark.parametrize("rate", [0.5, 1, 2])
def test_oma_outage_matches_the_closed_form(run, rate):
    metrics = run("noma", policy="oma", rate=rate, **TEXTBOOK).metrics
    assert metrics["outage"] == near_binomial(oma_outage(rate))


@pytest.mark.parametrize("number", [1, 2, 3])
def test_hindsight_and_the_learner_reach_the_closed_forms_best(run, number):
    def outage(policy):
        return run("noma", policy=policy, RngRun=number, **TEXTBOOK).metrics["outage"]

    best = min(noma_outage(1, level / 18) for level in range(1, 9))
    assert outage("best-fixed") == near_binomial(best)
    assert outage("split-filter") == near_binomial(best)
    assert outage("best-oma") == near_binomial(min(oma_outage(1, k / 40) for k in range(8, 33)))


def test_the_best_fixed_arm_of_each_pair_has_no_static_regret(run):
    summary = run("noma", policy="best-fixed", pairs=3, speed=5, regretStride=1).summary
    assert summary["metrics"]["regret"] == pytest.approx(0, abs=1e-6)
    assert summary["metrics"]["dynamic_regret"] > 1
    assert summary["config"]["hindsight2"].startswith("fixed:arm=")


def test_pairs_take_turns_and_each_learns(run):
    one, four = (run("noma", pairs=pairs, txPower=60, saveLearners=1) for pairs in (1, 4))
    assert four.metrics["outage"] < 0.01
    assert four.metrics["goodput_mbps"] == pytest.approx(one.metrics["goodput_mbps"], rel=0.02)
    assert len(list(four.folder.glob("*.oco"))) == 4


def test_when_users_swap_places_the_learner_beats_every_fixed_arm(run):
    swap = {"swap": 1, "speed": 30, "duration": 4, "shadowing": 0, "txPower": 25}
    assert mean_of(run, "regret", "noma", **swap) < -50


@pytest.mark.parametrize("metric", ["regret", "dynamic_regret"])
def test_the_default_has_half_the_regret_of_ucb_and_exp3(run, metric):
    def regret(policy):
        return mean_of(run, metric, "noma", range(1, 13), policy=policy, duration=5)

    assert regret(None) < 0.5 * min(regret("ucb:alpha=0.3"), regret("exp3:step=0.1"))


def test_noma_beats_oma_for_unequal_users_unless_cancellation_is_poor(run):
    def ratio(**world):
        world |= {"shadowing": 0, "maxTransmissions": 1, "duration": 3}
        noma, oma = (mean_of(run, "outage", "noma", policy=p, **world) for p in (None, "oma"))
        return noma / oma

    assert ratio(near=40, far=220) < 0.8
    assert ratio(near=40, far=220, residue=0.5) > 1
    assert ratio(near=180, far=180, channel="rayleigh") == pytest.approx(1, abs=0.05)


def test_flat_fading_refuses_arrays(run):
    assert "one antenna" in run("beam", channel="rayleigh").process.stderr
