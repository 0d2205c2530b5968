"""A table's cells as its file has them, and what one cell holds."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ._library import Array
from .errors import UserError

NO_LABEL = {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "?"}
NO_NUMBER = NO_LABEL | {"none", "nil", "missing", "-", "--", "."}  # these can be classes
TRUTH = {"false": 0.0, "true": 1.0}
MARKS = str.maketrans(",\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}", ".---")
DATE = re.compile(r"\b\d{1,4}([-/.])(\d\d?|[a-zA-Z]{3})\1\d{1,4}(?!\d)|\d:\d\d")
MOST_LISTED = 30


@dataclass
class Sheet:
    path: Path
    values: Array  # NaN where a cell is not a number
    header: list[str] | None
    lines: Sequence[int]  # each row's line in the file, or its number from 1
    texts: dict[int, Array] = field(default_factory=dict)  # the columns that are not plain numbers
    pointed: set[int] = field(default_factory=set)  # the others that have a decimal point

    @property
    def columns(self) -> list[str]:
        return name_columns(self.header or [""] * self.values.shape[1])


def as_number(cell: str) -> float | None:
    """NaN for a missing one, and None for a word."""
    text = cell.translate(MARKS)
    try:
        return None if "_" in text else float(text)  # Python would read 1_2 as 12
    except ValueError:
        word = text.strip().casefold()
        return math.nan if word in NO_NUMBER else TRUTH.get(word)


def name_columns(header: list[str]) -> list[str]:
    return [name or str(number) for number, name in enumerate(header, 1)]


def find_column(path: Path, names: list[str], wanted: str) -> int:
    """By its name, or by its number from 1; -1 is the last."""
    key = wanted.strip().casefold()
    found = [i for i, name in enumerate(names) if name.casefold() == key]
    if not found and re.fullmatch(r"-?\d+", key) and 0 < abs(int(key)) <= len(names):
        return int(key) - 1 if int(key) > 0 else len(names) + int(key)
    if len(found) != 1:
        count = len(found) or "no"
        raise UserError(f"{path} has {count} columns named '{wanted}'; it has {list_some(names)}")
    return found[0]


def list_some(items: Sequence[object]) -> str:
    more = f" and {len(items) - MOST_LISTED:,} more" if len(items) > MOST_LISTED else ""
    return ", ".join(map(str, items[:MOST_LISTED])) + more


def show_column(name: str) -> str:
    return name if name.isdigit() else repr(name)


def show_place(path: Path, line: int, column: str) -> str:
    return f"{path}: row {line}, column {show_column(column)}"
