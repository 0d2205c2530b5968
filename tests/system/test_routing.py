"""oco-routing, and the topologies that users bring."""

import statistics
import subprocess

import pytest
from conftest import BIN

SMALL = {"layers": 2, "width": 3, "duration": 3}
QUIET = {"load": 0, "congested": 0}
# By way of 1 it is 1,200 km, and of 2, 2,000 km. Link 1-2 makes cycles.
INET = "4 5\n0 0 0\n1 0 0\n2 0 0\n3 0 0\n0 1 600\n0 2 1000\n1 2 200\n1 3 600\n2 3 1000\n"
ROCKETFUEL = "".join(f"{a} {b} 1\n{b} {a} 1\n" for a, b in ["AB", "AC", "BD", "CD"])
HOP_MS = (32 + 30) * 8 / 10e6 * 1e3


def topology(run, tmp_path, text, **options):
    (tmp_path / "links.txt").write_bytes(text.encode())
    return run("routing", topology=tmp_path / "links.txt", **QUIET, **options)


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


@pytest.mark.parametrize(
    "text, format, paths",
    [(INET, "inet", 3), (ROCKETFUEL, "rocketfuel", 2), ("0 1\n0 2\n1 3\n2 3\n", "orbis", 2)],
)
def test_a_topology_reads_the_same_however_it_was_saved(run, tmp_path, text, format, paths):
    clean = topology(run, tmp_path, text, format=format).metrics
    messy = "\ufeff" + text.replace(" ", " \t").replace("\n", " \r\n\r\n")
    assert topology(run, tmp_path, messy, format=format).metrics == clean
    assert clean["paths"] == paths


@pytest.mark.parametrize(
    "text, options, words",
    [
        (INET.replace("1 3 600", "1 3"), {}, "line 9"),
        (INET.replace("1 3 600", "1 3 far"), {}, "line 9"),
        (INET.replace("4 5", "4 3"), {}, "reader took 3"),
        (INET, {"sink": 7}, "named '7'"),
        (INET, {"sink": 0}, "two nodes"),
        (INET, {"format": "orbis"}, "line 2"),
        ("0 1\n2 3\n", {"format": "orbis"}, "two nodes"),
        (INET, {"policy": "ucb"}, "lints"),
    ],
)
def test_a_mistake_is_named(run, tmp_path, text, options, words):
    process = topology(run, tmp_path, text, **options).process
    assert process.returncode == 1 and words in process.stderr, process.stderr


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
    assert (
        on["packets_sent"] == on["packets_received"] + on["packets_dropped"] + on["packets_pending"]
    )
    assert on["packets_dropped"] > 0 and on["packets_pending"] < 0.05 * 3 * 2 * 300


def test_a_lost_acknowledgement_counts_as_a_time_out(run):
    metrics = run("routing", feedbackLoss=1, **QUIET, **SMALL).metrics
    assert metrics["reward_mean"] == 0 and metrics["rounds"] == pytest.approx(2800, abs=1)


def test_on_1024_paths_the_default_has_a_tenth_of_the_regret_of_scrible_and_path_exp3(run):
    own, scrible, exp3 = (
        run("routing", policy=policy, duration=15).metrics["regret"]
        for policy in (None, "scrible", "path-exp3")
    )
    assert own < 0.1 * min(scrible, exp3)


@pytest.mark.parametrize("change", [{"cross": "adversarial"}, {"failures": 4}])
def test_the_default_recovers_after_a_change(run, change):
    def late_reward(policy):
        world = {"layers": 3, "width": 3, "period": 5, "duration": 10, **change}
        series = [run("routing", policy=policy, RngRun=n, **world).series[150:] for n in (1, 2)]
        return statistics.mean(float(row["reward_mean"]) for rows in series for row in rows)

    chance = late_reward("random")
    assert late_reward(None) - chance > 0.7 * (late_reward("oracle") - chance)


def test_the_example_finds_the_faster_way():
    assert float(subprocess.check_output([BIN / "ocolearn-routing-example"]).split()[0]) > 95
