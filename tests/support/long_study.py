"""A study that lasts long enough to be disturbed."""

import subprocess
import time

import pytest
from conftest import BIN, ROOT, study

STUDY = """\
scenario = "beam"
policies = ["ucb", "random"]
runs = 12
[options]
duration = 0.5
mobility = "walk"
"""
WALK = '$node_(0) set X_ 0\n$node_(0) set Y_ 0\n$ns_ at 0 "$node_(0) setdest 0 20 10"\n'


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "walk").write_text(WALK)
    (tmp_path / "study.toml").write_text(STUDY)
    return tmp_path


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("undisturbed")
    (folder / "walk").write_text(WALK)
    assert study(folder, STUDY).returncode == 0
    return (folder / "out" / "results.csv").read_bytes()


def made(folder):
    return {path: path.stat().st_mtime_ns for path in folder.glob("out/runs/*/*/summary.json")}


def build_plugin(source, path):
    build = ["cc", "-shared", "-fPIC", f"-I{ROOT}/libocolearn/include", "-xc", "-", f"-o{path}"]
    subprocess.run(build, input=source, text=True, check=True)


def start(folder, until, *arguments):
    """A study in the background, once it has made that many runs."""
    words = [BIN / "ocolearn", "run", folder / "study.toml", "--out", folder / "out", *arguments]
    process = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    wait_for_runs(process, folder, until)
    return process


def wait_for_runs(process, folder, count):
    while len(made(folder)) < count:
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.005)
