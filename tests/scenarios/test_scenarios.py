import os
import re
import statistics
import struct
import subprocess

import pytest
from conftest import BIN, SCENARIOS
from support.metrics import mean_of

each_scenario = pytest.mark.parametrize("scenario", SCENARIOS)
REGRETS = ("regret", "dynamic_regret")


@each_scenario
def test_the_summary_has_the_fixed_names(run, scenario):
    result = run(scenario, RngRun=3, speed=2)
    summary = result.summary
    assert list(summary) == ["format", "scenario", "policy", "run", "config", "versions", "metrics"]
    assert (summary["format"], summary["scenario"], summary["run"]) == (1, scenario, 3)
    assert summary["config"]["speed"] == 2
    assert summary["config"]["policy"] == summary["policy"] != ""
    names = """packets_sent packets_received packets_dropped packets_pending goodput_mbps slots
        delay_ms_mean delay_ms_p99 reward_mean ack_rate feedback_bits regret dynamic_regret"""
    assert all(isinstance(summary["metrics"][name], (int, float)) for name in names.split())
    goodput = statistics.mean(float(row["goodput_mbps"]) for row in result.series)
    assert goodput == pytest.approx(summary["metrics"]["goodput_mbps"])
    assert float(result.series[-1]["regret"]) == pytest.approx(summary["metrics"]["regret"])
    assert sorted(os.listdir(result.folder)) == ["series.csv", "summary.json"]


@each_scenario
@pytest.mark.parametrize("traffic", ["saturated", "udp", "tcp"])
@pytest.mark.parametrize("loss", [0, 0.3])
def test_every_packet_is_accounted_for(run, scenario, traffic, loss):
    m = run(scenario, traffic=traffic, feedbackLoss=loss, load=300, duration=0.5).metrics
    assert m["packets_sent"] == m["packets_received"] + m["packets_dropped"] + m["packets_pending"]
    assert 0 < m["goodput_mbps"] <= m["packets_received"] * 1500 * 8 / 0.5e6 * (1 + 1e-12)


@each_scenario
def test_a_run_repeats_exactly_and_another_differs(run, scenario):
    first, again, other = (run(scenario, RngRun=n, traffic="udp") for n in (5, 5, 6))
    assert (first.metrics, first.series) == (again.metrics, again.series)
    assert first.metrics != other.metrics


@each_scenario
@pytest.mark.parametrize("channel", ["rays", "stock"])
def test_the_meter_changes_no_other_result(run, scenario, channel):
    on, off = (run(scenario, regret=r, channel=channel, duration=0.25).metrics for r in (1, 0))
    assert {name: value for name, value in on.items() if "regret" not in name} == off


@pytest.mark.parametrize("scenario", ["beam", "noma"])
def test_every_policy_meets_the_same_world(run, scenario):
    # The best fixed arm's gap to each slot's best depends on the channel alone.
    def gap(policy, number=1):
        m = run(scenario, policy=policy, speed=14, RngRun=number, duration=2).metrics
        return m["dynamic_regret"] - m["regret"]

    assert gap("random") == pytest.approx(gap("oracle")) == pytest.approx(gap("exp3"))
    assert gap("random") != pytest.approx(gap("random", 2))


@pytest.mark.parametrize(
    "scenario, options",
    [
        ("beam", {}),
        ("noma", {}),
        *(("power", {"feedback": rung}) for rung in ("gradient", "noisy", "scalar", "bit")),
    ],
)
def test_the_default_learner_lies_between_random_and_oracle(run, scenario, options):
    def reward(**policy):
        return mean_of(run, "reward_mean", scenario, duration=3, regret=0, **options, **policy)

    chance, learnt, best = reward(policy="random"), reward(), reward(policy="oracle")
    assert chance + 0.35 * (best - chance) < learnt < best


@pytest.mark.parametrize("scenario", ["beam", "noma"])
@pytest.mark.parametrize("policy", ["ucb", "klucb", "thompson", "exp3", "track", "neighbour"])
def test_without_feedback_a_bandit_is_no_better_than_chance(run, scenario, policy):
    def reward(spec):
        return mean_of(
            run, "reward_mean", scenario, (1, 2), policy=spec, feedbackLoss=1, duration=3
        )

    assert reward(policy) == pytest.approx(reward("random"), abs=0.015)


