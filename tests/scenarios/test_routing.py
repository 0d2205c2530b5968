"""oco-routing: its network, its baselines, and what its default learns."""

import statistics
import subprocess
import time

import numpy as np
import pytest
from conftest import BIN, rows_of, study
from scipy.sparse import csgraph, csr_matrix
from support.metrics import check_packets
from support.networks import HOP_MS, INET, QUIET, topology

SMALL = {"layers": 2, "width": 3, "duration": 3}


@pytest.mark.parametrize("policy", ["shortest", "oracle", "best-fixed"])
def test_an_empty_network_takes_its_shortest_paths_delay(run, tmp_path, policy):
    metrics = topology(run, tmp_path, INET, policy=policy).metrics
    assert metrics["paths"] == 3
    assert metrics["delay_ms_mean"] == pytest.approx(6 + 2 * HOP_MS, abs=1e-3)
    assert metrics["reward_mean"] == pytest.approx(1 - metrics["delay_ms_mean"] / 200)
    assert metrics["regret"] == pytest.approx(0, abs=1e-9)


def test_ecmp_splits_evenly_among_the_fewest_hops(run, tmp_path):
    metrics = topology(run, tmp_path, INET, policy="ecmp", duration=4).metrics
    assert metrics["delay_ms_mean"] == pytest.approx(8 + 2 * HOP_MS, abs=0.12)


def test_a_loaded_link_waits_as_an_md1_queue_does(run):
    def delay(**load):
        return run("routing", layers=1, width=1, duration=100, rate=50, queue=1000, **load).metrics[
            "delay_ms_mean"
        ]

    service_ms = 1502 * 8 / 10e3
    waited = delay(congested=1) - delay(**QUIET)
    assert waited == pytest.approx(2 * 0.9037 * service_ms / (2 * (1 - 0.9037)), rel=0.15)


@pytest.mark.parametrize("policy", [None, "random", "shortest", "ecmp"])
def test_in_a_hard_world_every_packet_is_accounted_for_and_the_meter_changes_nothing(run, policy):
    hard = {
        "cross": "adversarial",
        "period": 0.5,
        "failures": 2,
        "flows": 3,
        "burst": 2,
        "rate": 300,
        "queue": 5,
    }
    on, off = (run("routing", policy=policy, regret=r, **hard, **SMALL).metrics for r in (1, 0))
    assert {name: value for name, value in on.items() if "regret" not in name} == off
    check_packets(on)
    assert on["packets_dropped"] > 0 and 0 < on["packets_pending"] < 0.05 * 3 * 2 * 300


@pytest.mark.parametrize(
    "load",
    [
        {"queue": 1, "burst": 5},
        {"linkRate": 0.3, "packetSize": 1472, "queue": 100},  # as long as a cross packet
        {"failures": 4, "period": 0.01, "feedbackLoss": 0.5},
        {"failures": 3, "period": 0.05, "linkRate": 0.3, "timeout": 0.01},
    ],
    ids=str,
)
def test_under_overload_and_failures_every_packet_is_accounted_for(run, load):
    metrics = run("routing", policy="random", **SMALL | {"duration": 0.5} | load).metrics
    check_packets(metrics)
    assert min(metrics[f"packets_{fate}"] for fate in ("received", "dropped", "pending")) > 0


def test_the_pending_packets_are_those_sent_within_one_delay_of_the_end(run, tmp_path):
    # One leaves every millisecond and takes 6.1 ms. The one due at the very end has not left.
    assert topology(run, tmp_path, INET, policy="shortest").metrics["packets_pending"] == 6


def test_every_flow_does_better_at_first_from_a_warm_start(run):
    network = {"layers": 3, "width": 3, "flows": 2}
    saved = run("routing", saveLearners=1, **network).folder

    def first_regret(folder):
        return run("routing", warmStart=folder, duration=0.15, **network).metrics["regret"]

    # If only one of the two flows were warm, half of the regret would remain.
    assert first_regret(saved) < 0.3 * first_regret(None)
    assert sorted(file.name for file in saved.glob("*.oco")) == ["learner-0.oco", "learner-1.oco"]


