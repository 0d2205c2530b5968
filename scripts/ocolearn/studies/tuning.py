"""Picks each policy's {placeholders} from [tune], on runs that are never reported."""

from dataclasses import replace

import pandas as pd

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


def choose(study: Study, table: pd.DataFrame) -> dict[str, Options]:
    """The best mean over the whole sweep. One that lacks a run loses to all that have theirs."""
    groups = table.groupby("policy")[study.goal]
    means = groups.mean() * (-1 if study.minimise else 1)
    scores = dict(zip(means.index, zip(groups.count(), means.fillna(0))))
    return {
        name: max(candidates, key=lambda values: scores.get(_label(name, values), (0, 0)))
        for name, candidates in list_candidates(study).items()
    }


def settle(study: Study, chosen: dict[str, Options]) -> Study:
    """A policy that is named by its spec gets the chosen values in its name."""
    policies = {}
    for name, own in study.policies.items():
        filled = fill(own, chosen.get(name, {}))
        label = (
            f"{filled['policy']} (tuned)" if name in chosen and own.get("policy") == name else name
        )
        policies[name if label in policies or label in study.policies else label] = filled
    return replace(study, policies=policies)
