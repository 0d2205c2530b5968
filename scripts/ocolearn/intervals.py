"""Means with 95% Student intervals."""

from typing import Any

import numpy as np
from scipy.special import stdtrit


def half_width(deviation: Any, count: Any) -> Any:
    """NaN for a single value."""
    return stdtrit(np.asarray(count) - 1, 0.975) * deviation / np.sqrt(np.maximum(count, 1))


def format_mean(mean: float, half: float) -> str:
    if np.isnan(mean):
        return "none"
    if np.isnan(half):
        return f"{mean:.4g}"
    # Two digits of the interval, no more than five of the mean, and none of rounding's dust.
    scale = max(half, abs(mean) / 1000)
    decimals = max(0, 1 - int(np.floor(np.log10(scale)))) if scale > 1e-10 else 0
    return f"{round(mean, decimals) + 0.0:.{decimals}f} ± {half:.{decimals}f}"


def format_groups(groups: Any) -> list[str]:
    """Of a grouped pandas Series."""
    return list(map(format_mean, groups.mean(), half_width(groups.std(), groups.count())))
