"""From a study's cases to their options and keys, and a trial of them before any real work."""

import tempfile
from dataclasses import dataclass
from multiprocessing.pool import ThreadPool
from pathlib import Path

from ..errors import UserError
from .execution import CORE_TYPE, Executor, RunFailed, RunHung
from .identity import Contents, build_files, digest, files_under, find_input
from .scenarios import REPLAY, SCENARIOS
from .store import read_summary
from .study import Case, Study, fill

MOST_TRIALS = 200  # or 1% of the runs; beyond that, not every combination is tried


@dataclass(frozen=True)
class Job:
    """A case as its program gets it. Cases with one key share their runs."""

    options: dict[str, str]
    inputs: dict[str, tuple[str, Path]]  # the options that name files: a prefix, and the path
    key: str

    def options_of_run(self, number: int) -> dict[str, str]:
        return self.options | {"RngRun": str(number)}


class Planner:
    def __init__(self, executor: Executor) -> None:
        self.executor = executor
        self.known_options = executor.list_options()
        self.contents = Contents()
        self.parts = self.contents.of(build_files(executor))
        # A replay's learners call no BLAS.
        is_set = executor.core_type and executor.scenario != REPLAY
        self.build = digest(self.parts | ({CORE_TYPE: executor.core_type} if is_set else {}))

    def plan(self, study: Study, case: Case) -> Job:
        only_named = study.placeholders().difference(self.known_options)
        swept = {key: value for key, value in case.point.items() if key not in only_named}
        given = study.options | swept | fill(study.policies[case.policy], case.point)
        options = {key: str(value) for key, value in given.items()}
        inputs, identity = {}, dict(options)
        for key, value in options.items():
            if found := find_input(key, value, study.folder):
                prefix, path = inputs[key] = found
                options[key] = prefix + str(path)
                identity[key] = digest(self.contents.of(files_under(path)))
        return Job(options, inputs, digest([self.build, study.scenario, identity]))

    def check(self, study: Study, threads: int) -> None:
        """A trial that crashes or hangs is left to its real runs to report, unless all crash."""
        jobs = {job.key: job for job in (self.plan(study, case) for case in _to_try(study))}
        with ThreadPool(threads) as pool:
            outcomes = list(pool.imap(self._try, jobs.values()))
        written = [outcome for outcome in outcomes if not isinstance(outcome, RunFailed)]
        if not written and any(isinstance(outcome, RunHung) for outcome in outcomes):
            return
        if not written:
            raise UserError(str(outcomes[0]))
        metrics = dict.fromkeys(name for names, _ in written for name in names)
        series = dict.fromkeys(name for _, names in written for name in names)
        _check_metrics(study, list(metrics), list(series))

    def _try(self, job: Job) -> tuple[list[str], list[str]] | RunFailed:
        """The names of its metrics, and of its series."""
        with tempfile.TemporaryDirectory() as scratch:
            try:
                self.executor.execute(job.options, Path(scratch), trial=True)
            except RunFailed as failure:
                return failure
            if not (summary := read_summary(Path(scratch))):
                raise UserError(f"no results came of {self.executor.command(job.options)}")
            heading = Path(scratch, "series.csv").read_text().partition("\n")[0]
            return list(summary["metrics"]), heading.split(",")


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
