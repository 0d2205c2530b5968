"""Users' tables: text as spreadsheets save it, .npy and IDX."""

import csv
import gzip
import io
import itertools
import math
import re
import statistics
import unicodedata
import zlib
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ._library import Array
from .errors import UserError

MAX_BYTES = 2**31
SEPARATORS = "\t;|,"
HEAD_ROWS = 50  # that decide the layout
COUNTER = re.compile(r"|unnamed.*|id|index|row|round|slot|step|sample|t|time([\W_].*|stamp)?")
THOUSANDS = re.compile(r"\s*[+-]?[1-9]\d{0,2},\d{3}\s*")
MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "?"}
IDX_TYPES = {8: "u1", 9: "i1", 11: ">i2", 12: ">i4", 13: ">f4", 14: ">f8"}

Row = tuple[int, list[str]]  # with its line in the file


@dataclass
class Table:
    path: Path
    values: Array
    columns: list[str]  # each one's name, or its number from 1
    lines: Sequence[int]  # each row's line in the file, or its number from 1
    labels: list[str] = field(default_factory=list)
    counters: list[str] = field(default_factory=list)  # columns that only count the rows

    def refuse(self, bad: Array, valid: str) -> None:
        if bad.any():
            row, column = divmod(int(bad.argmax()), bad.shape[1])
            place = _place(self.path, self.lines[row], self.columns[column])
            raise UserError(f"{place} is {self.values[row, column]:g}; it must be {valid}")


def is_idx(path: Path) -> bool:
    return bool(re.search(r"idx\d?(-\w+)?(\.gz)?$", path.name, re.IGNORECASE))


