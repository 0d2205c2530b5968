"""Users' tables, in text, .npy or IDX: which rows and columns are used, and a record of that."""

import gzip
import io
import math
import re
import unicodedata
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ._library import Array
from .cells import DATE, NO_LABEL, Sheet, as_number, find_column, list_some, show_column, show_place
from .counters import DATES, Findings, find_counters
from .errors import UserError

MAX_BYTES = 2**31
THOUSANDS = re.compile(r"\s*\W?[1-9]\d{0,2},\d{3}\s*")
IDX_TYPES = {8: "u1", 9: "i1", 11: ">i2", 12: ">i4", 13: ">f4", 14: ">f8"}
DROP, MEAN = "drop", "mean"


@dataclass
class Table:
    path: Path
    values: Array
    columns: list[str]  # each one's name, or its number from 1
    lines: Sequence[int]  # each row's line in the file, or its number from 1
    labels: list[str]
    counters: list[str]  # the columns that were left out unasked
    notes: list[str]  # what was used and what was not, for the user

    def refuse(self, bad: Array, valid: str) -> None:
        if bad.any():
            row, column = divmod(int(bad.argmax()), bad.shape[1])
            place = show_place(self.path, self.lines[row], self.columns[column])
            raise UserError(f"{place} is {self.values[row, column]:g}; it must be {valid}")


def is_idx(path: Path) -> bool:
    return bool(re.search(r"idx\d?(-\w+)?(\.gz)?$", path.name, re.IGNORECASE))


def split_names(text: str) -> list[str]:
    return [name for name in text.split(",") if name.strip()]


def read_missing(text: str) -> str | float:
    """The value of --missing."""
    if (word := text.strip().lower()) in (DROP, MEAN):
        return word
    if (number := as_number(text)) is None or not math.isfinite(number):
        raise ValueError
    return number


def read_table(
    path: Path,
    label: str | None = None,
    ignore: Sequence[str] = (),
    header: bool | None = None,
    keep: Sequence[str] = (),
    missing: str | float | None = None,
) -> Table:
    """Examples if there is a `label` column, and else measurements of one quantity. Columns go by
    name, or by number from 1. The values are finite; but under MEAN, missing ones are left NaN."""
    sheet = _read_sheet(path, label, [*ignore, *keep], header)
    names = sheet.columns
    ignored, wanted = ({find_column(path, names, name) for name in some} for some in (ignore, keep))
    for column in ignored & wanted:
        raise UserError(f"{path}: column {show_column(names[column])} is both ignored and kept")
    labelled = None if label is None else find_column(path, names, label)
    offered = [c for c in range(len(names)) if c not in ignored and c != labelled]
    found = Findings() if is_idx(path) else find_counters(sheet, offered, label is None)
    left_out = {column: what for column, what in found.certain.items() if column not in wanted}
    kept = [column for column in offered if column not in left_out]
    for column, what in left_out.items():
        _refuse_totals(sheet, column, what == DATES)
    _check_words(sheet, kept)
    _check_commas(sheet, kept)
    _refuse_doubtful(sheet, {c: what for c, what in found.doubtful.items() if c not in wanted})

    notes = [
        f"Left out the column {show_column(names[c])}: it {what}. --keep would use it."
        for c, what in left_out.items()
    ]
    if ordered := [names[column] for column in found.measured if column not in wanted]:
        notes.append(f"Taken as measurements, though they run in order: {list_some(ordered)}.")
    values = sheet.values if len(kept) == len(names) else sheet.values[:, kept]
    labels = [] if labelled is None else _read_labels(sheet, labelled, missing)
    counters = [names[column] for column in left_out]
    table = Table(path, values, [names[c] for c in kept], sheet.lines, labels, counters, notes)
    if values.size:
        _mend_gaps(table, sheet, kept, missing)
    if table.values.size == 0:
        raise UserError(" ".join([f"{path} has no numbers to use.", *notes]))
    if table.values.dtype.kind == "f":
        table.refuse(np.isinf(table.values), "a finite number")
    count = f"{len(table.values):,} rows and {len(kept):,} columns"
    notes.insert(0, f"Used {count} of {path.name}: {list_some(table.columns)}.")
    return table


