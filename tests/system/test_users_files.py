"""Ray traces, codebooks and mobility traces, as users really save them."""

import os

import pytest
from test_study import rows_of, study

CONFIG = "trace/Input/paraCfgCurrent.txt"
TEXT = "trace/Output/Ns3/QdFiles/Tx0Rx1.txt"
JSON = "trace/Output/Ns3/QdFiles/qdOutput.json"
CODEBOOK = "codebook.txt"
MOVES = "moves.tcl"
FILES = {
    CONFIG: "ParameterName\tParameterValue\nnumberOfTimeDivisions\t3\n"
    "totalTimeDuration\t0.3\ncarrierFrequency\t60e9\n",
    TEXT: "2\n1e-8,3e-8\n-80,-95\n0,3.14\n90,100\n30,300\n90,80\n210,20\n"
    "0\n1\n1e-8\n-80\n0\n90\n330\n90\n150\n",
    JSON: '{"TX":0,"RX":1,"PAA_TX":1,"PAA_RX":0,"Delay":[[],[],[]]}\n'
    '{"TX":0,"RX":1,"PAA_TX":0,"PAA_RX":0,"Delay":[[1e-8,3e-8],[],1e-8],"Gain":[[-80,-95],[],-80],'
    '"Phase":[[0,3.14],[],0],"AODEL":[[90,100],[],90],"AODAZ":[[30,300],[],330],'
    '"AOAEL":[[90,80],[],90],"AOAAZ":[[210,20],[],150]}\n',
    CODEBOOK: "ns3::UniformPlanarArray\nAntennaElement,ns3::IsotropicAntennaModel\n"
    "AntennaVerticalSpacing,0.500\nAntennaHorizontalSpacing,0.500\nNumRows,1\nNumColumns,4\n2\n4\n"
    "(0.5,0);(0,-0.5);(-0.5,0);(0,0.5)\n(0.5,0);(0,0.5);(-0.5,0);(0,-0.5)\n",
    MOVES: "# A walk\n$node_(0) set X_ 100\n$node_(0) set Y_ 50\n$god_ set-dist 0 1 2\n"
    '$ns_ at 0.1 "$node_(0) setdest 100 60 10"\n',
}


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
        (CONFIG, "totalTimeDuration", "length", 4, "totalTimeDuration"),
        (CODEBOOK, "NumColumns,4", "NumColumns,3", 8, "length"),
        (CODEBOOK, "NumRows,1", "Rows,1", 5, "NumRows"),
        (CODEBOOK, ";(0,0.5)\n", "\n", 9, "3 weights"),
        (CODEBOOK, "(0,0.5)\n", "(0,nan)\n", 9, "'nan'"),
        (CODEBOOK, "(0,0.5)\n", "0.5\n", 9, "(re,im)"),
        (CODEBOOK, "(0,0.5)\n", "(0,2)\n", 9, "norm"),
        (CODEBOOK, "\n2\n", "\n3\n", 10, "codeword 3 of 3"),
        (MOVES, "60 10", "60", 5, "setdest X Y SPEED"),
        (MOVES, "Y_ 50", "Y_ 50,5", 3, "'50,5'"),
        (MOVES, "# A walk", "<fcd-export>", 1, "traceExporter"),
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
