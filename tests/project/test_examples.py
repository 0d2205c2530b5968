"""OcoAgent on ns-3's own devices."""

import re
import subprocess

import pytest
from conftest import BIN, ROOT


def result_of(example, *options):
    command = [BIN / f"ocolearn-{example}-example", *options]
    return float(subprocess.run(command, capture_output=True, check=True).stdout.split()[0])


def test_three_wifi_links_find_three_channels():
    together = result_of("channel", "--policy=fixed")
    assert result_of("channel") > 2.7 * together > 10


def test_an_enb_finds_its_most_efficient_power():
    best = max(result_of("lte", f"--policy=fixed:arm={arm}") for arm in (1, 2, 3))
    assert result_of("lte") > 0.9 * best > result_of("lte", "--policy=random")


@pytest.mark.parametrize("example", ["channel", "lte"])
def test_they_need_no_other_part_of_the_module(example):
    source = (ROOT / f"ns3-module/examples/ocolearn-{example}-example.cc").read_text()
    assert set(re.findall(r"\bOco\w+", source)) == {"OcoAgent", "OcoChoice"}
