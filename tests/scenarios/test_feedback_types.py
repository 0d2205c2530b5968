"""oco-power on each rung of feedback, and what feedback costs."""

import pytest
from support.metrics import mean_of

RUNGS = ["gradient", "noisy", "scalar", "bit"]
ALONE = {"devices": 1, "offTime": 0, "speed": 0, "shadowing": 0}
ONE_POINT = {4: "step=0.003,delta=0.1", 16: "delta=0.045"}
CALLBACK = {4: "step=0.001,delta=0.05", 16: "step=0.0001,delta=0.015"}
STRONG = {"txPower": 25, **ALONE}


@pytest.mark.parametrize(
    "feedback, bits",
    [("gradient", 6 + 16 * 5), ("noisy", 6 + 16 * 5), ("scalar", 6 + 5), ("bit", 1)],
)
def test_each_rung_counts_its_bits(run, feedback, bits):
    metrics = run("power", feedback=feedback, subBands=16, feedbackBits=5, **ALONE).metrics
    assert metrics["feedback_bits"] == bits * metrics["slots"]
    assert metrics["feedback_bits_per_slot"] == bits


@pytest.mark.parametrize(
    "scenario, options, share",
    [
        ("power", {"policy": "water-fill:margin=100", **ALONE}, (6 + 64) * 25 / (16 * 144)),
        ("power", {"policy": "full", **ALONE}, 6 * 25 / (16 * 144)),
        ("noma", {"policy": "oracle"}, 2 * 25 / (12 * 144)),
        ("beam", {"policy": "oracle"}, 25 / (66 * 144)),
    ],
)
def test_feedback_takes_its_share_of_the_goodput(run, scenario, options, share):
    free, paid = (
        run(scenario, txPower=70, feedbackCost=cost, **options).metrics["goodput_mbps"]
        for cost in (0, 25)
    )
    assert 1 - paid / free == pytest.approx(share, rel=0.25)


def test_a_device_pays_for_its_feedback_in_power(run):
    def spend(policy, cost):
        last = run("power", policy=policy, feedbackCost=cost, **STRONG).series[-1]
        return float(last["tx_power_mw"])

    assert spend("water-fill:margin=0", 10) > 1.3 * spend("water-fill:margin=0", 0)
    assert spend("oracle", 10) < 1.05 * spend("oracle", 0)  # it reads no gains


@pytest.mark.parametrize("feedback", RUNGS)
def test_the_oracles_packets_carry_about_the_minimum_rate(run, feedback):
    metrics = run("power", policy="oracle", feedback=feedback, **STRONG).metrics
    promised = 0.5 * 16 * 144 * 2000 / 1e6
    assert metrics["outage"] == 0
    assert 0.75 * promised < metrics["goodput_mbps"] < promised


def test_energy_and_fairness_follow_from_power_and_goodput(run):
    alone = run("power", **STRONG).metrics
    assert alone["energy_nj_per_bit"] == pytest.approx(alone["tx_power_mw"] / alone["goodput_mbps"])
    assert alone["fairness"] == pytest.approx(1)
    greedy, modest = (mean_of(run, "fairness", "power", policy=p) for p in ("full", "oracle"))
    assert 1 / 4 < greedy < modest - 0.1 and modest <= 1


def test_the_fixed_baselines_spend_what_they_say(run):
    for policy, milliwatts in [("full", 10), ("equal:power=0.25", 2.5)]:
        assert run("power", policy=policy).metrics["tx_power_mw"] == pytest.approx(milliwatts)


def test_water_filling_on_a_fresh_exact_report_is_the_oracle(run):
    exact = {"feedbackBits": 24, "feedbackCost": 0, "duration": 3, **STRONG}
    filled, best = (run("power", policy=p, **exact) for p in ("water-fill:margin=0", "oracle"))
    late = [float(result.series[-1]["tx_power_mw"]) for result in (filled, best)]
    assert late[0] == pytest.approx(late[1], rel=0.005)


def test_a_lone_device_does_better_on_each_rung_up(run):
    rewards = [
        mean_of(run, "reward_mean", "power", feedback=feedback, devices=1, duration=3)
        for feedback in RUNGS
    ]
    assert rewards == sorted(rewards, reverse=True)


@pytest.mark.parametrize("bands", [4, 16])
def test_from_one_rate_gain_filter_has_half_the_regret_of_one_point(run, bands):
    def regret(policy):
        options = {"feedback": "scalar", "subBands": bands, "duration": 5, "policy": policy}
        return mean_of(run, "dynamic_regret", "power", **options)

    assert regret("gain-filter") < 0.5 * regret(f"oxl:estimator=one-point,{ONE_POINT[bands]}")
    assert regret("gain-filter") < regret(f"ogd:estimator=callback,{CALLBACK[bands]}")


def test_devices_that_hear_the_same_gains_late_do_not_chase_each_other(run):
    def reward(policy):
        return mean_of(run, "reward_mean", "power", policy=policy, devices=10, subBands=4, regret=0)

    assert reward("gain-filter") > max(reward("water-fill"), reward("oxl")) + 0.2


@pytest.mark.parametrize("feedback", RUNGS)
def test_a_crowd_on_a_wide_carrier_learns(run, feedback):
    crowd = {"devices": 50, "subBands": 64, "minRate": 0.05, "duration": 0.3, "regret": 0}
    learnt, chance = (
        run("power", feedback=feedback, policy=policy, **crowd).metrics
        for policy in (None, "random")
    )
    assert learnt["reward_mean"] > chance["reward_mean"]


@pytest.mark.parametrize(
    "options, words",
    [
        ({"feedback": "scalar", "policy": "water-fill"}, "each sub-band's SINR"),
        ({"feedback": "bit", "policy": "oxl"}, "klucb"),
        ({"feedback": "bit", "minRate": 6}, "no MCS"),
        ({"feedback": "bit", "minRate": 0.01}, "only headers"),
        ({"feedbackCost": 100}, "70 bits of feedback take 7000 resource elements"),
    ],
)
def test_what_a_rung_cannot_do_is_refused(run, options, words):
    assert words in run("power", **options).process.stderr
