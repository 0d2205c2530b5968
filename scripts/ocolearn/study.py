"""Study files: policies x sweep x runs of one scenario."""

import itertools
import math
import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .errors import UserError

Value = bool | int | float | str

KEYS = ("scenario", "policies", "runs", "first_run", "options", "sweep", "figures")
FIGURE_KEYS = ("name", "x", "y", "along", "best", "log")
TIME = "time_s"
SET_BY_THE_STUDY = {"policy": "policies", "RngRun": "runs and first_run", "outDir": "--out"}
# Each option that names a file or folder, and what comes before the path.
PATH_OPTIONS = dict.fromkeys(
    ("plugin", "warmStart", "mobility", "baseCodebook", "userCodebook"), ""
)
PATH_OPTIONS["channel"] = "qd:"
MAX_RUNS = 1_000_000


@dataclass(frozen=True)
class Case:
    """One policy at one point of the sweep."""

    policy: str
    point: dict[str, Value]


@dataclass(frozen=True)
class Plot:
    """A line for each policy, with a point for each value of `along`."""

    name: str
    x: str
    y: list[str]
    along: str
    best: str
    log: str


@dataclass(frozen=True)
class Study:
    scenario: str
    policies: list[str]
    named: dict[str, dict[str, Value]]  # the options of each policy that was given as a table
    runs: int
    first_run: int
    options: dict[str, Value]
    sweep: dict[str, list[Value]]
    figures: list[Plot]
    folder: str

    def arguments(self, case: Case) -> list[str]:
        """A relative path is taken from the study file's folder."""
        own = self.named.get(case.policy, {"policy": case.policy})
        options = self.options | case.point | own
        for key, prefix in PATH_OPTIONS.items():
            value = str(options.get(key, ""))
            if value and value.startswith(prefix):
                options[key] = prefix + str(Path(self.folder, value.removeprefix(prefix)))
        return [f"--{key}={value}" for key, value in options.items()]

    def points(self) -> Iterator[dict[str, Value]]:
        for values in itertools.product(*self.sweep.values()):
            yield dict(zip(self.sweep, values))

    def cases(self) -> list[Case]:
        return [Case(policy, point) for point in self.points() for policy in self.policies]

    def run_numbers(self) -> range:
        return range(self.first_run, self.first_run + self.runs)


def describe(options: dict[str, Value]) -> str:
    return ", ".join(f"{key} = {value}" for key, value in options.items())


def read_study(path: Path, scenarios: list[str]) -> Study:
    try:
        return _check(
            tomllib.loads(path.read_text(encoding="utf-8-sig")), scenarios, path.absolute().parent
        )
    except UnicodeDecodeError as error:
        raise UserError(f"{path}: save the file as UTF-8 ({error})") from None
    except (tomllib.TOMLDecodeError, UserError) as error:
        raise UserError(f"{path}: {error}") from None


def _check(table: dict[str, Any], scenarios: list[str], folder: Path) -> Study:
    _check_keys(table, KEYS, "")
    scenario = str(table.get("scenario", "")).strip().lower()
    if scenario not in scenarios:
        raise UserError(f"scenario is '{scenario}'; it must be one of {', '.join(scenarios)}")
    policies, named = _policies(table.get("policies"))
    options = _section(table, "options")
    sweep = _section(table, "sweep")
    for key in options.keys() & sweep.keys():
        raise UserError(f"'{key}' is in both [options] and [sweep]")
    for name, own in named.items():
        for key in own.keys() & sweep.keys():
            raise UserError(f"'{key}' is in both the policy '{name}' and [sweep]")
    study = Study(
        scenario=scenario,
        policies=policies,
        named=named,
        runs=_count("runs", table.get("runs", 10), least=1),
        first_run=_count("first_run", table.get("first_run", 1), least=0),
        options={key: _value(f"options.{key}", value) for key, value in options.items()},
        sweep={key: _distinct(f"sweep.{key}", values) for key, values in sweep.items()},
        figures=_figures(table.get("figures", []), sweep),
        folder=str(folder),
    )
    total = study.runs * len(policies) * math.prod(map(len, study.sweep.values()))
    if total > MAX_RUNS:
        raise UserError(f"the study has {total:,} runs; the most is {MAX_RUNS:,}")
    return study


