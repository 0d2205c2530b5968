"""The manual's pages, and the blocks of code in them."""

import re
from typing import NamedTuple

from conftest import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "ns3-module/doc/ocolearn.md"]
BLOCK = re.compile(r"^(<!-- not run: .*?-->\n)?```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


class Block(NamedTuple):
    language: str
    code: str

    @property
    def file(self):
        """The name on its first line, if it has one."""
        return "".join(re.findall(r"\A(?:#|//) ([\w-]+\.\w+)\n", self.code))


def blocks_of(page, language=None):
    """Those that a test can run."""
    found = BLOCK.findall((ROOT / page).read_text())
    return [
        Block(kind, code) for skip, kind, code in found if not skip and language in (None, kind)
    ]
