"""Ray traces, codebooks and mobility traces, as users really save them."""

import os

import pytest
from conftest import rows_of, study
from support.user_files import CODEBOOK, CONFIG, FILES, JSON, MOVES, TEXT


def write(folder, uses, change=lambda name, text: text):
    """Writes the files that go with `uses`, and returns the options that name them."""
    for name in {uses, CODEBOOK, CONFIG, TEXT if uses in (CONFIG, CODEBOOK) else uses}:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(change(name, FILES[name]).encode())
    source = {"mobility": folder / MOVES} if uses == MOVES else {"channel": f"qd:{folder}/trace"}
    return {"baseCodebook": folder / CODEBOOK, "duration": 0.3, **source}


def test_the_oracle_follows_a_trace_through_an_outage(run, tmp_path):
    series = run("beam", policy="oracle", **write(tmp_path, TEXT)).series
    seen = [(row["base_beam"], float(row["ack_rate"])) for row in (series[30], series[170])]
    assert seen == [("0", 1), ("1", 1)]
    assert float(series[100]["ack_rate"]) == float(series[100]["goodput_mbps"]) == 0


def test_both_forms_of_a_trace_give_the_same_run(run, tmp_path):
    text, json = (run("beam", **write(tmp_path / str(i), f)) for i, f in enumerate([TEXT, JSON]))
    assert text.metrics == json.metrics


def test_a_run_is_no_longer_than_its_trace(run, tmp_path):
    options = {**write(tmp_path, TEXT), "duration": None}
    assert run("beam", **options).metrics["slots"] == 2400
    assert "the trace ends at 0.3 s" in run("beam", **{**options, "duration": 1}).process.stderr
    assert "no link between nodes 0 and 5" in run("beam", userNode=5, **options).process.stderr


def test_the_user_follows_a_mobility_trace(run, tmp_path):
    last = run("beam", **write(tmp_path, MOVES)).series[-1]
    assert (float(last["user_x_m"]), float(last["user_y_m"])) == pytest.approx((100, 52))


def in_file(wanted, *pairs):
    """A change for write(), to one of its files."""

    def change(name, text):
        for old, new in pairs if name == wanted else ():
            assert old in text
            text = text.replace(old, new)
        return text

    return change


def test_a_scenario_with_targets_spells_its_keys_otherwise(run, tmp_path):
    names = "PAA_TX paaTx PAA_RX paaRx TX tx RX rx Delay delay Gain gain Phase phase".split()
    names += "AODEL aodEl AODAZ aodAz AOAEL aoaEl AOAAZ aoaAz".split()
    sensing = write(tmp_path / "sensing", JSON, in_file(JSON, *zip(names[::2], names[1::2])))
    assert run("beam", **sensing).metrics == run("beam", **write(tmp_path, JSON)).metrics


@pytest.mark.parametrize("separator", [",", " = ", '";"', "   "])
def test_a_setting_is_not_lost_to_its_separator(run, tmp_path, separator):
    options = write(tmp_path, TEXT, in_file(CONFIG, ("\t", separator)))
    assert run("beam", **options | {"duration": None}).metrics["slots"] == 2400


@pytest.mark.parametrize(
    "path, file, words",
    [
        ("insite", "insite/room.paths.t001_01.r002.p2m", "Wireless InSite"),
        ("rays.mat", "rays.mat", "MATLAB"),
        ("QdFiles", "QdFiles/qdOutput.json", "holds Input and Output"),
    ],
)
def test_what_is_not_a_scenarios_folder_is_named(run, tmp_path, path, file, words):
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).touch()
    assert words in run("beam", channel=f"qd:{tmp_path / path}").process.stderr


def write_cars(folder, *entries):
    """As SUMO does. Car n drives along x = n, at 10 m/s, for 4 s from its entry."""
    lines = []
    for car, entry in enumerate(entries):
        lines += [f"$node_({car}) set X_ {car}", f"$node_({car}) set Y_ 0"]
        lines += [
            f'$ns_ at {entry + t} "$node_({car}) setdest {car} {10 * t + 10} 10"' for t in range(4)
        ]
        lines.insert(-4, f'$ns_ at {entry} "$node_({car}) setdest {car} 0 0"')
    (folder / MOVES).write_text("\n".join(lines))
    return {"mobility": folder / MOVES, "duration": 0.2}


def test_a_run_starts_when_its_ue_enters(run, tmp_path):
    early = run("beam", **write_cars(tmp_path, 9, 0), mobilityNode=1)
    late = run("beam", **write_cars(tmp_path, 0, 30), mobilityNode=1)
    assert float(late.series[-1]["user_y_m"]) == pytest.approx(2)
    assert late.series == early.series and late.summary["config"]["mobilityStart"] == 30


@pytest.mark.parametrize(
    "entries, options, y, words",
    [
        ([30], {"mobilityStart": 31.5}, 17, ""),
        ([30, 32], {"users": 2}, 22, ""),
        ([30], {"mobilityStart": 0}, 0, "stands still until it enters, at 30 s"),
        ([30], {"mobilityStart": 33.9}, 40, "stands still after it ends, at 34 s"),
    ],
)
def test_a_run_can_start_at_another_time(run, tmp_path, entries, options, y, words):
    result = run("beam", **write_cars(tmp_path, *entries), **options)
    assert float(result.series[-1]["user_y_m"]) == pytest.approx(y)
    assert words in result.process.stderr and bool(words) == ("still" in result.process.stderr)


