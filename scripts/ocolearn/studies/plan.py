"""From a study's cases to their options and keys."""

from dataclasses import dataclass
from pathlib import Path

from .execution import CORE_TYPE, Executor
from .identity import Contents, build_files, digest, files_under, find_input
from .scenarios import REPLAY
from .study import Case, Study, fill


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
