"""Tries a study's cases for a moment each, so that a mistake stops it before any real work."""

import tempfile
from collections.abc import Iterable
from dataclasses import dataclass, replace
from multiprocessing.pool import ThreadPool
from pathlib import Path

from ..errors import UserError
from .execution import TRIAL_SECONDS, Executor, RunFailed, RunHung
from .plan import Job, Planner
from .scenarios import REPLAY, SCENARIOS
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
            self._made[key] = _make(self._planner.executor, options, trial=True)
        return self._made[key]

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
        examples = {}
        for case in self._study.cases():
            options = self._plan(case).options
            for name in filter(options.__contains__, takers[case.policy]):
                trial = self._try(options)
                if isinstance(trial, Trial) and name in trial.unused:
                    examples[case.policy] = options, name
                elif not self._is_default(options, name):
                    return
        if self._holds_in_whole_runs(examples.values()):
            raise UserError(
                f"sweep.{key} has no effect in any case of this study: {'; '.join(sorted(reasons))}"
            )

    def _is_default(self, options: dict[str, str], name: str) -> bool:
        """A program never calls such an option unused."""
        try:
            without = self._try({key: options[key] for key in options if key != name})
        except UserError:
            return False
        return name != "policy" and without == self._try(options)

    def _holds_in_whole_runs(self, examples: Iterable[tuple[dict[str, str], str]]) -> bool:
        """An option may first act after a trial's end. The trial decides alone if a whole run takes
        too long, or is a replay, which knows from the start."""
        executor = self._planner.executor
        brief = replace(executor, timeout=min(executor.timeout, TRIAL_SECONDS))
        for options, name in examples if executor.scenario != REPLAY else ():
            whole = _make(brief, options, trial=False)
            if isinstance(whole, RunHung):
                break
            if isinstance(whole, Trial) and name not in whole.unused:
                return False
        return True


def _make(executor: Executor, options: dict[str, str], trial: bool) -> Trial | RunFailed:
    with tempfile.TemporaryDirectory() as scratch:
        try:
            executor.execute(options, Path(scratch), trial)
        except RunFailed as failure:
            return failure
        if not (summary := read_summary(Path(scratch))):
            raise UserError(f"no results came of {executor.command(options)}")
        series = Path(scratch, "series.csv").read_text().partition("\n")[0].split(",")
    return Trial(list(summary["metrics"]), series, summary["config"], summary.get("unused", {}))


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
