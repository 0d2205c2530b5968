"""report.html, which needs no other file; and beside it, each figure and table for a paper."""

import base64
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import jinja2
import pandas as pd

from ..errors import UserError
from .charts import Charts
from .drawing import render
from .export import to_csv, to_latex, to_terminal
from .remarks import list_remarks
from .results import Results
from .statistics import Comparison, compare, mean_table
from .store import replace_file
from .study import describe

MOST_SHOWN = 30  # points of the sweep whose rankings are shown; the files have all


def write_report(results: Results, cores: int) -> str:
    """Returns what a terminal should show."""
    if results.table.empty:
        raise UserError(f"{results.out} has no finished run to report")
    study, comparisons, remarks = results.study, compare(results), list_remarks(results)
    tables = {"means": mean_table(results), "ranking": _ranking(comparisons)}
    if results.tuning:
        tables["tuning"] = mean_table(results.tuning)
    for name, table in tables.items():
        replace_file(results.out / "tables" / f"{name}.tex", to_latex(table))
        replace_file(results.out / "tables" / f"{name}.csv", to_csv(table))
    pairs = [pair for comparison in comparisons for pair in comparison.pairs()]
    replace_file(
        results.out / "tables" / "differences.csv", to_csv(pd.DataFrame(pairs, dtype=object))
    )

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
        figures=_write_figures(results, cores),
        summary=results.summary(next(iter(results.done))),
    )
    replace_file(results.out / "report.html", page)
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


def _write_figures(results: Results, cores: int) -> list[tuple[str, str, bytes]]:
    """Each one's name, caption and PNG."""
    items, folder = Charts(results).all(), results.out / "figures"
    with ProcessPoolExecutor(min(cores, len(items)), multiprocessing.get_context("fork")) as pool:
        images = {
            (name, form): pool.submit(render, item, results.study, form)
            for name, item in items.items()
            for form in ("png", "pdf")
        }
        for name, item in items.items():
            replace_file(folder / f"{name}.csv", to_csv(item.data()))
        for (name, form), image in images.items():
            replace_file(folder / f"{name}.{form}", image.result())
    return [(name, item.caption, images[name, "png"].result()) for name, item in items.items()]
