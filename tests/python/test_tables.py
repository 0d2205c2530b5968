"""Tables as people save them."""

import gzip
import struct

import numpy as np
import pytest

from ocolearn.errors import UserError
from ocolearn.tables import read_table

CLEAN = "a,b,kind\n1.5,-2,x y\n0.25,1000,z\n3,4.125,x y\n"
VALUES = [[1.5, -2], [0.25, 1000], [3, 4.125]]
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
FORMS = {
    "clean": CLEAN,
    "semicolons and decimal commas": EUROPEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace("x y", '"x y"').replace(",", "   "),
    "a title": "My data, 2nd try\n\n" + EUROPEAN,
    "a padded title": "My data;;\n;;\n" + EUROPEAN,
    "empty rows": CLEAN.replace("\n", "\n,,\n\n"),
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "padding": CLEAN.replace(",", " , ").replace("kind", "KIND"),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "quoted decimal commas": '"' + EUROPEAN.replace(";", '","').replace("\n", '"\n"')[:-1],
    "a Unicode minus": CLEAN.replace("-", "\N{MINUS SIGN}"),
    "a doubled tab": CLEAN.replace(",", "\t").replace("\tz", "\t\tz"),
    "every tab doubled": CLEAN.replace(",", "\t\t"),
    "NumPy's header": "# " + CLEAN.replace("x y", '"x y"').replace(",", " "),
    "details with numbers": "Exported,2024\n" + CLEAN,
    "a line end in a name": CLEAN.replace("a,", '"a\n(dB)",'),
    "an index": "".join(f"{i},{line}\n" for i, line in zip(["", 0, 1, 2], CLEAN.splitlines())),
}


