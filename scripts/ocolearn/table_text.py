"""A table in text: its separator, titles and header. pandas reads the cells."""

import io
import itertools
import math
import re
import statistics
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ._library import Array
from .cells import DATE, Sheet, as_number, find_column, name_columns
from .counters import hints_at_counter
from .errors import UserError

SEPARATORS = "\t;|,"
QUOTED = re.compile(r'"[^"]*"')
LONG_NUMBER = re.compile(r"\d(?:[\d.]{16}|[eE])")
SPACED_DECIMAL_COMMAS = re.compile(r"[-+−]?\d+(?:,\d+)?(?: +[-+−]?\d+(?:,\d+)?)+")
LABEL_NAMES = ("class", "label", "target")
HEAD_ROWS = 50  # that decide the layout

Row = list[str]


def read_text(
    path: Path, data: bytes, label: str | None, named: Sequence[str], header: bool | None
) -> Sheet:
    """`named` are the other columns that the user has spoken of."""
    lines, numbers, separator = _split_lines(data)
    if not lines:
        raise UserError(f"{path} is empty")
    room = [QUOTED.sub("", line).count(separator) + 1 for line in lines[:HEAD_ROWS]]
    widest = max(line.count(separator) + 1 for line in lines[:HEAD_ROWS])
    # So that a value can equal a threshold. pandas' fast way is exact for short numbers.
    precision = "round_trip" if any(map(LONG_NUMBER.search, lines[:HEAD_ROWS])) else "high"
    text = "\n".join(line.rstrip(f"{separator} \n") for line in lines).encode()
    del lines
    try:
        top = _parse(text, separator, widest, dtype=object, nrows=HEAD_ROWS)
        head = [_trim(row) for row in top.to_numpy().tolist()]
        width = _find_width(list(map(len, head)), room)
        names, start = _Head(path, head, numbers, width, label, named).find_header(header)
        if names and separator == " " and len(names) > width:  # a name has a space in it
            raise _misnamed(path, numbers[start - 1], len(names), width)
        titles = numbers[: start - bool(names)]
        width = len(names) if names else width
        columns = name_columns(names or [""] * width)
        as_text = {} if label is None else {find_column(path, columns, label): str}
        frame = _parse(
            text, separator, widest, dtype=as_text, skiprows=start, float_precision=precision
        )
    except pd.errors.ParserError as error:
        if found := re.search(r"line (\d+), saw (\d+)", str(error)):
            raise _too_long(path, numbers[int(found[1]) - 1], int(found[2]), separator) from None
        raise UserError(f"{path} has a quotation mark that is never closed") from None
    numbers = numbers[len(numbers) - len(frame) :]  # a header's cell can hold a line end
    for extra in reversed(range(width, widest)):
        for row in np.flatnonzero(frame[extra].astype(str).str.strip())[:1]:
            raise _too_long(path, numbers[row], extra + 1, separator)
    frame = frame.iloc[:, :width]
    return _fill(Sheet(path, np.empty(frame.shape, order="F"), names, numbers, titles), frame)


def _fill(sheet: Sheet, frame: pd.DataFrame) -> Sheet:
    for column, series in frame.items():
        cells = series.to_numpy()
        if cells.dtype == object:
            codes, spellings = pd.factorize(cells)
            sheet.texts[column] = np.array(list(map(str, spellings)), object)[codes]
            cells = np.array([as_number(str(cell)) for cell in spellings], float)[codes]
        elif cells.dtype == float:
            sheet.pointed.add(column)
        sheet.values[:, column] = cells
    return sheet


def _parse(text: bytes, separator: str, width: int, **options: Any) -> pd.DataFrame:
    layout = {"sep": separator, "names": range(width), "skipinitialspace": True}
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        return pd.read_csv(io.BytesIO(text), na_filter=False, **layout, **options)


def _too_long(path: Path, line: int, cells: int, separator: str) -> UserError:
    found = f"{cells} cells, split at {separator!r}"
    return UserError(f"{path}: row {line} has {found}; that is more than the table has columns")


def _misnamed(path: Path, line: int, names: int, width: int) -> UserError:
    return UserError(f"{path}: row {line} names {names} columns, but there are {width}")


