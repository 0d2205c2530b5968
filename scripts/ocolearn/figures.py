"""A study's curves: over time, and as its [[figures]] ask."""

from collections.abc import Iterable
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter

from .results import half_width
from .runner import Run
from .study import TIME, Plot, Study, describe

OVER_TIME = ("regret", "dynamic_regret", "goodput_mbps")
LABELS = {
    TIME: "Time (s)",
    "regret": "Static regret",
    "dynamic_regret": "Dynamic regret",
    "regret_per_slot": "Average static regret",
    "dynamic_regret_per_slot": "Average dynamic regret",
    "goodput_mbps": "Goodput (Mb/s)",
    "shannon_mbps": "Shannon rate (Mb/s)",
    "reward_mean": "Reward",
    "outage": "Outage",
    "recovery_ms": "Recovery (ms)",
    "tx_power_mw": "Power (mW)",
    "energy_nj_per_bit": "Energy (nJ/bit)",
    "feedback_bits_per_slot": "Feedback (bits a slot)",
    "speed": "Speed (m/s)",
    "delay_ms_mean": "Delay (ms)",
}
LINE_STYLES = ("-", "--", "-.", ":")
MARKERS = "osD^v<>phX"
PANEL_INCHES = (3.3, 2.6)


def read_series(runs: Iterable[Run]) -> pd.DataFrame:
    return pd.concat(
        pd.read_csv(run.folder / "series.csv").assign(policy=run.case.policy, **run.case.point)
        for run in runs
    )


def draw_over_time(study: Study, runs: list[Run]) -> Figure:
    """A panel for each curve that the runs have."""
    series = read_series(runs)
    names = [name for name in OVER_TIME if name in series]
    figure = Figure(figsize=(10, 3.4), layout="constrained")
    for panel, name in zip(figure.subplots(1, len(names), squeeze=False)[0], names):
        _draw_panel(panel, study, series, TIME, TIME, name)
        panel.set(xlabel=LABELS[TIME], title=LABELS[name])
    return _add_legend(figure)


def draw_plot(study: Study, plot: Plot, runs: list[Run], table: pd.DataFrame) -> Figure:
    """A row for each of its metrics, and a column for each point of the rest of the sweep."""
    rows = read_series(runs) if plot.x == TIME else table
    others = [key for key in study.sweep if key != plot.along]
    places = [describe(dict(zip(others, values))) for values in rows[others].values]
    columns = list(rows.groupby(pd.Index(places), sort=False))
    size = (PANEL_INCHES[0] * max(2, len(columns)), PANEL_INCHES[1] * len(plot.y))
    figure = Figure(figsize=size, layout="constrained")
    grid = figure.subplots(len(plot.y), len(columns), sharex=True, sharey="row", squeeze=False)
    for panels, (title, column) in zip(grid.T, columns):
        for panel, name in zip(panels, plot.y):
            _draw_panel(panel, study, column, plot.along, plot.x, name)
            if plot.best:
                _mark_best(panel, column, plot, name)
            for axis in plot.log:
                panel.set(**{f"{axis}scale": "log"})
                ticks = getattr(panel, f"{axis}axis")
                ticks.set_major_formatter("{x:g}")  # the usual one needs maths in text
                ticks.set_minor_formatter(NullFormatter())
        panels[0].set_title(title)
        panels[-1].set_xlabel(LABELS.get(plot.x, plot.x))
    for panel, name in zip(grid[:, 0], plot.y):
        panel.set_ylabel(LABELS.get(name, name))
    return _add_legend(figure)


def _draw_panel(panel: Axes, study: Study, rows: pd.DataFrame, along: str, x: str, y: str) -> None:
    for policy, own in rows.groupby("policy", sort=False):
        index = study.policies.index(policy)
        groups = own.astype({y: float}).groupby(along, sort=False)
        curve = groups[y].agg(["mean", "std", "count"])
        places = list(curve.index if x == along else groups[x].mean())
        half = half_width(curve["std"], curve["count"])
        colour = f"C{index % 10}"
        style: dict[str, Any] = {"linestyle": LINE_STYLES[index % len(LINE_STYLES)]}
        if x != TIME:
            style |= {"marker": MARKERS[index % len(MARKERS)], "markersize": 4}
        panel.plot(places, curve["mean"], color=colour, linewidth=1.3, label=policy, **style)
        low, high = curve["mean"] - half, curve["mean"] + half
        panel.fill_between(places, low, high, color=colour, alpha=0.12, lw=0)
    panel.grid(alpha=0.3)
    panel.spines[["top", "right"]].set_visible(False)


def _mark_best(panel: Axes, rows: pd.DataFrame, plot: Plot, y: str) -> None:
    cases = [case for _, case in rows.groupby(["policy", plot.along], sort=False)]
    best = max(cases, key=lambda case: float(case[plot.best].astype(float).mean()))
    place = best[plot.x].iloc[0] if plot.x == plot.along else best[plot.x].mean()
    label = f"best {LABELS.get(plot.best, plot.best).lower()}"
    panel.plot([place], [best[y].astype(float).mean()], "k*", ms=15, mfc="none", label=label)


def _add_legend(figure: Figure) -> Figure:
    lines = figure.axes[0].lines
    labels = [line.get_label() for line in lines]
    figure.legend(
        lines, labels, loc="upper center", bbox_to_anchor=(0.5, 0), ncols=4, frameon=False
    )
    return figure
