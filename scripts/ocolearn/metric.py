"""Metric learning: d(p, q) = (p - q)' X (p - q)."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._library import Array, Error, as_array, check, create, doubles, ffi, lib, refuse_masked, sizes


class Metric:
    """Learns X online, from labelled pairs, with tr X <= trace."""

    def __init__(self, length: int, trace: float, spec: str = "mxl", seed: int = 0) -> None:
        self._handle = create("metric", lib.oco_metric_new, spec.encode(), length, trace, seed)
        self.length = length

    def observe(self, differences: ArrayLike, alike: ArrayLike) -> None:
        """One round: p - q and a boolean, for one pair or for several."""
        rows = _rows("differences", np.atleast_2d(as_array(differences)), self.length)
        flags = as_array(np.atleast_1d(alike), bool)
        _check_shape("alike", flags, (len(rows),))
        labels = ffi.from_buffer("bool[]", flags)
        check(lib.oco_metric_observe(self._handle, doubles(rows), labels, len(rows)))

    @property
    def matrix(self) -> Array:
        """The mean of X over the rounds so far."""
        matrix = np.empty((self.length, self.length))
        check(lib.oco_metric_matrix(self._handle, doubles(matrix)))
        return matrix


def fit_metric(features: ArrayLike, labels: ArrayLike, spec: str = "mxl", seed: int = 0) -> Array:
    """X, from examples with a row of features each. Standardise features of unlike units first."""
    examples = _Examples(features, labels)
    matrix = np.empty((examples.length, examples.length))
    check(lib.oco_metric_fit(spec.encode(), examples.handle, seed, doubles(matrix)))
    return matrix


def classify(
    features: ArrayLike,
    labels: ArrayLike,
    queries: ArrayLike,
    matrix: ArrayLike | None = None,
    k: int = 3,
) -> Array:
    """Each query's label, by its k nearest examples under X or else the Euclidean metric."""
    examples = _Examples(features, labels)
    rows = _rows("queries", queries, examples.length)
    metric = None if matrix is None else as_array(matrix)
    if metric is not None:
        _check_shape("matrix", metric, (examples.length, examples.length))
    found = np.empty(len(rows), np.intp)
    check(
        lib.oco_metric_classify(
            doubles(metric), examples.handle, k, doubles(rows), len(rows), sizes(found)
        )
    )
    return np.asarray(examples.classes[found])


class _Examples:
    """An oco_examples, and the arrays that it points into."""

    def __init__(self, features: ArrayLike, labels: ArrayLike) -> None:
        self.features = _rows("features", features)
        count, self.length = self.features.shape
        refuse_masked(labels)
        _check_shape("labels", np.asarray(labels), (count,))
        self.classes, self.labels = np.unique(labels, return_inverse=True)
        if (self.classes != self.classes).any():
            raise Error("a label is NaN; leave out the examples that have none")
        fields = [doubles(self.features), sizes(self.labels), count, self.length]
        self.handle: Any = ffi.new("oco_examples *", fields)


def _rows(name: str, values: ArrayLike, length: int | None = None) -> Array:
    rows = as_array(values)
    if rows.ndim != 2 or length not in (None, rows.shape[1]):
        raise Error(f"{name} has shape {rows.shape}; it must be (rows, {length or 'features'})")
    return rows


def _check_shape(name: str, array: Array, shape: tuple[int, ...]) -> None:
    if array.shape != shape:
        raise Error(f"{name} has shape {array.shape}; it must be {shape}")