def _split_lines(data: bytes) -> tuple[list[str], list[int], str]:
    """The lines that are not empty, their numbers, and their separator."""
    every = io.TextIOWrapper(io.BytesIO(data), "utf-8-sig").readlines()
    if b"\0" in data:
        raise ValueError("it is not text; save it as CSV in UTF-8")
    separator = _find_separator(every)
    empty = re.compile(rf'(?:[\s{separator}]|"")*')
    numbers = [number for number, line in enumerate(every, 1) if not empty.fullmatch(line)]
    lines = [every[number - 1] for number in numbers]
    if separator == " ":
        lines = [" ".join(line.split()) for line in lines]
    elif separator == "\t" and re.search(rb"[\t\n] *\t", data):
        lines = _undouble_tabs(lines)
    return lines, numbers, separator


def _find_separator(lines: list[str]) -> str:
    """That of most of the last three lines with a digit: the very last may be cut, or a remark."""
    last = list(itertools.islice(filter(re.compile(r"\d").search, reversed(lines)), 3))
    bare = (QUOTED.sub("", line) for line in last or ["".join(lines[:1])])
    return statistics.mode(map(_find_separator_of, bare))


def _find_separator_of(line: str) -> str:
    if SPACED_DECIMAL_COMMAS.fullmatch(line.strip()):
        return " "
    return next(filter(line.__contains__, SEPARATORS), " ")


def _undouble_tabs(lines: list[str]) -> list[str]:
    """In a row that lacks no cell, a further tab only aligns. But where all such rows have as many
    tabs, in different places, each tab ends a cell."""
    filled = [tuple(bool(cell.strip()) for cell in line.split("\t")) for line in lines]
    width = max(map(sum, filled))
    patterns = {pattern for pattern in filled if sum(pattern) == width}
    if len(patterns) > 1 and len(set(map(len, patterns))) == 1:
        return lines
    return [
        re.sub(r"\s*\t\s*", "\t", line.strip()) if pattern in patterns else line
        for line, pattern in zip(lines, filled)
    ]


def _trim(cells: Row) -> Row:
    cells = [cell.strip() for cell in cells]
    return cells[: max((i for i, cell in enumerate(cells) if cell), default=0) + 1]


def _find_width(filled: list[int], room: list[int]) -> int:
    """That of most rows, with any empty cells at their end that another row fills."""
    usual, usual_room = (statistics.mode(reversed(widths)) for widths in (filled, room))
    return max(usual, min(usual_room, max(filled)))


def _is_number(cell: str) -> bool:
    return (number := as_number(cell)) is not None and not math.isnan(number)


def _is_word(cell: str) -> bool:
    return as_number(cell) is None and not (cell[0].isdigit() and DATE.search(cell))


