"""Every option of every program, at its stated limits and at values that nobody means."""

import os
import re
import subprocess

import pytest
from conftest import BIN, SCENARIOS

each_program = pytest.mark.parametrize("scenario", [*SCENARIOS, "routing", "wifi"])

# The other options that a limit needs, to be valid or to have an effect. A key is an option, or an
# option at one limit.
UDP = {"load": "traffic=udp"}
NEEDS = {
    "beam": {
        **UDP,
        # Only a codebook can describe an array of over 32 elements a side.
        "baseRows=64": "baseCodebook={column}",
        "baseColumns=64": "baseCodebook={row}",
        "userRows=64": "userCodebook={column}",
        "userColumns=64": "userCodebook={row}",
        "mobilityNode": "mobility={moves}",
        "mobilityStart": "mobility={moves}",
        "harqProcesses=1024": "feedbackDelay=1000",
    },
    "power": {
        **UDP,
        "estimateError": "feedback=noisy",
        "levels": "feedback=bit",
        "feedbackCost=1000": "feedback=bit",  # the feedback must fit in a slot
        "resourceBlocks=1": "subBands=1",  # the sub-bands must divide the carrier
        "resourceBlocks=275": "subBands=5",
        "harqProcesses=1024": "feedbackDelay=1000",
    },
    "noma": {
        **UDP,
        "feedbackCost=1000": "resourceBlocks=24",
        "harqProcesses=1024": "feedbackDelay=1000",
    },
    "mimo": {
        **UDP,
        "estimateError": "feedback=noisy",
        "cap": "objective=cognitive",
        "primaryTime": "objective=cognitive",
        "feedbackCost=1000": "feedback=bit",
        "txAntennas=32": "feedbackCost=0",
        "subBands=64": "resourceBlocks=64 feedbackCost=0",
        "resourceBlocks=1": "subBands=1 feedbackCost=0",
        "resourceBlocks=275": "subBands=5",
        "numerology=6": "resourceBlocks=24",  # TR 38.901 limits the bandwidth
        "harqProcesses=1024": "feedbackDelay=1000",
    },
    "routing": {
        "period=0.01": "cross=switching duration=0.02",
        "failures": "period=0.01 duration=0.02",
        "timeout=100000": "rate=1",  # a learner can await only 2^20 rewards
    },
    "wifi": {
        "doppler": "world=fading",
        "period": "world=stepping",
        "stations": "world=contending",
    },
}

# Limits that run, but have no effect in any run that is short enough for this test.
IDLE = {
    "beam": {
        *("feedbackBits=1", "feedbackBits=32"),  # an ACK has no number to quantise
        *("baseNode=1000000", "userNode=0", "userNode=1000000"),  # for ray traces
    },
    "noma": {"feedbackBits=1", "feedbackBits=32"},
    "routing": {"period=1e+06"},  # it is longer than the longest run
    "wifi": {"period=1e+06"},
}

# Limits that are wider than the models allow, with the words of the refusal.
BEYOND_THE_MODELS = {
    "frequency=0": "TR 38.901 covers",
    "frequency=1e+13": "TR 38.901 covers",
    "speed=150": "0 to 139 m/s",
    "minRate=0.001": "holds only headers",
}


def limits_of(scenario):
    """Each numeric option's limits, as the help states them, but for one that is its default."""
    page = subprocess.check_output([BIN / f"oco-{scenario}", "--PrintHelp"], text=True)
    found = re.findall(r"^ +--(\w+):.* \((-?\d\S*) to (\d\S*)\).*\[(.*)\]$", page, re.M)
    assert len(found) >= 9, page
    return [(name, limit) for name, *limits, usual in found for limit in limits if limit != usual]


@pytest.fixture
def files(tmp_path):
    def codebook(rows, columns):
        return (
            "ns3::UniformPlanarArray\nAntennaElement,ns3::IsotropicAntennaModel\n"
            "AntennaVerticalSpacing,0.5\nAntennaHorizontalSpacing,0.5\n"
            f"NumRows,{rows}\nNumColumns,{columns}\n1\n64\n{';'.join(['(0.125,0)'] * 64)}\n"
        )

    moves = "".join(f"$node_({n}) set X_ 30\n$node_({n}) set Y_ 9\n" for n in (0, 1000000))
    texts = {"row": codebook(1, 64), "column": codebook(64, 1), "moves": moves}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    return {name: tmp_path / name for name in texts}


def is_refused(result, words):
    """With a message and no results."""
    process = result.process
    return process.returncode == 1 and words in process.stderr and not os.listdir(result.folder)


def find_fault(result, scenario, option, setting):
    """What is wrong with a run at a limit, or None."""
    if scenario != "wifi" and setting in BEYOND_THE_MODELS:
        return None if is_refused(result, BEYOND_THE_MODELS[setting]) else "it is not refused"
    if result.process.returncode != 0:
        return f"status {result.process.returncode}: {result.process.stderr}"
    m = result.metrics
    if m["packets_sent"] != m["packets_received"] + m["packets_dropped"] + m["packets_pending"]:
        return f"the packets do not add up: {m}"
    unused = result.summary.get("unused", {})
    if (option in unused) != (setting in IDLE.get(scenario, ())):
        return f"the options with no effect are {unused}"
    return None


@each_program
def test_each_limit_works(run, files, scenario):
    needs, tried, faults = NEEDS[scenario], set(), {}
    for option, limit in limits_of(scenario):
        setting = f"{option}={limit}"
        others = needs.get(setting, needs.get(option, "")).format(**files)
        options = {"duration": 0.002, "trial": option == "duration" or None}
        options |= dict(word.split("=") for word in [*others.split(), setting])
        if fault := find_fault(run(scenario, **options), scenario, option, setting):
            faults[setting] = fault
        tried |= {option, setting}
    assert not faults
    assert {*needs, *IDLE.get(scenario, ())} <= tried


# One parser reads every option, so a count and a real number stand for all.
@pytest.mark.parametrize(
    "option, values",
    [("flows", "nan 0 65 1.5 4294967297"), ("feedbackLoss", "nan inf -0.001 1.001 1e30")],
)
def test_a_value_outside_the_limits_is_refused(run, option, values):
    for value in values.split():
        assert is_refused(run("routing", **{option: value}), f"--{option} is '{value}'")


@each_program
def test_a_folder_that_cannot_be_written_is_named_before_a_day_of_simulation(run, scenario):
    # Not even root can write in /proc.
    for folder in ("/proc", "/proc/results"):
        process = run(scenario, outDir=folder, duration=86400).process
        assert process.returncode == 1 and folder in process.stderr


def test_limits_that_are_too_much_together_are_refused(run):
    arrays = {"baseRows": 32, "baseColumns": 32, "userRows": 8, "userColumns": 8}
    result = run("beam", cells=8, users=16, policy="random", **arrays)
    assert "beam pairs in all" in result.process.stderr
