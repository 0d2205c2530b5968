"""What a study needs to know of each scenario."""

from dataclasses import dataclass

REPLAY = "replay"
# They know the future, or the channel, so they are shown but never ranked.
REFERENCES = ("oracle", "best-fixed", "best-oma")
# Each option that names a file or folder, and what comes before the path.
PATH_OPTIONS = {
    **dict.fromkeys(("plugin", "warmStart", "mobility", "baseCodebook", "userCodebook"), ""),
    **{"topology": "", "table": "", "channel": "qd:"},
}


@dataclass(frozen=True)
class Scenario:
    goal: str  # the metric to maximise, unless the study names another
    headlines: tuple[str, ...]  # metrics for the table of means, beside the common ones
    # Its picture of one run: a column of the series as dots, over those with a prefix as a map.
    dots: str = ""
    map: str = ""
    rows: str = ""  # what the map's columns stand for
    time: str = "time_s"


SCENARIOS = {
    "beam": Scenario(
        "goodput_mbps", ("outage", "recovery_ms"), "base_beam", "gain_db_", "Beam column"
    ),
    "power": Scenario(
        "reward_mean",
        ("outage", "tx_power_mw", "energy_nj_per_bit", "fairness"),
        map="band_share_",
        rows="Sub-band",
    ),
    "noma": Scenario("reward_mean", ("outage",), "first_share"),
    "mimo": Scenario(
        "goodput_mbps", ("shannon_mbps", "tx_power_mw", "efficiency_mbit_per_j"), "shannon_mbps"
    ),
    "routing": Scenario("reward_mean", (), map="link_share_", rows="Link"),
    "wifi": Scenario("goodput_mbps", (), "rate_mbps"),
    REPLAY: Scenario("reward_mean", ("regret_bound",), "arm", time="round"),
}
