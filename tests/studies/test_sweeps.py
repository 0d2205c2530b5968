"""A study sweeps only what has an effect, and shows what its runs remark."""

import json
import sys

import pytest
from conftest import command, study

from ocolearn.errors import UserError
from ocolearn.studies.execution import Executor
from ocolearn.studies.plan import Planner
from ocolearn.studies.study_file import make_study
from ocolearn.studies.trials import Trials

BEAM = 'scenario = "beam"\npolicies = ["ucb", "random"]\nruns = 2\noptions.duration = 0.02\n'
REPLAY = 'scenario = "replay"\nruns = 2\noptions.means = "0.2,0.8"\noptions.rounds = 50\n'
# Its option acts only after a trial's end.
LATE = """
import json, sys, time
given = dict(word[2:].partition("=")[::2] for word in sys.argv[1:])
time.sleep(0 if "trial" in given else float(given.get("sleep", 0)))
unused = {"late": "not yet"} if "trial" in given else {}
if "PrintHelp" not in given:
    summary = {"metrics": {"goodput_mbps": 1}, "config": given, "unused": unused}
    print("time_s", file=open("series.csv", "w"))
    open("summary.json", "w").write(json.dumps(summary))
"""


@pytest.mark.parametrize(
    "text, words",
    [
        (BEAM + 'sweep."ns3::ArpCache::MaxRetries" = [1, 2]', "nothing in this run takes"),
        (BEAM + "sweep.load = [1, 20, 50]", "the traffic is not UDP"),
        (REPLAY + 'policies = ["ucb"]\nsweep.hold = [1, 5]', "sweep.hold"),
        (REPLAY + 'policies = ["ucb"]\nsweep.delay = [0, 9]\nsweep.low = [0, -1]', "sweep.low"),
        (REPLAY + 'policies = ["oracle", "best-fixed"]\nsweep.delay = [0, 9]', "does not learn"),
        (REPLAY + 'policies = [{ name = "a", hold = "{h}" }]\nsweep.h = [1, 5]', "sweep.h "),
    ],
)
def test_an_option_with_no_effect_in_any_case_is_not_swept(tmp_path, text, words):
    process = study(tmp_path, text)
    assert process.returncode == 1 and not (tmp_path / "out").exists()
    assert "has no effect in any case" in process.stderr and words in process.stderr


def test_one_with_an_effect_in_some_case_is_swept_and_the_others_are_named(tmp_path):
    process = study(tmp_path, REPLAY + 'policies = ["oracle", "ucb"]\nsweep.delay = [0, 9]')
    note = "delay had no effect: the policy does not learn. [policy = oracle; delay = 9]"
    assert process.returncode == 0 and process.stdout.count("Note:") == 1
    assert note in process.stdout and note in (tmp_path / "out" / "report.html").read_text()


def test_another_swept_option_can_give_it_an_effect(tmp_path):
    process = study(tmp_path, BEAM + 'sweep.load = [1, 50]\nsweep.traffic = ["saturated", "udp"]')
    assert process.returncode == 0
    assert "load had no effect: the traffic is not UDP. [traffic = saturated]" in process.stdout


@pytest.mark.parametrize("sleep", [0, 9])
def test_a_whole_run_overrules_a_trial_unless_it_takes_too_long(tmp_path, sleep):
    (tmp_path / "oco-beam").write_text(f"#!{sys.executable} -S{LATE}")
    (tmp_path / "oco-beam").chmod(0o755)
    table = {"scenario": "beam", "policies": ["ucb"], "sweep": {"late": [1, 2]}}
    planner = Planner(Executor(tmp_path, "beam", 2, ""))
    trials = Trials(planner, make_study(table | {"options": {"sleep": sleep}}, tmp_path))
    trials.check(1)
    if sleep:
        with pytest.raises(UserError, match="sweep.late .* not yet"):
            trials.check_sweep()
    else:
        trials.check_sweep()


def test_a_sweep_that_changed_nothing_is_noted(tmp_path):
    process = study(tmp_path, REPLAY + 'policies = ["random"]\nsweep.gridRows = [1, 2]')
    assert "Every value of gridRows gave the same results." in process.stdout


def test_a_programs_note_is_shown(tmp_path, run):
    notes = run("power", policy="oracle", duration=0.01).summary["notes"]
    text = 'scenario = "power"\npolicies = ["oracle"]\nruns = 1\noptions.duration = 0.01'
    assert notes and all(note in study(tmp_path, text).stdout for note in notes)


def test_each_note_stands_once_with_the_runs_that_made_it(tmp_path):
    assert study(tmp_path, BEAM).returncode == 0
    for path in tmp_path.glob("out/runs/*/*/summary.json"):
        summary = json.loads(path.read_text())
        summary["notes"] = ["All <runs>."]
        if summary["policy"] == "ucb":
            summary["notes"] += ["One policy.", *["One run."] * (summary["run"] == 2)]
        path.write_text(json.dumps(summary))
    shown = command("report", tmp_path / "out").stdout
    assert [line for line in shown.splitlines() if line.startswith("Note:")] == [
        "Note: All <runs>.",
        "Note: One policy. [policy = ucb]",
        "Note: One run. [1 of the 2 runs with policy = ucb]",
    ]
    assert "All &lt;runs&gt;." in (tmp_path / "out" / "report.html").read_text()
