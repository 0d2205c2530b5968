"""A time, an index or an id is never silently a measurement, nor a measurement silently lost."""

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets

from ocolearn.errors import UserError
from ocolearn.tables import read_table

ROWS = np.arange(60)
RNG = np.random.default_rng(1)
POWERS = RNG.normal(-72, 4, (60, 3)).round(1)
SNRS = RNG.normal(20, 8, (60, 3)).round(1)
DATES = pd.date_range("2024-03-30", periods=60, freq="47min")
CLOCKS = {
    "rows": ROWS,
    "from 500": ROWS + 500,
    "ties": ROWS // 2,
    "long ties": ROWS // 20,
    "a fine step": ROWS * 0.000125,
    "around a trigger": (ROWS - 20) / 10,
    "arrivals": RNG.exponential(0.1, 60).cumsum().round(4),
    "jitter": (1.7e9 + ROWS + RNG.normal(0, 1, 60)).round(3),
    "nanoseconds": 1_700_000_000_000_000_000 + ROWS * 10**6,
    "newest first": ROWS[::-1] * 0.5,
    "a frame number that wraps": (ROWS + 1000) % 1024,
    "a subframe": ROWS % 10,
    "a slot of four": ROWS % 4,
    "two sessions": np.r_[ROWS[:35] * 1.5, ROWS[:25] * 1.5 + 0.2],
    "a gap": np.where(ROWS == 7, np.nan, ROWS),
    "shuffled": RNG.permutation(60) + 1,
    "shuffled, from 1000": RNG.permutation(60) + 1000,
}


def read(tmp_path, column, name, place=0, values=POWERS, label=None, **options):
    frame = pd.DataFrame(values, columns=["left", "ahead", "right"])
    frame.insert(place, name or "", column)
    if label:
        frame["kind"] = np.where(ROWS < 30, "x", "y")
    frame.to_csv(tmp_path / "t.csv", index=False, header=name is not None)
    return read_table(tmp_path / "t.csv", label, **options)


@pytest.mark.parametrize("name", ["time", "Time (ms)", "frameNo", "rx_timestamp", "sample_id", ""])
@pytest.mark.parametrize("clock", CLOCKS.values(), ids=CLOCKS)
def test_one_that_is_named_so_is_left_out(tmp_path, clock, name):
    table = read(tmp_path, clock, name)
    assert np.array_equal(table.values, POWERS) and table.counters == [name or "1"]
    assert "60 rows and 3 columns" in table.notes[0] and "Left out" in table.notes[1]


@pytest.mark.parametrize("label", [None, "-1"])
@pytest.mark.parametrize("name, place", [("Zeit", 0), ("Zeit", 3), (None, 0), (None, 2)])
@pytest.mark.parametrize("clock", CLOCKS.values(), ids=CLOCKS)
def test_with_any_other_name_it_is_left_out_or_named(tmp_path, clock, name, place, label):
    column = name or str(place + 1)
    try:
        assert read(tmp_path, clock, name, place, SNRS, label).counters == [column]
    except UserError as error:
        assert f"--ignore={column} " in str(error) and f"--keep={column} " in str(error)
    ignored = read(tmp_path, clock, name, place, SNRS, label, ignore=[column])
    assert np.array_equal(ignored.values, SNRS)
    kept = read(tmp_path, clock, name, place, SNRS, label, keep=[column], missing=0.0)
    assert kept.values[:, place] == pytest.approx(np.nan_to_num(clock), rel=1e-15)


