"""The sentences that a reader of a study's numbers must see with them."""

from collections import Counter

import pandas as pd

from ..cells import list_some
from .results import Results

MOST_SHOWN = 30  # of the runs' own remarks


def list_remarks(results: Results) -> list[str]:
    remarks = _lacking(results, "runs")
    if results.tuning:
        remarks += _lacking(results.tuning, "tuning runs")
    return remarks + _idle_sweeps(results) + _from_runs(results)


def _lacking(results: Results, kind: str) -> list[str]:
    missing = len(results.cases) * results.study.runs - len(results.table)
    return [f"{missing} of the {kind} failed or are missing."] if missing else []


def _idle_sweeps(results: Results) -> list[str]:
    """The results can show what a program could not tell beforehand."""
    table, sweep = results.table.reset_index(drop=True), results.study.sweep
    worlds = table[["policy", "run", *sweep]].astype(str)
    metrics = table.drop(columns=["scenario", *worlds])
    outcomes = pd.util.hash_pandas_object(metrics, index=False)
    remarks = []
    for key in sweep:
        alike = outcomes.groupby([worlds[other] for other in worlds if other != key])
        if alike.size().max() > 1 and alike.nunique().max() == 1:
            remarks.append(f"Every value of {key} gave the same results.")
    return remarks


def _from_runs(results: Results) -> list[str]:
    """Those that the most runs made come first."""
    remarks: list[str] = []
    for (option, text), runs in sorted(results.remarks.items(), key=lambda it: -it[1].total()):
        if option == "plugin" and len(runs) < len(results.done):
            continue  # it is there for the other policies
        if len(remarks) == MOST_SHOWN:
            return [*remarks, "The runs have more notes, each in its own summary.json."]
        sentence = f"{option} had no effect: {text}." if option else text
        remarks.append(f"{sentence} {_describe_scope(results, runs)}".strip())
    return remarks


def _describe_scope(results: Results, runs: Counter[int]) -> str:
    """Nothing if it is the whole study."""
    heads, limits = results.heads.loc[list(results.done)].astype(str), []
    within = heads
    for name in heads:
        values = heads.loc[list(runs), name].unique().tolist()
        if len(values) < heads[name].nunique():
            limits.append(f"{name} = {list_some(values)}")
            within = within[within[name].isin(values)]
    total = sum(len(results.done[case]) for case in within.index)
    share = f"{runs.total()} of the {total} runs" if runs.total() < total else ""
    where = " with ".join(filter(None, [share, "; ".join(limits)]))
    return where and f"[{where}]"
