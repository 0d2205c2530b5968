"""One run from a bundle, on the worker that holds it."""

import functools
import tempfile
from pathlib import Path

from ..errors import UserError
from .execution import Executor, RunFailed, WrongProcessor
from .identity import Contents, build_files


@functools.cache
def _inspect(executor: Executor) -> tuple[Contents, dict[str, str]]:
    executor.list_options()  # raises if the program cannot start
    contents = Contents()
    return contents, contents.of(build_files(executor))


def make_run(
    root: Path,
    setting: tuple[str, float, str],
    parts: dict[str, str],
    options: dict[str, str],
    inputs: dict[str, tuple[str, str]],
) -> dict[str, bytes] | str:
    """The run's files, or why it failed. Raises OSError if the fault is this machine's."""
    executor = Executor(root / "bin", *setting, libraries=str(root / "lib"))
    try:
        contents, own = _inspect(executor)
        if differing := sorted({name for name, _ in own.items() ^ parts.items()}):
            raise OSError(f"its libraries are not the study's ({', '.join(differing)})")
        paths = {key: prefix + str(root / name) for key, (prefix, name) in inputs.items()}
        outcome = _execute(executor, options | paths, root)
        contents.check_unchanged()
    except WrongProcessor as fault:
        raise OSError(f"its processor cannot run the program ({fault})") from None
    except UserError as fault:
        raise OSError(str(fault)) from None
    return outcome


def _execute(executor: Executor, options: dict[str, str], root: Path) -> dict[str, bytes] | str:
    with tempfile.TemporaryDirectory(dir=root) as scratch:
        try:
            executor.execute(options, Path(scratch))
        except WrongProcessor:
            raise
        except (UserError, RunFailed) as error:
            return str(error)
        return {file.name: file.read_bytes() for file in Path(scratch).iterdir()}
