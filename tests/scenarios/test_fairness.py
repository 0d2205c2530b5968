"""Metrics follow what HARQ delivers, an oracle is not beaten, and each policy pays its own way."""

import pytest

FAR = {"distance": 150, "RngRun": 4, "duration": 0.5}


def test_a_link_that_needs_two_tries_is_not_in_outage(run):
    best = run("beam", policy="oracle", **FAR).metrics
    assert best["goodput_mbps"] == pytest.approx(247.5 / 2, rel=0.01)
    assert best["outage"] == best["dynamic_regret"] == 0


def test_a_run_that_delivers_nothing_has_the_oracles_deliveries_as_its_regret(run):
    result = run("beam", policy="fixed:arm=0", **FAR)
    assert result.metrics["goodput_mbps"] == 0 and result.metrics["outage"] > 0.99
    assert result.metrics["dynamic_regret_per_slot"] == pytest.approx(0.5, rel=0.02)
    assert "delay_ms_mean null" in result.process.stdout and "nan" not in result.process.stdout


def test_noma_outage_counts_lost_blocks_and_not_retransmissions(run):
    weak = {"policy": "oma", "near": 100, "far": 100, "condition": "los", "shadowing": 0}
    weak |= {"speed": 0, "txPower": -7, "duration": 0.3}
    once, often = (run("noma", maxTransmissions=n, **weak).metrics for n in (1, 16))
    assert once["outage"] > 0.99 and often["reward_mean"] < 0.6
    assert often["outage"] == 0 and often["goodput_mbps"] > 0.5


def test_a_rate_too_low_for_harq_counts_as_none(run):
    """On a flat channel, the cheapest way to 0.05 bits a symbol is below the slowest MCS."""
    flat = {"devices": 1, "offTime": 0, "speed": 0, "condition": "los", "resourceBlocks": 128}
    best = run("power", policy="oracle", minRate=0.05, maxTransmissions=1, **flat).metrics
    assert best["outage"] < 0.01 and best["ack_rate"] > 0.8


@pytest.mark.parametrize(
    "scenario, options, rivals",
    [
        ("power", {"devices": 20}, ["", "water-fill", "equal:power=0"]),
        ("power", {"devices": 8, "receivers": 1, "subBands": 2}, ["", "equal:power=0.05"]),
        ("power", {"devices": 10, "feedback": "bit"}, ["", "ucb"]),
        ("noma", {"residue": 0.3, "near": 100, "far": 100, "txPower": 20}, ["", "best-oma"]),
        ("noma", {"levels": 1, "txPower": 15}, ["", "fixed-split"]),
        ("beam", {"cells": 2, "txPower": -5}, ["", "hierarchical"]),
    ],
)
def test_no_policy_earns_more_than_the_oracle(run, scenario, options, rivals):
    for seed in (1, 2):
        best, *others = (
            run(scenario, policy=policy, RngRun=seed, regret=0, duration=0.15, **options).metrics
            for policy in ["oracle", *rivals]
        )
        assert best["reward_mean"] >= max(other["reward_mean"] for other in others) - 0.02


@pytest.mark.parametrize(
    "scenario, options, words",
    [
        ("power", {}, "a search and not a bound"),
        ("power", {"devices": 1}, ""),
        ("beam", {"cells": 2}, "a search and not a bound"),
        ("beam", {}, ""),
        ("mimo", {"objective": "efficiency"}, "an equilibrium and not a bound"),
        ("mimo", {}, "does not bound goodput"),
    ],
)
def test_an_oracle_that_is_no_bound_says_so(run, scenario, options, words):
    notes = run(scenario, policy="oracle", duration=0.01, **options).summary.get("notes", [])
    assert len(notes) == bool(words) and words in "".join(notes)


MATRICES = 8 * (1 + 2 * 16 * 16)


@pytest.mark.parametrize(
    "scenario, policy, bits",
    [
        ("mimo", "mxl", MATRICES),
        ("mimo", "swf", MATRICES),
        ("mimo", "swf:period=5", MATRICES / 5),
        ("mimo", "iwf", MATRICES / 4),
        ("mimo", "uniform", 0),
        ("mimo", "oracle", 0),
        ("mimo", "random", 0),
        ("power", "water-fill", 64),
        ("power", "gain-filter", 64),
        ("power", "equal", 0),
        ("power", "full", 0),
        ("power", "random", 0),
        ("power", "oracle", 0),
    ],
)
def test_each_policy_pays_for_the_reports_that_it_reads(run, scenario, policy, bits):
    wide = {"txAntennas": 16} if scenario == "mimo" else {}
    metrics = run(scenario, policy=policy, duration=0.02, regret=0, **wide).metrics
    assert metrics["feedback_bits_per_slot"] == pytest.approx(1 + 5 + bits)  # with ACK and CQI


def test_at_16_antennas_iwf_delivers_more_than_mxl(run):
    wide = {"txAntennas": 16, "speed": 0, "regret": 0, "duration": 0.1}
    iwf, mxl = (run("mimo", policy=p, **wide).metrics["goodput_mbps"] for p in ("iwf", "mxl"))
    assert iwf > 1.4 * mxl
