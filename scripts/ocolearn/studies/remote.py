"""One run from a bundle, on the worker that holds it."""

import functools
import tempfile
from pathlib import Path

from ..errors import UserError
from .execution import Executor, RunFailed
from .identity import Contents, build_files, digest


@functools.cache
def _find_build(executor: Executor) -> str:
    return digest(Contents().of(build_files(executor)))


def make_run(
    root: Path,
    scenario: str,
    timeout: float,
    build: str,
    options: dict[str, str],
    inputs: dict[str, tuple[str, str]],
) -> dict[str, bytes] | str:
    executor = Executor(root / "bin", scenario, timeout, str(root / "lib"))
    if _find_build(executor) != build:
        return "its ns-3, BLAS or LAPACK is missing, or is not the one that the study started with"
    paths = {key: prefix + str(root / name) for key, (prefix, name) in inputs.items()}
    with tempfile.TemporaryDirectory(dir=root) as scratch:
        try:
            executor.execute(options | paths, Path(scratch))
        except (UserError, RunFailed) as error:
            return str(error)
        return {file.name: file.read_bytes() for file in Path(scratch).iterdir()}
