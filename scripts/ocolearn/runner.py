"""Runs a study's programs on the local cores."""

import hashlib
import json
import os
import shlex
import subprocess
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from .errors import UserError
from .study import TIME, Case, Study

PROGRAM_PREFIX = "oco-"


@dataclass(frozen=True)
class Run:
    case: Case
    number: int
    folder: Path
    command: list[str]


@dataclass(frozen=True)
class Failure:
    run: Run
    message: str

    def __str__(self) -> str:
        return f"{shlex.join(self.run.command)}\n  {self.message}"


def find_scenarios(programs: Path) -> list[str]:
    found = programs.glob(PROGRAM_PREFIX + "*")
    return sorted(program.name.removeprefix(PROGRAM_PREFIX) for program in found)


def plan_runs(study: Study, programs: Path, out: Path) -> list[Run]:
    """Each case has a folder named by its settings, so studies that share `out` lose nothing."""
    runs = []
    for case in study.cases():
        arguments = study.arguments(case)
        digest = hashlib.sha256(json.dumps([study.scenario, *sorted(arguments)]).encode())
        for number in study.run_numbers():
            folder = out / "runs" / digest.hexdigest()[:12] / str(number)
            program = str(programs / (PROGRAM_PREFIX + study.scenario))
            command = [program, *arguments, f"--RngRun={number}", f"--outDir={folder}"]
            runs.append(Run(case, number, folder, command))
    return runs


def check_cases(study: Study, runs: list[Run], jobs: int) -> None:
    """Runs each case for a moment, so that a bad option or spec is found before any real work."""
    with tempfile.TemporaryDirectory() as scratch:
        commands = [
            [*run.command, "--duration=0.001", f"--outDir={scratch}/{index}"]
            for index, run in enumerate(runs)
            if run.number == runs[0].number
        ]
        for message in _execute_all(commands, jobs):
            if message:
                raise UserError(message)
        _check_figures(study, Path(scratch, "0"))


def _check_figures(study: Study, trial: Path) -> None:
    metrics = list(json.loads((trial / "summary.json").read_bytes())["metrics"])
    series = (trial / "series.csv").read_text().splitlines()[0].split(",")
    for plot in study.figures:
        known = series if plot.x == TIME else metrics
        for name in [*plot.y, *filter(None, [plot.best]), *({plot.x} - {plot.along})]:
            if name not in known:
                raise UserError(f"figure '{plot.name}': '{name}' is not one of {', '.join(known)}")


def execute_runs(runs: list[Run], jobs: int) -> tuple[list[Run], list[Failure]]:
    messages = _execute_all([run.command for run in runs], jobs)
    done, failures = [], []
    for message, run in zip(tqdm(messages, total=len(runs), unit="run"), runs):
        if message:
            failures.append(Failure(run, message))
        else:
            done.append(run)
    return done, failures


def _execute_all(commands: list[list[str]], jobs: int) -> Iterator[str]:
    with ThreadPoolExecutor(jobs) as pool:
        yield from pool.map(_execute, commands)


def _execute(command: list[str]) -> str:
    """Empty on success, and else what went wrong."""
    result = subprocess.run(
        command,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        errors="replace",
        # OpenBLAS would start a thread for each core, in each program.
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
    )
    if result.returncode == 0:
        return ""
    return result.stderr.strip() or f"it ended with status {result.returncode}"
