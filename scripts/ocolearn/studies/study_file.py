"""Reads a study's TOML, and names any mistake in it."""

import math
import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..errors import UserError
from .scenarios import SCENARIOS
from .study import MAX_RUNS, Plot, Study, Value, placeholders

KEYS = (
    *("scenario", "policies", "runs", "first_run", "tuning_runs", "maximise", "minimise"),
    *("timeout", "options", "sweep", "tune", "figures"),
)
FIGURE_KEYS = ("name", "x", "y", "along", "best", "against", "log")
SET_BY_THE_STUDY = {
    "policy": "policies",
    "RngRun": "runs and first_run",
    "outDir": "--out",
    "trial": "the study itself",
}


def read_study(path: Path) -> Study:
    try:
        source = path.read_text(encoding="utf-8-sig")
        return make_study(tomllib.loads(source), path.absolute().parent, source)
    except UnicodeDecodeError as error:
        raise UserError(f"{path}: save the file as UTF-8 ({error})") from None
    except (tomllib.TOMLDecodeError, UserError) as error:
        raise UserError(f"{path}: {error}") from None


def make_study(table: dict[str, Any], folder: Path, source: str = "") -> Study:
    _check_keys(table, KEYS, "")
    scenario = str(table.get("scenario", "")).strip().lower()
    if scenario not in SCENARIOS:
        raise UserError(f"scenario is '{scenario}'; it must be one of {', '.join(SCENARIOS)}")
    if "maximise" in table and "minimise" in table:
        raise UserError("give either maximise or minimise")
    options, sweep, tune = (_section(table, name) for name in ("options", "sweep", "tune"))
    study = Study(
        scenario=scenario,
        policies=_policies(table.get("policies")),
        runs=_count("runs", table.get("runs", 10), least=1),
        first_run=_count("first_run", table.get("first_run", 1), least=0),
        tuning_runs=_count("tuning_runs", table.get("tuning_runs", 10), least=1),
        goal=str(table.get("minimise", table.get("maximise", SCENARIOS[scenario].goal))),
        minimise="minimise" in table,
        timeout=_seconds("timeout", table.get("timeout", 3600)),
        options={key: _value(f"options.{key}", value) for key, value in options.items()},
        sweep={key: _distinct(f"sweep.{key}", values) for key, values in sweep.items()},
        tune={key: _distinct(f"tune.{key}", values) for key, values in tune.items()},
        figures=_figures(table.get("figures", []), sweep, SCENARIOS[scenario].time),
        folder=str(folder),
        source=source,
    )
    _check_names(study)
    _check_size(study)
    return study


def _check_names(study: Study) -> None:
    for key in study.options.keys() & study.sweep.keys():
        raise UserError(f"'{key}' is in both [options] and [sweep]")
    for key in study.tune.keys() & study.sweep.keys():
        raise UserError(f"'{key}' is in both [tune] and [sweep]")
    for name, own in study.policies.items():
        for key in own.keys() & study.sweep.keys():
            raise UserError(f"'{key}' is in both the policy '{name}' and [sweep]")
        for key in placeholders(own) - study.sweep.keys() - study.tune.keys():
            raise UserError(f"the policy '{name}' has {{{key}}}, which is not in [sweep] or [tune]")
    for key in study.tune.keys() - study.placeholders():
        raise UserError(f"tune.{key} is not used: write {{{key}}} in a policy")


def _check_size(study: Study) -> None:
    runs = study.runs * len(study.policies)
    for own in study.policies.values():
        sizes = [len(study.tune[key]) for key in placeholders(own) & study.tune.keys()]
        runs += study.tuning_runs * math.prod(sizes) if sizes else 0
    runs *= math.prod(map(len, study.sweep.values()))
    if runs > MAX_RUNS:
        raise UserError(f"the study has {runs:,} runs; the most is {MAX_RUNS:,}")


def _check_keys(table: dict[str, Any], keys: tuple[str, ...], where: str) -> None:
    for key in table:
        if key not in keys:
            raise UserError(f"unknown key '{key}'{where}; the keys are {', '.join(keys)}")


def _policies(entries: Any) -> dict[str, dict[str, Value]]:
    if not isinstance(entries, list):
        entries = []
    names = [entry.get("name", "") if isinstance(entry, dict) else entry for entry in entries]
    if not all(isinstance(name, str) and name.strip() for name in names):
        example = '["ucb", { name = "late", policy = "ucb", feedbackDelay = 9 }]'
        raise UserError(f"policies must be specs in quotes, or tables with a name, as in {example}")
    _distinct("policies", names)
    policies: dict[str, dict[str, Value]] = {}
    for name, entry in zip(names, entries):
        own = entry if isinstance(entry, dict) else {"policy": entry}
        _refuse_set_by_the_study(f"policies.{name}", own.keys() - {"policy"})
        keys = [key for key in own if key != "name"]
        policies[name] = {key: _value(f"policies.{name}.{key}", own[key]) for key in keys}
    return policies


def _figures(entries: Any, sweep: dict[str, Any], time: str) -> list[Plot]:
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise UserError("each figure must be a section, written [[figures]]")
    plots = [_figure(entry, sweep, time) for entry in entries]
    if plots:
        _distinct("figures", [plot.name for plot in plots])
    return plots


def _figure(entry: dict[str, Any], sweep: dict[str, Any], time: str) -> Plot:
    _check_keys(entry, FIGURE_KEYS, " under [[figures]]")
    name, x, best, against, log = (
        str(entry.get(key, "")) for key in ("name", "x", "best", "against", "log")
    )
    if not re.fullmatch(r"[\w-]{1,100}", name):
        raise UserError(f"a figure's name is '{name}'; it must be letters, digits, - and _")
    along = str(entry.get("along", x))
    if along not in sweep and not x == along == time:
        valid = f"x must be {time} or a swept option, or a metric with a swept option as along"
        raise UserError(f"figure '{name}': {valid}")
    if x == time and (best or against or along != time):
        raise UserError(f"figure '{name}': one over {time} takes no along, best or against")
    if log not in ("", "x", "y", "xy"):
        raise UserError(f"figure '{name}': log is '{log}'; it must be x, y or xy")
    y = entry.get("y")
    metrics = _distinct(f"the y of figure '{name}'", [y] if isinstance(y, str) else y)
    return Plot(name, x, [str(metric) for metric in metrics], along, best, against, log)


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
        is_option = key == "timeout" and str(table.get("scenario")).lower().endswith("routing")
        if key in KEYS and not is_option:
            raise UserError(f"{key} must come before the first section, not under [{name}]")
    return section


def _value(key: str, value: Any) -> Value:
    if not isinstance(value, (bool, int, float, str)):
        raise UserError(f"{key} must be one number, word or boolean; lists of them go in [sweep]")
    if isinstance(value, str) and "\0" in value:
        raise UserError(f"{key} has a null character")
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


def _seconds(key: str, value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, (int, float)) or not 0 < value <= 1e6:
        raise UserError(f"{key} is {value!r}; it must be seconds, above 0 and at most 1e6")
    return float(value)
