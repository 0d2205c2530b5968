"""Studies on a real Dask scheduler and workers, on loopback."""

import os
import re
import shutil
import subprocess
import sys

import distributed
import pytest
from conftest import BIN, command, rows_of, study
from support import long_study
from support.long_study import STUDY, build_plugin, made, start, wait_for_runs

folder, undisturbed = long_study.folder, long_study.undisturbed
IMPATIENT = STUDY.replace("runs = 12", "runs = 12\ntimeout = 5")
FRAIL = """
import os
def dask_setup(worker):
    worker.handlers["plugin-add"] = lambda **_: os._exit(9)
"""
PICKY = r"""
#include <ocolearn/ocolearn.h>
#include <signal.h>
#include <stdlib.h>
#include <strings.h>
static void picky(void *self, oco_rng *rng, oco_round *round, double *point)
{
    const char *core = getenv("OPENBLAS_CORETYPE");
    if (getenv("OLD_PROCESSOR"))
        raise(SIGILL);
    if (core && strcasecmp(core, "nehalem"))
        abort();
    round->arm = core ? 100 : 0;
}
OCO_PLUGIN(&(const oco_algorithm){"picky", "", 0, OCO_DOMAIN_GRID, OCO_FEEDBACK_REWARD,
                                  .choose = picky});
"""


class Cluster:
    """Its processes know nothing of ocolearn."""

    def __init__(self, home):
        self.home, self.processes = home, []
        self._launch("scheduler", "--port=0")

    def _launch(self, role, *arguments, **environment):
        words = [sys.executable, "-m", f"distributed.cli.dask_{role}", "--host=127.0.0.1"]
        flags = ["--no-dashboard", "--dashboard-address=127.0.0.1:0", "--scheduler-file=file"]
        where = {"cwd": self.home, "env": os.environ | environment, "stderr": subprocess.DEVNULL}
        self.processes.append(subprocess.Popen([*words, *flags, *arguments], **where))
        return self.processes[-1]

    def add_worker(self, *arguments, **environment):
        alone = ["--nthreads=1", "--no-nanny", f"--local-directory={self.home}"]
        return self._launch("worker", *alone, *arguments, **environment)

    def wait_for(self, workers):
        """Returns the option that sends a study here."""
        with distributed.Client(scheduler_file=str(self.home / "file"), timeout=60) as client:
            if workers:
                client.wait_for_workers(workers, timeout=60)
            return f"--scheduler={client.scheduler.address}"


@pytest.fixture
def cluster(tmp_path_factory):
    cluster = Cluster(tmp_path_factory.mktemp("cluster"))
    yield cluster
    for process in cluster.processes:
        process.kill()
        process.wait()


def make_other_blas(folder):
    """In a folder for LD_LIBRARY_PATH."""
    loaded = subprocess.check_output(["ldd", BIN / "oco-beam"], text=True)
    (folder / "blas").mkdir()
    copy = shutil.copy(re.search(r"libblas\.so\.3 => (\S+)", loaded)[1], folder / "blas")
    with open(copy, "ab") as library:
        library.write(b"\0")
    return str(folder / "blas")


def read_until(process, words):
    lines = []
    for line in process.stderr:
        lines.append(line)
        if words in line:
            return "".join(lines)
    pytest.fail("".join(lines))


def test_the_table_is_the_same_though_a_worker_dies(folder, cluster, undisturbed):
    mortal, _ = cluster.add_worker(), cluster.add_worker()
    there = cluster.wait_for(2)
    process = start(folder, 4, there)
    mortal.kill()
    assert len(made(folder)) < 24
    errors = process.communicate(timeout=120)[1]
    assert process.returncode == 0, errors
    assert (folder / "out" / "results.csv").read_bytes() == undisturbed
    assert str(folder) not in next(iter(made(folder))).read_text()

    (folder / "table.csv").write_text("0.1,0.9\n0.3,0.2\n" * 20)
    replay = ["replay", "table.csv", "--policy=thompson", "--runs=2"]
    command(*replay, "--out=here", cwd=folder)
    command(*replay, "--out=there", there, cwd=folder)
    assert (folder / "here/results.csv").read_text() == (folder / "there/results.csv").read_text()


def test_a_worker_with_another_blas_costs_no_run(folder, cluster, undisturbed):
    cluster.add_worker(LD_LIBRARY_PATH=make_other_blas(folder))
    process = start(folder, 0, cluster.wait_for(1))
    errors = read_until(process, "No usable worker is left")
    mortal = cluster.add_worker()
    wait_for_runs(process, folder, 1)
    mortal.kill()  # with runs that were sent to it by name
    cluster.add_worker()
    errors += process.communicate(timeout=120)[1]
    assert process.returncode == 0, errors
    assert errors.count("Excluded") == 1 and "libblas.so.3" in errors and "Failed" not in errors
    assert (folder / "out" / "results.csv").read_bytes() == undisturbed


@pytest.mark.parametrize(
    "mortal, words", [(1, "ocolearn: no usable worker is left"), (0, "ocolearn: the cluster at")]
)
def test_it_stops_and_says_so_when_no_worker_or_scheduler_is_left(folder, cluster, mortal, words):
    (folder / "study.toml").write_text(IMPATIENT.replace("12", "200"))
    process = start(folder, 0, cluster.wait_for(0))
    read_until(process, "Waiting for a worker")
    cluster.add_worker()
    wait_for_runs(process, folder, 1)
    cluster.processes[mortal].kill()
    errors = process.communicate(timeout=120)[1]
    assert process.returncode == 1 and words in errors, errors
    assert "Traceback" not in errors and "Failed" not in errors


def test_a_worker_that_dies_as_the_build_arrives_does_not_stop_the_study(folder, cluster):
    (folder / "frail.py").write_text(FRAIL)
    cluster.add_worker(f"--preload={folder / 'frail.py'}")
    cluster.add_worker()
    process = study(folder, STUDY.replace("12", "1"), cluster.wait_for(2))
    assert process.returncode == 0 and cluster.processes[1].poll() == 9, process.stderr


def test_workers_take_the_studys_coretype_and_an_old_processor_is_excluded(tmp_path, cluster):
    build_plugin(PICKY, tmp_path / "picky.so")
    cluster.add_worker(OPENBLAS_CORETYPE="Prescott")
    cluster.add_worker(OLD_PROCESSOR="1")
    there = cluster.wait_for(2)
    text = 'scenario = "beam"\npolicies = ["picky"]\nruns = 6\n[options]\nduration = 0.01'
    for core_type in ("", "Nehalem"):
        environment = os.environ | {"OPENBLAS_CORETYPE": core_type}
        process = study(tmp_path, text, there, "--plugin", tmp_path / "picky.so", env=environment)
        assert process.returncode == 0 and "Illegal instruction" in process.stderr, process.stderr
        assert (rows_of(tmp_path, "figures/picture.csv")[-1]["base_beam"] != "0") == bool(core_type)
