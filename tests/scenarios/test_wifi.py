"""oco-wifi, against ns-3's own rate managers. The module's suite tests links of mixed standards."""

import statistics
import subprocess

import pytest
from conftest import BIN
from support.metrics import check_packets, mean_of

WORLDS = ["moving", "stepping", "fading", "contending"]
RIVALS = ["ns3-ideal", "ns3-thompson:decay=10", "minstrel-ht"]


def still(metres):
    return {"speed": 0, "near": metres, "far": metres}


def goodput_of(run, policy=None, **options):
    return run("wifi", policy=policy, **options).metrics["goodput_mbps"]


@pytest.mark.parametrize(
    "standard, width, streams, ampdu, metres",
    [
        ("a", 20, 1, 0, 34),
        ("b", 20, 1, 0, 50),
        ("g", 20, 1, 0, 50),
        ("n", 40, 1, 65535, 40),
        ("n", 20, 3, 0, 25),
        ("ac", 20, 1, 65535, 38),
        ("ac", 20, 2, 65535, 5),
        ("ac", 80, 1, 0, 50),
        ("ax", 20, 1, 65535, 41),
        ("ax", 20, 4, 65535, 45),
    ],
)
def test_on_a_still_link_the_default_nears_an_oracle_that_nothing_beats(
    run, standard, width, streams, ampdu, metres
):
    link = {"standard": standard, "width": width, "streams": streams, "ampdu": ampdu}
    link |= still(metres) | {"duration": 2 if ampdu else 0.5}
    own, oracle = (run("wifi", policy=policy, **link).metrics for policy in (None, "oracle"))
    # Over half a second, the luck of the first tries moves one run by several percent.
    more = [] if ampdu else [goodput_of(run, RngRun=number, **link) for number in (2, 3, 4)]
    assert 0.95 < statistics.mean([own["goodput_mbps"], *more]) / oracle["goodput_mbps"] < 1.02
    assert goodput_of(run, "ns3-ideal", **link) < 1.02 * oracle["goodput_mbps"]
    assert own["reward_mean"] <= oracle["reward_mean"]
    assert oracle["dynamic_regret"] == pytest.approx(0, abs=1e-9)


def test_the_default_does_not_stick_on_too_high_a_rate(run):
    assert goodput_of(run, duration=5, **still(38)) == pytest.approx(36, abs=1)


def test_the_oracle_takes_a_rate_that_ideal_finds_too_lossy_and_says_what_it_is(run):
    oracle = run("wifi", policy="oracle", **still(20))
    assert oracle.metrics["goodput_mbps"] == pytest.approx(70.5, abs=1)
    assert "not a strict bound on goodput" in oracle.summary["notes"][0]
    assert goodput_of(run, "ns3-ideal", **still(20)) == pytest.approx(61, abs=1)
    crowd = run("wifi", policy="oracle", world="contending", duration=0.1)
    assert "leave out collisions" in crowd.summary["notes"][1]


@pytest.mark.parametrize(
    "setting",
    [
        "--standard=a",
        "--ampdu=0",
        "--ns3::HtConfiguration::LdpcSupported=1",
        "--ns3::WifiPhy::RxNoiseFigure=6",
        "--ns3::WifiMac::BE_MaxAmsduSize=4000",
    ],
)
def test_a_reward_is_the_share_of_goodput_that_ns3_delivers(run, setting):
    best = run("wifi", setting, policy="oracle", duration=0.5, **still(1)).metrics["goodput_mbps"]
    for policy in ("fixed:arm=2", "fixed:arm=5", "fixed:arm=7", "oracle"):
        metrics = run("wifi", setting, policy=policy, duration=0.5, **still(38)).metrics
        assert metrics["reward_mean"] == pytest.approx(metrics["goodput_mbps"] / best, abs=0.04)


def test_a_rate_that_delivers_nothing_has_all_the_oracles_reward_as_regret(run):
    stuck, oracle = (run("wifi", policy=p, **still(45)).metrics for p in ("fixed:arm=8", "oracle"))
    assert stuck["goodput_mbps"] == 0
    assert stuck["dynamic_regret"] == pytest.approx(1000 * oracle["reward_mean"], rel=0.01)


def test_a_station_out_of_range_is_noted(run):
    result = run("wifi", **still(60))
    assert result.metrics["packets_sent"] == 0 and "not associated" in result.summary["notes"][0]


def test_the_slowest_arm_carries_about_the_slowest_rate(run):
    metrics = run("wifi", policy="fixed:arm=0", far=5).metrics
    assert 0.85 * 6.5 < metrics["goodput_mbps"] < 6.5
    assert metrics["reward_mean"] == pytest.approx(6.5 / 78, rel=0.03)
    assert metrics["regret"] == pytest.approx(1000 * (1 - 6.5 / 78), rel=0.01)


@pytest.mark.parametrize("world", WORLDS)
def test_a_run_repeats_and_every_packet_is_accounted_for(run, world):
    on, off = (run("wifi", world=world, policy="ucb", regret=r).metrics for r in (1, 0))
    assert {name: value for name, value in on.items() if "regret" not in name} == off
    check_packets(on)