def _read_sheet(path: Path, label: str | None, named: Sequence[str], header: bool | None) -> Sheet:
    try:
        data = _read_bytes(path)
        if is_idx(path) or path.suffix.lower() == ".npy":
            values = _read_idx(data) if is_idx(path) else _read_npy(data)
            return Sheet(path, values, None, range(1, len(values) + 1))
        from .table_text import read_text  # pandas is slow to import

        return read_text(path, data, label, named, header)
    except UnicodeDecodeError as error:
        raise UserError(f"{path}: save it as CSV in UTF-8 ({error.reason})") from None
    except (ValueError, EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise UserError(f"{path}: {error}") from None


def _read_bytes(path: Path) -> bytes:
    if path.stat().st_size <= MAX_BYTES:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            data = file.read(MAX_BYTES + 1) if path.suffix.lower() == ".gz" else file.read()
        if len(data) <= MAX_BYTES:
            return bytes(data)
    raise UserError(f"{path} is larger than 2 GiB")


def _read_idx(data: bytes) -> Array:
    if len(data) < 8 or data[:2] != b"\0\0" or data[2] not in IDX_TYPES or not data[3]:
        raise ValueError("it does not start as an IDX file does")
    shape = np.frombuffer(data, ">u4", data[3], 4).tolist()
    values = np.frombuffer(data, IDX_TYPES[data[2]], offset=4 + 4 * len(shape))
    if values.size != math.prod(shape):
        raise ValueError(f"it has {values.size} values, but its header says {math.prod(shape)}")
    return values.reshape(shape[0], math.prod(shape[1:]))


def _read_npy(data: bytes) -> Array:
    values: Array = np.lib.format.read_array(io.BytesIO(data), allow_pickle=False)  # type: ignore
    if values.ndim != 2 or values.dtype.kind not in "biuf":
        found = f"{values.dtype} of shape {values.shape}"
        raise ValueError(f"it holds {found}; it must be rows and columns of real numbers")
    return values


def _describe_cell(sheet: Sheet, row: int, column: int, empty: str = "empty") -> str:
    cell = sheet.texts[column][row] if column in sheet.texts else str(sheet.values[row, column])
    found = "nan" if cell.strip().lower() == "nan" else f"'{cell}'" if cell.strip() else empty
    return f"{show_place(sheet.path, sheet.lines[row], sheet.columns[column])} is {found}"


def _check_words(sheet: Sheet, columns: list[int]) -> None:
    for column in filter(sheet.texts.__contains__, columns):
        rows = np.flatnonzero(np.isnan(sheet.values[:, column]))
        for row in (row for row in rows if as_number(sheet.texts[column][row]) is None):
            hint = ", or the column be left out with --ignore" * (2 * len(rows) > len(sheet.lines))
            raise UserError(f"{_describe_cell(sheet, row, column)}; it must be a number{hint}")


def _refuse_totals(sheet: Sheet, column: int, dated: bool) -> None:
    """A word among times or numbers marks a row that is no measurement, such as their mean."""
    if dated:
        for row, cell in enumerate(sheet.texts[column]):
            if not DATE.search(cell) and as_number(cell) is None:
                raise UserError(f"{_describe_cell(sheet, row, column)}; it must be a date or time")
    elif np.isnan(sheet.values[:, column]).mean() <= 0.5:
        _check_words(sheet, [column])


def _check_commas(sheet: Sheet, columns: list[int]) -> None:
    """Commas in numbers were read as decimal marks; this notices where they may group thousands."""
    texts = [column for column in columns if column in sheet.texts]
    cells = {c for column in texts for c in sheet.texts[column][~np.isnan(sheet.values[:, column])]}
    marked = {cell for cell in cells if "," in cell}
    points = not sheet.pointed.isdisjoint(columns) or any("." in cell for cell in cells)
    whole = len(texts) < len(columns) or len(marked) < len(cells)
    if marked and (points or whole and all(map(THOUSANDS.fullmatch, marked))):
        rows = zip(sheet.lines, *(sheet.texts[column] for column in texts))
        line, cell = next((line, cell) for line, *row in rows for cell in row if cell in marked)
        raise UserError(
            f"{sheet.path}: in row {line}, the comma of '{cell}' may mark decimals "
            "or thousands; save all numbers with one decimal mark, and no grouping"
        )


def _refuse_doubtful(sheet: Sheet, doubtful: dict[int, str]) -> None:
    if doubtful:
        names = sheet.columns
        found = [f"column {show_column(names[c])} {doubtful[c]}" for c in sorted(doubtful)]
        plain = re.compile(r"[^\W\d]\w*").fullmatch
        chosen = ",".join(names[c] if plain(names[c]) else str(c + 1) for c in sorted(doubtful))
        raise UserError(
            f"{sheet.path}: {list_some(found)}. A time, an index or an id would spoil the result; "
            f"give --ignore={chosen} for one of those, or --keep={chosen} for a measurement"
        )


def _read_labels(sheet: Sheet, column: int, missing: str | float | None) -> list[str]:
    """Empty for a row without one."""
    cells = sheet.texts[column] if column in sheet.texts else sheet.values[:, column].astype(str)
    spelt = {cell: _spell_label(cell) for cell in set(cells)}
    labels = [spelt[cell] for cell in cells]
    if missing is None and "" in labels:
        found = _describe_cell(sheet, labels.index(""), column, "''")
        raise UserError(f"{found}; it must be a label, or give --missing=drop to skip such rows")
    return labels


def _spell_label(cell: str) -> str:
    if cell.strip().casefold() in NO_LABEL:
        return ""
    number = as_number(cell) if any(map(str.isdigit, cell)) else None
    if number is None:
        return " ".join(unicodedata.normalize("NFKC", cell).split())
    return repr(number).removesuffix(".0")


def _mend_gaps(table: Table, sheet: Sheet, kept: list[int], missing: str | float | None) -> None:
    """A round with no measurement at all is skipped. Any other gap needs `missing`."""
    gaps = np.isnan(table.values)
    if table.labels:
        skipped, why = np.array([not label for label in table.labels]), "no label"
    else:
        skipped, why = gaps.all(axis=1), "no measurement"
    if not isinstance(missing, float):
        for column in np.flatnonzero(gaps[~skipped].all(axis=0) & ~skipped.all())[:1]:
            found = _describe_cell(sheet, 0, kept[column])
            raise UserError(f"{found}, and the column has no values; leave it out with --ignore")
    gaps[skipped] = False
    if missing == DROP and gaps.any():
        skipped, why = skipped | gaps.any(axis=1), "missing cells"
    elif missing is None and gaps.any():
        row, column = divmod(int(gaps.argmax()), len(kept))
        fill = "--missing=mean" if table.labels else "a value, as in --missing=-120,"
        raise UserError(
            f"{_describe_cell(sheet, row, kept[column])}; give --missing=drop to skip the rows "
            f"with missing cells, or {fill} to fill them in"
        )
    elif gaps.any():
        value = "their column's mean in the training rows" if missing == MEAN else f"{missing:g}"
        table.notes.append(f"Filled in missing cells ({gaps.sum():,}) with {value}.")
        if isinstance(missing, float):
            table.values = np.where(gaps, missing, table.values)
    if skipped.any():
        lines = np.asarray(table.lines)
        rows = list_some(lines[skipped].tolist())
        table.notes.append(f"Skipped rows with {why} ({skipped.sum():,}): {rows}.")
        table.values, table.lines = table.values[~skipped], lines[~skipped].tolist()
        table.labels = [label for label, skip in zip(table.labels, skipped) if not skip]
