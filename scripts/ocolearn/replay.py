"""The scenario that needs no ns-3: learners against a table with a column for each arm."""

import functools
import json
import math
import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ._library import Array, Error, __version__, load_plugin, refuse_options, spec_name
from .cells import list_some
from .domains import grid
from .errors import UserError
from .experiment import run
from .learner import Learner
from .tables import MEAN, Table, read_missing, read_table, split_names

MAX_ROUNDS = 10**10
MARKS = 200


def _number(text: str) -> float:
    if not math.isfinite(number := float(text.replace("\N{MINUS SIGN}", "-"))):
        raise ValueError
    return number


def _whole(least: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not least <= (number := _number(text)) <= MAX_ROUNDS or number % 1:
            raise ValueError
        return int(number)

    return read


def _chances(text: str) -> tuple[float, ...]:
    chances = tuple(map(_number, text.replace(",", " ").split()))
    if not 0 <= min(chances) <= max(chances) <= 1:
        raise ValueError
    return chances


def _yes_or_no(text: str) -> bool:
    return ("no", "false", "0", "yes", "true", "1").index(text.lower()) > 2


def _drop_or_number(text: str) -> str | float:
    if (missing := read_missing(text)) == MEAN:  # of the whole column, it would tell the future
        raise ValueError
    return missing


@dataclass(frozen=True)
class Option:
    help: str
    default: Any = None
    read: Callable[[str], Any] = str
    valid: str = ""


COUNT = (_whole(1), f"a whole number in [1, {MAX_ROUNDS:.0e}]")
OPTIONS = {
    "table": Option("a CSV or .npy file, with a row for each round and a column for each arm"),
    "means": Option(
        "in place of a file, each arm's probability of a reward, separated by commas",
        None,
        _chances,
        "numbers in [0, 1]",
    ),
    "rounds": Option("the number of rounds (default: the whole table once)", None, *COUNT),
    "threshold": Option(
        "values at or above this are ACKs, and others NACKs", None, _number, "a number"
    ),
    "low": Option("without a threshold, the value that is a reward of 0", 0.0, _number, "a number"),
    "high": Option(
        "without a threshold, the value that is a reward of 1", 1.0, _number, "a number"
    ),
    "hold": Option("the number of rounds for which each row holds", 1, *COUNT),
    "delay": Option("the feedback delay, in rounds", 0, _whole(0), "a whole number from 0"),
    "gridRows": Option("arrange the arms as a grid with this many rows", 1, *COUNT),
    "ignore": Option("columns that are not arms, by name or number, separated by commas", ""),
    "keep": Option("columns that are arms, though they look like a time or an id", ""),
    "missing": Option(
        "drop, to skip rows with missing cells; or a value to put in them",
        None,
        _drop_or_number,
        "drop, or a number",
    ),
    "header": Option(
        "whether the first row of numbers names the columns", None, _yes_or_no, "yes or no"
    ),
    "plugin": Option("a shared library with learners of your own"),
    "policy": Option("a learner's spec, oracle or best-fixed", "thompson"),
    "RngRun": Option("the replication", 1, _whole(0), "a whole number from 0"),
}


def read_options(given: dict[str, str]) -> dict[str, Any]:
    options = {name: option.default for name, option in OPTIONS.items()}
    for name, text in given.items():
        if name not in OPTIONS:
            raise UserError(f"unknown option '{name}'; replay's are {', '.join(OPTIONS)}")
        try:
            options[name] = OPTIONS[name].read(text)
        except ValueError:
            raise UserError(f"{name} is '{text}'; it must be {OPTIONS[name].valid}") from None
    if (options["table"] is None) == (options["means"] is None):
        raise UserError("replay needs either a table or means")
    if options["means"] and (options["rounds"] is None or options["threshold"] is not None):
        raise UserError("means need a number of rounds, and take no threshold")
    if not 0 < options["high"] - options["low"] < math.inf:
        raise UserError(f"low ({options['low']:g}) must be less than high ({options['high']:g})")
    return options


_reading = threading.Lock()


@functools.lru_cache(maxsize=2)
def _read(
    path: str, ignore: str, header: bool | None, keep: str, missing: str | float | None
) -> Table:
    return read_table(Path(path), None, split_names(ignore), header, split_names(keep), missing)


@functools.lru_cache(maxsize=2)
def _as_rewards(file: tuple[Any, ...], threshold: float | None, low: float, high: float) -> Array:
    table = _read(*file)
    if threshold is not None:
        return np.asarray(table.values >= threshold, float, order="C")
    valid = f"in [{low:g}, {high:g}]; give a threshold, or low and high"
    table.refuse((table.values < low) | (table.values > high), valid)
    return (np.asarray(table.values, float, order="C") - low) / (high - low)


def _load(options: dict[str, Any]) -> tuple[Array, Table | None]:
    """The rewards, and the table that they came from. Runs share one reading of the file."""
    if options["means"]:
        return np.array([options["means"]]), None
    file = tuple(options[name] for name in ("table", "ignore", "header", "keep", "missing"))
    with _reading:
        rewards = _as_rewards(file, options["threshold"], options["low"], options["high"])
        return rewards, _read(*file)


def _make_learner(options: dict[str, Any], rewards: Array, rounds: int) -> Learner:
    spec, rows, arms = options["policy"], options["gridRows"], rewards.shape[1]
    if arms % rows:
        raise UserError(f"gridRows is {rows}, which does not divide the {arms} arms")
    if spec.strip().lower() == "best-fixed":
        passes, rest = divmod(rounds, len(rewards) * options["hold"])
        last = np.clip(rest - options["hold"] * np.arange(len(rewards)), 0, options["hold"])
        spec = f"fixed:arm={((passes * options['hold'] + last) @ rewards).argmax()}"
    if options["delay"] >= 1024 and "pending" not in spec.lower():
        spec += f"{',' if ':' in spec else ':'}pending={options['delay'] + 1}"
    return Learner(spec, grid(rows, arms // rows), options["RngRun"])


def _find_unused(options: dict[str, Any], table: Table | None) -> dict[str, str]:
    """The options that had no effect, and why. As in the programs, a default is never named."""
    reasons: dict[str, str] = {}
    if not table:
        names = ("low", "high", "hold", "ignore", "keep", "missing", "header")
        reasons |= dict.fromkeys(names, "it applies to a table, and means are given")
    elif options["threshold"] is not None:
        reasons |= dict.fromkeys(("low", "high"), "the threshold decides the rewards")
    if table and not table.gaps:
        reasons["missing"] = "no row that is used has a missing cell"
    if options["policy"].strip().lower() in ("oracle", "best-fixed"):
        reasons |= dict.fromkeys(("delay", "gridRows"), "the policy does not learn")
    return {name: why for name, why in reasons.items() if options[name] != OPTIONS[name].default}


def replay(given: dict[str, str], folder: Path, trial: bool = False) -> None:
    """Writes series.csv and summary.json, as a scenario program does. A trial is one round."""
    options = read_options(given)
    rewards, table = _load(options)
    rounds = options["rounds"] or len(rewards) * options["hold"]
    if rounds > MAX_ROUNDS:
        raise UserError(f"that makes {rounds:,} rounds; the most is {MAX_ROUNDS:,}")
    try:
        if options["plugin"]:
            load_plugin(options["plugin"])
        is_oracle = spec_name(options["policy"]) == "oracle"
        if is_oracle:
            refuse_options(options["policy"])
        learner = None if is_oracle else _make_learner(options, rewards, rounds)
        result = run(
            learner or "oracle",
            rewards,
            1 if trial else rounds,
            hold=options["hold"],
            delay=options["delay"],
            coins=bool(options["means"]),
            seed=options["RngRun"],
            marks=MARKS,
            history=False,
        )
    except Error as error:
        raise UserError(f"policy '{options['policy']}': {error}") from None

    series = {
        "round": result.rounds,
        "reward_mean": np.diff(result.earned, prepend=0) / np.diff(result.rounds, prepend=0),
        "regret": result.regret,
        "dynamic_regret": result.dynamic_regret,
        "arm": result.arm,
    }
    metrics: dict[str, Any] = {
        "rounds": rounds,
        "reward_mean": result.earned[-1] / rounds,
        "regret": result.regret[-1],
        "dynamic_regret": result.dynamic_regret[-1],
    }
    if options["means"]:
        metrics["regret_bound"] = None
        if learner and options["delay"] == 0:
            metrics["regret_bound"] = learner.regret_bound(rewards[0], rounds)
    used = {
        "arms": rewards.shape[1],
        "rows": len(rewards),
        "columns": list_some(table.columns) if table else "",
        "left_out": ", ".join(table.counters) if table else "",
    }
    remarks = {"unused": _find_unused(options, table), "notes": table and table.notes}
    summary = {
        "format": 1,
        "scenario": "replay",
        "policy": options["policy"],
        "run": options.pop("RngRun"),
        "config": options | used,
        **{key: value for key, value in remarks.items() if value},
        "versions": {"ocolearn": __version__},
        "metrics": metrics,
    }
    columns = np.column_stack(list(series.values()))
    np.savetxt(folder / "series.csv", columns, "%.11g", ",", header=",".join(series), comments="")
    (folder / "summary.json").write_text(json.dumps(summary, indent=2) + "\n")
