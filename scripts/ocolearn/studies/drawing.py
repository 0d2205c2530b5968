"""Draws charts and pictures, wide for a screen or one journal column wide for print."""

import io
import math
import textwrap
import warnings
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullFormatter

from .charts import Chart, Panel, Picture
from .scenarios import SCENARIOS, Scenario
from .study import Plot, Study

LABELS = {
    "time_s": "Time (s)",
    "round": "Round",
    "rounds": "Rounds",
    "regret": "Static regret",
    "dynamic_regret": "Dynamic regret",
    "regret_per_slot": "Average static regret",
    "dynamic_regret_per_slot": "Average dynamic regret",
    "regret_bound": "Proven bound",
    "goodput_mbps": "Goodput (Mb/s)",
    "shannon_mbps": "Shannon rate (Mb/s)",
    "reward_mean": "Reward",
    "outage": "Outage",
    "fairness": "Fairness",
    "recovery_ms": "Recovery (ms)",
    "tx_power_mw": "Power (mW)",
    "energy_nj_per_bit": "Energy (nJ/bit)",
    "feedback_bits_per_slot": "Feedback (bits per slot)",
    "speed": "Speed (m/s)",
    "delay_ms_mean": "Delay (ms)",
    "arm": "Arm",
    "base_beam": "gNB beam",
    "first_share": "First UE's fraction of power or time",
    "rate_mbps": "Rate (Mb/s)",
    "gain_db_": "Best gain in the column (dB)",
    "band_share_": "Fraction of the first device's power",
    "link_share_": "Fraction of bursts",
}
# Colour is never the only difference between two lines, so that they survive greyscale.
COLOURS = "#0072b2 #d55e00 #009e73 #000000 #cc79a7 #e69f00 #56b4e9 #7f3c8d #8c564b #777777".split()
LINE_STYLES = ("-", "--", "-.")
MARKERS = "osD^v<>phXd"
COLUMN_INCHES = 3.5
GAIN_RANGE_DB = 35


def label_of(name: str) -> str:
    return LABELS.get(name, name)


def render(item: Chart | Picture, study: Study, form: str) -> bytes:
    """`form` is png or pdf."""
    narrow = form == "pdf"
    style = {
        "text.parse_math": False,
        "font.size": 7 if narrow else 9,
        "axes.titlesize": "medium",
        "axes.spines.top": False,
        "axes.spines.right": False,
        "pdf.fonttype": 42,  # publishers refuse Type 3
    }
    image = io.BytesIO()
    with matplotlib.rc_context(style), warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # of a missing glyph, or an empty log axis
        if isinstance(item, Chart):
            figure = _draw_chart(item, study, narrow)
        else:
            figure = _draw_picture(item, SCENARIOS[study.scenario], narrow)
        figure.savefig(
            image,
            format=form,
            dpi=300 if narrow else 130,
            metadata={"CreationDate": None} if narrow else None,
        )
    return image.getvalue()


def _draw_chart(chart: Chart, study: Study, narrow: bool) -> Figure:
    count = len(chart.panels)
    columns = (
        (1 if count <= 4 else 2)
        if narrow
        else min(chart.columns if chart.columns > 1 else count, 4)
    )
    rows = math.ceil(count / columns)
    width = COLUMN_INCHES if narrow else 3.1 * max(2, columns)
    height = rows * ((2.0 if count == 1 else 1.45) if narrow else 3.2 if count == 1 else 2.5)
    figure = Figure(figsize=(width, height))
    first_of: dict[str, Axes] = {}
    for place, panel in enumerate(chart.panels):
        axes = figure.add_subplot(rows, columns, place + 1, sharey=first_of.get(panel.y))
        _draw_panel(axes, panel, chart.plot, study)
        if first_of.setdefault(panel.y, axes) is axes or place % columns == 0:
            axes.set_ylabel(label_of(panel.y))
        if place >= count - columns:
            axes.set_xlabel(label_of(chart.plot.x))
        axes.set_title(textwrap.fill(panel.title, round(width / columns * (16 if narrow else 12))))
    _add_legend(figure, narrow)
    return figure


