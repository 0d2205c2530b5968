"""A study's folder. A run appears in it whole or not at all, and one process writes at a time."""

import fcntl
import json
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..errors import UserError


@contextmanager
def lock(out: Path) -> Iterator[None]:
    """The kernel lets go of it, however the process ends."""
    with (out / ".lock").open("a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise UserError(f"another ocolearn is writing {out}") from None
        shutil.rmtree(out / ".drafts", ignore_errors=True)
        (out / ".drafts").mkdir(exist_ok=True)
        try:
            yield
        finally:
            shutil.rmtree(out / ".drafts", ignore_errors=True)


def run_folder(out: Path, key: str, number: int) -> Path:
    return Path(f"{out}/runs/{key}/{number}")


def _read(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:
        return file.readall()


def read_summary(folder: Path) -> dict[str, Any] | None:
    """None unless the run is there and whole: a power cut can empty files just written."""
    try:
        summary: dict[str, Any] = json.loads(_read(f"{folder}/summary.json"))
        return summary if _read(f"{folder}/series.csv").endswith(b"\n") else None
    except (FileNotFoundError, ValueError):
        return None


@contextmanager
def draft(out: Path, folder: Path) -> Iterator[Path]:
    """A new folder, which becomes `folder` unless the block raises."""
    scratch = Path(f"{out}/.drafts/{uuid.uuid4().hex}")  # a killed study's programs may still write
    scratch.mkdir()
    try:
        yield scratch
        if not folder.parent.exists():
            folder.parent.mkdir(parents=True, exist_ok=True)
        if folder.exists():
            shutil.rmtree(folder)
        scratch.rename(folder)
    except BaseException:
        shutil.rmtree(scratch, ignore_errors=True)
        raise


def replace_file(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(exist_ok=True)
    part = path.with_name(path.name + ".part")
    try:
        with part.open("wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        part.unlink(missing_ok=True)
        raise UserError(f"cannot write {path}: {error.strerror}") from None
    part.replace(path)
