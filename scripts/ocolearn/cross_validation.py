"""ocolearn metric: k-nearest-neighbour error under the Euclidean metric and learned ones."""

import os
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ._library import Array
from .errors import UserError
from .metric import classify, fit_metric
from .tables import Table, is_idx, read_table

EUCLIDEAN = "euclidean"
MOST_WHOLE_FEATURES = 100  # beyond this, principal components are the default
COMPONENTS = 50
MAX_COLUMNS = 10_000
REPEATS = 10
MOST_REPEATED_ROWS = 2000


@dataclass(frozen=True)
class Data:
    values: Array  # NaN where the training rows' mean is to stand in
    labels: Array  # numbered in the order of their first rows
    classes: list[str]
    columns: list[str]
    one_unit: bool  # as pixels have
    notes: list[str]


@dataclass(frozen=True)
class Scaling:
    """features = (values - mean) @ axes; a vector of axes is a diagonal."""

    mean: Array
    axes: Array

    def apply(self, values: Array) -> Array:
        values = _fill(values, self.mean)
        if self.axes.ndim == 1:
            return np.asarray((values - self.mean) * self.axes)
        return np.concatenate([(part - self.mean) @ self.axes for part in _parts(values)])


def read_data(
    path: Path,
    label: str,
    ignore: Sequence[str],
    header: bool | None,
    keep: Sequence[str] = (),
    missing: str | float | None = None,
) -> Data:
    if is_idx(path):
        table = read_table(path, ignore=ignore, missing=missing)
        names = read_table(Path(label), keep=["1"]).values
        if names.shape != (len(table.values), 1):
            found = f"{names.size} labels for {len(table.values)} examples"
            raise UserError(f"{label} has {found}; with IDX, --label names the labels' file")
        table.labels = [str(name) for name in names[:, 0]]
    else:
        table = read_table(path, label, ignore, header, keep, missing)
    if len(table.columns) > MAX_COLUMNS:
        raise UserError(f"{path} has {len(table.columns):,} features; the most is {MAX_COLUMNS:,}")
    table.refuse((table.values > 1e100) | (table.values < -1e100), "at most 1e100 in size")
    numbers = {name: number for number, name in enumerate(dict.fromkeys(table.labels))}
    if not 2 <= len(numbers) <= len(table.labels) // 2:
        found = f"{len(numbers)} different labels in {len(table.labels)} rows"
        raise UserError(f"{path} has {found}; it needs two or more classes, of several rows each")
    _check_spelling(table)
    labels = np.array([numbers[name] for name in table.labels])
    return Data(table.values, labels, list(numbers), table.columns, is_idx(path), table.notes)


def _check_spelling(table: Table) -> None:
    """A label that differs only in case, or that stands once and holds another, may be a slip."""
    counts = Counter(table.labels)
    spellings = {name.casefold(): name for name, _ in reversed(counts.most_common())}
    words = [
        name for name, count in counts.items() if count > 1 and len(name) > 2 and not name.isdigit()
    ]
    for name, count in counts.items():
        twins = [
            spellings[name.casefold()],
            *(word for word in words if count == 1 and word in name),
        ]
        for twin in (twin for twin in twins if twin != name):
            row = table.lines[table.labels.index(name)]
            raise UserError(
                f"{table.path}: row {row} has the label {name!r}, and others have {twin!r}; "
                "spell one class one way, and two clearly apart"
            )


