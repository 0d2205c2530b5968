"""oco-beam's baselines, and its ways of learning."""

import pytest
from conftest import study
from support.metrics import mean_of

STILL = {"speed": 0, "shadowing": 0}


@pytest.mark.parametrize(
    "policy, slots",
    [
        ("sweep:period=0.1", 86),  # 256 pairs, three a slot
        ("hierarchical:period=0.1", 6 + 6),  # 4 wide x 4 of the user's, then 16 narrow
    ],
)
def test_a_search_finds_a_good_pair_and_pays_its_air_time(run, policy, slots):
    metrics = run("beam", policy=policy, **STILL).metrics
    assert metrics["reward_mean"] == pytest.approx(1 - 10 * slots / 8000, abs=0.001)
    assert metrics["feedback_bits"] == 8000 - 10 * slots + 8 * 10 * (256 if slots == 86 else 32)


def test_a_sweep_picks_the_oracles_base_beam(run):
    sweep, oracle = (
        run("beam", policy=p, txPower=-8, **STILL).series[-1] for p in ("sweep", "oracle")
    )
    assert sweep["base_beam"] == oracle["base_beam"]


@pytest.mark.parametrize("search", ["sweep", "hierarchical"])
def test_a_search_starts_again_when_its_pair_fails(run, search):
    fast = {"policy": f"{search}:period=1000", "speed": 14, "duration": 3, "regret": 0}
    assert mean_of(run, "reward_mean", "beam", (1, 2), **fast) > 0.93


@pytest.mark.parametrize("search", ["sweep", "hierarchical"])
def test_a_search_that_cannot_help_is_seldom_repeated(run, search):
    """This link needs two tries at each block, whatever the pair."""
    far = {"distance": 150, "RngRun": 4, "regret": 0}
    found, best = (run("beam", policy=p, **far).metrics["goodput_mbps"] for p in (search, "oracle"))
    assert found > 0.9 * best


@pytest.mark.parametrize("loss, share", [(0.1, 0.985), (0.5, 0.97)])
@pytest.mark.parametrize("seed", [1, 3, 4])
def test_hierarchical_survives_lost_reports(run, loss, share, seed):
    lossy = {"feedbackLoss": loss, "RngRun": seed, "regret": 0}
    found, best = (run("beam", policy=p, **lossy).metrics for p in ("hierarchical", "oracle"))
    assert found["goodput_mbps"] > share * best["goodput_mbps"]


def test_a_fingerprint_is_as_good_as_its_positions(run):
    exact, vague = (run("beam", policy=f"fingerprint:error={e}", speed=14) for e in (0, 30))
    assert vague.metrics["reward_mean"] < 0.8 < 0.95 < exact.metrics["reward_mean"]


def test_track_loses_at_most_half_as_much_as_its_rivals(run):
    def goodput(policy):
        return sum(
            mean_of(
                run,
                "goodput_mbps",
                "beam",
                range(1, 13),
                policy=policy,
                speed=speed,
                duration=5,
                regret=0,
            )
            for speed in (0, 1.5, 14)
        )

    rivals = ["ucb:alpha=1", "exp3:step=2", "sweep", "neighbour:misses=1"]
    best = goodput("oracle")
    assert best - goodput("track") < 0.5 * (best - max(map(goodput, rivals)))


def test_each_end_can_learn_alone_and_be_saved(run):
    trained = run("beam", learning="distributed", saveLearners=1, **STILL)
    assert trained.metrics["reward_mean"] > 0.9
    assert len(list(trained.folder.glob("learner-0.oco*"))) == 2
    warm = run("beam", learning="distributed", warmStart=trained.folder, duration=0.01, **STILL)
    assert warm.metrics["reward_mean"] > 0.95


def test_the_rate_can_be_learnt_with_the_beam(run):
    def goodput(**options):
        return mean_of(
            run,
            "goodput_mbps",
            "beam",
            (1, 2, 3),
            mcs=28,
            txPower=-12,
            duration=3,
            **STILL,
            **options,
        )

    assert 1.2 * goodput(maxTransmissions=1) < goodput(maxTransmissions=1, rates=4)
    assert goodput(maxTransmissions=1, rates=4) < goodput(
        maxTransmissions=1, rates=4, policy="oracle"
    )


def test_recovery_is_the_part_of_an_outage_that_a_better_beam_would_have_spared(run):
    def measure(**options):
        metrics = run("beam", **STILL, **options).metrics
        return metrics["outage"], metrics["recovery_ms"]

    assert measure(policy="oracle") == measure(policy="sweep:period=0.1") == (0, 0)
    # A spell starts with the 16th slot of loss, and the first block is lost in slot 10.
    assert measure(policy="fixed:arm=136", txPower=0) == pytest.approx((7976 / 8000, 7975 / 8))
    assert measure(policy="oracle", txPower=-60) == (pytest.approx(7976 / 8000), None)
    outage, recovery = measure(policy="oracle", txPower=-5, buses=4, duration=5)
    assert outage > 0.05 and 0 < recovery < 30


def test_the_gain_map_peaks_at_the_oracles_column_and_is_drawn(run, tmp_path):
    series = run("beam", policy="oracle", gainMap=1, speed=14, txPower=-8).series
    peaks = [max(range(8), key=lambda c: float(row[f"gain_db_{c}"])) for row in series]
    assert sum(p == int(row["base_beam"]) % 8 for p, row in zip(peaks, series)) > 180
    text = 'scenario = "beam"\npolicies = ["track"]\nruns = 1\n'
    text += "[options]\nduration = 0.1\ngainMap = true"
    assert study(tmp_path, text).returncode == 0
    assert (tmp_path / "out" / "report.html").read_text().count("<img") == 2


def test_random_picks_its_rate_at_random_however_it_is_spelt(run):
    plain, loud = (run("beam", policy=spec, rates=4).metrics for spec in ("random", "RANDOM:"))
    assert plain == loud
