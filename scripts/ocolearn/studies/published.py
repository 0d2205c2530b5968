"""The report's files. A list of their digests tells them from the user's own beside them."""

import hashlib
import re
from pathlib import Path

from .store import replace_file

LIST = ".published"
ENTRY = re.compile(r"^(\w{64})  (report\.html|(?:tables|figures)/[\w-]+\.\w+)$", re.M)


def publish(out: Path, files: dict[str, bytes]) -> list[str]:
    """In place of the last report's. Returns those of them that stay, since they were edited."""
    edited = [name for name in withdraw(out) if name not in files]
    _write_list(out, files)  # first, so that no kill leaves a file that is not listed
    for name, content in files.items():
        replace_file(out / name, content)
    return edited


def withdraw(out: Path) -> list[str]:
    """Deletes the report's files, except those that were edited, which it returns."""
    if not (out / LIST).exists():
        _write_list(out, {name: (out / name).read_bytes() for name in _find_unlisted(out)})
    edited = []
    for digest, name in ENTRY.findall((out / LIST).read_text("utf-8")):
        if (out / name).is_file():
            if _digest((out / name).read_bytes()) == digest:
                (out / name).unlink()
            else:
                edited.append(name)
    return edited


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _write_list(out: Path, files: dict[str, bytes]) -> None:
    replace_file(out / LIST, "".join(f"{_digest(files[name])}  {name}\n" for name in files))


def _find_unlisted(out: Path) -> list[str]:
    """Where there is no list, as in the first release's folders, the page names its files."""
    report = out / "report.html"
    page = report.read_text("utf-8", "replace") if report.is_file() else ""
    if "<title>ocolearn: " not in page:
        return []
    figures = re.findall(r"<small>(figures/[\w-]+)\.pdf and \.csv</small>", page)
    tables = ["means", "ranking", *["tuning"] * ("<h2>Tuning</h2>" in page)]
    names = [f"{figure}.{form}" for figure in figures for form in ("png", "pdf", "csv")]
    names += [f"tables/{table}.{form}" for table in tables for form in ("csv", "tex")]
    names += ["tables/differences.csv", "report.html"]
    return [name for name in names if (out / name).is_file()]