QUEUE = "--ns3::WifiMacQueue::"
AMSDU = "--ns3::WifiMac::BE_MaxAmsduSize=4000"


@pytest.mark.parametrize(
    "arguments",
    [
        f"--standard=b {QUEUE}MaxDelay=50ms",
        f"--standard=a --near=45 --policy=fixed:arm=7 {QUEUE}MaxSize=50p",
        f"--standard=g --world=contending --stations=3 {QUEUE}MaxDelay=50ms",
        f"--standard=n --world=fading {QUEUE}MaxDelay=30ms",
        f"--standard=n --ampdu=0 --near=35 {AMSDU} {QUEUE}MaxDelay=30ms",
        f"--standard=ax --world=contending --stations=3 {QUEUE}MaxDelay=20ms",
    ],
)
def test_on_a_lossy_link_every_packet_is_accounted_for(run, arguments):
    policy = None if "--policy" in arguments else "random"
    metrics = run("wifi", *arguments.split(), policy=policy, duration=0.2, regret=0).metrics
    check_packets(metrics)
    assert metrics["packets_dropped"] > 0 and metrics["packets_pending"] > 0


def test_frames_that_await_reordering_are_pending(run):
    crowd = {"world": "contending", "stations": 3, "standard": "n", "duration": 0.2}
    metrics = run("wifi", policy="fixed:arm=5", **crowd, **still(38)).metrics
    check_packets(metrics)
    assert metrics["packets_pending"] > 3 * 200  # the queues hold no more than this


# In ns-3.37, the first station loses its association, and the access point misses the others'.
@pytest.mark.parametrize(
    "arguments",
    [
        "--standard=ac --RngRun=1 --ns3::StaWifiMac::MaxMissedBeacons=1",
        "--standard=a --RngRun=54",
        f"--standard=ac --RngRun=57 {AMSDU}",
    ],
)
def test_when_association_fails_every_packet_is_accounted_for(run, arguments):
    edge = {"world": "fading", "near": 45, "far": 55, "doppler": 200, "duration": 0.6}
    check_packets(run("wifi", *arguments.split(), policy="ns3-thompson", regret=0, **edge).metrics)


@pytest.mark.parametrize(
    "link",
    [{"standard": name} for name in ("a", "b", "g")]
    + [{"standard": "n", "width": 40}, {"standard": "ac"}, {"standard": "ax", "width": 80}],
    ids=str,
)
def test_a_warm_start_does_better_at_first(run, link):
    link = link | still(30) | {"policy": "thompson", "ampdu": 0}
    saved = run("wifi", saveLearners=1, duration=0.3, **link)
    cold, warm = (
        run("wifi", warmStart=folder, RngRun=2, duration=0.01, **link).metrics["reward_mean"]
        for folder in (None, saved.folder)
    )
    assert warm > 1.05 * cold


def test_each_station_starts_from_its_own_checkpoint(run):
    crowd = {"world": "contending", "stations": 3, "ampdu": 0}
    saved = run("wifi", saveLearners=1, duration=0.2, **crowd).folder

    def first_regret(folder):
        return run("wifi", warmStart=folder, duration=0.02, **crowd).metrics["dynamic_regret"]

    cold, warm = first_regret(None), first_regret(saved)
    files = [saved / f"learner-{n}.oco" for n in range(3)]
    contents = [file.read_bytes() for file in files]
    for file, other in zip(files, contents[1:] + contents[:1]):
        file.write_bytes(other)
    assert warm < 0.5 * min(cold, first_regret(saved))


def test_a_trial_saves_and_checks_the_checkpoint_of_every_station(run):
    crowd = {"world": "contending", "stations": 3, "trial": 1}
    saved = run("wifi", saveLearners=1, **crowd)
    assert "unused" not in saved.summary
    for change, words in [
        ({"stations": 4}, "learner-3.oco"),
        ({"standard": "a"}, "9 there, 8 here"),
        ({"policy": "ucb"}, "saved by the policy 'rate-filter"),
    ]:
        result = run("wifi", warmStart=saved.folder, **crowd | change)
        assert result.process.returncode == 1 and words in result.process.stderr
        assert not list(result.folder.iterdir())


@pytest.mark.parametrize(
    "options, words", [({"policy": "oracle"}, "a baseline"), (still(60), "no station associated")]
)
def test_a_run_with_no_learner_says_why_it_saves_none(run, options, words):
    result = run("wifi", saveLearners=1, trial=1, **options)
    assert words in result.summary["unused"]["saveLearners"]
    assert not list(result.folder.glob("*.oco"))


def test_the_default_loses_far_less_than_ns3s_managers(run):
    def goodput(policy):
        return sum(
            mean_of(run, "goodput_mbps", "wifi", (1, 2), policy=policy, world=w, duration=4)
            for w in WORLDS
        )

    best = goodput("oracle")
    assert best - goodput(None) < 0.65 * (
        best - max(goodput("minstrel-ht"), goodput("ns3-thompson"))
    )