def _draw_panel(axes: Axes, panel: Panel, plot: Plot, study: Study) -> None:
    policies = list(study.policies)
    is_named = any(isinstance(x, (str, bool)) for x in panel.rows["x"])
    for policy, rows in panel.rows.groupby("policy", sort=False):
        index = policies.index(policy)
        x = list(rows["x"].astype(str if is_named else float))
        colour, every = COLOURS[index % len(COLOURS)], max(1, len(x) // 5) if len(x) > 20 else 1
        style: dict[str, Any] = {
            "color": colour,
            "linestyle": LINE_STYLES[index % len(LINE_STYLES)],
            "linewidth": 1,
            "marker": MARKERS[index % len(MARKERS)],
            "markersize": 3.5,
            "markerfacecolor": "white" if index % 2 else colour,
            "markevery": (index * every // len(policies), every),
        }
        axes.plot(x, rows["mean"], gid=policy, **style)
        axes.fill_between(x, rows["low"], rows["high"], color=colour, alpha=0.13, linewidth=0)
        if len(short := np.flatnonzero(rows["runs"].between(1, study.runs - 1))):
            short = short[:: max(1, len(short) // 12)]
            cross = {"linestyle": "None", "marker": "x", "markersize": 8, "markeredgewidth": 0.7}
            axes.plot(x, rows["mean"], color=colour, markevery=list(short), **cross)
            axes.plot([], [], color="black", gid="Some runs have no value", **cross)
        if plot.against and rows["against"].notna().any():
            axes.plot(
                x,
                rows["against"],
                **style | {"linestyle": ":"},
            )
        if plot.best and rows["best"].any():
            best = int(rows["best"].to_numpy().argmax())
            label = f"Best {label_of(plot.best).lower()}"
            axes.plot([x[best]], [rows["mean"].iloc[best]], "k*", ms=13, mfc="none", gid=label)
    if plot.against:
        axes.plot([], [], "k:", linewidth=1, gid=label_of(plot.against))
    axes.grid(alpha=0.3, linewidth=0.5)
    if not is_named:
        axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10], min_n_ticks=3))
    for axis in plot.log:
        axes.set(**{f"{axis}scale": "log"})
        ticks = getattr(axes, f"{axis}axis")
        ticks.set_major_formatter("{x:g}")  # the usual one needs maths in text
        ticks.set_minor_formatter(NullFormatter())


def _add_legend(figure: Figure, narrow: bool) -> None:
    """Below the panels, in room that is added for it, so that the figure keeps its width.

    A line's name is its gid, since matplotlib hides a label that starts with _.
    """
    width, height = figure.get_size_inches()
    characters = int(width * (17 if narrow else 13))
    named = [line for axes in figure.axes for line in axes.lines if line.get_gid()]
    named.sort(key=lambda line: bool(line.get_linestyle() == "None"))  # marks come last
    lines = {line.get_gid(): line for line in named}
    labels = [textwrap.fill(label, characters - 8) for label in lines]
    columns = max(1, min(len(labels), characters // (max(map(len, labels), default=0) + 7)))
    rows = math.ceil(sum(1 + label.count("\n") for label in labels) / columns)
    room = 0.1 + rows * (0.15 if narrow else 0.2)
    figure.set_size_inches(width, height + room)
    share = room / (height + room)
    figure.tight_layout(pad=0.5, rect=(0, share, 1, 1))
    legend = figure.legend(
        lines.values(),
        [" "] * len(labels),
        loc="lower center",
        ncols=columns,
        frameon=False,
        columnspacing=1,
        handlelength=2.6,
    )
    for text, label in zip(legend.get_texts(), labels):
        text.set_text(label)


def _draw_picture(picture: Picture, scenario: Scenario, narrow: bool) -> Figure:
    count = len(picture.series)
    size = (COLUMN_INCHES, min(0.85 * count, 8.2) + 0.5) if narrow else (9.3, 1.25 * count + 0.6)
    figure = Figure(figsize=size, layout="constrained")
    strips = figure.subplots(count, sharex=True, sharey=True, squeeze=False)[:, 0]
    tables = list(picture.series.values())
    maps = [
        table.drop(columns=[scenario.time, scenario.dots], errors="ignore").to_numpy(float).T
        for table in tables
    ]
    top = max(np.nanmax(values, initial=-np.inf) for values in maps)
    bottom = top - GAIN_RANGE_DB if "_db_" in scenario.map else 0
    image = None
    for axes, policy, table, values in zip(strips, picture.series, tables, maps):
        times = table[scenario.time]
        if len(values):
            extent = (0, times.iloc[-1], -0.5, len(values) - 0.5)
            image = axes.imshow(
                values,
                "Blues",
                aspect="auto",
                interpolation="nearest",
                vmin=bottom,
                vmax=top,
                origin="lower",
                extent=extent,
            )
        if scenario.dots in table:
            dots = table[scenario.dots] % len(values) if len(values) else table[scenario.dots]
            axes.plot(
                times,
                dots,
                "o",
                color="#e69f00",
                markeredgecolor="black",
                markeredgewidth=0.3,
                markersize=2 if narrow else 3,
            )
        axes.set_title(textwrap.fill(policy, 50 if narrow else 110))
    strips[0].yaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))
    strips[-1].set_xlabel(label_of(scenario.time))
    figure.supylabel(scenario.rows if image else label_of(scenario.dots), size="medium")
    if image:
        figure.colorbar(image, ax=strips, label=label_of(scenario.map), aspect=40)
    return figure
