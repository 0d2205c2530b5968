"""A filter runs only where the report is of its type."""

import pytest

HOMES = {
    "gain-filter": [("power", "gradient"), ("power", "scalar")],
    "level-filter": [("power", "bit")],
    "split-filter": [("noma", None)],
    "rate-filter": [("wifi", None)],
}
PLACES = [("beam", None), ("mimo", "bit"), *(home for homes in HOMES.values() for home in homes)]


@pytest.mark.parametrize("policy", HOMES)
@pytest.mark.parametrize("scenario, feedback", PLACES)
def test_a_filter_is_refused_away_from_home(run, policy, scenario, feedback):
    process = run(scenario, "--trial", policy=policy, feedback=feedback).process
    at_home = (scenario, feedback) in HOMES[policy]
    assert process.returncode == (0 if at_home else 1), process.stderr
    assert at_home or f"policy '{policy}'" in process.stderr
