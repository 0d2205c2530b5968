"""The sets that learners choose from."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._library import Array, Error, as_array, check, create, doubles, lib, sizes
from ._library import load_checkpoint, save_checkpoint


class Domain:
    """Made by the functions below. Its points are arrays of this `shape` and `dtype`."""

    def __init__(self, handle: Any, owner: object = None) -> None:
        self._handle, self._owner = handle, owner
        self.length: int = lib.oco_domain_length(handle)
        self.has_arms: bool = lib.oco_domain_kind_of(handle) <= lib.OCO_DOMAIN_GRID
        matrix = lib.oco_domain_matrix_shape(handle)
        is_complex = matrix.order and not matrix.flags & lib.OCO_MATRIX_REAL
        self.dtype: np.dtype[Any] = np.dtype(complex if is_complex else float)
        blocks = (matrix.blocks,) if matrix.blocks > 1 else ()
        self.shape: tuple[int, ...] = (
            (*blocks, matrix.order, matrix.order) if matrix.order else (self.length,)
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Domain) and lib.oco_domain_equal(self._handle, other._handle)

    def __reduce__(self) -> tuple[Any, ...]:
        # A checkpoint is the one format that holds a domain.
        holder = create("learner", lib.oco_learner_new, b"random:pending=1", self._handle, 0)
        return _from_checkpoint, (save_checkpoint(holder),)

    def as_point(self, values: ArrayLike) -> Array:
        point = as_array(values, self.dtype)
        if point.shape != self.shape:
            raise Error(f"the array has shape {point.shape}; the domain's is {self.shape}")
        return point

    def project(self, point: ArrayLike) -> Array:
        """The nearest point of a convex domain."""
        nearest = self.as_point(point).copy()
        check(lib.oco_domain_project(self._handle, doubles(nearest), self.length))
        return nearest


def domain_of(learner: Any) -> Domain:
    """The domain inside a learner's handle, which it keeps alive."""
    return Domain(lib.oco_learner_domain(learner), owner=learner)


def _from_checkpoint(checkpoint: bytes) -> Domain:
    return domain_of(load_checkpoint(checkpoint))


def _make(constructor: Any, *arguments: Any) -> Domain:
    return Domain(create("domain", constructor, *arguments))


def _vector(name: str, values: ArrayLike, length: int) -> Any:
    vector = as_array(values)
    if vector.shape not in ((), (length,)):
        raise Error(f"{name} has shape {vector.shape}; it must be one number, or {length}")
    return doubles(np.full(length, vector))


def arms(count: int) -> Domain:
    return _make(lib.oco_domain_arms, count)


def grid(rows: int, columns: int) -> Domain:
    """Arms with neighbours, numbered row by row."""
    return _make(lib.oco_domain_grid, rows, columns)


def simplex(n: int) -> Domain:
    """x >= 0, sum x = 1."""
    return _make(lib.oco_domain_simplex, n)


def budget(n: int, total: float, caps: ArrayLike | None = None) -> Domain:
    """0 <= x <= caps, sum x <= total."""
    if caps is None:
        return _make(lib.oco_domain_budget, n, total)
    return _make(lib.oco_domain_capped_budget, n, total, _vector("caps", caps, n))


def box(low: ArrayLike, high: ArrayLike) -> Domain:
    n = max(np.size(low), np.size(high))
    return _make(lib.oco_domain_box, n, _vector("low", low, n), _vector("high", high, n))


def ball(n: int, radius: float = 1) -> Domain:
    return _make(lib.oco_domain_ball, n, radius)


def spectrahedron(
    d: int,
    trace: float = 1,
    *,
    blocks: int = 1,
    caps: ArrayLike | None = None,
    real: bool = False,
    exact_trace: bool = False,
) -> Domain:
    """Hermitian X >= 0, tr X <= trace; in diagonal blocks, each with a cap on its trace."""
    flags = lib.OCO_MATRIX_REAL * real | lib.OCO_MATRIX_EXACT_TRACE * exact_trace
    if caps is None:
        return _make(lib.oco_domain_block_spectrahedron, blocks, d, trace, flags)
    limits = _vector("caps", caps, blocks)
    return _make(lib.oco_domain_capped_spectrahedron, blocks, d, trace, limits, flags)


def polytope(g: ArrayLike, h: ArrayLike) -> Domain:
    """g x <= h."""
    rows = as_array(g)
    if rows.ndim != 2:
        raise Error(f"g has shape {rows.shape}; it must have a row for each constraint")
    count, n = rows.shape
    return _make(lib.oco_domain_polytope, n, count, doubles(rows), _vector("h", h, count))


def paths(edges: ArrayLike, source: int, sink: int) -> Domain:
    """Of a directed acyclic graph, given as (from, to) pairs. A point is 0 or 1 for each edge."""
    ends = as_array(edges, np.intp)
    if ends.ndim != 2 or ends.shape[1] != 2 or ends.min(initial=0) < 0:
        raise Error("edges must be (from, to) pairs of nodes, which count from 0")
    nodes = int(ends.max(initial=max(source, sink))) + 1
    tails, heads = ends.T.copy()
    return _make(lib.oco_domain_paths, nodes, len(ends), sizes(tails), sizes(heads), source, sink)
