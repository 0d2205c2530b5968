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
    "an index": "".join(f"{i},{line}\n" for i, line in zip(["", 0, 1, 2], CLEAN.splitlines())),
}


def read(tmp_path, text, name="table.csv", **options):
    (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_table(tmp_path / name, **options)


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_every_form_reads_the_same(tmp_path, text):
    table = read(tmp_path, text, label="kind")
    assert (table.values.tolist(), table.labels) == (VALUES, ["x y", "z", "x y"])


@pytest.mark.parametrize("title", ["", "Flowers\n"])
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