@pytest.mark.parametrize("name, place", [("Zeit", 0), (None, 0), (None, 3)])
@pytest.mark.parametrize(
    "clock, values",
    [
        ([0, 0, 1, 1, 2, 2], SNRS[:6]),
        ([0.02, 0.05, 0.11, 0.12, 0.3], POWERS[:5].round()),
        (ROWS // 30, POWERS.round()),
        (ROWS // 15 * 10 + 100, SNRS),
        (np.full(60, 1.7e9), SNRS),
        (ROWS * 7 % 3 + 1, POWERS),
        (ROWS**3 % 59 + 10**6, SNRS),
        (0.1 + (ROWS / 30) ** 2, SNRS),
    ],
)
def test_few_rows_or_long_ties_do_not_make_it_an_arm(tmp_path, clock, values, name, place):
    with pytest.raises(UserError, match=f"--ignore={name or place + 1} "):
        read(tmp_path, clock, name, place, values)


@pytest.mark.parametrize("name", ["when", None])
@pytest.mark.parametrize("form", ["%Y-%m-%dT%H:%M:%SZ", "%d.%m.%Y %H:%M", "%m/%d/%y", "%H:%M:%S"])
def test_dates_are_left_out(tmp_path, form, name):
    table = read(tmp_path, DATES.strftime(form), name)
    assert np.array_equal(table.values, POWERS) and "dates" in table.notes[1]


def test_ids_in_words_or_far_apart(tmp_path):
    words = [f"p{n:x}" for n in RNG.permutation(60)]
    assert read(tmp_path, words, "patient_id").counters == ["patient_id"]
    with pytest.raises(UserError, match="row 1, column 1 is 'p.*--ignore"):
        read(tmp_path, words, None)
    assert len(read(tmp_path, words, None, ignore=["1"]).values) == 60
    sparse = RNG.integers(10**6, 10**7, 60)
    assert read(tmp_path, sparse, "ID").counters == ["ID"]
    with pytest.raises(UserError, match="column 1 gives nearly every row"):
        read(tmp_path, np.r_[sparse[:58], sparse[:2]], None)


@pytest.mark.parametrize("name", ["time", "subject_id"])
def test_a_name_alone_stops_the_reading(tmp_path, name):
    with pytest.raises(UserError, match=f"column '{name}' is named as"):
        read(tmp_path, RNG.integers(1, 9, 60), name, 1)


@pytest.mark.parametrize(
    "column, name, values",
    [
        (np.linspace(-90, -60, 60), "rising", POWERS),
        (np.linspace(-90, -60, 60), None, POWERS),
        (np.linspace(33, 8, 60), "falling", SNRS),
        (np.linspace(0.1, 0.9, 60), None, RNG.random((60, 3))),
        (np.repeat([0, 1], 30), None, RNG.integers(0, 2, (60, 3))),
        (20 + 10 * np.sin(ROWS / 9), "slow", SNRS),
        (np.full(60, 12), "still", SNRS),
        (np.zeros(60), "dead", RNG.random((60, 3))),
        (POWERS[:, 0] + 40, "strong", POWERS),
        (RNG.random(60), "rise_time", SNRS),
        (RNG.random(60), "t", SNRS),
        (RNG.random(60), "acid", SNRS),
    ],
)
def test_an_arm_is_kept(tmp_path, column, name, values):
    assert np.array_equal(read(tmp_path, column, name, 0, values).values[:, 0], column)


@pytest.mark.parametrize(
    "column, name, values, label",
    [
        (RNG.integers(0, 4, 60), "best_beam", POWERS.round(), None),
        (np.full(60, 17921), "rnti", POWERS.round(), None),
        (100 * RNG.random(60), "log_time", POWERS, None),
        (100 * RNG.random(60), "time_0", SNRS, None),
        (1.7e9 + RNG.permutation(60) / 2, "capture", SNRS, "kind"),
        (RNG.integers(100, 130, 60), "patientid", SNRS, "kind"),
        (RNG.integers(100, 130, 60), "SampleID1", SNRS, "kind"),
        (1000 + 7 * RNG.permutation(60), "key", SNRS, "kind"),
    ],
)
def test_one_that_is_shuffled_or_repeated_stops_the_reading(tmp_path, column, name, values, label):
    with pytest.raises(UserError, match=f"--ignore={name} "):
        read(tmp_path, column, name, 2, values, label)


def test_slots_in_a_series_are_arms(tmp_path):
    pd.DataFrame(SNRS).add_prefix("slot_").to_csv(tmp_path / "t.csv", index=False)
    assert np.array_equal(read_table(tmp_path / "t.csv").values, SNRS)


def test_angles_over_whole_numbers_are_asked_about(tmp_path):
    np.savetxt(tmp_path / "t.csv", np.r_[[[0, 10, 20, 30]], SNRS.reshape(-1, 4)], "%d", ",")
    with pytest.raises(UserError, match="--header=yes"):
        read_table(tmp_path / "t.csv")


def test_decimal_commas_between_spaces(tmp_path):
    pd.DataFrame(POWERS).to_csv(tmp_path / "t.csv", sep=" ", decimal=",", index=False, header=False)
    assert np.array_equal(read_table(tmp_path / "t.csv").values, POWERS)


def test_a_sorted_feature_is_kept_or_named(tmp_path):
    feature = np.sort(RNG.normal(size=60))
    assert read(tmp_path, feature, "skew", label="kind").columns[0] == "skew"
    with pytest.raises(UserError, match="--keep=length"):
        read(tmp_path, feature + 9, "length", label="kind")


def test_beams_in_a_sweep_are_kept_but_not_their_angle(tmp_path):
    pan = np.arange(-5, 6)
    columns = {"pan": pan / 5, "s0": 20 - 3 * pan, "s1": 35 - pan**2, "s2": 20 + 3 * pan}
    pd.DataFrame(columns).to_csv(tmp_path / "t.csv", index=False)
    with pytest.raises(UserError, match="--ignore=pan for"):
        read_table(tmp_path / "t.csv")
    assert read_table(tmp_path / "t.csv", ignore=["pan"]).columns == ["s0", "s1", "s2"]


@pytest.mark.parametrize("stem", ["t", "V"])
def test_a_number_in_its_name_does_not_make_a_time_a_beam(tmp_path, stem):
    frame = pd.DataFrame(np.c_[ROWS / 8, SNRS]).add_prefix(stem)
    frame.to_csv(tmp_path / "t.csv", index=False)
    with pytest.raises(UserError, match=f"--ignore={stem}0 "):
        read_table(tmp_path / "t.csv")


def test_an_array_is_searched_too(tmp_path):
    np.save(tmp_path / "t.npy", np.c_[ROWS, POWERS])
    assert np.array_equal(read_table(tmp_path / "t.npy").values, POWERS)
    np.save(tmp_path / "t.npy", np.c_[ROWS / 100, POWERS])
    with pytest.raises(UserError, match="column 1 only rises"):
        read_table(tmp_path / "t.npy")


def test_the_whole_column_decides(tmp_path):
    with pytest.raises(UserError, match="--keep=time"):
        read(tmp_path, np.r_[ROWS[:52] // 26, RNG.integers(0, 9, 8)], "time")


@pytest.mark.parametrize("times", [ROWS, DATES.astype(str)])
def test_a_row_of_totals_is_not_a_round(tmp_path, times):
    with pytest.raises(UserError, match="row 61, column 'time' is 'Mean'"):
        read(tmp_path, [*times[:59], "Mean"], "time")


@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "digits"])
def test_real_features_are_all_kept(tmp_path, name, header):
    data = getattr(datasets, f"load_{name}")(as_frame=True)
    data.frame.to_csv(tmp_path / "t.csv", index=False, header=header)
    table = read_table(tmp_path / "t.csv", "-1")
    assert np.array_equal(table.values, data.data) and len(table.notes) == 1
