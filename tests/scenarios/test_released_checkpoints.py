"""Warm starts from what the first release's programs saved, after 0.3 s with these options."""

import pytest
from conftest import ROOT

ONE_DEVICE = {"devices": 1, "receivers": 1, "subBands": 4, "offTime": 0}
SAVED = {
    "beam": {"baseRows": 2, "baseColumns": 8, "txPower": 20, "rates": 2},
    "noma": {},
    **{f"power-{kind}": ONE_DEVICE | {"feedback": kind} for kind in ("gradient", "scalar", "bit")},
}


@pytest.mark.parametrize("name", SAVED)
def test_it_starts_better_than_a_new_learner(run, name):
    options = SAVED[name] | {"speed": 0, "duration": 0.01}
    cold, warm = (
        run(name.partition("-")[0], warmStart=folder, **options).metrics["reward_mean"]
        for folder in (None, ROOT / "tests/data/format-1/programs" / name)
    )
    assert warm > cold
