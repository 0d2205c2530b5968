"""report.html, which needs no other file; and beside it, each figure and table for a paper."""

import base64
import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import jinja2
import pandas as pd

from ..errors import UserError
from .charts import Chart, Charts, Picture
from .drawing import render
from .export import to_csv, to_latex, to_terminal
from .published import publish
from .remarks import list_remarks
from .results import Results
from .statistics import Comparison, compare, mean_table
from .study import Study, describe

MOST_SHOWN = 30  # points of the sweep whose rankings are shown; the files have all


def write_report(results: Results, cores: int) -> str:
    """Returns what a terminal should show."""
    if results.table.empty:
        raise UserError(f"{results.out} has no finished run to report")
    study, comparisons, remarks = results.study, compare(results), list_remarks(results)
    tables = {"means": mean_table(results), "ranking": _ranking(comparisons)}
    if results.tuning:
        tables["tuning"] = mean_table(results.tuning)
    pairs = [pair for comparison in comparisons for pair in comparison.pairs()]
    figures = Charts(results).all()
    files = _draw(figures, study, cores)
    files["tables/differences.csv"] = to_csv(pd.DataFrame(pairs, dtype=object)).encode()
    for name, table in tables.items():
        files[f"tables/{name}.tex"] = to_latex(table).encode()
        files[f"tables/{name}.csv"] = to_csv(table).encode()

    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters["base64"] = lambda image: base64.b64encode(image).decode()
    template = environment.from_string(
        Path(__file__).with_name("report.html.j2").read_text("utf-8")
    )
    page = template.render(
        results=results,
        study=study,
        describe=describe,
        comparisons=comparisons[:MOST_SHOWN],
        hidden=len(comparisons[MOST_SHOWN:]),
        remarks=remarks,
        tables=tables,
        figures=[(name, it.caption, files[f"figures/{name}.png"]) for name, it in figures.items()],
        summary=results.summary(next(iter(results.done))),
    )
    for name in publish(results.out, files | {"report.html": page.encode()}):
        path = results.out / name
        print(f"{path} is an earlier study's. It stays, since it was edited.", file=sys.stderr)
    verdicts = [
        f"{describe(c.point)}{': ' * bool(c.point)}{c.verdict}" for c in comparisons[:MOST_SHOWN]
    ]
    return "\n".join(
        [
            to_terminal(tables["means"]),
            f"\nMeans ± 95% intervals. By {study.goal}, compared run by run:",
            *verdicts,
            *(f"Note: {remark}" for remark in remarks),
            f"\nReport: {results.out / 'report.html'}",
        ]
    )


def _ranking(comparisons: list[Comparison]) -> pd.DataFrame:
    points = [comparison.point for comparison in comparisons for _ in comparison.policies]
    rankings = pd.concat([comparison.ranking() for comparison in comparisons], ignore_index=True)
    return pd.concat([pd.DataFrame(points, dtype=object).astype(str), rankings], axis=1)


def _draw(figures: dict[str, Chart | Picture], study: Study, cores: int) -> dict[str, bytes]:
    """Each one's files, by their names in the study's folder."""
    with ProcessPoolExecutor(min(cores, len(figures)), multiprocessing.get_context("fork")) as pool:
        images = {
            f"figures/{name}.{form}": pool.submit(render, item, study, form)
            for name, item in figures.items()
            for form in ("png", "pdf")
        }
        data = {f"figures/{name}.csv": to_csv(it.data()).encode() for name, it in figures.items()}
        return data | {name: image.result() for name, image in images.items()}