def test_without_feedback_a_device_never_leaves_its_first_power(run):
    series = run("power", policy="oxl", feedbackLoss=1, offTime=0).series
    assert {round(float(row["tx_power_mw"]), 6) for row in series} == {round(10 * 8 / 9, 6)}


@each_scenario
def test_the_oracle_has_no_dynamic_regret(run, scenario):
    chance = run(scenario, policy="random").metrics["dynamic_regret"]
    # On the real receiver's rate, devices that answer each other need not settle.
    most = (1e-2 if scenario == "power" else 1e-3) * chance
    assert 0 <= run(scenario, policy="oracle").metrics["dynamic_regret"] < most


@pytest.mark.parametrize("scenario", ["beam", "noma", "power"])
def test_the_sampled_meter_is_unbiased(run, scenario):
    policy = None if scenario == "power" else "exp3"
    options = {"policy": policy, "speed": 14, "duration": 3 if scenario == "noma" else 1}
    exact, sampled = (
        [run(scenario, RngRun=n, **stride, **options).metrics for n in range(1, 25)]
        for stride in ({"regretStride": 1}, {})
    )
    scale = statistics.mean(metrics["dynamic_regret"] for metrics in exact)
    for name in REGRETS:
        errors = [a[name] - b[name] for a, b in zip(sampled, exact)]
        standard_error = statistics.stdev(errors) / len(errors) ** 0.5
        assert abs(statistics.mean(errors)) < 3.5 * standard_error < 0.2 * scale


HARD_WORLD = {"cells": 2, "users": 2, "people": 20, "buses": 2, "userSpin": 90}


def test_a_hard_world_repeats_and_its_meter_changes_nothing(run):
    on, off = (run("beam", regret=r, **HARD_WORLD).metrics for r in (1, 0))
    assert {name: value for name, value in on.items() if "regret" not in name} == off
    assert (
        on["packets_sent"] == on["packets_received"] + on["packets_dropped"] + on["packets_pending"]
    )


def test_in_a_hard_world_each_user_learns_and_the_oracle_still_leads(run):
    def reward(policy):
        return mean_of(run, "reward_mean", "beam", (1, 2, 3), policy=policy, **HARD_WORLD)

    assert 3 * reward("random") < reward("klucb") < reward("oracle")
    assert run("beam", policy="oracle", **HARD_WORLD).metrics["dynamic_regret"] < 1
    assert len(list(run("beam", saveLearners=1, **HARD_WORLD).folder.glob("*.oco"))) == 4


@pytest.mark.parametrize(
    "hardship", [{"people": 60}, {"buses": 3}, {"cells": 3}, {"userSpin": 720}]
)
def test_each_hardship_costs_a_fixed_beam_its_acks(run, hardship):
    # It is the pair that the oracle likes best in the easy world.
    easy = {"speed": 0, "duration": 3, "txPower": 0, "shadowing": 0}
    last = run("beam", policy="oracle", **easy).series[-1]
    base, user = int(last["base_beam"]), int(last["user_beam"])
    policy = f"fixed:arm={(base // 8 * 2 + user // 2) * 16 + base % 8 * 2 + user % 2}"
    assert run("beam", policy=policy, **easy).metrics["ack_rate"] == 1
    assert run("beam", policy=policy, **easy, **hardship).metrics["ack_rate"] < 0.99


def test_memory_and_the_series_do_not_grow_with_duration(tmp_path):
    def peak_kilobytes(scenario, duration):
        command = [BIN / f"oco-{scenario}", f"--duration={duration}", f"--outDir={tmp_path}"]
        child = subprocess.Popen([*command, "--feedbackLoss=0.1"], stdout=subprocess.DEVNULL)
        return os.wait4(child.pid, 0)[2].ru_maxrss

    for scenario in SCENARIOS:
        long = 20 if scenario == "mimo" else 100
        assert peak_kilobytes(scenario, long) < peak_kilobytes(scenario, 5) + 1024
        assert len((tmp_path / "series.csv").read_text().splitlines()) == 201


