"""A study never loses work, and never reuses what it should not."""

import os
import resource
import shutil
import signal
import subprocess
import sys
import time

import distributed
import pytest
from conftest import BIN, ROOT, command, rows_of, study

STUDY = """\
scenario = "beam"
policies = ["ucb", "random"]
runs = 12
[options]
duration = 0.5
mobility = "walk"
"""
WALK = '$node_(0) set X_ 0\n$node_(0) set Y_ 0\n$ns_ at 0 "$node_(0) setdest 0 20 10"\n'
FAULTY = r"""
#include <ocolearn/ocolearn.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
static void hang(void *self, oco_rng *rng, oco_round *round, double *point) { pause(); }
static void crash(void *self, oco_rng *rng, oco_round *round, double *point)
{ fputs("last words", stderr); abort(); }
#define LEARNER(f) \
    &(const oco_algorithm){#f, "", 0, OCO_DOMAIN_GRID, OCO_FEEDBACK_REWARD, .choose = f}
OCO_PLUGIN(LEARNER(hang), LEARNER(crash));
"""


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


def start(folder, until, *arguments):
    """A study in the background, once it has made that many runs."""
    words = [BIN / "ocolearn", "run", folder / "study.toml", "--out", folder / "out", *arguments]
    process = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    while len(made(folder)) < until:
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.005)
    return process


def test_it_resumes_after_kills_a_full_disk_and_a_power_cut(folder, undisturbed):
    for until, how in [(1, signal.SIGKILL), (7, signal.SIGINT), (13, signal.SIGTERM)]:
        process = start(folder, until, "--jobs=1")
        process.send_signal(how)
        assert "Traceback" not in process.communicate()[1] and process.returncode != 0
    before = made(folder)

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    assert study(folder, STUDY, preexec_fn=fill_disk).returncode == 1
    assert made(folder) == before
    before.popitem()[0].with_name("series.csv").write_text("")
    assert study(folder, STUDY).returncode == 0
    assert before.items() <= made(folder).items()
    assert (folder / "out" / "results.csv").read_bytes() == undisturbed


def test_only_what_is_new_runs_and_other_inputs_or_builds_are_new(folder):
    small = STUDY.replace("12", "2")
    study(folder, small)
    first = made(folder)
    grown = STUDY.replace("12", "3").replace('"ucb"', '"exp3", "ucb"')
    study(folder, grown, env=os.environ | {"NS_GLOBAL_VALUE": "RngSeed=7"})
    assert first.items() <= made(folder).items() and len(made(folder)) == 9
    third = [row for row in rows_of(folder) if row["policy"] == "ucb"][2]
    flags = ["--policy=ucb", "--duration=0.5", "--mobility=walk", "--RngRun=3"]
    alone = subprocess.check_output([BIN / "oco-beam", *flags], cwd=folder, text=True)
    assert f"packets_received {third['packets_received']}\n" in alone

    (folder / "walk").write_text(WALK.replace("20 10", "20 11"))
    study(folder, small)
    assert len(made(folder)) == 13

    other = folder / "other"
    (other / "bin").mkdir(parents=True)
    (other / "python").symlink_to(BIN.parent / "python")
    for name in ("ocolearn", "oco-beam"):
        shutil.copy(BIN / name, other / "bin")
    with open(other / "bin" / "oco-beam", "ab") as program:
        program.write(b"\0")
    subprocess.run([other / "bin" / "ocolearn", "run", "study.toml", "--out=out"], cwd=folder)
    assert len(made(folder)) == 17


def test_an_input_that_changes_midway_stops_the_study(folder):
    process = start(folder, 1, "--jobs=1")
    (folder / "walk").write_text(WALK + "\n")
    assert "walk changed while the study ran" in process.communicate()[1]


def test_two_studies_cannot_write_one_folder(folder):
    process = start(folder, 1, "--jobs=1")
    process.send_signal(signal.SIGSTOP)
    second = command("run", folder / "study.toml", "--out", folder / "out")
    process.kill()
    assert second.returncode == 1 and "another ocolearn is writing" in second.stderr


def test_a_crash_and_a_hang_are_reported_and_the_rest_go_on(folder):
    build = ["cc", "-shared", "-fPIC", f"-I{ROOT}/libocolearn/include", "-xc", "-", "-obad.so"]
    subprocess.run(build, input=FAULTY, text=True, cwd=folder, check=True)
    text = STUDY.replace('"random"', '"hang", "crash"').replace(
        "runs = 12", "runs = 1\ntimeout = 3"
    )
    process = study(folder, text, "--plugin", folder / "bad.so")
    assert process.returncode == 1 and [row["policy"] for row in rows_of(folder)] == ["ucb"]
    for words in ("stopped after 3 s", "Aborted", "last words", "--policy=hang --RngRun=1"):
        assert words in process.stderr
    assert "2 of the runs failed" in (folder / "out" / "report.html").read_text()


@pytest.fixture
def cluster(tmp_path_factory):
    """A real scheduler and two workers on loopback, which know nothing of ocolearn."""

    home = tmp_path_factory.mktemp("cluster")

    def launch(role, *arguments):
        words = [sys.executable, "-m", f"distributed.cli.dask_{role}", "--host=127.0.0.1"]
        flags = ["--no-dashboard", "--dashboard-address=127.0.0.1:0", "--scheduler-file=file"]
        return subprocess.Popen([*words, *flags, *arguments], cwd=home, stderr=subprocess.DEVNULL)

    alone = ["--nthreads=1", "--no-nanny", f"--local-directory={home}"]
    processes = [
        launch("scheduler", "--port=0"),
        launch("worker", *alone),
        launch("worker", *alone),
    ]
    try:
        with distributed.Client(scheduler_file=str(home / "file"), timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
            address = client.scheduler.address
        yield address, processes
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_gives_the_same_table_though_a_worker_dies(folder, cluster, undisturbed):
    address, processes = cluster
    process = start(folder, 4, "--scheduler", address)
    processes[1].kill()
    assert len(made(folder)) < 24
    errors = process.communicate(timeout=120)[1]
    assert process.returncode == 0, errors
    assert (folder / "out" / "results.csv").read_bytes() == undisturbed
    assert str(folder) not in next(iter(made(folder))).read_text()

    (folder / "table.csv").write_text("0.1,0.9\n0.3,0.2\n" * 20)
    replay = ["replay", "table.csv", "--policy=thompson", "--runs=2"]
    command(*replay, "--out=here", cwd=folder)
    command(*replay, "--out=there", "--scheduler", address, cwd=folder)
    assert (folder / "here/results.csv").read_text() == (folder / "there/results.csv").read_text()