def test_a_checkpoint_must_fit_the_policy_and_the_paths(run):
    # With `pending` in the spec, it no longer follows the rate and the delays.
    same = {"policy": "lints:pending=1000", "layers": 2, "trial": 1}
    saved = run("routing", saveLearners=1, **same).folder
    assert "unused" not in run("routing", warmStart=saved, rate=500, **same).summary
    for change, words in [
        ({"flows": 2}, "learner-1.oco"),
        ({"layers": 3}, "another layout"),
        ({"policy": "exp2"}, "saved by the policy 'lints"),
    ]:
        result = run("routing", warmStart=saved, **same | change)
        assert result.process.returncode == 1 and words in result.process.stderr
        assert not list(result.folder.iterdir())


@pytest.mark.parametrize("policy", ["shortest", "ecmp"])
def test_link_state_routing_starts_in_seconds_on_3000_nodes(run, tmp_path, policy):
    nodes, random = 3000, np.random.default_rng(1)
    links = {(int(a), b) for b in range(1, nodes) for a in random.integers(b, size=2)}
    # Lengths differ only for `shortest`, so that for each policy every best path is as long.
    km = random.integers(100, 2000, len(links)) if policy == "shortest" else [600] * len(links)
    text = f"{nodes} {len(links)}\n" + "".join(f"{n} 0 0\n" for n in range(nodes))
    text += "".join(f"{a} {b} {length}\n" for (a, b), length in zip(links, km))
    graph = csr_matrix((km, tuple(zip(*links))), shape=(nodes, nodes))
    least_km = csgraph.dijkstra(graph, directed=False, indices=2998)[2999]

    start = time.monotonic()
    ends = {"source": 2998, "sink": 2999, "linkRate": 10000}
    metrics = topology(run, tmp_path, text, policy=policy, duration=0.2, **ends).metrics
    assert time.monotonic() - start < 40
    assert metrics["delay_ms_mean"] == pytest.approx(least_km / 200, abs=0.002)


def test_shortest_goes_round_a_failure_after_200_ms(run, tmp_path):
    # Whichever one link fails, a path is left.
    world = {"policy": "shortest", "failures": 1, "period": 1, "duration": 2}
    lost = [topology(run, tmp_path, INET, RngRun=n, **world) for n in range(1, 7)]
    lost = [result.metrics["packets_dropped"] for result in lost]
    assert min(lost) == 0 and all(count == 0 or 200 <= count <= 207 for count in lost) and any(lost)


@pytest.mark.parametrize(
    "world",
    [
        {},
        {"queue": 1},
        {"cross": "adversarial", "period": 0.3},
        {"failures": 3, "period": 0.5},
        {"flows": 4, "packetSize": 1000, "rate": 300},
    ],
    ids=str,
)
def test_no_policy_beats_the_oracle(run, world):
    oracle = run("routing", policy="oracle", **SMALL, **world)
    assert "not a bound" in oracle.summary["notes"][0]
    for policy in (None, "random", "shortest", "best-fixed"):
        other = run("routing", policy=policy, **SMALL, **world).metrics
        assert other["reward_mean"] < oracle.metrics["reward_mean"], policy
        assert other["dynamic_regret"] > oracle.metrics["dynamic_regret"], policy


def test_regret_is_what_a_policy_earns_less_than_runs_of_the_best_path_and_the_oracle(run):
    # So few packets hardly change the queues that they meet.
    world = {"layers": 3, "width": 3, "rate": 100, "duration": 10}
    own, fixed, oracle = (
        run("routing", policy=policy, **world).metrics
        for policy in ("random", "best-fixed", "oracle")
    )
    for regret, rival in (("regret", fixed), ("dynamic_regret", oracle)):
        lead = (rival["reward_mean"] - own["reward_mean"]) * own["rounds"]
        assert own[regret] == pytest.approx(lead, rel=0.1) and lead > 10


