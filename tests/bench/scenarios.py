#!/usr/bin/python3
"""Times whole runs beside their baselines, and prints the ratios of their CPU times."""

import argparse
import resource
import statistics
import subprocess
import tempfile
from pathlib import Path

from tabulate import tabulate

NEW_BEAM_EACH_SLOT = "beam --policy=random"
AGAINST_STOCK = [
    NEW_BEAM_EACH_SLOT,
    f"{NEW_BEAM_EACH_SLOT} --duration=20",
    f"{NEW_BEAM_EACH_SLOT} --condition=nlos --txPower=30",
    f"{NEW_BEAM_EACH_SLOT} --speed=14",
    f"{NEW_BEAM_EACH_SLOT} --baseRows=16 --baseColumns=16 --duration=2",
    "beam",
    "power",
    "noma",
    "mimo --duration=1",
]
WITH_METER = [
    NEW_BEAM_EACH_SLOT,
    f"{NEW_BEAM_EACH_SLOT} --duration=50",
    f"{NEW_BEAM_EACH_SLOT} --duration=50 --condition=nlos --txPower=30",
    f"{NEW_BEAM_EACH_SLOT} --duration=50 --txPower=40",
    "beam",
    "power",
    "power --duration=50",
    "power --subBands=64",
    "noma",
    "noma --duration=50",
    "mimo",
]
LONG_BEAM = "beam --regret=0 --duration=50"
WITH_TRACK = [LONG_BEAM, f"{LONG_BEAM} --speed=14", f"{LONG_BEAM} --people=10 --buses=1"]


def cpu_seconds(programs, run):
    scenario, *arguments = run.split()
    with tempfile.TemporaryDirectory() as folder:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        command = [programs / f"oco-{scenario}", *arguments, f"--outDir={folder}"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare(programs, runs, repeats, variants):
    """The variants take turns, so that a drift in the machine's speed meets both."""
    rows = []
    for run in runs:
        pairs = [
            [
                cpu_seconds(programs, f"{run} --RngRun={n + 1} {flags}")
                for flags in variants.values()
            ]
            for n in range(repeats)
        ]
        first, second = (statistics.mean(times) for times in zip(*pairs))
        rows.append([f"`oco-{run}`", first, second, second / first])
    formats = ("", ".3f", ".3f", ".1f")
    print(tabulate(rows, ["Run", *variants, "Ratio"], "github", floatfmt=formats), end="\n\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default=Path(__file__).parents[2] / "build" / "bin")
    parser.add_argument("--repeats", type=int, default=5, help="each with another RngRun")
    arguments = parser.parse_args()
    stock = {"Rays (s)": "--regret=0", "Stock (s)": "--regret=0 --channel=stock"}
    compare(arguments.bin.resolve(), AGAINST_STOCK, arguments.repeats, stock)
    meter = {"Meter off (s)": "--regret=0", "Meter on (s)": "--regret=1"}
    compare(arguments.bin.resolve(), WITH_METER, arguments.repeats, meter)
    learner = {"neighbour (s)": "--policy=neighbour", "track (s)": "--policy=track"}
    compare(arguments.bin.resolve(), WITH_TRACK, arguments.repeats, learner)


if __name__ == "__main__":
    main()
