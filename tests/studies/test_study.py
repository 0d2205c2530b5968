import json
import re
import statistics


import pytest
from conftest import ROOT, rows_of, study

STUDY = """\
scenario = "beam"
policies = ["ucb", "thompson:discount=0.99,pending=64", "oracle"]
runs = 3
[options]
duration = 0.2
[sweep]
speed = [0, 14]
"""
FIGURE = """
[[figures]]
name = "cost"
x = "feedback_bits_per_slot"
along = "speed"
y = ["goodput_mbps", "outage"]
best = "reward_mean"
"""


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    process = study(folder, STUDY)
    assert process.returncode == 0, process.stderr
    return folder, process


def test_there_is_a_row_for_each_run_and_it_is_the_programs_own(finished, run):
    rows = rows_of(finished[0])
    assert len({(row["policy"], row["speed"], row["run"]) for row in rows}) == len(rows) == 18
    row = rows[13]
    alone = run("beam", policy=row["policy"], speed=row["speed"], RngRun=row["run"], duration=0.2)
    assert {name: float(row[name]) for name in alone.metrics} == alone.metrics


def test_the_table_has_student_intervals(finished):
    folder, process = finished
    values = [float(row["goodput_mbps"]) for row in rows_of(folder)[:3]]
    mean, half = re.search(r"^0 +ucb +3 +(\S+) ± (\S+)", process.stdout, re.M).groups()
    assert float(mean) == pytest.approx(statistics.mean(values), abs=0.05 * float(half) + 0.05)
    assert float(half) == pytest.approx(4.303 * statistics.stdev(values) / 3**0.5, rel=0.05)
    assert "18/18" in process.stderr


def test_the_report_is_self_contained(finished):
    page = (finished[0] / "out" / "report.html").read_text()
    assert re.findall(r'src="([^,"]*)', page) == ["data:image/png;base64"] * 4
    assert "speed = 14" in page and "thompson:discount=0.99,pending=64" in page


def test_jobs_line_ends_and_a_byte_order_mark_change_nothing(finished, tmp_path):
    assert study(tmp_path, "\ufeff" + STUDY.replace("\n", " \r\n\r\n"), "--jobs=1").returncode == 0
    assert rows_of(tmp_path) == rows_of(finished[0])


def test_one_run_with_no_meter_and_no_delivery_still_reports(tmp_path):
    options = "[options]\nduration = 0.01\nregret = false\ntxPower = -50"
    process = study(tmp_path, f'scenario = "beam"\npolicies = ["random"]\nruns = 1\n{options}')
    assert process.returncode == 0 and "Warning" not in process.stderr
    assert [(row["goodput_mbps"], row["delay_ms_mean"]) for row in rows_of(tmp_path)] == [
        ("0.0", "")
    ]


def test_a_named_policy_has_its_own_options_and_figures_are_saved(tmp_path, run):
    named = '{ name = "_late <b>", policy = "ucb", feedbackDelay = 30 }'
    assert study(tmp_path, STUDY.replace('"oracle"', named) + FIGURE).returncode == 0
    row = rows_of(tmp_path)[6]
    alone = run("beam", policy="ucb", feedbackDelay=30, speed=0, RngRun=1, duration=0.2).metrics
    assert (row["policy"], float(row["goodput_mbps"])) == ("_late <b>", alone["goodput_mbps"])
    assert (tmp_path / "out" / "figures" / "cost.png").read_bytes().startswith(b"\x89PNG")
    assert "_late <b>" not in (tmp_path / "out" / "report.html").read_text()


def test_users_text_stays_text(tmp_path):
    text = "=1+<script>$x^$"
    (tmp_path / text).write_text("0.1,0.9\n0.3,0.2\n")
    process = study(tmp_path, f'scenario = "replay"\npolicies = ["ucb"]\nsweep.table = ["{text}"]')
    assert process.returncode == 0, process.stderr
    assert "<script>" not in (tmp_path / "out" / "report.html").read_text()
    assert "'" + text in rows_of(tmp_path)[0].values()


