"""The order of the module's folders, as docs/architecture.md gives it."""

import graphlib
import re

from conftest import ROOT

MODEL = ROOT / "ns3-module/model"
PAGE = (ROOT / "docs/architecture.md").read_text().split("## The module")[1]
ORDER = [*re.findall(r"^\| `([a-z]+)` \|", PAGE, re.MULTILINE), "helper", "scenarios"]
FOLDERS = (MODEL, ROOT / "ns3-module/helper", ROOT / "scenarios")
FILES = [file for folder in FOLDERS for file in folder.rglob("*.[ch]*")]
HEADERS = {file.name: file for file in FILES if file.suffix == ".h"}


def layer_of(file):
    parts = file.relative_to(ROOT).parts
    return next(part for part in parts if part in ORDER)


def included_by(file):
    return re.findall(r'^#include "(?:.*/)?(.*)"', file.read_text(), re.MULTILINE)


def ours_in(file):
    return [HEADERS[name] for name in included_by(file) if name in HEADERS]


def test_each_folder_uses_only_those_below_it():
    assert {folder.name for folder in MODEL.iterdir()} == set(ORDER[:-2])
    upward = {
        (file.name, header.name)
        for file in FILES
        for header in ours_in(file)
        if ORDER.index(layer_of(header)) > ORDER.index(layer_of(file))
    }
    assert upward == {("oco-channel.cc", "oco-phy.h")}


def test_no_files_depend_on_each_other_in_a_circle():
    graph = {}
    for file in FILES:
        needs = graph.setdefault(file.stem, set())
        needs |= {header.stem for header in ours_in(file)} - {file.stem}
    graph["oco-channel"].remove("oco-phy")
    graph["oco-mimo-receiver"].remove("oco-phy")  # a part of the PHY
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(graph)


def test_the_agent_needs_only_the_core_of_ns3():
    core = {"log.h", "nstime.h", "random-variable-stream.h", "simulator.h", "string.h"}
    core |= {"traced-callback.h"}
    files = set((MODEL / "agent").iterdir())
    files |= {header for file in files for header in ours_in(file)}
    assert {name for file in files for name in included_by(file)} - set(HEADERS) == core
