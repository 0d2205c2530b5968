"""One run, in a folder of its own: on this machine, or on a cluster's worker."""

import functools
import os
import re
import select
import shlex
import signal
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .. import replay
from ..errors import UserError
from .scenarios import REPLAY

# ns-3 takes options from these too, where no study would see them.
HIDDEN_OPTIONS = ("NS_GLOBAL_VALUE", "NS_ATTRIBUTE_DEFAULT")
# It picks OpenBLAS's kernels, which round differently.
CORE_TYPE = "OPENBLAS_CORETYPE"
MESSAGE_CHARACTERS = 4000
MOST_ERROR_BYTES = 65536
TRIAL_SECONDS = 20


class RunFailed(Exception):
    """It crashed or hung. A run that refuses its input raises UserError instead."""


class RunHung(RunFailed):
    """It was stopped at its time limit."""


class WrongProcessor(RunFailed):
    """It met an instruction that this machine does not have."""


@dataclass(frozen=True)
class Executor:
    programs: Path
    scenario: str
    timeout: float
    core_type: str  # that of the machine which started the study, or none
    libraries: str = ""  # a folder that the loader searches first

    @functools.cached_property
    def program(self) -> Path:
        return self.programs / f"oco-{self.scenario}"

    @functools.cached_property
    def environment(self) -> dict[bytes, bytes]:
        dropped = (*HIDDEN_OPTIONS, CORE_TYPE)
        kept = {key: value for key, value in os.environ.items() if key not in dropped}
        folders = ":".join(filter(None, [self.libraries, kept.get("LD_LIBRARY_PATH")]))
        own = {"LD_LIBRARY_PATH": folders, CORE_TYPE: self.core_type, "OPENBLAS_NUM_THREADS": "1"}
        whole = kept | {key: value for key, value in own.items() if value}
        return {os.fsencode(key): os.fsencode(value) for key, value in whole.items()}

    def list_options(self) -> list[str]:
        if self.scenario == REPLAY:
            return list(replay.OPTIONS)
        if not self.program.exists():
            raise UserError(
                f"{self.program} is not there; it is built with ns-3, and pip does not bring it"
            )
        page = subprocess.run(
            [self.program, "--PrintHelp"], env=self.environment, capture_output=True, text=True
        )
        if page.returncode:
            cause = page.stderr.strip() or _describe_status(page.returncode)
            raise UserError(f"{self.program.name} cannot start: {cause}")
        return re.findall(r"^\s+--(\w+):", page.stdout, re.MULTILINE)

    def command(self, options: dict[str, str]) -> str:
        """That repeats the run."""
        flags = _as_flags(options)
        if self.scenario != REPLAY:
            return shlex.join([str(self.program), *flags])
        flags = [re.sub(r"^--RngRun=", "--first-run=", flag) for flag in flags]
        return shlex.join([str(self.programs / "ocolearn"), REPLAY, "--runs=1", *flags])

    def execute(self, options: dict[str, str], folder: Path, trial: bool = False) -> None:
        """A trial lasts a moment, which is enough to find a bad or an unused option."""
        if self.scenario == REPLAY:
            return replay.replay(options, folder, trial)
        flags = _as_flags(options)
        timeout = min(self.timeout, TRIAL_SECONDS) if trial else self.timeout
        with subprocess.Popen(
            [self.program, *flags, *["--trial=1"] * trial],
            cwd=folder,
            env=self.environment,
            bufsize=0,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        ) as process:
            errors, hung = _listen(process, timeout)
        status, last_words = process.returncode, errors[-MESSAGE_CHARACTERS:]
        if status == 1 and errors:
            raise UserError(errors[:MESSAGE_CHARACTERS])
        if hung:
            cause = f"it was stopped after {timeout:g} s; if it needs longer, set timeout"
            raise RunHung(f"{cause}\n{last_words}".strip())
        if status:
            failure = WrongProcessor if status == -signal.SIGILL else RunFailed
            raise failure(f"it ended with {_describe_status(status)}\n{last_words}".strip())


def _describe_status(status: int) -> str:
    return f"{signal.strsignal(-status)}" if status < 0 else f"status {status}"


def _as_flags(options: dict[str, str]) -> list[str]:
    return [f"--{key}={value}" for key, value in options.items()]


def _listen(process: Any, timeout: float) -> tuple[str, bool]:
    """The end of its error output, and whether it was killed. communicate() would poll, which
    costs a short run several percent."""
    deadline, errors, pipe = time.monotonic() + timeout, b"", select.poll()
    pipe.register(process.stderr)
    while ready := pipe.poll(1000 * max(0, deadline - time.monotonic())):
        if not (more := process.stderr.read(MOST_ERROR_BYTES)) or time.monotonic() > deadline:
            break
        errors = (errors + more)[-MOST_ERROR_BYTES:]
    if hung := not ready or bool(more):
        process.kill()
    return errors.decode(errors="replace").strip(), hung