def test_a_lost_acknowledgement_costs_no_reward(run):
    heard, deaf = (
        run("routing", layers=2, width=1, feedbackLoss=loss, **QUIET).metrics for loss in (0, 1)
    )
    assert deaf == heard and deaf["reward_mean"] > 0.8


def test_regret_under_lost_acknowledgements_is_near_the_lossless_figure(run):
    none, *some, total = (
        run("routing", feedbackLoss=loss, duration=8).metrics["regret"] for loss in (0, 0.1, 0.5, 1)
    )
    assert max(some) < 1.5 * none and total > 10 * none


def share_of_the_oracles_lead(run, runs, **world):
    """Over `random`, that the default has in the last quarter of these runs."""

    def late_reward(policy):
        series = [run("routing", policy=policy, RngRun=n, regret=0, **world).series for n in runs]
        return statistics.mean(float(row["reward_mean"]) for rows in series for row in rows[150:])

    baseline = late_reward("random")
    return (late_reward(None) - baseline) / (late_reward("oracle") - baseline)


def test_the_default_learns_where_a_round_trip_takes_over_200_ms(run):
    assert share_of_the_oracles_lead(run, [2], layers=18, width=2, duration=10) > 0.7


@pytest.mark.parametrize("layers, rounds", [(5, 2000), (20, 2000), (41, 8000)])
def test_the_default_remembers_more_rounds_on_long_paths(run, layers, rounds):
    policy = run("routing", layers=layers, width=2, trial=1).summary["policy"]
    assert policy == f"lints:discount={1 - 1 / rounds:g}"


@pytest.mark.slow
def test_the_default_learns_on_50_layers(run):
    assert share_of_the_oracles_lead(run, [1], layers=50, width=2, duration=30) > 0.7


def test_a_path_may_have_more_hops_than_the_usual_ttl(run):
    metrics = run("routing", layers=100, width=1, rate=20, duration=2, **QUIET).metrics
    assert metrics["packets_dropped"] == 0 and metrics["reward_mean"] > 2 / 3


def test_on_1024_paths_the_default_has_a_tenth_of_the_regret_of_scrible_and_path_exp3(run):
    own, scrible, exp3 = (
        run("routing", policy=policy, duration=15).metrics["regret"]
        for policy in (None, "scrible", "path-exp3")
    )
    assert own < 0.1 * min(scrible, exp3)


@pytest.mark.parametrize(
    "change", [{"cross": "adversarial"}, {"failures": 4}, {"failures": 4, "feedbackLoss": 0.3}]
)
def test_the_default_recovers_after_a_change(run, change):
    world = {"layers": 3, "width": 3, "period": 5, "duration": 10, **change}
    assert share_of_the_oracles_lead(run, [1, 2], **world) > 0.7


def test_the_example_finds_the_faster_way():
    assert float(subprocess.check_output([BIN / "ocolearn-routing-example"]).split()[0]) > 95


def test_a_lost_packet_counts_at_once_however_long_the_timeout(run):
    lossy = {"layers": 3, "width": 2, "failures": 4, "period": 0.1, "timeout": 50, "duration": 1}
    metrics = run("routing", policy="random", **lossy).metrics
    settled = metrics["packets_received"] + metrics["packets_dropped"]
    assert metrics["rounds"] == settled and metrics["packets_dropped"] > 300
    assert metrics["reward_mean"] == pytest.approx(metrics["packets_received"] / settled, abs=0.002)


def test_a_study_can_sweep_the_timeout(tmp_path):
    text = 'scenario = "routing"\npolicies = ["shortest"]\nruns = 1\ntimeout = 100\n'
    assert study(tmp_path, text + "[options]\nduration = 0.2\n[sweep]\ntimeout = [0.1, 1]").stdout
    short, long = (float(row["reward_mean"]) for row in rows_of(tmp_path))
    assert 1 - short == pytest.approx(10 * (1 - long), rel=0.01)