class _Head:
    """The first rows. One is taken for a header only if it could not be data."""

    def __init__(
        self,
        path: Path,
        rows: list[Row],
        lines: list[int],
        width: int,
        label: str | None,
        named: Sequence[str],
    ) -> None:
        self.path, self.rows, self.lines, self.width = path, rows, lines, width
        self.named = {name.strip().casefold() for name in [*named, label or ""]} - {""}
        self.places = {str(n): i for i in range(width) for n in (i + 1, i - width)}
        self.label = self.places.get((label or "").strip())

    def find_header(self, header: bool | None) -> tuple[Row | None, int]:
        """The columns' names, and how many rows come before the data. A title is a short row."""
        rows, width = self.rows, self.width
        full = next(index for index, row in enumerate(rows) if len(row) >= width)
        if self._is_all_names(full):
            commented = rows[full][0] in ("#", "%") and len(rows[full]) > width  # NumPy, MATLAB
            return rows[full][commented:], full + 1
        start = next(i for i in range(full + 1) if i == full or not self._is_title(i))
        if header or header is None and self._has_names(start):
            return rows[start], start + 1
        if header is None and (sign := self._describe_numbers(start)):
            raise UserError(
                f"{self.path}: row {self.lines[start]} {sign}; "
                "say whether it is a header, with --header=yes or --header=no"
            )
        if start and len(rows[start - 1]) == width - 1 > 1:
            raise _misnamed(self.path, self.lines[start - 1], width - 1, width)
        return None, start

    def _below(self, index: int, column: int) -> Row:
        return [row[column] for row in self.rows[index + 1 :] if column < len(row)]

    def _stands_out(self, index: int, column: int) -> bool:
        """Whether the cell is a word, over numbers or dates."""
        below = self._below(index, column)
        return _is_word(self.rows[index][column]) and 2 * sum(map(_is_word, below)) <= len(below)

    def _is_all_names(self, index: int) -> bool:
        row = self.rows[index]
        columns = (column for column in range(len(row)) if column != self.label or len(row) == 1)
        return not any(map(_is_number, row)) and any(self._stands_out(index, c) for c in columns)

    def _is_title(self, index: int) -> bool:
        """Not a row of data that lacks its last cells, such as a label or a date alone."""
        row, below = self.rows[index], self._below(index, 0)
        in_kind = row[0] in below or DATE.search(row[0]) and DATE.search(below[-1])
        parts = re.split(rf"[\s{SEPARATORS}]+", row[0])  # of a row with another separator
        numbers = any(map(_is_number, row)) or 2 * sum(map(_is_number, parts)) > len(parts)
        return not numbers and as_number(row[0]) is None and not in_kind

    def _has_names(self, index: int) -> bool:
        """Among numbers: time,-45,0,45; or 0,1,2,class; or pandas' ,0,1,2."""
        row = self.rows[index]
        for column, cell in enumerate(row):
            if _is_word(cell) and cell not in self._below(index, column):
                counts = hints_at_counter(cell) and self._stands_out(index, column)
                if cell.casefold() in self.named or counts and column != self.label:
                    return True
        first = self._below(index, 0)
        return not row[0] and _counts_up(row[1:]) and len(set(first)) == len(first)

    def _describe_numbers(self, index: int) -> str:
        """What suggests that a row's numbers are the columns' names, such as their angles."""
        row = self.rows[index]
        words = [column for column, cell in enumerate(row) if _is_word(cell)]
        if any(row[column] in self._below(index, column) for column in words):
            return ""
        spoken_of = set(map(self.places.get, self.named))
        for column in words:
            stands_out = column not in spoken_of and self._stands_out(index, column)
            if stands_out or row[column].casefold() in LABEL_NAMES:
                return f"has the word '{row[column]}' among numbers"
        columns = [column for column, cell in enumerate(row) if _is_number(cell)]
        if len(columns) > 2 and _counts_up([row[column] for column in columns]):
            return "counts up"
        below = self.rows[index + 1 :]
        if len(below) >= 5 and _steps_evenly(row) and not any(map(_steps_evenly, below)):
            return "is evenly spaced, as angles are"
        return "is unlike the rows below" if self._is_axis(index, columns) else ""

    def _is_axis(self, index: int, columns: list[int]) -> bool:
        """In order, and far from the numbers below or evenly spaced whole ones over fractions;
        or in any order, different whole numbers that are all far from those below."""
        row = self.rows[index]
        own = _as_numbers(row[column] for column in columns)
        steps = np.diff(own)
        if not len(steps) or len(set(own)) < len(own):
            return False
        far = fractions = 0
        for column, value in zip(columns, own):
            below = _as_numbers(filter(_is_number, self._below(index, column)))
            if len(below) >= 5:
                far += not 2 * below.min() - below.max() <= value <= 2 * below.max() - below.min()
                fractions += value % 1 == 0 and np.mean(below % 1 != 0) > 0.75
        if (steps > 0).any() and (steps < 0).any():
            return bool(far == len(columns) and not (own % 1).any())
        even = len(steps) > 1 and (steps == steps[0]).all()
        return bool(2 * far > len(columns) or even and fractions == len(columns))


def _as_numbers(cells: Iterable[str]) -> Array:
    return np.array([as_number(cell) for cell in cells], float).clip(-1e300, 1e300)


def _steps_evenly(cells: Row) -> bool:
    """Over enough numbers for that to be no accident."""
    steps = np.diff(_as_numbers(filter(_is_number, cells)))
    return bool(len(steps) > 2 and steps[0] and np.allclose(steps, steps[0], atol=0))


def _counts_up(cells: Row) -> bool:
    numbers = [as_number(cell) for cell in cells]
    return any(numbers == list(range(first, first + len(cells))) for first in (0, 1))
