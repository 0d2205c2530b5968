"""What the benchmarks share."""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tabulate import tabulate

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("OCO_BIN", ROOT / "build" / "bin"))
os.environ["OPENBLAS_NUM_THREADS"] = "1"
sys.path.insert(0, str(BIN.parent / "python"))


def cost_of(command):
    """A program's CPU seconds and its peak megabytes. It runs in a folder of its own."""
    program, *arguments = command.split()
    with tempfile.TemporaryDirectory() as folder:
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
        # A child of this process would count this process's memory as its own.
        words = ["time", "--format=%M", BIN / program, *arguments]
        process = subprocess.Popen(words, cwd=folder, **quiet)
        errors = process.stderr.read()
        _, process.returncode, usage = os.wait4(process.pid, 0)
    assert process.returncode == 0, (command, errors)
    return usage.ru_utime + usage.ru_stime, int(errors.split()[-1]) / 1024


def best_seconds(call, turns=3):
    def once():
        start = time.process_time()
        call()
        return time.process_time() - start

    return min(once() for _ in range(turns))


def show_time(seconds):
    unit, scale = next(
        (u, s)
        for u, s in [("s", 1), ("ms", 1e3), ("us", 1e6), ("ns", 1e9)]
        if seconds * s >= 1 or u == "ns"
    )
    return (
        f"{seconds * scale:.3g} {unit}"
        if seconds * scale < 999
        else f"{seconds * scale:.0f} {unit}"
    )


def show_ratio(ratio):
    return f"{ratio:.1f}x" if ratio < 30 else f"{ratio:.0f}x"


def print_table(heads, rows):
    aligned = ["left"] + ["right"] * (len(heads) - 1)
    lines = tabulate(rows, heads, "pipe", colalign=aligned, disable_numparse=True).splitlines()
    print(re.sub(r"( ) +|(---)-+", r"\1\2", "\n".join(lines)), flush=True)
