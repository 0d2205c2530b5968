"""One run, in a folder of its own: on this machine, or on a cluster's worker."""

import functools
import os
import re
import shlex
import signal
import subprocess
import threading
import time
from dataclasses import dataclass
from pathlib import Path

from .. import replay
from ..errors import UserError
from .scenarios import REPLAY

# ns-3 takes options from these too, where no study would see them.
HIDDEN_OPTIONS = ("NS_GLOBAL_VALUE", "NS_ATTRIBUTE_DEFAULT")
MESSAGE_CHARACTERS = 4000
TRIAL_SECONDS = 20


class RunFailed(Exception):
    """It crashed or hung. A run that refuses its input raises UserError instead."""


class RunHung(RunFailed):
    """It was stopped at its time limit."""


@dataclass(frozen=True)
class Executor:
    programs: Path
    scenario: str
    timeout: float
    libraries: str = ""  # a folder that the loader searches first

    @property
    def program(self) -> Path:
        return self.programs / f"oco-{self.scenario}"

    @functools.cached_property
    def environment(self) -> dict[str, str]:
        kept = {key: value for key, value in os.environ.items() if key not in HIDDEN_OPTIONS}
        found = {"LD_LIBRARY_PATH": self.libraries} if self.libraries else {}
        return kept | found | {"OPENBLAS_NUM_THREADS": "1"}

    def list_options(self) -> list[str]:
        if self.scenario == REPLAY:
            return list(replay.OPTIONS)
        if not self.program.exists():
            raise UserError(f"{self.program} is not built; it needs ns-3")
        page = subprocess.run([self.program, "--PrintHelp"], capture_output=True, text=True).stdout
        return re.findall(r"^\s+--(\w+):", page, re.MULTILINE)

    def command(self, options: dict[str, str]) -> str:
        """That repeats the run."""
        flags = [f"--{key}={value}" for key, value in options.items()]
        if self.scenario != REPLAY:
            return shlex.join([str(self.program), *flags])
        flags = [re.sub(r"^--RngRun=", "--first-run=", flag) for flag in flags]
        return shlex.join([str(self.programs / "ocolearn"), REPLAY, "--runs=1", *flags])

    def execute(self, options: dict[str, str], folder: Path, trial: bool = False) -> None:
        """A trial lasts a moment, which is enough to find a bad option or spec."""
        if self.scenario == REPLAY:
            return replay.replay(options, folder, trial)
        flags = [f"--{key}={value}" for key, value in options.items()]
        timeout = min(self.timeout, TRIAL_SECONDS) if trial else self.timeout
        with subprocess.Popen(
            [self.program, *flags, *["--duration=0.001"] * trial],
            cwd=folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        ) as process:
            deadline = time.monotonic() + timeout
            watchdog = threading.Timer(timeout, process.kill)  # communicate's own would poll
            watchdog.daemon = True
            watchdog.start()
            errors = process.communicate()[1].decode(errors="replace").strip()
            watchdog.cancel()
        status, last_words = process.returncode, errors[-MESSAGE_CHARACTERS:]
        if status == 1 and errors:
            raise UserError(errors[:MESSAGE_CHARACTERS])
        if status and time.monotonic() >= deadline:
            cause = f"it was stopped after {timeout:g} s; if it needs longer, set timeout"
            raise RunHung(f"{cause}\n{last_words}".strip())
        if status:
            cause = f"{signal.strsignal(-status)}" if status < 0 else f"status {status}"
            raise RunFailed(f"it ended with {cause}\n{last_words}".strip())
