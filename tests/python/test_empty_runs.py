"""A run that failed or has no value is never dropped in silence, and never helps its policy."""

import functools
import json
import re
import runpy

import numpy as np
import pytest
from conftest import ROOT, command, rows_of
from scipy import stats

from ocolearn.studies import tuning
from ocolearn.studies.charts import Charts
from ocolearn.studies.results import Results
from ocolearn.studies.statistics import compare
from ocolearn.studies.study_file import make_study

FAILED = "failed"
SLOW = [1.0, 1.1, 0.9, 1.2, 1.0, 0.8, 1.1, 1.0, 0.9, 1.3]
QUICK = [0.2, 0.1, 0.3, 0.2, 0.1, 0.2, 0.3, 0.1, 0.2, 0.3]


def describe(policies, runs, **more):
    table = {"scenario": "beam", "policies": policies, "runs": runs, "minimise": "delay_ms_mean"}
    return make_study(table | more, ROOT)


def lay_out(folder, study, delays):
    """A study's folder, with a list of delays for each case. Goodput is one over the delay."""
    results = Results(folder / "out", study, [f"key{i}" for i in range(len(delays))], "build")
    for case, own in enumerate(delays):
        for number, delay in zip(study.run_numbers(), own):
            if delay != FAILED:
                metrics = {"delay_ms_mean": delay, "goodput_mbps": 1 / delay if delay else 0}
                summary = {"metrics": metrics, "config": {}, "versions": {}}
                run = results.folder(case, number)
                run.mkdir(parents=True)
                (run / "summary.json").write_text(json.dumps(summary))
                heading = "time_s,goodput_mbps,delay_ms_mean,base_beam"
                (run / "series.csv").write_text(f"{heading}\n1,1,{delay or ''},{number}\n")
    results.save()
    return results


def judge(folder, **delays):
    study = describe(list(delays), len(next(iter(delays.values()))))
    return compare(lay_out(folder, study, list(delays.values())))[0]


def ranks_of(comparison):
    return dict(zip(comparison.policies, comparison.ranks()))


@pytest.mark.parametrize("empty", [None, FAILED])
def test_a_policy_that_is_quick_only_in_easy_worlds_loses_in_every_table(tmp_path, empty):
    lay_out(tmp_path, describe(["fickle", "steady"], 10), [QUICK[:3] + [empty] * 7, SLOW])
    shown = command("report", tmp_path / "out").stdout
    page = (tmp_path / "out" / "report.html").read_text()
    for text in (shown, page):
        assert "Winner: steady." in text and "fickle has 7 of 10" in text
        assert "0.20 ± 0.25 (3 of 10)" in text
        assert ("7 of the runs failed" in text) == (empty == FAILED)
    ranking = [list(row.values()) for row in rows_of(tmp_path, "tables/ranking.csv")]
    assert ranking == [
        ["1", "steady", "1.03 ± 0.11", ""],
        ["2", "fickle", "0.20 ± 0.25 (3 of 10)", "none"],
    ]
    (pair,) = rows_of(tmp_path, "tables/differences.csv")
    assert list(pair.values()) == ["steady", "fickle", "3", "", "", "", "steady", "0", "7"]


@pytest.mark.parametrize("count", range(1, 10))
def test_empty_runs_alone_make_a_winner_only_by_the_sign_test(tmp_path, count):
    comparison = judge(tmp_path, fickle=[None] * count + QUICK[count:], steady=SLOW)
    if stats.binomtest(0, count).pvalue < 0.05:
        assert comparison.verdict.startswith("Winner: steady.")
        assert ranks_of(comparison) == {"steady": "1", "fickle": "2"}
    else:
        assert comparison.verdict.startswith("No winner")
        assert ranks_of(comparison) == {"steady": "1", "fickle": "–"}


def test_a_losers_failure_or_a_world_that_defeats_all_does_not_cost_the_winner(tmp_path):
    comparison = judge(tmp_path, slow=[None, FAILED, *SLOW[2:]], quick=[None, *QUICK[1:]])
    assert comparison.verdict.startswith("Winner: quick.")
    assert ranks_of(comparison) == {"quick": "1", "slow": "2"}


def test_a_policy_with_no_value_at_all_is_named_and_not_ranked(tmp_path):
    delays = [[None] * 10, [FAILED] * 10, SLOW, QUICK]
    lay_out(tmp_path, describe(["mute", "broken", "slow", "quick"], 10), delays)
    shown = command("report", tmp_path / "out").stdout
    assert "Winner: quick. Not ranked, with no delay_ms_mean in any run: mute, broken." in shown
    assert re.search(r"^broken +0 +none +none$", shown, re.M)
    assert [row["rank"] for row in rows_of(tmp_path, "tables/ranking.csv")] == list("12––")
    texts = [file.read_text() for file in tmp_path.glob("out/[ft]*/*.[ct][se][vx]")]
    assert len(texts) > 5 and not re.search(r"\b(nan|inf)\b", "".join([shown, *texts]), re.I)


class InMemory(Results):
    def values(self, metric):
        return self.keys