def _check_keys(table: dict[str, Any], keys: tuple[str, ...], where: str) -> None:
    for key in table:
        if key not in keys:
            raise UserError(f"unknown key '{key}'{where}; the keys are {', '.join(keys)}")


def _policies(entries: Any) -> tuple[list[str], dict[str, dict[str, Value]]]:
    if not isinstance(entries, list):
        entries = []
    names = [entry.get("name", "") if isinstance(entry, dict) else entry for entry in entries]
    if not all(isinstance(name, str) and name.strip() for name in names):
        example = '["ucb", { name = "late", policy = "ucb", feedbackDelay = 9 }]'
        raise UserError(f"policies must be specs in quotes, or tables with a name, as in {example}")
    _distinct("policies", names)
    named = {}
    for name, entry in zip(names, entries):
        if isinstance(entry, dict):
            _refuse_set_by_the_study(f"policies.{name}", entry.keys() - {"policy"})
            own = {key: value for key, value in entry.items() if key != "name"}
            named[name] = {key: _value(f"policies.{name}.{key}", own[key]) for key in own}
    return names, named


def _figures(entries: Any, sweep: dict[str, Any]) -> list[Plot]:
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise UserError("each figure must be a section, written [[figures]]")
    plots = [_figure(entry, sweep) for entry in entries]
    if plots:
        _distinct("figures", [plot.name for plot in plots])
    return plots


def _figure(entry: dict[str, Any], sweep: dict[str, Any]) -> Plot:
    _check_keys(entry, FIGURE_KEYS, " under [[figures]]")
    name, x, best, log = (str(entry.get(key, "")) for key in ("name", "x", "best", "log"))
    if not re.fullmatch(r"[\w-]{1,100}", name):
        raise UserError(f"a figure's name is '{name}'; it must be letters, digits, - and _")
    along = str(entry.get("along", x))
    if along not in sweep and not x == along == TIME:
        valid = f"x must be {TIME} or a swept option, or a metric with a swept option as along"
        raise UserError(f"figure '{name}': {valid}")
    if x == TIME and (best or along != TIME):
        raise UserError(f"figure '{name}': one over {TIME} takes neither along nor best")
    if log not in ("", "x", "y", "xy"):
        raise UserError(f"figure '{name}': log is '{log}'; it must be x, y or xy")
    y = entry.get("y")
    metrics = _distinct(f"the y of figure '{name}'", [y] if isinstance(y, str) else y)
    return Plot(name, x, [str(metric) for metric in metrics], along, best, log)


def _refuse_set_by_the_study(name: str, keys: Iterable[str]) -> None:
    for key in keys:
        if key in SET_BY_THE_STUDY:
            raise UserError(f"{name}.{key} is set by {SET_BY_THE_STUDY[key]}")


def _section(table: dict[str, Any], name: str) -> dict[str, Any]:
    section = table.get(name, {})
    if not isinstance(section, dict):
        raise UserError(f"{name} must be a section, written [{name}]")
    _refuse_set_by_the_study(name, section)
    for key in section:
        if key in KEYS:
            raise UserError(f"{key} must come before the first section, not under [{name}]")
    return section


def _value(key: str, value: Any) -> Value:
    if not isinstance(value, (bool, int, float, str)):
        raise UserError(f"{key} must be one number, word or boolean; lists of them go in [sweep]")
    return value


def _distinct(key: str, values: Any) -> list[Value]:
    if not isinstance(values, list) or not values:
        raise UserError(f"{key} must be a list in square brackets, with at least one entry")
    seen: set[Value] = set()
    for value in values:
        if _value(f"each of {key}", value) in seen:
            raise UserError(f"{key} lists {value!r} twice")
        seen.add(value)
    return values


def _count(key: str, value: Any, least: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= MAX_RUNS:
        valid = f"a whole number in [{least}, {MAX_RUNS}], without quotes"
        raise UserError(f"{key} is {value!r}; it must be {valid}")
    return value
