"""What the sem campaign manager needs of a program."""

import json
import re
import subprocess

import pytest
from conftest import BIN, ONLY_BLAS, SCENARIOS


def list_defaults(program):
    page = subprocess.check_output([program, "--PrintHelp"], env=ONLY_BLAS, text=True)
    lines = page.split("Program Options:\n")[1].split("\n\nGeneral")[0].splitlines()
    return dict(re.fullmatch(r"\s+--(\w+):.*\[(.*)\]", line).groups() for line in lines)


def as_sem_passes_it(default):
    if default in ("true", "false"):
        return default.title()
    return str(float(default)) if re.fullmatch(r"[-\d.e+]+\d|\d", default) else default


@pytest.mark.parametrize(
    "scenario, options",
    [
        *((scenario, {}) for scenario in [*SCENARIOS, "routing", "wifi"]),
        ("power", {"feedback": "bit"}),
        ("mimo", {"feedback": "scalar"}),
    ],
)
def test_passing_every_default_back_changes_nothing(run, tmp_path, scenario, options):
    program, options = BIN / f"oco-{scenario}", {"duration": 0.2, "RngRun": 7, **options}
    defaults = {key: as_sem_passes_it(value) for key, value in list_defaults(program).items()}
    flags = [f"--{key}={value}" for key, value in (defaults | options).items()]
    subprocess.run([program, *flags], cwd=tmp_path, env=ONLY_BLAS, check=True, capture_output=True)
    summary = json.loads((tmp_path / "summary.json").read_text())
    assert summary["run"] == 7 and summary["metrics"] == run(scenario, **options).metrics
