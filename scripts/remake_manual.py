#!/usr/bin/python3
"""Runs every shipped study, and remakes every figure and table of results in the manual.

A figure docs/figures/NAME.png is a study's figure of that name, or its picture. A table is what
lies between <!-- end --> and one of these:

    <!-- table: STUDY METRIC... [by=OPTION] [all] -->
    <!-- output: COMMAND -->

A metric is a name, oracle-NAME or NAME/oracle. Within each run, it is averaged over the swept
options other than `by`; `all` adds a column that is averaged over `by` too. A run that
lacks one of those values is left out whole, and the cell says so.
"""

import argparse
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "build" / "python"))

from ocolearn._library import Array  # noqa: E402
from ocolearn.intervals import format_rows  # noqa: E402
from ocolearn.studies.drawing import label_of  # noqa: E402
from ocolearn.studies.results import Results, load_results  # noqa: E402

BLOCK = re.compile(r"(<!-- (table|output): (.*?) -->\n).*?(?=<!-- end -->)", re.DOTALL)


def measure(results: Results, metric: str) -> Array:
    """By point of the sweep, policy and run."""
    name, study = metric.removeprefix("oracle-").removesuffix("/oracle"), results.study
    if name not in results.table:
        sys.exit(f"{results.out} has no metric '{name}'")
    values = results.values(name).reshape(-1, len(study.policies), study.runs)
    if name == metric:
        return values
    is_oracle = np.reshape(results.spec_names, values.shape[:2]) == "oracle"
    if (is_oracle.sum(axis=1) != 1).any():
        sys.exit(f"{metric} needs one oracle in {results.out}")
    best = values[is_oracle][:, np.newaxis]
    is_share = metric.endswith("/oracle")
    return np.asarray(values / np.where(best, best, np.nan) if is_share else best - values)


def make_table(folder: Path, words: list[str]) -> str:
    results = load_results(folder)
    points = results.study.points()
    by = next((word.removeprefix("by=") for word in words if word.startswith("by=")), "")
    metrics = [word for word in words if word not in ("all", f"by={by}")]
    parts = {} if by else {"": [True] * len(points)}
    for value in results.study.sweep[by] if by else []:
        title = value if isinstance(value, str) else f"{by} {value}"
        parts[title] = [point[by] == value for point in points]
    if "all" in words:
        parts["all"] = [True] * len(points)
    columns = {"Policy": [f"`{policy}`" for policy in results.study.policies]}
    for part, chosen in parts.items():
        for metric in metrics:
            label = "Share" if metric.endswith("/oracle") else label_of(metric)
            title = ": ".join(filter(None, [part, label if len(metrics) > 1 else ""]))
            columns[title] = format_rows(measure(results, metric)[chosen].mean(axis=0))
    lines = [list(columns), ["---"] + ["--:"] * (len(columns) - 1), *zip(*columns.values())]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument(
        "pages", nargs="*", type=Path, help="only these, and the studies that they name"
    )
    parser.add_argument("--out", type=Path, default=ROOT / "results", help="for the studies")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="of a Dask cluster")
    arguments = parser.parse_args()
    pages = arguments.pages or sorted(ROOT.glob("docs/*.md"))
    text = "".join(page.read_text() for page in pages)

    figures = {}
    for study in sorted(ROOT.glob("scenarios/studies/*.toml")):
        if arguments.pages and not re.search(rf"study\s+`{study.stem}`", text):
            continue
        out = arguments.out / study.stem
        cluster = [f"--scheduler={arguments.scheduler}"] if arguments.scheduler else []
        subprocess.run(
            [ROOT / "build/bin/ocolearn", "run", study, "--out", out, *cluster], check=True
        )
        figures[study.stem] = out / "figures" / "picture.png"
        figures |= {file.stem: file for file in out.glob("figures/*.png")}
    for name in re.findall(r"\(figures/([\w-]+)\.png\)", text):
        shutil.copyfile(figures[name], ROOT / "docs" / "figures" / f"{name}.png")

    def remake(block: re.Match[str]) -> str:
        first, *rest = shlex.split(block[3])
        if block[2] == "table":
            return block[1] + make_table(arguments.out / first, rest)
        return block[1] + subprocess.check_output([first, *rest], cwd=ROOT, text=True)

    for page in pages:
        page.write_text(BLOCK.sub(remake, page.read_text()))


if __name__ == "__main__":
    main()
