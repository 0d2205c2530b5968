"""Makes the runs that a study's folder still lacks."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from multiprocessing.pool import ThreadPool
from pathlib import Path

from tqdm import tqdm

from ..errors import UserError
from . import store, tuning
from .execution import CORE_TYPE, Executor, RunFailed
from .plan import Job, Planner
from .results import Results
from .study import Study
from .trials import Trials

Place = Callable[[Job, int, Path], None]  # makes a job's run of that number, in that folder


@dataclass
class Runner:
    planner: Planner
    place: Place
    threads: int
    out: Path
    failures: int = 0

    def run(self, study: Study) -> Results:
        planned = [self.planner.plan(study, case) for case in study.cases()]
        jobs = {job.key: job for job in planned}.values()
        # Run by run, so that a study that is stopped has whole sets to compare.
        wanted = [
            (job, number)
            for number in study.run_numbers()
            for job in jobs
            if not store.read_summary(store.run_folder(self.out, job.key, number))
        ]
        total = len(jobs) * study.runs
        with ThreadPool(self.threads) as pool:
            failures = pool.imap_unordered(self._make, wanted)
            pause = 0.2 if sys.stderr.isatty() else 30
            done = total - len(wanted)
            for failure in tqdm(failures, total=total, initial=done, unit="run", mininterval=pause):
                if failure:
                    self.failures += 1
                    tqdm.write(failure, file=sys.stderr)
        return Results(self.out, study, [job.key for job in planned], self.planner.build)

    def _make(self, wanted: tuple[Job, int]) -> str:
        """What went wrong, if the fault was this run's alone."""
        job, number = wanted
        try:
            with store.draft(self.out, store.run_folder(self.out, job.key, number)) as folder:
                try:
                    self.place(job, number, folder)
                except UserError as refusal:
                    raise RunFailed(str(refusal)) from None
                self.planner.contents.check_unchanged()
        except RunFailed as failure:
            command = self.planner.executor.command(job.options_of_run(number))
            return f"Failed: {command}\n  " + str(failure).replace("\n", "\n  ")
        return ""


@contextmanager
def _local_cores(executor: Executor) -> Iterator[Place]:
    yield lambda job, number, folder: executor.execute(job.options_of_run(number), folder)


@contextmanager
def run_study(
    study: Study, programs: Path, out: Path, cores: int, scheduler: str | None, jobs: int | None
) -> Iterator[tuple[Results, int]]:
    """Its results, and how many runs failed. The folder stays locked inside the block."""
    executor = Executor(programs, study.scenario, study.timeout, os.getenv(CORE_TYPE, "").upper())
    planner = Planner(executor)
    candidates, rehearsal = tuning.list_candidates(study), tuning.tuning_study(study)
    draft = tuning.settle(study, {})
    trials = Trials(planner, draft)
    trials.check(cores)
    trials.check_sweep()
    if candidates:
        Trials(planner, replace(rehearsal, figures=[])).check(cores)
    out.mkdir(parents=True, exist_ok=True)
    with store.lock(out):
        if scheduler:
            from .cluster import RUNS_IN_FLIGHT, connect  # only a cluster needs Dask

            every = [
                planner.plan(each, case) for each in (draft, rehearsal) for case in each.cases()
            ]
            place, threads = connect(scheduler, planner, every, out), jobs or RUNS_IN_FLIGHT
        else:
            # One more, so that no core waits while a run is filed and the next is started.
            place, threads = _local_cores(executor), jobs or cores + 1
        with place as make_run:
            runner = Runner(planner, make_run, threads, out)
            tuned = runner.run(rehearsal) if candidates else None
            chosen = tuning.choose(study, tuned) if tuned else {}
            results = runner.run(tuning.settle(study, chosen))
        yield replace(results, tuning=tuned), runner.failures