def read_table(
    path: Path, label: str | None = None, ignore: Sequence[str] = (), header: bool | None = None
) -> Table:
    """Finite numbers, but for the column `label`. Columns go by name, or by number from 1."""
    try:
        if is_idx(path) or path.suffix.lower() == ".npy":
            table = _read_array(path, label, ignore)
        else:
            table = _read_text(path, label, ignore, header)
    except UnicodeDecodeError as error:
        raise UserError(f"{path}: save it as CSV in UTF-8 ({error.reason})") from None
    except (csv.Error, ValueError, EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise UserError(f"{path}: {error}") from None
    if table.values.size == 0:
        raise UserError(f"{path} has no numbers")
    table.refuse(~np.isfinite(table.values), "a finite number")
    return table


def _place(path: Path, line: int, column: str) -> str:
    return f"{path}: row {line}, column {column if column.isdigit() else repr(column)}"


def _read_bytes(path: Path) -> bytes:
    if path.stat().st_size <= MAX_BYTES:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            data = file.read(MAX_BYTES + 1) if path.suffix.lower() == ".gz" else file.read()
        if len(data) <= MAX_BYTES:
            return bytes(data)
    raise UserError(f"{path} is larger than 2 GiB")


def _find_column(path: Path, names: list[str], wanted: str) -> int:
    key = wanted.strip().casefold()
    found = [i for i, name in enumerate(names) if name.casefold() == key]
    if not found and re.fullmatch(r"-?\d+", key) and 0 < abs(int(key)) <= len(names):
        return int(key) - 1 if int(key) > 0 else len(names) + int(key)
    if len(found) != 1:
        shown = ", ".join(names[:30]) + (", ..." if len(names) > 30 else "")
        raise UserError(f"{path} has {len(found) or 'no'} columns named '{wanted}'; it has {shown}")
    return found[0]


def _read_idx(data: bytes) -> Array:
    if len(data) < 8 or data[:2] != b"\0\0" or data[2] not in IDX_TYPES or not data[3]:
        raise ValueError("it does not start as an IDX file does")
    shape = np.frombuffer(data, ">u4", data[3], 4).tolist()
    values = np.frombuffer(data, IDX_TYPES[data[2]], offset=4 + 4 * len(shape))
    if values.size != math.prod(shape):
        raise ValueError(f"it has {values.size} values, but its header says {math.prod(shape)}")
    return values.reshape(shape[0], math.prod(shape[1:]))


def _read_array(path: Path, label: str | None, ignore: Sequence[str]) -> Table:
    data = _read_bytes(path)
    if is_idx(path):
        values = _read_idx(data)
    else:
        values = np.lib.format.read_array(io.BytesIO(data), allow_pickle=False)  # type: ignore
    if values.ndim != 2 or values.dtype.kind not in "biuf":
        found = f"{values.dtype} of shape {values.shape}"
        raise ValueError(f"it holds {found}; it must be rows and columns of real numbers")
    names = [str(i + 1) for i in range(values.shape[1])]
    lines = range(1, len(values) + 1)
    unwanted = [_find_column(path, names, name) for name in ignore]
    labels = []
    if label is not None:
        unwanted.append(_find_column(path, names, label))
        cells = zip(lines, values[:, unwanted[-1]].tolist())
        labels = [_read_label(path, line, names[unwanted[-1]], str(cell)) for line, cell in cells]
    kept = [i for i in range(len(names)) if i not in unwanted]
    values = values[:, kept] if unwanted else values
    return Table(path, values, [names[i] for i in kept], lines, labels)


def _as_number(cell: str) -> float | None:
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return None


def _split(data: bytes) -> tuple[Iterator[Row], str]:
    """The rows that are not empty, and their separator: that of the last line, which is data."""
    lines = io.TextIOWrapper(io.BytesIO(data), "utf-8-sig").readlines()
    last = next((line for line in reversed(lines) if line.strip()), "")
    separator = next((mark for mark in SEPARATORS if mark in re.sub(r'"[^"]*"', "", last)), " ")
    if separator == " ":
        lines = [line.strip() + "\n" for line in lines]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return ((reader.line_num, row) for row in reader if any(map(str.strip, row))), separator


def _filled(cells: list[str]) -> int:
    """How many cells there are, up to the last with something in it."""
    return max(i for i, cell in enumerate(cells) if cell.strip()) + 1


def _is_words(cells: list[str]) -> bool:
    """A title or a header; not a row whose numbers are all missing."""
    missing = [cell.strip().casefold() in MISSING for cell in cells[: _filled(cells)]]
    return all(_as_number(cell) is None for cell in cells) and not all(missing[:2])


def _find_header(path: Path, head: list[Row], header: bool | None) -> tuple[list[str], int]:
    """The columns' names, and how many rows come before the data. A title is a short row."""
    width = statistics.mode(_filled(cells) for _, cells in reversed(head))
    unnamed = [str(i + 1) for i in range(width)]
    for index, (line, cells) in enumerate(head):
        names = [cell.strip() for cell in cells[: _filled(cells)]]
        if _is_words(cells):
            if len(names) >= width:
                return names, index + 1
            continue
        numbers = [_as_number(name) for name in names]
        counts = [list(range(first, first + len(names))) for first in (0, 1)]
        if header is None and len(names) > 2 and numbers in counts:
            raise UserError(f"{path}: row {line} counts up; say if it is a header, with --header")
        # Such as time,-45,0,45; or an index with no name, then the columns' numbers.
        is_indexed = (
            COUNTER.fullmatch(names[0].lower())
            if names[0]
            else numbers[1:] in [row[:-1] for row in counts]
        )
        if header or header is None and is_indexed:
            return names, index + 1
        if index and _filled(head[index - 1][1]) == width - 1 > 1:
            raise UserError(
                f"{path}: row {head[index - 1][0]} names {width - 1} columns, but there are {width}"
            )
        return unnamed, index
    return unnamed, len(head)


def _is_counter(name: str, cells: list[str]) -> bool:
    """Named like a row's number or time, and never falling."""
    numbers = [_as_number(cell) for cell in cells]
    steps = zip(numbers, numbers[1:])
    rises = all(a is None or b is None or a < b for a, b in steps)
    return bool(COUNTER.fullmatch(name.casefold())) and rises and len(cells) > 1


def _read_label(path: Path, line: int, column: str, cell: str) -> str:
    if cell.strip().casefold() in MISSING:
        raise UserError(f"{_place(path, line, column)} is '{cell}'; it must be a label")
    number = _as_number(cell)
    return (
        " ".join(unicodedata.normalize("NFKC", cell).split())
        if number is None
        else repr(number).removesuffix(".0")
    )


def _read_text(path: Path, label: str | None, ignore: Sequence[str], header: bool | None) -> Table:
    rows, separator = _split(_read_bytes(path))
    head = list(itertools.islice(rows, HEAD_ROWS))
    if not head:
        raise UserError(f"{path} is empty")
    names, start = _find_header(path, head, header)
    unwanted = [_find_column(path, names, name) for name in ignore]
    labelled = None if label is None else _find_column(path, names, label)
    kept = [i for i in range(len(names)) if i not in unwanted and i != labelled]
    sample = [cells for _, cells in head[start:] if len(cells) >= len(names)]
    counters = [i for i in kept if _is_counter(names[i], [cells[i] for cells in sample])]
    kept = [i for i in kept if i not in counters]
    names = [name or str(i + 1) for i, name in enumerate(names)]

    values, lines, labels = array("d"), array("q"), []
    commas = _Commas()
    for line, cells in itertools.chain(head[start:], rows):
        if len(cells) > len(names) and _filled(cells) > len(names):
            found = f"{_filled(cells)} cells, split at {separator!r}"
            raise UserError(f"{path}: row {line} has {found}; the table has {len(names)} columns")
        cells += [""] * (len(names) - len(cells))
        numbers = cells if len(kept) == len(cells) else [cells[i] for i in kept]
        try:
            values.extend(map(float, commas.as_points(line, numbers)))
        except ValueError:
            column = next(i for i in kept if _as_number(cells[i]) is None)
            found = f"'{cells[column]}'" if cells[column].strip() else "empty"
            place = _place(path, line, names[column])
            hint = "" if lines else ", or the column be left out with --ignore"
            raise UserError(f"{place} is {found}; it must be a number{hint}") from None
        lines.append(line)
        if labelled is not None:
            labels.append(_read_label(path, line, names[labelled], cells[labelled]))
    commas.check(path)
    numbers_read = np.frombuffer(values).reshape(len(lines), len(kept))
    left_out = [names[i] for i in counters]
    return Table(path, numbers_read, [names[i] for i in kept], lines, labels, left_out)


class _Commas:
    """Reads commas in numbers as decimal marks, and notices where they may group thousands."""

    def __init__(self) -> None:
        self.first: tuple[int, str] | None = None
        self.sure = self.points = self.whole = False

    def as_points(self, line: int, cells: list[str]) -> list[str]:
        joined = "".join(cells)
        self.points = self.points or "." in joined
        self.whole = self.whole or joined.count(",") < len(cells)
        if "," not in joined:
            return cells
        if not self.sure:
            marked = [cell for cell in cells if "," in cell]
            self.first = self.first or (line, marked[0])
            self.sure = not all(map(THOUSANDS.fullmatch, marked))
        return [cell.replace(",", ".") for cell in cells]

    def check(self, path: Path) -> None:
        if self.first and (self.points or self.whole and not self.sure):
            raise UserError(
                f"{path}: in row {self.first[0]}, the comma of '{self.first[1]}' may mark decimals "
                "or thousands; save all numbers with one decimal mark, and no grouping"
            )
