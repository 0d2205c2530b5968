"""A study's results as tables: one row a run, and means with intervals."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from .runner import Run
from .study import Study, Value

FORMAT = 1
HEADLINE_METRICS = (
    "goodput_mbps",
    "shannon_mbps",
    "reward_mean",
    "outage",
    "recovery_ms",
    "tx_power_mw",
    "energy_nj_per_bit",
    "efficiency_mbit_per_j",
    "fairness",
    "delay_ms_mean",
    "regret",
    "dynamic_regret",
)


def read_summary(run: Run) -> dict[str, Any]:
    summary: dict[str, Any] = json.loads((run.folder / "summary.json").read_bytes())
    return summary


def collect(study: Study, runs: list[Run]) -> pd.DataFrame:
    rows = [
        {
            "scenario": study.scenario,
            "policy": run.case.policy,
            **run.case.point,
            "run": run.number,
            **read_summary(run)["metrics"],
        }
        for run in runs
    ]
    # Swept values stay as they were typed: 0 beside 1.5 does not become 0.0.
    typed = {key: pd.Series([row[key] for row in rows], dtype=object) for key in study.sweep}
    return pd.DataFrame(rows).assign(**typed)


def half_width(deviation: Any, count: Any) -> Any:
    """Of the 95% Student interval of a mean; NaN for a single value."""
    return stdtrit(np.asarray(count) - 1, 0.975) * deviation / np.sqrt(count)


def mean_table(study: Study, table: pd.DataFrame) -> pd.DataFrame:
    """Text: a row for each case, with each headline metric as mean ± half its interval."""
    metrics = [name for name in HEADLINE_METRICS if name in table]
    if study.scenario not in ("power", "mimo"):
        metrics = [name for name in metrics if name != "tx_power_mw"]  # an option there
    keys = [*study.sweep, "policy"]
    groups = table.astype(dict.fromkeys(keys, str)).groupby(keys, sort=False)
    cells = groups[metrics].agg(lambda values: _format_mean(values.dropna().astype(float)))
    cells.insert(0, "runs", groups.size())
    return cells.reset_index().astype(str)


def _format_mean(values: Sequence[float]) -> str:
    if len(values) == 0:
        return "none"
    mean = float(np.mean(values))
    if len(values) == 1:
        return f"{mean:.4g}"
    half = float(half_width(np.std(values, ddof=1), len(values)))
    # Two digits of the interval, and no more than five of the mean.
    scale = max(half, abs(mean) / 1000)
    decimals = max(0, 1 - int(np.floor(np.log10(scale)))) if scale > 0 else 0
    return f"{mean:.{decimals}f} ± {half:.{decimals}f}"


def write_results(study: Study, runs: list[Run], table: pd.DataFrame, out: Path) -> None:
    manifest = {
        "format": FORMAT,
        "study": asdict(study),
        "runs": [str(run.folder.relative_to(out)) for run in runs],
    }
    replace_file(out / "study.json", json.dumps(manifest, indent=2) + "\n")
    texts = {key: [_as_text(cell) for cell in table[key]] for key in ["policy", *study.sweep]}
    replace_file(out / "results.csv", table.assign(**texts).to_csv(index=False))


def _as_text(cell: Value) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if formula else str(cell)


def replace_file(path: Path, text: str) -> None:
    draft = path.with_name(path.name + ".part")
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)
