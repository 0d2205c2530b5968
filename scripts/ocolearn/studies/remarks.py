"""The sentences that a reader of a study's numbers must see with them."""

from .results import Results


def list_remarks(results: Results) -> list[str]:
    remarks = _lacking(results, "runs")
    if results.tuning:
        remarks += _lacking(results.tuning, "tuning runs")
    return remarks


def _lacking(results: Results, kind: str) -> list[str]:
    missing = len(results.cases) * results.study.runs - len(results.table)
    return [f"{missing} of the {kind} failed or are missing."] if missing else []
