"""oco-wifi, against ns-3's own rate managers."""

import subprocess

import pytest
from conftest import BIN
from test_scenarios import mean_of

WORLDS = ["moving", "stepping", "fading", "contending"]


@pytest.mark.parametrize(
    "standard, width, streams",
    [("n", 20, 1), ("n", 40, 2), ("ac", 20, 2), ("ac", 80, 1), ("ax", 20, 1), ("ax", 40, 2)],
)
@pytest.mark.parametrize("distance", [2, 25])
def test_on_a_still_link_it_nears_ideal(run, standard, width, streams, distance):
    link = {
        "standard": standard,
        "width": width,
        "streams": streams,
        "near": distance,
        "far": distance,
    }
    own, ideal = (run("wifi", policy=policy, **link).metrics for policy in (None, "oracle"))
    assert own["goodput_mbps"] > 0.85 * ideal["goodput_mbps"] > 0


def test_the_slowest_arm_carries_about_the_slowest_rate(run):
    metrics = run("wifi", policy="fixed:arm=0", far=5).metrics
    assert 0.85 * 6.5 < metrics["goodput_mbps"] < 6.5
    assert metrics["reward_mean"] == pytest.approx(6.5 / 78)
    assert metrics["regret"] == pytest.approx(metrics["rounds"] * (1 - 6.5 / 78))


@pytest.mark.parametrize("world", WORLDS)
def test_a_run_repeats_and_every_packet_is_accounted_for(run, world):
    on, off = (run("wifi", world=world, policy="ucb", regret=r).metrics for r in (1, 0))
    assert {name: value for name, value in on.items() if "regret" not in name} == off
    assert (
        on["packets_sent"] == on["packets_received"] + on["packets_dropped"] + on["packets_pending"]
    )
    assert on["packets_pending"] < 500 * (5 if world == "contending" else 1)


def test_the_default_loses_far_less_than_ns3s_managers(run):
    def goodput(policy):
        return sum(
            mean_of(run, "goodput_mbps", "wifi", (1, 2), policy=policy, world=w, duration=4)
            for w in WORLDS
        )

    best = goodput("oracle")
    assert best - goodput(None) < 0.65 * (
        best - max(goodput("minstrel-ht"), goodput("ns3-thompson"))
    )


@pytest.mark.parametrize(
    "policy, words", [("ucb2", "klucb"), ("oxl", "thompson"), ("ns3-thompson:x=1", "decay")]
)
def test_a_bad_policy_is_named(run, policy, words):
    process = run("wifi", policy=policy).process
    assert process.returncode == 1 and words in process.stderr


def test_the_example_learns():
    def goodput(policy):
        return float(
            subprocess.check_output([BIN / "ocolearn-wifi-example", f"--policy={policy}"]).split()[
                0
            ]
        )

    assert goodput("rate-filter") > 1.5 * goodput("random") > 0
