import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # tests run side by side
ROOT = Path(__file__).resolve().parents[1]
BIN = Path(os.environ.get("OCO_BIN", ROOT / "build" / "bin"))
sys.path.insert(0, str(BIN.parent / "python"))
SCENARIOS = ["beam", "power", "noma", "mimo"]
# For a program with an otherwise empty environment. These pick kernels that round differently.
ONLY_BLAS = {key: value for key, value in os.environ.items() if key.startswith("OPENBLAS_")}


def command(*arguments, **keywords):
    """The ocolearn command, once it has ended. It must never show a traceback."""
    words = [BIN / "ocolearn", *map(str, arguments)]
    process = subprocess.run(words, capture_output=True, text=True, timeout=600, **keywords)
    assert "Traceback" not in process.stderr and "Warning" not in process.stderr, process.stderr
    return process


def study(folder, text, *arguments, **keywords):
    (folder / "study.toml").write_bytes(text.encode())
    return command("run", folder / "study.toml", "--out", folder / "out", *arguments, **keywords)


def rows_of(folder, name="results.csv"):
    with open(folder / "out" / name) as file:
        return list(csv.DictReader(file))


class Run:
    """One finished run of a scenario program."""

    def __init__(self, folder, scenario, *arguments, **options):
        self.folder = folder
        options = {"duration": 0.3 if scenario == "mimo" else 1, "outDir": folder, **options}
        flags = [f"--{key}={value}" for key, value in options.items() if value is not None]
        command = [BIN / f"oco-{scenario}", *flags, *arguments]
        self.process = subprocess.run(command, capture_output=True, text=True, timeout=120)

    @property
    def summary(self):
        assert self.process.returncode == 0, self.process.stderr
        return json.loads((self.folder / "summary.json").read_text())

    @property
    def metrics(self):
        return self.summary["metrics"]

    @property
    def series(self):
        with open(self.folder / "series.csv") as file:
            return list(csv.DictReader(file))


@pytest.fixture
def run(tmp_path_factory):
    return lambda *arguments, **options: Run(tmp_path_factory.mktemp("run"), *arguments, **options)
