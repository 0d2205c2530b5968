#!/usr/bin/python3
"""Prints rate-filter's goodput against its rivals' and the oracle's, on randomly drawn links."""

import argparse
import json
import random
import statistics
import subprocess
import tempfile
from pathlib import Path

from tabulate import tabulate

PROGRAM = Path(__file__).resolve().parents[2] / "build" / "bin" / "oco-wifi"
WIDTHS = {"n": [20, 40], "ac": [20, 40, 80], "ax": [20, 40, 80]}
KINDS = {"a, b, g": None, "n, ac, ax": 65535, "n, ac, ax; no A-MPDU": 0}
SPEEDS = [1, 3, 8, 15]


def draw_phy(rng, ampdu):
    if ampdu is None:  # at 2.4 GHz, few of these distances need a lower rate
        return {"standard": rng.choice("aaabg")}
    standard = rng.choice(list(WIDTHS))
    width, streams = rng.choice(WIDTHS[standard]), rng.randint(1, 4)
    return {"standard": standard, "width": width, "streams": streams, "ampdu": ampdu}


def measure(link, policy):
    with tempfile.TemporaryDirectory() as folder:
        options = link | {"policy": policy, "regret": 0, "outDir": folder}
        flags = [f"--{name}={value}" for name, value in options.items()]
        subprocess.run([PROGRAM, *flags], capture_output=True, check=True)
        return json.loads(Path(folder, "summary.json").read_text())["metrics"]["goodput_mbps"]


def compare(link):
    """Ours over the best rival, ours over the oracle, and the best of all over the oracle."""
    decay = 10 if link["speed"] else 1
    rivals = ["ns3-ideal", f"ns3-thompson:decay={decay}", "minstrel-ht"]
    rival = max(measure(link, policy) for policy in rivals)
    own, oracle = measure(link, "rate-filter"), measure(link, "oracle")
    return 100 * own / rival, 100 * own / oracle, 100 * max(own, rival) / oracle


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="draws the links and their runs")
    rng = random.Random(parser.parse_args().seed)
    motions = {
        "Still": [{"near": d, "far": d, "speed": 0, "duration": 2} for d in range(5, 51)],
        "Moving": [{"near": 5, "far": 50, "speed": v, "duration": 3} for v in SPEEDS * 3],
    }
    rows = []
    for motion, places in motions.items():
        for kind, ampdu in KINDS.items():
            links = [
                place | draw_phy(rng, ampdu) | {"RngRun": rng.randint(1001, 10**6)}
                for place in places
            ]
            of_rival, of_oracle, best = zip(*map(compare, links))
            shares = [f(x) for x in (of_rival, of_oracle) for f in (statistics.mean, min)]
            rows.append([motion, kind, len(links), *shares, max(best)])
    heads = ["Station", "802.11", "Links", "Of the best rival: mean", "worst"]
    heads += ["Of the oracle: mean", "worst", "Any policy, of the oracle: most"]
    print(tabulate(rows, heads, "pipe", floatfmt=".1f"))


if __name__ == "__main__":
    main()
