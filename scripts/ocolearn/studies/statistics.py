"""Means, and comparisons of policies in pairs, on the runs that both have."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from .._library import Array
from ..intervals import format_groups, format_mean, half_width
from .results import Results
from .scenarios import REFERENCES, SCENARIOS
from .study import Options


def mean_table(results: Results) -> pd.DataFrame:
    """Text: a row for each case, with each headline metric as mean ± half its interval."""
    study, groups = results.study, results.table.groupby(level=0)
    own = SCENARIOS[study.scenario].headlines
    names = (
        study.goal,
        "goodput_mbps",
        "reward_mean",
        *own,
        "delay_ms_mean",
        "regret",
        "dynamic_regret",
    )
    cells = {name: format_groups(groups[name]) for name in names if name in results.table}
    cases = results.table[[*study.sweep, "policy"]][~results.table.index.duplicated()]
    return cases.assign(runs=groups.size(), **cells).astype(str)


@dataclass(frozen=True)
class Comparison:
    """The policies at one point of the sweep, the best mean first. [i, j] is i's less j's."""

    point: Options
    policies: list[str]
    is_ranked: Array
    means: list[str]
    runs: Array
    difference: Array
    half: Array
    beats: Array  # the interval is wholly on the better side of zero

    @property
    def verdict(self) -> str:
        """A winner beats every other. That one claim needs no correction for the many pairs."""
        ranked = np.flatnonzero(self.is_ranked)
        if len(ranked) < 2:
            return "There is no pair of policies to rank."
        first, others = ranked[0], ranked[1:]
        level = [self.policies[other] for other in others if not self.beats[first, other]]
        if not level:
            return f"Winner: {self.policies[first]}."
        return f"No winner: these runs do not tell {self.policies[first]} from {', '.join(level)}."

    def rank(self, index: int) -> str:
        """One more than the number that beat it, so that policies which are level can share one."""
        return str(1 + self.beats[self.is_ranked, index].sum()) if self.is_ranked[index] else "–"

    def ranking(self, goal: str) -> pd.DataFrame:
        leader = int(self.is_ranked.argmax())
        gaps = list(map(format_mean, self.difference[:, leader], self.half[:, leader]))
        gaps[leader] = ""
        ranks = list(map(self.rank, range(len(self.policies))))
        return pd.DataFrame(
            {"rank": ranks, "policy": self.policies, goal: self.means, "less the leader's": gaps}
        )

    def pairs(self) -> list[dict[str, object]]:
        return [
            {
                **self.point,
                "policy": self.policies[i],
                "other": self.policies[j],
                "runs": self.runs[i, j],
                "difference": self.difference[i, j],
                "low": self.difference[i, j] - self.half[i, j],
                "high": self.difference[i, j] + self.half[i, j],
                "better": self.policies[i]
                if self.beats[i, j]
                else self.policies[j]
                if self.beats[j, i]
                else "",
            }
            for i, j in zip(*np.triu_indices(len(self.policies), 1))
        ]


def _mean_and_half(values: Array) -> tuple[Array, Array, Array]:
    """Along the last axis, without its NaNs; and how many there were."""
    count = np.sum(~np.isnan(values), axis=-1)
    with np.errstate(invalid="ignore", divide="ignore"):
        mean = np.nansum(values, axis=-1) / count
        variance = np.nansum((values - mean[..., np.newaxis]) ** 2, axis=-1) / (count - 1)
        return mean, half_width(np.sqrt(variance), count), count


def compare(results: Results) -> list[Comparison]:
    study, table = results.study, results.table
    names, sign = list(study.policies), -1 if study.minimise else 1
    specs = [str(own.get("policy", "")).strip().lower() for own in study.policies.values()]
    is_ranked = np.array([spec not in REFERENCES for spec in specs])
    values = np.full((len(results.cases), study.runs), np.nan)
    values[table.index, table["run"] - study.first_run] = table.get(study.goal, np.nan)
    comparisons = []
    for point, goals in zip(study.points(), values.reshape(-1, len(names), study.runs)):
        mean, half, count = _mean_and_half(goals)
        order = np.argsort(-sign * mean, kind="stable")
        rows = [_mean_and_half(goals[i] - goals[order]) for i in order]
        difference, margin, runs = map(np.array, zip(*rows))
        comparisons.append(
            Comparison(
                point,
                [names[i] for i in order],
                (is_ranked & (count > 0))[order],
                list(map(format_mean, mean[order], half[order])),
                runs,
                difference,
                margin,
                np.multiply(sign, difference) > margin,
            )
        )
    return comparisons