@pytest.mark.parametrize("speed", [2, 15])
@pytest.mark.parametrize("options", [{"standard": "a"}, {"standard": "ax"}, {"streams": 2}])
def test_on_a_moving_link_the_default_keeps_up_with_every_rival(run, options, speed):
    link = options | {"far": 50, "speed": speed, "duration": 1.5}
    assert goodput_of(run, **link) > 0.95 * max(goodput_of(run, name, **link) for name in RIVALS)


@pytest.mark.parametrize(
    "option, attribute, value",
    [
        ("streams", "WifiPhy::Antennas", 2),
        ("width", "WifiPhy::ChannelWidth", 40),
        ("ampdu", "WifiMac::BE_MaxAmpduSize", 0),
        ("doppler", "JakesProcess::DopplerFrequencyHz", 50),
        ("policy", "OcoWifiManager::Policy", "ucb"),
    ],
)
def test_an_attribute_is_another_spelling_of_its_option(run, option, attribute, value):
    def summary(*arguments):
        found = run("wifi", *arguments, world="fading", duration=0.2).summary
        return found["config"] | {"outDir": ""}, found["metrics"]

    spelt, default = f"--ns3::{attribute}={value}", summary()
    assert summary(spelt) == summary(f"--{option}={value}")
    assert summary(spelt)[1] != default[1]
    conflict = run("wifi", spelt, f"--{option}={default[0][option]}").process
    assert conflict.returncode == 1 and "only one" in conflict.stderr


@pytest.mark.parametrize(
    "arguments, words",
    [
        ("--ns3::WifiPhy::Slot=20us", "--standard fixes it"),
        ("--ns3::Txop::MinCws=63", "--standard fixes it"),
        ("--ns3::WifiMac::BE_BlockAckInactivityTimeout=20", "await reordering"),
        ("--ns3::WifiRemoteStationManager::FragmentationThreshold=600", "whole frames"),
        ("--standard=n --width=80", "no 80 MHz"),
        ("--standard=g --streams=2", "one spatial stream"),
        ("--ampdu=64", "in bytes"),
        ("--policy=ns3-thompson:decay=3 --ns3::ThompsonSamplingWifiManager::Decay=4", "only one"),
    ],
)
def test_a_trial_refuses_what_cannot_run_as_asked(run, arguments, words):
    process = run("wifi", *arguments.split(), trial=1).process
    assert process.returncode == 1 and words in process.stderr


@pytest.mark.parametrize(
    "arguments, unused",
    [
        ("--world=fading --speed=3 --doppler=9", ["speed"]),
        ("--period=2 --stations=3 --doppler=9 --speed=3", ["doppler", "period", "stations"]),
        ("--world=stepping --period=100 --far=30", ["far", "period"]),
        ("--standard=a --ampdu=8000", ["ampdu"]),
        ("--ns3::WifiPhy::ChannelNumber=40", ["ns3::WifiPhy::ChannelNumber"]),
        ("--ns3::WifiPhy::TxPowerEnd=9 --ns3::WifiPhy::TxGain=1", ["ns3::WifiPhy::TxPowerEnd"]),
        ("--ns3::IdealWifiManager::BerThreshold=0.01", ["ns3::IdealWifiManager::BerThreshold"]),
        ("--ns3::IdealWifiManager::BerThreshold=0.01 --policy=ns3-ideal", []),
    ],
)
def test_a_trial_names_what_has_no_effect(run, arguments, unused):
    summary = run("wifi", *arguments.split(), trial=1, duration=10).summary
    assert sorted(summary.get("unused", [])) == unused


@pytest.mark.parametrize(
    "arguments",
    [
        "--RngRun=7 --speed=3.3333333333 --standard=g",
        "--world=fading --ns3::JakesProcess::DopplerFrequencyHz=30 --ns3::WifiPhy::Antennas=2",
        "--world=stepping --period=0.05 --policy=minstrel-ht --ns3::WifiPhy::TxPowerStart=20",
        "--world=contending --policy=ns3-thompson --ns3::ThompsonSamplingWifiManager::Decay=3",
    ],
)
def test_a_run_made_from_its_config_repeats_it(run, arguments):
    first = run("wifi", *arguments.split(), duration=0.3).summary
    config = {name: value for name, value in first["config"].items() if name != "outDir"}
    again = run("wifi", **config).summary
    again["config"]["outDir"] = first["config"]["outDir"]
    assert again == first and first["metrics"]["goodput_mbps"] > 0


@pytest.mark.parametrize(
    "policy, words",
    [
        ("ucb2", "klucb"),
        ("oxl", "thompson"),
        ("ns3-thompson:x=1", "decay"),
        ("level-filter", "needs a report of type 'ack'"),
    ],
)
def test_a_bad_policy_is_named(run, policy, words):
    process = run("wifi", policy=policy).process
    assert process.returncode == 1 and words in process.stderr


def test_the_example_learns():
    def goodput(policy):
        return float(
            subprocess.check_output([BIN / "ocolearn-wifi-example", f"--policy={policy}"]).split()[
                0
            ]
        )

    assert goodput("rate-filter") > 1.5 * goodput("random") > 0
