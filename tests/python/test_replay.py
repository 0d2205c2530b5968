"""ocolearn replay, and the study of proven bounds."""

import json

import numpy as np
import pytest
from conftest import ROOT, command, rows_of, study

import ocolearn as oco

POWERS = np.random.default_rng(1).normal(-70, 8, (40, 5)).round(2)


def replay(folder, *arguments):
    np.savetxt(folder / "beams.csv", POWERS, "%.2f", ",", header="a,b,c,d,e", comments="")
    return command("replay", folder / "beams.csv", "--out", folder / "out", "--runs=2", *arguments)


def test_it_plays_the_acks_that_the_options_describe(tmp_path):
    process = replay(tmp_path, "--threshold", "-68", "--hold=5", "--delay=3")
    assert process.returncode == 0 and (tmp_path / "out" / "report.html").exists()
    means = {(row["policy"], row["run"]): float(row["reward_mean"]) for row in rows_of(tmp_path)}
    acks = POWERS >= -68
    assert means["oracle", "1"] == pytest.approx(acks.any(axis=1).mean())
    assert means["best-fixed", "1"] == pytest.approx(acks.mean(axis=0).max())
    alone = oco.run(oco.Learner("klucb", oco.arms(5), 2), acks, hold=5, delay=3)
    assert means["klucb", "2"] == pytest.approx(alone.rewards.mean())


def test_values_can_be_scaled_in_place_of_a_threshold(tmp_path):
    assert (
        replay(
            tmp_path, "--low=-100", "--high=-40", "--policy=fixed:arm=1", "--ignore=A"
        ).returncode
        == 0
    )
    assert float(rows_of(tmp_path)[0]["reward_mean"]) == pytest.approx(
        (POWERS[:, 2].mean() + 100) / 60
    )


def test_a_study_records_and_prints_what_each_table_gave(tmp_path):
    timed = np.c_[np.arange(40) // 2, POWERS]
    timed[3, 1:] = np.nan
    np.savetxt(tmp_path / "clean.csv", np.delete(POWERS, 3, axis=0), "%.2f", ",")
    np.savetxt(tmp_path / "timed.csv", timed, "%.2f", ",", header="frame,a,b,c,d,e", comments="")
    process = study(
        tmp_path,
        'scenario = "replay"\npolicies = ["klucb"]\nruns = 1\n[options]\nthreshold = -68\n'
        '[sweep]\ntable = ["clean.csv", "timed.csv"]',
    )
    clean, other = rows_of(tmp_path)
    assert clean["reward_mean"] == other["reward_mean"]
    summaries = [json.loads(path.read_text()) for path in tmp_path.rglob("summary.json")]
    (summary,) = (each for each in summaries if each["config"]["left_out"] == "frame")
    used, left_out, skipped = summary["table_notes"]
    assert used == "Used 39 rows and 5 columns of timed.csv: a, b, c, d, e."
    assert "'frame'" in left_out and skipped.endswith("no measurement (1): 5.")
    for output in (process.stderr, command("report", tmp_path / "out").stderr):
        assert "\n".join(summary["table_notes"]) in output and "of clean.csv" in output


@pytest.mark.parametrize(
    "arguments, words",
    [
        ([], f"row 2, column 'a' is {POWERS[0, 0]}"),
        (["--threshold=nan"], "threshold is 'nan'"),
        (["--threshold=0", "--hold=0"], "hold is '0'"),
        (["--threshold=0", "--gridRows=2"], "5 arms"),
        (["--threshold=0", "--policy=mxl"], "thompson"),
        (["--threshold=0", "--missing=mean"], "drop, or a number"),
        (["--threshold=0", "--ignore=a", "--keep=1"], "both ignored and kept"),
        (["--means=0.5"], "either a table or means"),
    ],
)
def test_a_mistake_is_named_before_anything_runs(tmp_path, arguments, words):
    process = replay(tmp_path, *arguments)
    assert process.returncode == 1 and words in process.stderr
    assert not (tmp_path / "out").exists()


def test_measured_regret_is_under_each_proven_bound(tmp_path):
    study = ROOT / "scenarios" / "studies" / "bounds.toml"
    assert command("run", study, "--out", tmp_path / "out").returncode == 0
    bounded = [row for row in rows_of(tmp_path, "figures/bounds.csv") if row["regret_bound"]]
    assert len(bounded) == 16
    assert all(0 < float(row["high"]) < float(row["regret_bound"]) for row in bounded)
