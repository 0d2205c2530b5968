"""Picks each policy's {placeholders} from [tune], on runs that are never reported."""

from dataclasses import replace

import numpy as np

from .results import Results
from .statistics import find_best
from .study import MAX_RUNS, Options, Study, combinations, describe, fill, placeholders

FIRST_TUNING_RUN = 2 * MAX_RUNS + 1


def list_candidates(study: Study) -> dict[str, list[Options]]:
    """For each policy that has something to tune."""
    candidates = {}
    for name, own in study.policies.items():
        if lists := {key: study.tune[key] for key in study.tune if key in placeholders(own)}:
            candidates[name] = list(combinations(lists))
    return candidates


def _label(name: str, values: Options) -> str:
    return f"{name} with {describe(values)}"


def tuning_study(study: Study) -> Study:
    policies = {
        _label(name, values): fill(study.policies[name], values)
        for name, candidates in list_candidates(study).items()
        for values in candidates
    }
    return replace(study, policies=policies, runs=study.tuning_runs, first_run=FIRST_TUNING_RUN)


def choose(study: Study, tuned: Results) -> dict[str, Options]:
    """The best mean over the whole sweep, of the candidates with the fewest empty runs.

    A policy is left out if none of its candidates has a value.
    """
    scores, chosen = study.sign * tuned.values(study.goal), {}
    for name, candidates in list_candidates(study).items():
        cases = [tuned.heads["policy"] == _label(name, values) for values in candidates]
        own = np.array([scores[rows].ravel() for rows in cases])
        if not np.isnan(own).all():
            chosen[name] = candidates[find_best(own)]
    return chosen


def settle(study: Study, chosen: dict[str, Options]) -> Study:
    """A policy that is named by its spec gets its values in its name.

    One with no choice takes its first candidate, and its name says so.
    """
    policies, candidates = {}, list_candidates(study)
    for name, own in study.policies.items():
        filled, label = fill(own, chosen.get(name) or candidates.get(name, [{}])[0]), name
        if name in candidates:
            is_spec = own.get("policy") == name
            mark = " (not tuned)" if name not in chosen else " (tuned)" * is_spec
            label = f"{filled['policy'] if is_spec else name}{mark}"
        policies[name if label in policies or label in study.policies else label] = filled
    return replace(study, policies=policies)
