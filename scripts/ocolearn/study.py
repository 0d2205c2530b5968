"""Study files: policies x sweep x runs of one scenario."""

import itertools
import math
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .errors import UserError

Value = bool | int | float | str

KEYS = ("scenario", "policies", "runs", "first_run", "options", "sweep")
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
class Study:
    scenario: str
    policies: list[str]
    runs: int
    first_run: int
    options: dict[str, Value]
    sweep: dict[str, list[Value]]
    folder: str

    def arguments(self, case: Case) -> list[str]:
        """A relative path is taken from the study file's folder."""
        options: dict[str, Value] = {"policy": case.policy, **self.options, **case.point}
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
    for key in table:
        if key not in KEYS:
            raise UserError(f"unknown key '{key}'; the keys are {', '.join(KEYS)}")
    scenario = str(table.get("scenario", "")).strip().lower()
    if scenario not in scenarios:
        raise UserError(f"scenario is '{scenario}'; it must be one of {', '.join(scenarios)}")
    policies = _distinct("policies", table.get("policies"))
    if not all(isinstance(policy, str) and policy.strip() for policy in policies):
        raise UserError('policies must be specs in quotes, such as ["ucb", "oracle"]')
    options = _section(table, "options")
    sweep = _section(table, "sweep")
    for key in options.keys() & sweep.keys():
        raise UserError(f"'{key}' is in both [options] and [sweep]")
    study = Study(
        scenario=scenario,
        policies=[str(policy) for policy in policies],
        runs=_count("runs", table.get("runs", 10), least=1),
        first_run=_count("first_run", table.get("first_run", 1), least=0),
        options={key: _value(f"options.{key}", value) for key, value in options.items()},
        sweep={key: _distinct(f"sweep.{key}", values) for key, values in sweep.items()},
        folder=str(folder),
    )
    total = study.runs * len(policies) * math.prod(map(len, study.sweep.values()))
    if total > MAX_RUNS:
        raise UserError(f"the study has {total:,} runs; the most is {MAX_RUNS:,}")
    return study


def _section(table: dict[str, Any], name: str) -> dict[str, Any]:
    section = table.get(name, {})
    if not isinstance(section, dict):
        raise UserError(f"{name} must be a section, written [{name}]")
    for key in section:
        if key in SET_BY_THE_STUDY:
            raise UserError(f"{name}.{key} is set by {SET_BY_THE_STUDY[key]}")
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
