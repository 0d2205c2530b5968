"""The ocolearn command."""

import argparse
import io
import os
import sys
from pathlib import Path
from typing import cast

from tabulate import tabulate

from .errors import UserError
from .report import write_report
from .results import collect, mean_table, write_results
from .runner import check_cases, execute_runs, find_scenarios, plan_runs
from .study import read_study


def main(programs: Path) -> int:
    """`programs` is the folder of the scenario programs."""
    arguments = _make_parser().parse_args()
    cast(io.TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8")
    try:
        return _run(arguments, programs)
    except (UserError, OSError) as error:
        print(f"ocolearn: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="ocolearn", description="Online learning on packets.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    run = commands.add_parser("run", help="run a study, and write its table and report")
    run.add_argument("study", type=Path, metavar="STUDY.toml")
    run.add_argument("--out", type=Path, required=True, metavar="DIR", help="where results go")
    run.add_argument("--plugin", type=Path, metavar="FILE", help="a shared object with learners")
    run.add_argument(
        "--jobs",
        type=int,
        default=len(os.sched_getaffinity(0)),
        metavar="N",
        help="programs to run at once (default: one for each core)",
    )
    return parser


def _run(arguments: argparse.Namespace, programs: Path) -> int:
    out, jobs = arguments.out, arguments.jobs
    if jobs < 1:
        raise UserError(f"--jobs is {jobs}; it must be at least 1")
    study = read_study(arguments.study, find_scenarios(programs))
    if arguments.plugin:
        study.options["plugin"] = str(arguments.plugin.absolute())
    runs = plan_runs(study, programs, out)
    check_cases(study, runs, jobs)
    out.mkdir(parents=True, exist_ok=True)
    done, failures = execute_runs(runs, jobs)
    if done:
        table = collect(study, done)
        write_results(study, done, table, out)
        means = mean_table(study, table)
        print(tabulate(means, headers="keys", showindex=False, disable_numparse=True))
        print(f"\nMeans ± 95% intervals. Report: {write_report(study, done, table, out)}")
    for failure in failures:
        print(f"Failed: {failure}", file=sys.stderr)
    return 1 if failures else 0
