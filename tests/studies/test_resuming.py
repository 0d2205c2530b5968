"""A study never loses work, and never reuses what it should not."""

import os
import resource
import shutil
import signal
import subprocess

from conftest import BIN, command, rows_of, study
from support import long_study
from support.long_study import STUDY, WALK, build_plugin, made, start

folder, undisturbed = long_study.folder, long_study.undisturbed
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
    build_plugin(FAULTY, folder / "bad.so")
    text = STUDY.replace('"random"', '"hang", "crash"').replace(
        "runs = 12", "runs = 1\ntimeout = 3"
    )
    process = study(folder, text, "--plugin", folder / "bad.so")
    assert process.returncode == 1 and [row["policy"] for row in rows_of(folder)] == ["ucb"]
    for words in ("stopped after 3 s", "Aborted", "last words", "--policy=hang --RngRun=1"):
        assert words in process.stderr
    assert "2 of the runs failed" in (folder / "out" / "report.html").read_text()


def test_openblas_coretype_is_part_of_a_runs_key(folder):
    plain = {key: value for key, value in os.environ.items() if key != "OPENBLAS_CORETYPE"}
    for core_type, total in [(None, 2), ("", 2), ("Nehalem", 4), ("NEHALEM", 4)]:
        chosen = {} if core_type is None else {"OPENBLAS_CORETYPE": core_type}
        assert study(folder, STUDY.replace("12", "1"), env=plain | chosen).returncode == 0
        assert len(made(folder)) == total
