"""What makes two runs the same: their options, their input files' contents, and the build."""

import hashlib
import json
import os
import re
import subprocess
from pathlib import Path

from .._library import LIBRARY, PACKAGE
from ..errors import UserError
from .execution import Executor
from .scenarios import PATH_OPTIONS, REPLAY

# Of the libraries that a program loads, those whose arithmetic results rest on.
LIBRARIES = re.compile(r"^\s*(lib(?:ocolearn|ns3|openblas|blas|lapack)\S*) => (/.*) \(0x", re.M)
REPLAY_MODULES = ("replay", "tables", "table_text", "cells", "counters", "experiment")


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:20]


def files_under(path: Path) -> dict[str, Path]:
    """By their names from its parent. A file is its own only entry."""
    found = sorted(file for file in path.rglob("*") if file.is_file()) if path.is_dir() else [path]
    return {str(file.relative_to(path.parent)): file for file in found}


def build_files(executor: Executor) -> dict[str, Path]:
    """By the names under which they are looked for."""
    if executor.scenario == REPLAY:
        binary = LIBRARY
        files = {name: PACKAGE / f"{name}.py" for name in REPLAY_MODULES}
    else:
        binary, files = executor.program, {}
    loader = subprocess.run(
        ["ldd", binary], env=executor.environment, capture_output=True, text=True
    )
    libraries = {name: Path(path) for name, path in LIBRARIES.findall(loader.stdout)}
    return files | {binary.name: binary} | libraries


def find_input(key: str, value: str, folder: str) -> tuple[str, Path] | None:
    """If an option names a file or folder: what comes before the path, and the path."""
    prefix = PATH_OPTIONS.get(key, "")
    if not value or not value.lower().startswith(prefix):
        return None
    path = Path(folder, value[len(prefix) :])
    if key in PATH_OPTIONS and not path.exists():
        raise UserError(f"{key}: {path} does not exist")
    names_file = key in PATH_OPTIONS or key.startswith("ns3::") and path.is_file()
    return (prefix, path) if names_file else None


class Contents:
    """Digests of files, and a watch on them: a result must not be filed under an older version."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[tuple[int, int], str]] = {}

    def of(self, files: dict[str, Path]) -> dict[str, str]:
        for path in map(str, files.values()):
            if path not in self._known:
                stamp = _stamp(path)
                with open(path, "rb") as file:
                    self._known[path] = stamp, hashlib.file_digest(file, "sha256").hexdigest()
        return {name: self._known[str(path)][1] for name, path in files.items()}

    def check_unchanged(self) -> None:
        for path, (stamp, _) in self._known.items():
            if _stamp(path) != stamp:
                raise UserError(f"{path} changed while the study ran; run it again")


def _stamp(path: str) -> tuple[int, int]:
    status = os.stat(path)
    return status.st_mtime_ns, status.st_size