@pytest.mark.parametrize(
    "options, words",
    [({"users": 2}, "the last UE enters at 30 s"), ({"mobilityStart": 5}, "--mobilityStart is 5")],
)
def test_a_start_after_the_ue_has_left_is_refused(run, tmp_path, options, words):
    process = run("beam", **write_cars(tmp_path, 0, 30), **options).process
    assert process.returncode == 1
    assert "node 0 ends at 4 s" in process.stderr and words in process.stderr


@pytest.mark.parametrize("uses", [TEXT, JSON, MOVES])
@pytest.mark.parametrize("line_end", ["\r\n", "\r", " \t\n\n"])
def test_the_way_that_a_file_is_saved_changes_nothing(run, tmp_path, uses, line_end):
    def resave(name, text):
        return "\ufeff" + text.rstrip().replace("\n", line_end)

    clean = run("beam", **write(tmp_path / "clean", uses))
    assert run("beam", **write(tmp_path / "other", uses, resave)).metrics == clean.metrics


@pytest.mark.parametrize(
    "name, old, new, line, words",
    [
        (TEXT, "-80,-95", "-80", 3, "1 values"),
        (TEXT, "-80,-95", "-80,NaN", 3, "'NaN'"),
        (TEXT, "-80,-95", "-80;-95", 3, "between commas"),
        (TEXT, "\n0\n1\n", "\n-1\n1\n", 9, "number of rays"),
        (TEXT, "90\n150\n", "90\n", 16, "ends before"),
        (TEXT, "150\n", "150\n0\n", 18, "numberOfTimeDivisions is 3"),
        (JSON, "[-80,-95]", "[-80]", 2, "Gain has 1 rays at step 1"),
        (JSON, "[-80,-95]", "[-80,null]", 2, "Gain at step 1 is null"),
        (JSON, "[-80,-95]", "[-80,NaN]", 2, "NaN"),
        (JSON, '"Phase"', '"phi"', 2, "Phase is missing"),
        (JSON, ",[],330]", ",[]]", 2, "AODAZ has 2 time steps"),
        (CONFIG, "60e9", "60", 4, "carrierFrequency is '60'"),
        (CONFIG, "0.3", "0,3", 3, "totalTimeDuration is '0,3'"),
        (CONFIG, "\t60e9", "\u00a060e9", 4, "carrierFrequency is"),
        (CODEBOOK, "NumColumns,4", "NumColumns,3", 8, "length"),
        (CODEBOOK, "NumRows,1", "Rows,1", 5, "NumRows"),
        (CODEBOOK, ";(0,0.5)\n", "\n", 9, "3 weights"),
        (CODEBOOK, "(0,0.5)\n", "(0,nan)\n", 9, "'nan'"),
        (CODEBOOK, "(0,0.5)\n", "0.5\n", 9, "(re,im)"),
        (CODEBOOK, "(0,0.5)\n", "(0,2)\n", 9, "norm"),
        (CODEBOOK, "\n2\n", "\n3\n", 10, "codeword 3 of 3"),
        (MOVES, "60 10", "60", 5, "setdest X Y SPEED"),
        (MOVES, "Y_ 50", "Y_ 50,5", 3, "'50,5'"),
        (MOVES, "# A walk", "<fcd-export>", 1, "SUMO's FCD"),
        (MOVES, "# A walk", "0.0 100.0 50.0 12.5 110.0 50.0", 1, "BonnMotion"),
        (MOVES, "# A walk", "time,x,y", 1, "CSV"),
        (MOVES, "# A walk", '$ns_ at 0.0 "$g(0) start"', 1, "activity"),
    ],
)
def test_a_mistake_is_named_by_file_and_line(run, tmp_path, name, old, new, line, words):
    def spoil(which, text):
        return text.replace(old, new) if which == name else text

    result = run("beam", **write(tmp_path, name, spoil))
    assert result.process.returncode == 1 and not os.listdir(result.folder)
    assert f"{name}, line {line}: " in result.process.stderr and words in result.process.stderr


def test_a_codebook_must_fit_an_array_that_was_asked_for(run, tmp_path):
    message = run("beam", baseColumns=8, **write(tmp_path, TEXT)).process.stderr
    assert "codebook.txt, line 6: NumColumns is 4, but the array has 8" in message


def test_a_study_finds_files_beside_it(run, tmp_path):
    alone = run("beam", policy="ucb", **write(tmp_path, TEXT))
    options = f'[options]\nchannel = "qd:trace"\nbaseCodebook = "{CODEBOOK}"'
    assert (
        study(tmp_path, f'scenario = "beam"\npolicies = ["ucb"]\nruns = 1\n{options}').returncode
        == 0
    )
    assert float(rows_of(tmp_path)[0]["reward_mean"]) == alone.metrics["reward_mean"]


def test_a_trace_too_rich_for_its_arrays_is_refused_before_the_step_that_has_it(run, tmp_path):
    def crowd(name, text):
        rows = [",".join([value] * 600) for value in ("1e-8", "-80", "0", "90", "0", "90", "0")]
        return text.split("\n0\n1\n")[0] + "\n0\n600\n" + "\n".join(rows) if name == TEXT else text

    large = {
        "baseCodebook": None,
        "baseRows": 32,
        "baseColumns": 32,
        "userRows": 8,
        "userColumns": 8,
    }
    options = write(tmp_path, TEXT, crowd) | large | {"duration": 0.001, "policy": "random"}
    assert "600 paths" in run("beam", **options).process.stderr
