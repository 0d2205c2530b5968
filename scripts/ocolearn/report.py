"""report.html: one self-contained page with the table of means and the figures."""

import base64
import io
import itertools
from pathlib import Path

import jinja2
import matplotlib
import pandas as pd
from matplotlib.figure import Figure

from .beam_maps import draw_beam_maps
from .figures import draw_over_time, draw_plot
from .results import mean_table, read_summary, replace_file
from .runner import Run
from .study import Study, describe


def write_report(study: Study, runs: list[Run], table: pd.DataFrame, out: Path) -> Path:
    sections = []
    with matplotlib.rc_context({"text.parse_math": False, "font.size": 9}):
        for plot in study.figures:
            image = _render(draw_plot(study, plot, runs, table))
            (out / "figures").mkdir(exist_ok=True)
            (out / "figures" / f"{plot.name}.png").write_bytes(image)
            sections.append((plot.name, [image]))
        for point, group in itertools.groupby(runs, key=lambda run: run.case.point):
            point_runs = list(group)
            figures = [draw_over_time(study, point_runs), draw_beam_maps(point_runs)]
            sections.append((describe(point), [_render(figure) for figure in figures if figure]))
    environment = jinja2.Environment(loader=jinja2.PackageLoader("ocolearn", "."), autoescape=True)
    environment.filters["base64"] = lambda image: base64.b64encode(image).decode()
    page = environment.get_template("report.html.j2").render(
        study=study,
        describe=describe,
        means=mean_table(study, table),
        sections=sections,
        versions=read_summary(runs[0])["versions"],
    )
    path = out / "report.html"
    replace_file(path, page)
    return path


def _render(figure: Figure) -> bytes:
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=150, bbox_inches="tight")
    return image.getvalue()