@pytest.mark.parametrize(
    "old, new, words",
    [
        ("runs = 3", "run = 3", ["'run'", "runs"]),
        ("runs = 3", "runs = 0", ["runs"]),
        ("runs = 3", "runs = 500000", ["3,000,000 runs"]),
        ("runs = 3", "runs = ", ["line 3"]),
        ('"beam"', '"beams"', ["'beams'", "beam, power, noma, mimo, routing, wifi, replay"]),
        ('"ucb"', '"ucb2"', ["'ucb2'", "klucb"]),
        ('"ucb"', '"oracle"', ["'oracle' twice"]),
        ("duration = 0.2", "duration = -1", ["--duration"]),
        ("duration = 0.2", "durration = 1", ["durration"]),
        ("duration = 0.2", "duration = [1, 2]", ["options.duration", "[sweep]"]),
        ("duration = 0.2", "speed = 1", ["'speed' is in both"]),
        ("duration = 0.2", "RngRun = 1", ["RngRun"]),
        ("duration = 0.2", "trial = true", ["options.trial"]),
        ("duration = 0.2", "first_run = 1", ["before the first section"]),
        ("runs = 3", "timeout = 0", ["timeout"]),
        ("runs = 3", 'maximise = "goodness"', ["maximise: 'goodness'", "goodput_mbps"]),
        ('"ucb"', '"ucb:alpha={a}"', ["{a}", "[tune]"]),
        ("[0, 14]", "[0, 14]\n[tune]\nalpha = [1]", ["tune.alpha is not used"]),
        ("duration = 0.2", 'mobility = "nowhere"', ["mobility", "nowhere does not exist"]),
        ("[0, 14]", "14", ["sweep.speed", "list"]),
        ("[0, 14]", "[0, -14]", ["--speed", "-14"]),
        ('"ucb"', '{ policy = "ucb" }', ["tables with a name"]),
        ('"ucb"', '{ name = "a", speed = 2 }', ["'speed' is in both the policy 'a'"]),
        ('"ucb"', '{ name = "a", RngRun = 2 }', ["policies.a.RngRun"]),
        ("[0, 14]", "[0, 14]\n[figures]", ["[[figures]]"]),
        ("[0, 14]", "[0, 14]" + FIGURE.replace('"outage"', '"outrage"'), ["'outrage'", "outage"]),
        ("[0, 14]", "[0, 14]" + FIGURE.replace('"cost"', '"../cost"'), ["'../cost'"]),
        ("[0, 14]", "[0, 14]" + FIGURE.replace('along = "speed"', ""), ["as along"]),
        ("[0, 14]", "[0, 14]" + FIGURE.replace("best", "worst"), ["'worst'"]),
    ],
)
def test_a_mistake_is_named_before_anything_runs(tmp_path, old, new, words):
    process = study(tmp_path, STUDY.replace(old, new))
    assert process.returncode == 1
    assert all(word in process.stderr for word in words), process.stderr
    assert "Traceback" not in process.stderr and not (tmp_path / "out").exists()


def test_a_failed_run_is_reported_and_the_rest_are_kept(tmp_path):
    # This ticket expires only once the run is longer than the check that comes first.
    text = STUDY.replace('"ucb"', '"ucb:pending=2"').replace(
        "[sweep]", "feedbackDelay = 12\n[sweep]"
    )
    process = study(tmp_path, text)
    assert process.returncode == 1
    assert process.stderr.count("has expired") == 6 and "--RngRun=3" in process.stderr
    assert len(rows_of(tmp_path)) == 12


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("scenarios/studies/*.toml")), ids=lambda p: p.stem
)
def test_each_shipped_study_runs(tmp_path, path):
    brief = re.sub(r"duration = \S+", "duration = 0.05", path.read_text())
    brief = re.sub(r"period = \S+", "period = 0.02", brief)
    assert study(tmp_path, re.sub(r"runs = \d+", "runs = 1", brief)).returncode == 0
    assert json.loads((tmp_path / "out" / "study.json").read_text())["format"] == 1
