"""report.html: one self-contained page with the table of means and the curves."""

import base64
import io
import itertools
from pathlib import Path

import jinja2
import matplotlib
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .beam_maps import draw_beam_maps
from .results import half_width, read_summary, replace_file
from .runner import Run
from .study import Study, Value

CURVES = {
    "regret": "Static regret",
    "dynamic_regret": "Dynamic regret",
    "goodput_mbps": "Goodput (Mb/s)",
}
LINE_STYLES = ("-", "--", "-.", ":")


def write_report(study: Study, runs: list[Run], means: pd.DataFrame, out: Path) -> Path:
    sections = []
    for point, group in itertools.groupby(runs, key=lambda run: run.case.point):
        point_runs = list(group)
        with matplotlib.rc_context({"text.parse_math": False, "font.size": 9}):
            figures = [_draw_curves(study, point_runs), draw_beam_maps(point_runs)]
            images = [_encode(figure) for figure in figures if figure]
        sections.append({"title": _describe(point), "images": images})
    environment = jinja2.Environment(loader=jinja2.PackageLoader("ocolearn", "."), autoescape=True)
    page = environment.get_template("report.html.j2").render(
        study=study,
        options=_describe(study.options),
        means=means,
        sections=sections,
        versions=read_summary(runs[0])["versions"],
    )
    path = out / "report.html"
    replace_file(path, page)
    return path


def _describe(options: dict[str, Value]) -> str:
    return ", ".join(f"{key} = {value}" for key, value in options.items())


def _encode(figure: Figure) -> str:
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=150, bbox_inches="tight")
    return base64.b64encode(image.getvalue()).decode()


def _draw_curves(study: Study, runs: list[Run]) -> Figure:
    """A panel for each curve that the runs have."""
    series = pd.concat(
        pd.read_csv(run.folder / "series.csv").assign(policy=run.case.policy) for run in runs
    )
    curves = [name for name in CURVES if name in series]
    figure = Figure(figsize=(10, 3.4), layout="constrained")
    panels = figure.subplots(1, len(curves), squeeze=False)[0]
    for panel, name in zip(panels, curves):
        for policy, rows in series.groupby("policy", sort=False):
            _draw_curve(panel, rows, name, policy, study.policies.index(policy))
        panel.set(xlabel="Time (s)", title=CURVES[name])
        panel.grid(alpha=0.3)
        panel.spines[["top", "right"]].set_visible(False)
    handles, labels = panels[0].get_legend_handles_labels()
    figure.legend(
        handles, labels, loc="upper center", bbox_to_anchor=(0.5, 0), ncols=4, frameon=False
    )
    return figure


def _draw_curve(panel: Axes, rows: pd.DataFrame, name: str, policy: str, index: int) -> None:
    curve = rows.groupby("time_s")[name].agg(["mean", "std", "count"])
    half = half_width(curve["std"], curve["count"])
    colour = f"C{index % 10}"
    style = LINE_STYLES[index % len(LINE_STYLES)]
    panel.plot(curve.index, curve["mean"], style, color=colour, linewidth=1.3, label=policy)
    panel.fill_between(
        curve.index, curve["mean"] - half, curve["mean"] + half, color=colour, alpha=0.12, lw=0
    )
