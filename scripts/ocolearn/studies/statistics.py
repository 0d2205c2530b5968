"""Means, and comparisons of policies in pairs.

A run is empty if it failed, is missing, or has no value of the metric. It counts as worse than
any value, since a policy's empty runs are as a rule its hardest worlds.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import bdtr

from .._library import Array
from ..intervals import format_mean, format_rows, summarise
from .results import Results
from .scenarios import SCENARIOS
from .study import Options


def mean_table(results: Results) -> pd.DataFrame:
    """Text: a row for each case, with each headline metric as mean ± half its interval."""
    study = results.study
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
    cells = {name: format_rows(results.values(name)) for name in names if name in results.table}
    finished = [len(results.done.get(case, ())) for case in range(len(results.cases))]
    return results.heads[[*study.sweep, "policy"]].assign(runs=finished, **cells).astype(str)


def best_first(scores: Array) -> Array:
    """The order of the rows: by fewest empty runs, and then by highest mean."""
    mean, _, count = summarise(scores)
    return np.asarray(np.lexsort((-mean, -count)))


def find_best(scores: Array) -> int:
    """Of the rows with the fewest empty runs, the best on the runs that they all have."""
    has = ~np.isnan(scores)
    fullest = np.flatnonzero(has.sum(axis=1) == has.sum(axis=1).max())
    shared = has[fullest].all(axis=0)
    return int(fullest[best_first(scores[fullest][:, shared if shared.any() else slice(None)])[0]])


@dataclass(frozen=True)
class Comparison:
    """The policies at one point of the sweep, the best first. [i, j] is i's less j's."""

    point: Options
    goal: str
    runs: int
    policies: list[str]
    is_reference: Array
    means: list[str]
    shared: Array  # the runs in which both have a value
    difference: Array  # over those
    half: Array
    beats: Array

    @property
    def empty(self) -> Array:
        return self.runs - self.shared.diagonal()

    @property
    def rivals(self) -> Array:
        """The first is the leader."""
        return np.flatnonzero(~self.is_reference & (self.empty < self.runs))

    @property
    def verdict(self) -> str:
        real = [(self.policies[i], self.empty[i]) for i in np.flatnonzero(~self.is_reference)]
        sentences = [self._outcome()]
        if some := [f"{name} has {n} of {self.runs}" for name, n in real if 0 < n < self.runs]:
            sentences.append(f"Runs with no {self.goal} count as the worst: {'; '.join(some)}.")
        if none := [name for name, n in real if n == self.runs]:
            sentences.append(f"Not ranked, with no {self.goal} in any run: {', '.join(none)}.")
        return " ".join(sentences)

    def _outcome(self) -> str:
        """A winner beats every other. That one claim needs no correction for the many pairs."""
        if len(self.rivals) < 2:
            return "There is no pair of policies to rank."
        first, *others = self.rivals
        level = [self.policies[other] for other in others if not self.beats[first, other]]
        if not level:
            return f"Winner: {self.policies[first]}."
        return f"No winner: these runs do not tell {self.policies[first]} from {', '.join(level)}."

    def ranks(self) -> list[str]:
        """One more than the number that beat it, so that policies which are level can share one.

        Empty runs may be all that keeps the leader from beating a policy, which then has no rank.
        """
        ranks, rivals = ["–"] * len(self.policies), self.rivals
        for i in rivals:
            if self.empty[i] == self.empty[rivals[0]] or self.beats[rivals[0], i]:
                ranks[i] = str(1 + self.beats[rivals, i].sum())
        return ranks

    def ranking(self) -> pd.DataFrame:
        gaps = [""] * len(self.policies)
        for leader in self.rivals[:1]:
            columns = self.difference[:, leader], self.half[:, leader], self.shared[:, leader]
            gaps = [format_mean(*gap, self.runs) for gap in zip(*columns)]
            gaps[leader] = ""
        return pd.DataFrame(
            {
                "rank": self.ranks(),
                "policy": self.policies,
                self.goal: self.means,
                "less the leader's": gaps,
            }
        )

    def pairs(self) -> list[dict[str, object]]:
        empty = self.empty
        return [
            {
                **self.point,
                "policy": self.policies[i],
                "other": self.policies[j],
                "runs": self.shared[i, j],
                "difference": self.difference[i, j],
                "low": self.difference[i, j] - self.half[i, j],
                "high": self.difference[i, j] + self.half[i, j],
                "better": self.policies[i] if self.beats[i, j] else "",
                "policy_empty": empty[i],
                "other_empty": empty[j],
            }
            for i, j in zip(*np.triu_indices(len(self.policies), 1))
        ]


def _compare_pairs(goals: Array, sign: int) -> tuple[Array, Array, Array, Array]:
    """Comparison's last four fields."""
    rows = [summarise(row - goals) for row in goals]
    difference, half, shared = (np.stack(part) for part in zip(*rows))
    counts = shared.diagonal()
    only = counts[:, np.newaxis] - shared  # runs in which i has a value, and j has none
    # A lead that leaves out the leader's empty runs is no lead.
    flatters = (sign * difference > 0) & (only.T > 0)
    difference[flatters | flatters.T] = np.nan
    by_sign_test = (bdtr(only.T, only + only.T, 0.5) <= 0.025) & (counts > 0)
    beats = (sign * difference > half) | by_sign_test
    # With no empty run, beating is transitive already. Ranks need it to be.
    for via in range(len(goals)):
        beats |= np.outer(beats[:, via], beats[via])
    return shared, difference, half, beats


def compare(results: Results) -> list[Comparison]:
    study, names = results.study, list(results.study.policies)
    values = results.values(study.goal).reshape(-1, len(names), study.runs)
    references = results.is_reference.reshape(-1, len(names))
    comparisons = []
    for point, goals, is_reference in zip(study.points(), values, references):
        order = best_first(study.sign * goals)
        comparisons.append(
            Comparison(
                point,
                study.goal,
                study.runs,
                [names[i] for i in order],
                is_reference[order],
                format_rows(goals[order]),
                *_compare_pairs(goals[order], study.sign),
            )
        )
    return comparisons
