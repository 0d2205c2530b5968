"""A study's results as they lie in its folder: study.json, and the runs that it points to."""

import functools
import io
import itertools
import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from .._library import spec_name
from .._library import Array
from ..errors import UserError
from . import published, store
from .export import to_csv
from .scenarios import REFERENCES, SCENARIOS
from .study import Case, Plot, Study, fill

FORMAT = 1
SERIES_AT_ONCE = 200

Remark = tuple[str, str]  # an option that had no effect, and why; or no option, and a note


@dataclass(frozen=True)
class Results:
    out: Path
    study: Study  # with its tuned values put in
    keys: list[str]  # of its cases, in their order
    build: str
    command: str = ""
    tuning: "Results | None" = None

    @functools.cached_property
    def cases(self) -> list[Case]:
        return self.study.cases()

    @functools.cached_property
    def heads(self) -> pd.DataFrame:
        """Each case's policy and swept values, as they were typed: 0 beside 1.5 is not 0.0."""
        rows = [dict(policy=case.policy, **case.point) for case in self.cases]
        return pd.DataFrame(rows, dtype=object)

    @functools.cached_property
    def spec_names(self) -> list[str]:
        """What each case runs, such as oracle, whatever the study calls it."""
        owns = (fill(self.study.policies[case.policy], case.point) for case in self.cases)
        return [spec_name(str(own.get("policy", ""))) for own in owns]

    @functools.cached_property
    def is_reference(self) -> Array:
        return np.isin(self.spec_names, REFERENCES)

    def folder(self, case: int, number: int) -> Path:
        return store.run_folder(self.out, self.keys[case], number)

    @functools.cached_property
    def _read(self) -> tuple[pd.DataFrame, dict[Remark, Counter[int]]]:
        rows: list[dict[str, Any]] = []
        remarks: dict[Remark, Counter[int]] = defaultdict(Counter)
        for case, number in itertools.product(range(len(self.cases)), self.study.run_numbers()):
            if summary := store.read_summary(self.folder(case, number)):
                rows.append({"case": case, "run": number, **summary["metrics"]})
                notes = [("", note) for note in summary.get("notes", [])]
                for remark in [*summary.get("unused", {}).items(), *notes]:
                    remarks[remark][case] += 1
        return pd.DataFrame(rows), remarks

    @property
    def remarks(self) -> dict[Remark, Counter[int]]:
        """With the number of each case's runs that made it."""
        return self._read[1]

    @functools.cached_property
    def table(self) -> pd.DataFrame:
        """A row for each run that is done, indexed by its case's place in `cases`."""
        rows = self._read[0]
        if rows.empty:
            rows = pd.DataFrame(columns=["case", "run", self.study.goal])
        rows = rows.set_index("case").apply(pd.to_numeric)
        cases = self.heads.loc[rows.index]
        cases.insert(0, "scenario", self.study.scenario)
        return pd.concat(
            [cases, rows.drop(columns=list(self.study.sweep), errors="ignore")], axis=1
        )

    def values(self, metric: str) -> Array:
        """A row for each case and a column for each run, with NaN where there is no value."""
        values, table = np.full((len(self.cases), self.study.runs), np.nan), self.table
        if metric in table and not table.empty:
            values[table.index, table["run"] - self.study.first_run] = table[metric]
        return np.where(np.isfinite(values), values, np.nan)

    @functools.cached_property
    def done(self) -> dict[int, list[int]]:
        """The run numbers of each case that has any."""
        return dict(self.table["run"].groupby(level=0).agg(list))

    def summary(self, case: int) -> dict[str, Any]:
        """Of its first run."""
        return store.read_summary(self.folder(case, self.done[case][0])) or {}

    def series(self, case: int, number: int) -> pd.DataFrame:
        return pd.read_csv(self.folder(case, number) / "series.csv")

    def series_sums(self, case: int, names: Sequence[str]) -> pd.DataFrame:
        """At each time: the count, sum and sum of squares over runs, of the columns that it has."""
        time, numbers = SCENARIOS[self.study.scenario].time, self.done[case]
        total: Any = None
        for start in range(0, len(numbers), SERIES_AT_ONCE):
            files = [
                (self.folder(case, number) / "series.csv").read_bytes().partition(b"\n")
                for number in numbers[start : start + SERIES_AT_ONCE]
            ]
            text = b"".join([files[0][0], b"\n", *(body for _, _, body in files)])
            rows = pd.read_csv(io.BytesIO(text), usecols={time, *names}.__contains__, dtype=float)
            rows = rows.set_index(time)
            parts = {"count": rows.notna(), "sum": rows, "squares": rows**2}
            sums = pd.concat(parts, axis=1).groupby(level=0).sum()
            total = sums if total is None else total.add(sums, fill_value=0)
        return total

    def save(self) -> None:
        published.withdraw(self.out)  # an earlier study's report must not describe this one
        manifest = {"format": FORMAT, **self._as_dict()}
        store.replace_file(self.out / "study.json", json.dumps(manifest, indent=1) + "\n")
        store.replace_file(self.out / "results.csv", to_csv(self.table))

    def _as_dict(self) -> dict[str, Any]:
        return {
            "command": self.command,
            "build": self.build,
            "study": asdict(self.study),
            "keys": self.keys,
            "tuning": self.tuning and self.tuning._as_dict(),
        }


def load_results(out: Path) -> Results:
    path = out / "study.json"
    if not path.exists():
        raise UserError(f"{out} has no study.json; `ocolearn run` writes one when it ends")
    try:
        manifest = json.loads(path.read_bytes())
        if manifest["format"] != FORMAT:
            raise UserError(f"{path} has format {manifest['format']}; this release reads {FORMAT}")
        return _from_dict(out, manifest)
    except (ValueError, KeyError, TypeError) as error:
        raise UserError(f"{path} is damaged ({error!r}); run the study again") from None


def _from_dict(out: Path, fields: dict[str, Any]) -> Results:
    figures = [Plot(**plot) for plot in fields["study"]["figures"]]
    study = Study(**fields["study"] | {"figures": figures})
    tuning = fields["tuning"] and _from_dict(out, fields["tuning"])
    return Results(out, study, fields["keys"], fields["build"], fields["command"], tuning)