def test_verdict_ranks_and_pairs_agree_and_emptying_a_run_never_gains_a_win():
    rng, names = np.random.default_rng(1), list("abcd")
    study, winners = describe(names, 12), 0
    for _ in range(500):
        delays = rng.normal(rng.normal(0, 2, (4, 1)), rng.uniform(0.1, 2, (4, 1)), (4, 12))
        delays[rng.random((4, 12)) < rng.choice([0, 0, 0.1, 0.7], (4, 1))] = np.nan
        (before,) = compare(InMemory(ROOT, study, delays, ""))
        ranks, pairs = ranks_of(before), before.pairs()
        assert ranks[before.policies[0]] == "1"
        for pair in pairs:
            assert not pair["low"] > 0 and (pair["better"] or not pair["high"] < 0)
            if pair["better"] and "–" not in (ranks[pair["policy"]], ranks[pair["other"]]):
                assert int(ranks[pair["policy"]]) < int(ranks[pair["other"]])
        rivals = [name for name, own in zip(names, delays) if not np.isnan(own).all()]
        wins = sum(pair["better"] == before.policies[0] for pair in pairs)
        assert before.verdict.startswith("Winner") == (0 < wins == len(rivals) - 1)
        winners += before.verdict.startswith("Winner")

        delays[0, np.argmax(np.nan_to_num(delays[0], nan=-np.inf))] = np.nan  # a's worst run
        (after,) = compare(InMemory(ROOT, study, delays, ""))
        was, now = ({p["other"] for p in c.pairs() if p["better"] == "a"} for c in (before, after))
        assert now <= was
    assert 100 < winners < 400


@pytest.mark.parametrize(
    "policy",
    [
        "Oracle",
        " oracle: ",
        "BEST-FIXED:",
        "best-oma:,",
        "{kind}",
        {"name": "mine", "policy": "oracle"},
        {"name": "mine", "policy": "best-{what}"},
    ],
)
def test_a_reference_is_never_ranked_or_starred_however_it_is_written(tmp_path, policy):
    sweep = {"kind": ["oracle"], "what": ["fixed"]}
    figure = {"name": "own", "x": "kind", "y": "delay_ms_mean", "best": "goodput_mbps"}
    learner = {"name": "oracle", "policy": "ucb"}
    study = describe([policy, learner, "random"], 10, sweep=sweep, figures=[figure])
    results = lay_out(tmp_path, study, [[0.01] * 10, QUICK, SLOW])
    (comparison,) = compare(results)
    assert comparison.ranks() == ["–", "1", "2"] and comparison.verdict == "Winner: oracle."
    assert list(Charts(results).all()["own"].panels[0].rows["best"]) == [False, True, False]


def test_figures_count_their_runs_and_star_only_a_whole_case(tmp_path):
    figure = {"name": "own", "x": "speed", "y": "delay_ms_mean", "best": "goodput_mbps"}
    study = describe(["ucb", "random"], 2, sweep={"speed": [0, 1, 2]}, figures=[figure])
    delays = [[1, 3], [4, 4], [FAILED] * 2, [5, 5], [FAILED, 0.1], [6, None]]
    charts = Charts(lay_out(tmp_path, study, delays)).all()
    rows = charts["own"].panels[0].rows
    assert list(rows["runs"]) == [2, 2, 0, 2, 1, 1]
    assert list(rows["best"]) == [True] + [False] * 5
    assert list(charts["picture"].data()["base_beam"]) == [2, 2]  # the run that both have


@pytest.mark.parametrize(
    "delays, name",
    [
        ([[0.1, 0.1, None], [1, 1, 9], [2, 2, 9]], "ucb:alpha=2 (tuned)"),
        ([[0.1, 0.1, FAILED], [2, 2, 9], [1, 1, 9]], "ucb:alpha=3 (tuned)"),
        ([[2, 2, None], [None, 1, 9], [None] * 3], "ucb:alpha=2 (tuned)"),
        ([[None] * 3, [FAILED] * 3, [None] * 3], "ucb:alpha=1 (not tuned)"),
    ],
)
def test_tuning_does_not_reward_a_candidate_for_losing_its_hard_run(tmp_path, delays, name):
    study = describe(["ucb:alpha={a}"], 1, tuning_runs=3, tune={"a": [1, 2, 3]})
    tuned = lay_out(tmp_path, tuning.tuning_study(study), delays)
    assert list(tuning.settle(study, tuning.choose(study, tuned)).policies) == [name]


def test_the_manuals_tables_count_their_runs_and_keep_their_rows(tmp_path):
    policies = ["broken", "fickle", {"name": "bound", "policy": "oracle"}]
    delays = [[FAILED] * 2, [1, 1], [0.5, 0.5], [2, 2], [None, 3], [0.5, None]]
    lay_out(tmp_path, describe(policies, 2, sweep={"speed": [0, 9]}), delays)
    script = runpy.run_path(ROOT / "scripts" / "remake_manual.py")
    make = functools.partial(script["make_table"], tmp_path / "out")
    assert make(["delay_ms_mean", "by=speed", "all"]).splitlines()[2:4] == [
        "| `broken` | none | 2.0000 ± 0.0000 | none |",
        "| `fickle` | 1.0000 ± 0.0000 | 3 (1 of 2) | 2 (1 of 2) |",
    ]
    assert "| `broken` | none | 0.25 (1 of 2) |" in make(["goodput_mbps/oracle", "by=speed"])
