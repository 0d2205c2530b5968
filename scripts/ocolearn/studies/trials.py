"""Tries a study's cases for a moment each, so that a mistake stops it before any real work."""

import tempfile
from dataclasses import dataclass
from multiprocessing.pool import ThreadPool
from pathlib import Path

from ..errors import UserError
from .execution import RunFailed, RunHung
from .plan import Job, Planner
from .scenarios import SCENARIOS
from .store import read_summary
from .study import Case, Study, placeholders

MOST_TRIALS = 200  # or 1% of the runs; beyond that, not every combination is tried


@dataclass(frozen=True)
class Trial:
    metrics: list[str]
    series: list[str]
    config: dict[str, object]
    unused: dict[str, str]  # the options that had no effect, and why


class Trials:
    def __init__(self, planner: Planner, study: Study) -> None:
        self._planner, self._study = planner, study
        self._made: dict[frozenset[tuple[str, str]], Trial | RunFailed] = {}

    def check(self, threads: int) -> None:
        """A trial that crashes or hangs is left to its real runs to report, unless all crash."""
        jobs = {job.key: job.options for job in map(self._plan, _to_try(self._study))}
        with ThreadPool(threads) as pool:
            outcomes = list(pool.imap(self._try, jobs.values()))
        trials = [outcome for outcome in outcomes if isinstance(outcome, Trial)]
        if not trials and any(isinstance(outcome, RunHung) for outcome in outcomes):
            return
        if not trials:
            raise UserError(str(outcomes[0]))
        metrics = dict.fromkeys(name for trial in trials for name in trial.metrics)
        series = dict.fromkeys(name for trial in trials for name in trial.series)
        _check_metrics(self._study, list(metrics), list(series))

    def check_sweep(self) -> None:
        """After `check`. A swept option must have an effect in at least one case."""
        trials = [trial for trial in self._made.values() if isinstance(trial, Trial)]
        for key in self._study.sweep:
            self._check_effect(key, trials)

    def _plan(self, case: Case) -> Job:
        return self._planner.plan(self._study, case)

    def _try(self, options: dict[str, str]) -> Trial | RunFailed:
        if (key := frozenset(options.items())) not in self._made:
            self._made[key] = self._make(options)
        return self._made[key]

    def _make(self, options: dict[str, str]) -> Trial | RunFailed:
        executor = self._planner.executor
        with tempfile.TemporaryDirectory() as scratch:
            try:
                executor.execute(options, Path(scratch), trial=True)
            except RunFailed as failure:
                return failure
            if not (summary := read_summary(Path(scratch))):
                raise UserError(f"no results came of {executor.command(options)}")
            series = Path(scratch, "series.csv").read_text().partition("\n")[0].split(",")
        return Trial(list(summary["metrics"]), series, summary["config"], summary.get("unused", {}))

    def _check_effect(self, key: str, trials: list[Trial]) -> None:
        # The options that take the swept value: its namesake, and those with its placeholder.
        takers = {
            name: [key, *(option for option in own if key in placeholders({option: own[option]}))]
            for name, own in self._study.policies.items()
        }
        every = {option for options in takers.values() for option in options}
        reasons = {why for it in trials for option, why in it.unused.items() if option in every}
        if not reasons:
            return
        for case in self._study.cases():
            options = self._plan(case).options
            if any(self._has_effect(options, it) for it in takers[case.policy] if it in options):
                return
        raise UserError(
            f"sweep.{key} has no effect in any case of this study: {'; '.join(sorted(reasons))}"
        )

    def _has_effect(self, options: dict[str, str], name: str) -> bool:
        """A program says nothing of an option at its default, so it is asked about a value
        next to that."""
        trial = self._try(options)
        if name == "policy" or isinstance(trial, RunFailed):
            return True
        if name in trial.unused:
            return False
        without = self._try_if_valid({key: options[key] for key in options if key != name})
        if not without or without.config != trial.config:
            return True
        beside = self._try_if_valid(options | {name: _nudge(options[name])})
        return bool(beside and beside.config != trial.config and name not in beside.unused)

    def _try_if_valid(self, options: dict[str, str]) -> Trial | None:
        try:
            trial = self._try(options)
        except UserError:
            return None
        return trial if isinstance(trial, Trial) else None


def _nudge(value: str) -> str:
    """Zero stays, since it often turns something off."""
    try:
        return str(float(value) * (1 + 1e-6))
    except ValueError:
        return value


def _to_try(study: Study) -> list[Case]:
    cases, policies = study.cases(), list(study.policies)
    if len(cases) <= max(MOST_TRIALS, len(cases) * study.runs // 100):
        return cases
    return [  # every policy and every swept value, once
        Case(
            policies[turn % len(policies)],
            {key: values[turn % len(values)] for key, values in study.sweep.items()},
        )
        for turn in range(max([len(policies), *map(len, study.sweep.values())]))
    ]


def _check_metrics(study: Study, metrics: list[str], series: list[str]) -> None:
    wanted = [("minimise" if study.minimise else "maximise", study.goal, metrics)]
    for plot in study.figures:
        known = series if plot.x == SCENARIOS[study.scenario].time else metrics
        names = [*plot.y, plot.best, plot.against, *({plot.x} - {plot.along})]
        wanted += [(f"figure '{plot.name}'", name, known) for name in names if name]
    for where, name, known in wanted:
        if name not in known:
            raise UserError(f"{where}: '{name}' is not one of {', '.join(known)}")
    for key in study.sweep.keys() & {"run", "scenario"}:
        raise UserError(f"sweep.{key}: results.csv has a column of that name already")