@pytest.mark.parametrize("scenario, routine", [("beam", "zgemm_"), ("power", "dsyrk_")])
def test_blas_calls_reach_openblas(tmp_path, scenario, routine):
    command = [BIN / f"oco-{scenario}", "--duration=0.01", f"--outDir={tmp_path}"]
    trace = subprocess.run(command, env={"LD_DEBUG": "bindings"}, capture_output=True, text=True)
    ours = re.findall(
        r"binding file \S*ocolearn\.so\S* \S+ to (\S+) .*symbol `(\w+)'", trace.stderr
    )
    assert "libgslcblas" in trace.stderr
    assert not [symbol for library, symbol in ours if "gslcblas" in library]
    assert ["openblas" in library for library, symbol in ours if symbol == routine] == [True]


def test_pcap_holds_each_packet_that_arrived(run):
    result = run("beam", traffic="udp", pcap=1, duration=0.2)
    capture = (result.folder / "beam-0-0.pcap").read_bytes()
    assert struct.unpack_from("=I16xI", capture) == (0xA1B2C3D4, 1)  # Ethernet
    frames, offset = [], 24
    while offset < len(capture):
        (size,) = struct.unpack_from("=8xI", capture, offset)
        frames.append(capture[offset + 16 :][:size])
        offset += 16 + size
    assert len(frames) == result.metrics["packets_received"] > 0
    assert {(len(frame), frame[12:14], frame[23]) for frame in frames} == {(1514, b"\x08\x00", 17)}


@pytest.mark.parametrize(
    "scenario, argument, words",
    [
        ("beam", "--policy=ucb2", ["'ucb2'", "klucb", "oracle"]),
        ("beam", "--policy=ucb:beta=1", ["'beta'", "alpha"]),
        ("beam", "--policy=ucb:alpha=-1", ["alpha", "[0, "]),
        ("beam", "--policy=ucb:high=0.5", ["[0, 0.5]"]),
        ("beam", "--policy=hedge", ["every arm's reward"]),
        ("beam", "--plugin=missing.so", ["missing.so"]),
        ("beam", "--warmStart=missing", ["missing/learner-0.oco", "No such file"]),
        ("beam", "--policy=oxl", ["oxl", "thompson"]),
        ("beam", "--policy=oma", ["'oma'", "oracle"]),
        ("beam", "--policy=oracle:x=1", ["no options"]),
        ("beam", "--policy=sweep:period=0", ["period", "[0.001, "]),
        ("noma", "--policy=omma", ["'omma'", "best-oma, fixed-split, oma"]),
        ("power", "--policy=ucb", ["ucb", "oxl"]),
        ("power", "--feedback=bits", ["--feedback", "gradient, noisy, scalar, bit"]),
        ("beam", "--sped=3", ["--sped", "--speed"]),
        ("beam", "speed=3", ["'speed=3'"]),
        ("beam", "--speed=1,5", ["--speed", "'1,5'", "[0, 150]"]),
        ("beam", "--speed=nan", ["--speed"]),
        ("beam", "--speed=", ["--speed"]),
        ("beam", "--duration=0", ["--duration"]),
        ("beam", "--feedbackDelay=-1", ["--feedbackDelay", "whole number"]),
        ("beam", "--feedbackDelay=1.5", ["--feedbackDelay", "whole number"]),
        ("beam", "--feedbackLoss=2", ["--feedbackLoss", "[0, 1]"]),
        ("beam", "--regret=maybe", ["--regret"]),
        ("beam", "--traffic=quic", ["--traffic", "saturated, udp, tcp"]),
        ("beam", "--channel=flat", ["--channel", "rays, stock"]),
        ("beam", "--users=0", ["--users"]),
        ("beam", "--RngRun=two", ["--RngRun"]),
        ("beam", "--outDir=/dev/null/results", ["--outDir"]),
    ],
)
def test_a_mistake_is_named_and_leaves_no_results(run, scenario, argument, words):
    result = run(scenario, argument)
    assert result.process.returncode == 1
    assert all(word in result.process.stderr for word in words), result.process.stderr
    assert not os.listdir(result.folder)


def test_a_noma_block_too_small_for_data_is_refused(run):
    assert "only headers" in run("noma", rate=0.05, resourceBlocks=1).process.stderr


def test_a_gradient_learner_is_refused_scalar_feedback(run):
    assert "estimator=callback" in run("power", feedback="scalar", policy="oxl").process.stderr


def test_the_example_learns():
    def arrived(policy):
        command = [BIN / "ocolearn-beam-example", f"--policy={policy}"]
        return float(subprocess.check_output(command, text=True).split()[0])

    assert arrived("random") < 50 < 90 < arrived("klucb") <= 100
