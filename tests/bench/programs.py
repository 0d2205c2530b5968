"""Whole runs beside their baselines."""

import json
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from timing import BIN, cost_of, print_table, show_ratio, show_time

AGAINST_STOCK = [
    "oco-beam",
    "oco-beam --duration=20",
    "oco-beam --condition=nlos --txPower=30",
    "oco-beam --policy=random --duration=20",
    "oco-power",
    "oco-power --duration=50",
    "oco-noma",
    "oco-noma --duration=50",
    "oco-mimo --duration=1",
]
AGAINST_BARE = {  # each with its resource blocks
    "oco-power": 16,
    "oco-power --duration=50": 16,
    "oco-noma": 12,
    "oco-noma --duration=50": 12,
}
WITH_METER = [
    "oco-beam",
    "oco-beam --policy=random --duration=20 --condition=nlos --txPower=30",
    "oco-power",
    "oco-power --subBands=64",
    "oco-noma --duration=20",
    "oco-mimo",
    "oco-routing --duration=3",
    "oco-wifi",
]
LONG_BEAM = "oco-beam --regret=0 --duration=30"
WITH_TRACK = [LONG_BEAM, f"{LONG_BEAM} --speed=14", f"{LONG_BEAM} --people=10 --buses=1"]


def row_of(run, pairs):
    first, second = map(statistics.mean, zip(*pairs))
    return [f"`{run}`", show_time(first), show_time(second), show_ratio(second / first)]


def compare(runs, variants):
    """The variants take turns, so that a drift in the machine's speed meets both."""
    rows = []
    for run in runs:
        pairs = [
            [cost_of(f"{run} --RngRun={n} {flags}")[0] for flags in variants.values()]
            for n in (1, 2, 3)
        ]
        rows.append(row_of(run, pairs))
    print_table(["Run", *variants, "Ratio"], rows)


def stock():
    compare(AGAINST_STOCK, {"Rays": "--regret=0", "Stock": "--regret=0 --channel=stock"})


def bare():
    """Against a program that only makes the same events, transmissions and packets."""
    rows = []
    for run, blocks in AGAINST_BARE.items():
        pairs = []
        for n in (1, 2, 3):
            with tempfile.TemporaryDirectory() as out:
                ours = cost_of(f"{run} --regret=0 --RngRun={n} --outDir={out}")[0]
                counts = json.loads(Path(out, "summary.json").read_text())["metrics"]
            same = "--slots={slots} --signals={rounds} --packets={packets_sent}".format(**counts)
            pairs.append([cost_of(f"bench-bare {same} --blocks={blocks}")[0], ours])
        rows.append(row_of(run, pairs))
    print_table(["Run", "Bare ns-3", "Ours", "Ratio"], rows)


def meter():
    compare(WITH_METER, {"Meter off": "--regret=0", "Meter on": "--regret=1"})


def track():
    compare(WITH_TRACK, {"`neighbour`": "--policy=neighbour", "`track`": "--policy=track"})


def overhead():
    """A study of 10,000 short runs, against xargs on a tenth of them before and after."""
    policies, speeds, runs = ["ucb", "exp3", "random", "thompson"], list(range(10)), 250
    with tempfile.TemporaryDirectory() as folder:

        def wall(*command, **keywords):
            start = time.perf_counter()
            subprocess.run(command, cwd=folder, check=True, capture_output=True, **keywords)
            return time.perf_counter() - start

        def bare(out):
            flags = [
                f"--policy={p} --speed={s} --RngRun={n}"
                for n in range(25)
                for s in speeds
                for p in policies
            ]
            lines = "".join(f"{line} --outDir={out}/{i}\n" for i, line in enumerate(flags))
            cores = f"-P{len(os.sched_getaffinity(0))}"
            return wall(
                "xargs", cores, "-L1", BIN / "oco-beam", "--duration=0.01", input=lines.encode()
            )

        text = (
            f'scenario = "beam"\npolicies = {policies}\nruns = {runs}\n[options]\nduration = 0.01\n'
        )
        Path(folder, "study.toml").write_text(f"{text}[sweep]\nspeed = {speeds}\n")
        before = bare("before")
        study = wall(BIN / "ocolearn", "run", "study.toml")
        alone = (before + bare("after")) / 2 * runs / 25
    share = f"{100 * (1 - alone / study):.1f}%"
    print_table(
        ["Runs", "The study, with its report", "The programs alone", "Overhead"],
        [["10,000", show_time(study), show_time(alone), share]],
    )