def _parts(values: Array) -> list[Array]:
    """Images stay as bytes but for a few thousand rows at a time."""
    return np.array_split(values, len(values) // 4096 + 1)


def _fill(values: Array, mean: Array) -> Array:
    if values.dtype.kind == "f" and (gaps := np.isnan(values)).any():
        return np.where(gaps, mean, values)
    return values


def _reciprocal(deviations: Array, least: Array | float) -> Array:
    """A feature that does not vary is left at zero."""
    return np.asarray(np.divide(1, deviations, np.zeros_like(deviations), where=deviations > least))


def fit_scaling(values: Array, components: int, one_unit: bool) -> Scaling:
    """To features of unit variance: the columns, or if `components`, that many principal ones."""
    mean = values.mean(axis=0, dtype=float)
    if np.isnan(mean).any():
        mean = np.nansum(values, axis=0, dtype=float) / np.isfinite(values).sum(axis=0).clip(1)
        values = _fill(values, mean)
    if not components:
        return Scaling(mean, _reciprocal(values.std(axis=0, dtype=float), 1e-12 * abs(mean)))
    centred = (part - mean for part in _parts(values))
    covariance = np.asarray(sum(part.T @ part for part in centred)) / len(values)
    deviations = np.sqrt(covariance.diagonal())
    units = np.ones_like(mean) if one_unit else _reciprocal(deviations, 1e-12 * abs(mean))
    variances, axes = np.linalg.eigh(covariance * np.outer(units, units))
    deviations = np.sqrt(abs(variances[::-1][:components]))
    scales = _reciprocal(deviations, 1e-6 * deviations[0])
    return Scaling(mean, units[:, np.newaxis] * axes[:, ::-1][:, :components] * scales)


def assign_folds(labels: Array, folds: int, seed: list[int]) -> Array:
    """Deals each class's rows round the folds, in a random order."""
    order = np.lexsort((np.random.default_rng(seed).random(len(labels)), labels))
    return np.asarray(np.argsort(order) % folds)


@dataclass(frozen=True)
class Protocol:
    specs: list[str]
    components: int
    folds: int
    repeats: int
    k: int
    seed: int

    @classmethod
    def suiting(
        cls,
        data: Data,
        specs: list[str],
        components: int | None,
        folds: int,
        repeats: int | None,
        k: int,
        seed: int,
    ) -> "Protocol":
        """What is None is chosen by the data's size alone."""
        rows, columns = data.values.shape
        if not 2 <= folds <= rows:
            raise UserError(f"--folds is {folds}; it must be in [2, {rows}]")
        if components is None:
            components = COMPONENTS if columns > MOST_WHOLE_FEATURES else 0
        repeats = repeats or (REPEATS if rows <= MOST_REPEATED_ROWS else 1)
        return cls(specs, min(components, columns), folds, repeats, k, seed)

    def describe(self, data: Data) -> str:
        rows, columns = data.values.shape
        reduced = f", reduced to {self.components}" if self.components else ""
        return (
            f"{rows} rows, {len(data.classes)} classes, {columns} features{reduced}. "
            f"{self.k} neighbours; {self.repeats} x {self.folds} folds."
        )

    def fit(self, data: Data, rows: Array | slice) -> tuple[Scaling, Array, dict[str, Array]]:
        """All that is learnt, from these rows alone: a scaling, their features, and each X."""
        scaling = fit_scaling(data.values[rows], self.components, data.one_unit)
        features, labels = scaling.apply(data.values[rows]), data.labels[rows]
        matrices = {spec: fit_metric(features, labels, spec, self.seed) for spec in self.specs}
        return scaling, features, matrices

    def count_mistakes(self, data: Data, repeat: int, fold: int) -> list[int]:
        held_out = assign_folds(data.labels, self.folds, [self.seed, repeat]) == fold
        scaling, features, matrices = self.fit(data, ~held_out)
        queries, labels = scaling.apply(data.values[held_out]), data.labels[~held_out]
        guesses = (
            classify(features, labels, queries, x, self.k) for x in [None, *matrices.values()]
        )
        return [int(np.sum(guess != data.labels[held_out])) for guess in guesses]

    def cross_validate(self, data: Data) -> dict[str, Array]:
        """Each metric's error in each repeat."""
        splits = np.ndindex(self.repeats, self.folds)
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            mistakes = list(pool.map(lambda split: self.count_mistakes(data, *split), splits))
        errors = np.reshape(mistakes, (self.repeats, self.folds, -1)).sum(axis=1) / len(data.labels)
        return dict(zip([EUCLIDEAN, *self.specs], errors.T))
