"""The ocolearn command. Each command imports what it needs, since pandas takes a second."""

import argparse
import io
import json
import os
import shlex
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import cast

from . import Error, __version__, load_plugin, replay
from .errors import UserError
from .studies.study import Study
from .tables import read_missing, split_names

CORES = len(os.sched_getaffinity(0))
REPLAY_POLICIES = ["random", "ucb", "klucb", "thompson", "exp3", "track", "best-fixed", "oracle"]


def main(programs: Path) -> int:
    """`programs` is the folder of the scenario programs."""
    arguments = _make_parser().parse_args(namespace=argparse.Namespace(programs=programs))
    cast(io.TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8")
    try:
        return int(arguments.command(arguments))
    except (UserError, Error, OSError) as error:
        print(f"ocolearn: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _count(text: str, least: int = 1) -> int:
    if not text.strip().isdecimal() or not least <= int(text) <= 10**6:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number in [{least}, 1000000]")
    return int(text)


def _from_zero(text: str) -> int:
    return _count(text, 0)


def _missing(text: str) -> str | float:
    try:
        return read_missing(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"'{text}' is not drop, mean or a number") from None


def _make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="ocolearn", description="Online learning for wireless networks."
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary, declare, command in [
        ("learners", "list the learners and their options", _declare_learners, _learners),
        ("run", "run a study, or resume it, and write its report", _declare_run, _run),
        ("report", "write a study's report again, from its folder", _declare_report, _report),
        ("replay", "compare learners on a table of measurements", _declare_replay, _replay),
        ("metric", "learn a metric for nearest neighbours", _declare_metric, _metric),
    ]:
        own = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        own.set_defaults(command=command)
        declare(own)
    return parser


def _declare_plugin(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--plugin", type=Path, metavar="FILE", help="a shared library with learners of your own"
    )


def _declare_learners(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", metavar="NAME", help="list only these learners")
    parser.add_argument("--markdown", action="store_true", help="print two Markdown tables")
    _declare_plugin(parser)


def _learners(arguments: argparse.Namespace) -> int:
    from .catalogue import list_learners

    if arguments.plugin:
        load_plugin(arguments.plugin)
    print(list_learners(arguments.names, arguments.markdown))
    return 0


def _declare_places(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", type=Path, metavar="DIR", help="the results' folder (default: results/NAME)")
    add("--jobs", type=_count, metavar="N", help="parallel runs (default: the cores plus one)")
    add("--scheduler", metavar="ADDRESS", help="run on the Dask cluster with this scheduler")


def _declare_run(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("study", type=Path, metavar="STUDY.toml", help="the study's definition")
    _declare_places(parser)
    _declare_plugin(parser)


def _run(arguments: argparse.Namespace) -> int:
    from .studies.study_file import read_study

    study = read_study(arguments.study)
    if arguments.plugin:
        study.options["plugin"] = str(arguments.plugin.absolute())
    return _conduct(study, arguments.study.stem, arguments)


def _conduct(study: Study, name: str, arguments: argparse.Namespace) -> int:
    from .studies.report import write_report
    from .studies.runner import run_study

    out = arguments.out or Path("results", name)
    place = arguments.scheduler, arguments.jobs
    with run_study(study, arguments.programs, out, CORES, *place) as (results, failures):
        results = replace(results, command=shlex.join(["ocolearn", *sys.argv[1:]]))
        results.save()
        print(write_report(results, CORES))
    if failures:
        print(f"ocolearn: {failures} of the runs failed; see above", file=sys.stderr)
    return 1 if failures else 0


def _declare_report(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="the study's results")


def _report(arguments: argparse.Namespace) -> int:
    from .studies.report import write_report
    from .studies.results import load_results
    from .studies.store import lock

    results = load_results(arguments.folder)
    with lock(arguments.folder):
        print(write_report(results, CORES))
    return 0


def _replay_options() -> list[str]:
    return [name for name in replay.OPTIONS if name not in ("policy", "RngRun")]


def _declare_replay(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help=replay.OPTIONS["table"].help)
    usual = ", ".join(REPLAY_POLICIES)
    add(
        "--policy",
        action="append",
        metavar="SPEC",
        help=f"a policy to compare; repeat it for each one (default: {usual})",
    )
    for name in _replay_options():
        add(f"--{name}", help=argparse.SUPPRESS if name == "table" else replay.OPTIONS[name].help)
    add("--runs", type=_count, default=10, metavar="N", help="runs per policy (default: 10)")
    add("--first-run", type=_from_zero, default=1, metavar="N", help="the first run's number")
    _declare_places(parser)


def _replay(arguments: argparse.Namespace) -> int:
    from .studies.study_file import make_study

    given = vars(arguments) | {"table": arguments.file or arguments.table}
    table = {
        "scenario": "replay",
        "policies": arguments.policy or REPLAY_POLICIES,
        "runs": arguments.runs,
        "first_run": arguments.first_run,
        "options": {name: given[name] for name in _replay_options() if given[name] is not None},
    }
    return _conduct(make_study(table, Path.cwd()), Path(given["table"] or "replay").stem, arguments)


def _declare_metric(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="CSV, .npy or IDX, with a row for each example")
    add(
        "--label",
        required=True,
        metavar="COLUMN",
        help="the name or number of the column of class labels; with IDX, the file of labels",
    )
    add(
        "--ignore",
        default="",
        metavar="COLUMNS",
        help="columns that are not features, separated by commas",
    )
    add(
        "--keep",
        default="",
        metavar="COLUMNS",
        help="columns that are features, though they look like a time or an id",
    )
    add(
        "--missing",
        type=_missing,
        metavar="HOW",
        help="drop, to skip rows with missing cells; mean, or a value, to fill them in",
    )
    add("--header", choices=["yes", "no"], help=replay.OPTIONS["header"].help)
    add(
        "--learner",
        action="append",
        metavar="SPEC",
        help="a learner to compare; repeat it for each one (default: mdml, mxl)",
    )
    add(
        "--components",
        type=_from_zero,
        metavar="N",
        help="the number of principal components to keep; 0 keeps the original columns "
        "(default: 50 if there are over 100 columns)",
    )
    add("--k", type=_count, default=3, help="the number of neighbours that vote (default: 3)")
    add("--folds", type=_count, default=5, metavar="N", help="cross-validation folds (default: 5)")
    add(
        "--repeats",
        type=_count,
        metavar="N",
        help="repetitions of the cross-validation (default: 10, or 1 with over 2,000 rows)",
    )
    add("--seed", type=_from_zero, default=1, metavar="N", help="the random seed (default: 1)")
    add(
        "--out",
        type=Path,
        metavar="DIR",
        help="the folder for the learnt metric and its plot (default: results/NAME)",
    )
    add("--json", action="store_true", help="print only the errors, as JSON")


def _metric(arguments: argparse.Namespace) -> int:
    from tabulate import tabulate

    from .cross_validation import Protocol, read_data
    from .metric_report import save_metrics

    ignore, keep = split_names(arguments.ignore), split_names(arguments.keep)
    header = arguments.header and arguments.header == "yes"
    data = read_data(arguments.file, arguments.label, ignore, header, keep, arguments.missing)
    print(*data.notes, sep="\n", file=sys.stderr)
    specs = list(dict.fromkeys(arguments.learner or ["mdml", "mxl"]))
    protocol = Protocol.suiting(
        data,
        specs,
        arguments.components,
        arguments.folds,
        arguments.repeats,
        arguments.k,
        arguments.seed,
    )
    out = arguments.out or Path("results", arguments.file.stem)
    out.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=out).close()  # fails now, and not after the work
    errors = protocol.cross_validate(data)
    if arguments.json:
        print(json.dumps({"error": {name: each.mean() for name, each in errors.items()}}))
    else:
        rows = [
            [name, 100 * each.mean(), 100 * each.min(), 100 * each.max()]
            for name, each in errors.items()
        ]
        print(tabulate(rows, ["metric", "error (%)", "best repeat", "worst"], floatfmt=".2f"))
        print(f"\n{protocol.describe(data)}\nThe metrics and their plot: {out}")
    save_metrics(data, protocol, out)
    return 0