def read(tmp_path, text, name="table.csv", **options):
    (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_table(tmp_path / name, **options)


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_every_form_reads_the_same(tmp_path, text):
    table = read(tmp_path, text, label="kind")
    assert (table.values.tolist(), table.labels) == (VALUES, ["x y", "z", "x y"])


@pytest.mark.parametrize("title", ["", "Flowers\n", "Saved 2024-05-01\n", "2024-05-01\n"])
def test_without_a_header_the_first_row_is_data(tmp_path, title):
    table = read(tmp_path, title + CLEAN.partition("\n")[2], label="-1")
    assert table.values.tolist() == VALUES


def test_a_header_of_numbers_is_never_taken_for_data(tmp_path):
    text = "0,1,2\n0.5,0.5,0.5\n"
    with pytest.raises(UserError, match="row 1 counts up"):
        read(tmp_path, text)
    assert [len(read(tmp_path, text, header=h).values) for h in (True, False)] == [1, 2]
    for first in ("", "time"):
        table = read(tmp_path, f"{first},0,1\n0,5,6\n1,7,8\n")
        assert table.values.tolist() == [[5, 6], [7, 8]] and len(table.counters) == 1


@pytest.mark.parametrize(
    "first, label",
    [
        ("T,2,2", "1"),
        ("id,2,2", "1"),
        ("time,2,2", "-3"),
        ("x,?,?", "1"),
        ("x", "1"),
        ("x,\N{MINUS SIGN}1,\N{MINUS SIGN}2", "1"),
        (",0,1", "1"),
    ],
)
def test_no_row_is_lost_to_a_guess_at_the_header(tmp_path, first, label):
    table = read(tmp_path, f"{first}\nx,5,1\ny,3,4\nx,9,0\n", label=label, missing=0.0)
    assert table.lines[0] == 1 or "Skipped rows with no label (1): 1." in table.notes


@pytest.mark.parametrize("first", ["-45,0,45", "2412,2437,2484", "10,20,30", "0,1,2", "#REF!,8,3"])
def test_a_first_row_that_may_be_a_header_is_asked_about(tmp_path, first):
    rows = np.random.default_rng(1).uniform(5, 35, (20, 3)).round(2)
    text = "\n".join([first, *(",".join(map(str, row)) for row in rows)])
    with pytest.raises(UserError, match="row 1 .* --header=yes"):
        read(tmp_path, text)
    assert np.array_equal(read(tmp_path, text, header=True).values, rows)


def test_numbered_columns_beside_a_named_label(tmp_path):
    table = read(tmp_path, "0,1,class\n5,6,x\n7,3,y\n", label="class")
    assert table.values.tolist() == [[5, 6], [7, 3]]


@pytest.mark.parametrize("cell", ["", " ", "?", "NA", "N/A", "#N/A", "nan", "NULL", "None", "-"])
@pytest.mark.parametrize("separator", [",", "\t"])
def test_missing_cells_are_dropped_or_filled_when_asked(tmp_path, cell, separator):
    text = f"1,5,2\n{cell},{cell},{cell}\n4,{cell},3\n2,7,1\n".replace(",", separator)
    with pytest.raises(UserError, match="row 3, column 2 .* --missing=drop"):
        read(tmp_path, text)
    dropped, filled = (read(tmp_path, text, missing=how) for how in ("drop", -9.0))
    assert dropped.values.tolist() == [[1, 5, 2], [2, 7, 1]] and dropped.notes[1].endswith("3.")
    assert filled.values.tolist() == [[1, 5, 2], [4, -9, 3], [2, 7, 1]]
    assert "(1) with -9" in filled.notes[1]


def test_tabs_that_end_empty_cells_are_not_joined(tmp_path):
    table = read(tmp_path, "\t5\t2\n4\t\t3\n2\t7\t\n\t1\t6\n", missing=0.0)
    assert table.values.tolist() == [[0, 5, 2], [4, 0, 3], [2, 7, 0], [0, 1, 6]]


def test_a_last_column_that_is_mostly_empty_is_a_column(tmp_path):
    table = read(tmp_path, "5,2,\n4,3,1\n2,7,\n6,1,\n", missing=0.0)
    assert table.values.tolist() == [[5, 2, 0], [4, 3, 1], [2, 7, 0], [6, 1, 0]]


def test_classes_that_look_like_missing_numbers_are_classes(tmp_path):
    table = read(tmp_path, "3,-\n1,+\n2,None\n5,True\n4,1.0\n", label="2")
    assert table.labels == ["-", "+", "None", "True", "1"]


@pytest.mark.parametrize("digits", [2, 12, 20])
def test_numbers_are_read_to_the_last_bit(tmp_path, digits):
    values = np.random.default_rng(1).uniform(1, 99, (200, 3)).round(digits)
    text = "\n".join(",".join(map(repr, row)) for row in values.tolist())
    assert np.array_equal(read(tmp_path, text).values, values)


@pytest.mark.parametrize(
    "text, words",
    [
        (CLEAN.replace("1000", ""), "row 3, column 'b' is empty"),
        (CLEAN.replace("1000", "NaN"), "row 3, column 'b' is nan"),
        (CLEAN.replace("1000", "1e999"), "row 3, column 'b' is inf"),
        ("Title\n\n" + CLEAN.replace("1000", "n/a"), "row 5, column 'b' is 'n/a'"),
        (CLEAN.replace("1.5,-2", "NA,NA"), "row 2, column 'a' is 'NA'"),
        (CLEAN.replace("1.5,-2", ","), "row 2, column 'a' is empty"),
        (CLEAN.replace(",z", ","), "row 3, column 'kind' is ''"),
        (CLEAN.replace(",z", ",z,9"), "row 3 has 4 cells"),
        (CLEAN + "2,1,z\n" * 60 + "\n1,2,z,9,9\n", "row 66 has 5 cells"),
        (CLEAN.replace(",z", ',"z'), "never closed"),
        (CLEAN.replace("1000", "1_000"), "row 3, column 'b' is '1_000'"),
        (CLEAN.replace("1000", '"1,000"'), "row 3, the comma of '1,000'"),
        ("a;b;kind\n950;1,200;x\n", "decimals or thousands"),
        (CLEAN.replace("kind", "class"), "no columns named 'kind'; it has a, b, class"),
        (CLEAN.encode("utf-16"), "UTF-8"),
        ("a,b,kind\n", "no numbers"),
        ("\n", "empty"),
        ("Title\nx,kind\n1,2,a\n3,4,b\n", "row 2 names 2 columns, but there are 3"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, words):
    with pytest.raises(UserError, match=words):
        read(tmp_path, text, label="kind")


def test_arrays(tmp_path):
    np.save(tmp_path / "t.npy", np.asfortranarray(VALUES, ">f4"))
    assert read_table(tmp_path / "t.npy", ignore=["1"]).values.tolist() == [[-2], [1000], [4.125]]
    idx = struct.pack(">HBBIII", 0, 8, 3, 2, 1, 2) + bytes([1, 2, 3, 255])
    assert read(tmp_path, gzip.compress(idx), "i-idx3-ubyte.gz").values.tolist() == [
        [1, 2],
        [3, 255],
    ]
    with pytest.raises(UserError, match="3 values, but its header says 4"):
        read(tmp_path, idx[:-1], "i.idx")
    for bad, words in [
        ([[1, np.nan]], "row 1, column 2 is nan"),
        ([1], "shape"),
        ([[{}]], "pickle"),
    ]:
        np.save(tmp_path / "t.npy", bad)
        with pytest.raises(UserError, match=words):
            read_table(tmp_path / "t.npy")
