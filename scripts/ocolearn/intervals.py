"""Means with 95% Student intervals. NaN stands for a run that has no value."""

from typing import Any

import numpy as np
from scipy.special import stdtrit

from ._library import Array


def half_width(deviation: Any, count: Any) -> Any:
    """NaN for a single value."""
    return stdtrit(np.asarray(count) - 1, 0.975) * deviation / np.sqrt(np.maximum(count, 1))


def summarise(values: Array) -> tuple[Array, Array, Array]:
    """Along the last axis: the mean, half its interval, and the number of values."""
    count = np.sum(~np.isnan(values), axis=-1)
    with np.errstate(invalid="ignore", divide="ignore"):
        mean = np.nansum(values, axis=-1) / count
        variance = np.nansum((values - mean[..., np.newaxis]) ** 2, axis=-1) / (count - 1)
        return mean, half_width(np.sqrt(variance), count), count


def format_mean(mean: float, half: float, count: int, runs: int) -> str:
    """A mean over fewer than all the runs says so."""
    if np.isnan(mean):
        return "none"
    part = f" ({count} of {runs})" if count < runs else ""
    if not np.isfinite(half):
        return f"{mean:.4g}{part}"
    # Two digits of the interval, no more than five of the mean, and none of rounding's dust.
    scale = max(half, abs(mean) / 1000)
    decimals = max(0, 1 - int(np.floor(np.log10(scale)))) if scale > 1e-10 else 0
    return f"{round(float(mean), decimals) + 0.0:.{decimals}f} ± {half:.{decimals}f}{part}"


def format_rows(values: Array) -> list[str]:
    """Each row's mean. There is a column for each run."""
    return [format_mean(*row, values.shape[1]) for row in zip(*summarise(values))]
