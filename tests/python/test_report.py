"""Statistics, tuning and the report, on the scenario that needs no ns-3."""

import re
import shutil

import numpy as np
import pytest
from conftest import command, rows_of, study
from scipy import stats

NAME = r"=1+1 <b>&_$x^{ } \end 100%"
STUDY = f"""
scenario = "replay"
policies = [
    "ucb:alpha={{alpha}}", "thompson", {{ name = '{NAME}', policy = "thompson" }},
    "random", "oracle",
]
runs = 8
tuning_runs = 4
minimise = "regret"
[options]
rounds = 2000
[sweep]
means = ["0.3 0.5 0.7", "0.1 0.2"]
[tune]
alpha = [8, 1, 30]
"""
TUNED = "ucb:alpha=1 (tuned)"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    assert study(folder, STUDY).returncode == 0
    return folder


def regrets(folder, policy):
    rows = [row for row in rows_of(folder) if row["means"] == "0.1 0.2"]
    return np.array([float(row["regret"]) for row in rows if row["policy"] == policy])


def test_differences_have_the_paired_t_interval(folder):
    pairs = [row for row in rows_of(folder, "tables/differences.csv") if row["means"] == "0.1 0.2"]
    assert len(pairs) == 10
    for pair in pairs:
        gaps = regrets(folder, pair["policy"]) - regrets(folder, pair["other"])
        if gaps.any():
            interval = stats.t.interval(0.95, 7, gaps.mean(), stats.sem(gaps))
            assert (float(pair["low"]), float(pair["high"])) == pytest.approx(interval)
        assert pair["better"] == (pair["policy"] if float(pair["high"]) < 0 else "")


def test_twins_share_a_rank_and_neither_wins_nor_does_the_oracle(folder):
    ranks = {row["policy"]: row["rank"] for row in rows_of(folder, "tables/ranking.csv")}
    assert (ranks["thompson"], ranks["'" + NAME], ranks["random"], ranks["oracle"]) == (
        "1",
        "1",
        "4",
        "–",
    )
    page = (folder / "out" / "report.html").read_text()
    assert page.count("No winner") == 2 and "Winner" not in page
    assert page.index("Ranking") < page.index("<img")


@pytest.mark.parametrize("runs, verdict", [(1, "No winner"), (5, "Winner: klucb")])
def test_a_winner_needs_an_interval(tmp_path, runs, verdict):
    arguments = ["--means=0.1,0.9", "--rounds=500", "--policy=random", "--policy=klucb"]
    assert verdict in command("replay", *arguments, f"--runs={runs}", cwd=tmp_path).stdout


def test_tuning_picks_the_best_on_runs_that_are_not_reported(folder):
    assert len(regrets(folder, TUNED)) == 8
    assert {row["run"] for row in rows_of(folder)} == set("12345678")
    assert (
        len(list(folder.glob("out/runs/*/2000004")))
        == len(rows_of(folder, "tables/tuning.csv"))
        == 6
    )


def test_a_policys_option_can_be_swept(tmp_path, folder):
    assert study(tmp_path, STUDY.replace("[tune]\n", "")).returncode == 0
    rows = [row for row in rows_of(tmp_path) if (row["means"], row["alpha"]) == ("0.1 0.2", "1")]
    assert [float(row["regret"]) for row in rows[:8]] == list(regrets(folder, TUNED))
    assert len(list(tmp_path.glob("out/runs/*"))) == 2 * (3 + 3)


def test_each_figure_is_a_pdf_one_column_wide_with_its_data(folder):
    pdfs = list(folder.glob("out/figures/*.pdf"))
    assert len(pdfs) == 4
    for pdf in pdfs:
        assert (
            re.search(rb"/MediaBox \[ 0 0 252 ", pdf.read_bytes())
            and b"Type3" not in pdf.read_bytes()
        )
        assert rows_of(folder, f"figures/{pdf.stem}.csv")
    curve = rows_of(folder, "figures/over-time-2.csv")
    last = [row for row in curve if (row["policy"], row["metric"]) == ("thompson", "regret")][-1]
    own = regrets(folder, "thompson")
    expected = stats.t.interval(0.95, 7, own.mean(), stats.sem(own))
    assert (float(last["low"]), float(last["high"])) == pytest.approx(expected)


def test_a_name_stays_text_everywhere(folder):
    out = folder / "out"
    assert "<b>&_" not in (out / "report.html").read_text()
    for table in [*out.glob("*.csv"), *out.glob("*/*.csv")]:
        assert not re.search(r'(^|,)"?=', table.read_text(), re.M)
    latex = (out / "tables" / "means.tex").read_text()
    assert latex.count(r"\end") == 1 and r"\&\_\$x" in latex and r"100\%" in latex


def test_the_report_is_remade_from_a_moved_folder_alone(folder, tmp_path):
    shutil.copytree(folder / "out", tmp_path / "moved")
    (tmp_path / "moved" / "report.html").unlink()
    assert command("report", tmp_path / "moved").returncode == 0
    page = (tmp_path / "moved" / "report.html").read_text()
    assert page == (folder / "out" / "report.html").read_text()
    assert "ocolearn run " in page and "tuning_runs = 4" in page and "ocolearn 0." in page
    assert "no study.json" in command("report", tmp_path).stderr


def files_in(out):
    return {str(file.relative_to(out)) for file in out.glob("[ft]*/*")}


@pytest.mark.parametrize("has_list", [True, False])
def test_a_changed_study_leaves_no_stale_file_and_keeps_the_users(folder, tmp_path, has_list):
    out = shutil.copytree(folder / "out", tmp_path / "out")
    mine = {"figures/mine.png", "tables/notes.csv", "figures/over-time-3.pdf"}
    if has_list:
        mine.add("figures/sweep-means.pdf")  # one of ours, edited
    else:
        (out / ".published").unlink()  # the first release wrote none
    for name in mine:
        (out / name).write_text("mine")
    small = 'scenario = "replay"\npolicies = ["ucb"]\n[options]\nrounds = 9\nmeans = "0.1 0.2"'
    process = study(tmp_path, small)
    assert ("sweep-means.pdf is an earlier study's" in process.stderr) == has_list
    (tmp_path / "new").mkdir()
    study(tmp_path / "new", small)
    assert files_in(out) == files_in(tmp_path / "new" / "out") | mine
    assert all((out / name).read_text() == "mine" for name in mine)
