"""Every option of every program, at values that nobody means."""

import os
import re
import subprocess

import pytest
from conftest import BIN, SCENARIOS

each_program = pytest.mark.parametrize("scenario", [*SCENARIOS, "routing", "wifi"])
FREE_TEXT = {"outDir", "source", "sink"}


def options_of(scenario):
    page = subprocess.check_output([BIN / f"oco-{scenario}", "--PrintHelp"], text=True)
    return sorted(set(re.findall(r"^ +--(\w+):", page.split("General Arguments:")[0], re.M)) - FREE_TEXT)


def check_ends_cleanly(result):
    """With results that add up, or with a message and none."""
    if result.process.returncode == 0:
        m = result.metrics
        fates = m["packets_received"] + m["packets_dropped"] + m["packets_pending"]
        assert m["packets_sent"] == fates and m["goodput_mbps"] >= 0, result.process.args
    else:
        assert result.process.returncode == 1, (result.process.args, result.process.stderr)
        assert len(result.process.stderr) > 30 and not os.listdir(result.folder)


def range_of(run, scenario, option):
    """As the refusal of a NaN states it; empty if the option is not a number."""
    result = run(scenario, f"--{option}=nan", duration=0.002)
    assert result.process.returncode == 1 and "nan" in result.process.stderr, option
    check_ends_cleanly(result)
    stated = re.search(rf"--{option} is 'nan'.* in \[(\S+), (\S+)\]", result.process.stderr)
    return stated.groups() if stated else ()


@each_program
def test_a_nan_is_refused_and_each_limit_works(run, scenario):
    for option in options_of(scenario):
        for limit in range_of(run, scenario, option)[: 1 if option == "duration" else 2]:
            check_ends_cleanly(run(scenario, f"--{option}={limit}", duration=0.002))


@pytest.mark.slow
@each_program
@pytest.mark.parametrize("value", ["0", "-1", "1e30", "4294967297", "inf"])
def test_no_option_takes_an_absurd_value(run, scenario, value):
    for option in options_of(scenario):
        result = run(scenario, f"--{option}={value}", duration=0.002)
        check_ends_cleanly(result)
        assert result.process.returncode == 1 or value == "0", option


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
