"""What is asked of oco-routing is what runs, and what is recorded."""

import pytest
from support.networks import INET, gml

TINY = {"layers": 2, "width": 2}
FLOW = "ns3::OcoPathFlow::"
DEVICE = "ns3::PointToPointNetDevice::"


@pytest.mark.parametrize(
    "option, value, attribute",
    [
        ("rate", 250, f"{FLOW}Interval=4ms"),
        ("burst", 3, f"{FLOW}Burst=3"),
        ("packetSize", 500, f"{FLOW}PacketSize=500"),
        ("timeout", 0.3, f"{FLOW}Timeout=300ms"),
        ("feedbackLoss", 0.5, f"{FLOW}AckLoss=0.5"),
        ("linkRate", 2.5, f"{DEVICE}DataRate=2500kbps"),
        ("queue", 2, "ns3::DropTailQueue<Packet>::MaxSize=2p"),
    ],
)
def test_an_attribute_is_another_spelling_of_its_option(run, option, value, attribute):
    short = run("routing", **{option: value}, **TINY).summary
    long = run("routing", f"--{attribute}", **TINY).summary
    assert long["metrics"] == short["metrics"] != run("routing", **TINY).metrics
    assert long["config"] | {"outDir": ""} == short["config"] | {"outDir": ""}
    conflict = run("routing", f"--{attribute}", **{option: 2 * value}, **TINY).process
    assert conflict.returncode == 1 and "only one of them" in conflict.stderr


@pytest.mark.parametrize(
    "attribute",
    [
        "ns3::PointToPointChannel::Delay=1ms",
        "ns3::Application::StartTime=1s",
        "ns3::UdpSocket::RcvBufSize=10",
        f"{DEVICE}Mtu=500",
        f"{DEVICE}DataRate=fast",
        "ns3::DropTailQueue<Packet>::MaxSize=3000B",
    ],
)
def test_an_attribute_that_cannot_be_honoured_is_refused(run, attribute):
    process = run("routing", f"--{attribute}").process
    assert process.returncode == 1 and attribute.split("=")[0] in process.stderr


@pytest.mark.parametrize(
    "idle, world",
    [
        ({"cross": "switching"}, {}),
        ({"cross": "adversarial", "failures": 2}, {"duration": 1.5}),
        ({"cross": "switching"}, {"period": 0.2, "failures": 1, "congested": 1}),
        ({"period": 0.2}, {}),
        ({"load": 0.1}, {"congested": 1}),
        ({"feedbackLoss": 0.5}, {"policy": "shortest"}),
        ({"feedbackLoss": 0.5}, {"policy": "random"}),
        ({"format": "gml", "source": "a", "sink": "b"}, {}),
        ({"ns3::Ipv4L3Protocol::DefaultTtl": 1}, {}),
        ({"ns3::Ipv4GlobalRouting::RandomEcmpRouting": 1}, {"policy": "ecmp"}),
    ],
    ids=str,
)
def test_an_option_with_no_effect_is_named(run, idle, world):
    given, plain = run("routing", **idle, **world, **TINY), run("routing", **world, **TINY)
    assert set(given.summary["unused"]) == set(idle) and "unused" not in plain.summary
    assert given.metrics == plain.metrics
    assert all(f"--{name} had no effect" in given.process.stderr for name in idle)


def test_a_file_leaves_the_layers_no_effect(run, tmp_path):
    (tmp_path / "net").write_text(INET)
    assert set(run("routing", topology=tmp_path / "net", **TINY).summary["unused"]) == set(TINY)


def test_a_trial_is_judged_by_the_whole_duration_but_does_not_simulate_it(run):
    world = {"trial": 1, "cross": "switching", "period": 100}
    summary = run("routing", duration=86400, policy="best-fixed", **world).summary
    assert "unused" not in summary and summary["metrics"]["packets_sent"] <= 2
    assert "cross" in run("routing", duration=50, **world).summary["unused"]
    assert run("routing", policy="ucb", **world).process.returncode == 1


def test_a_timeout_that_no_packet_can_meet_is_noted(run):
    summary = run("routing", timeout=0.005, **TINY).summary
    assert summary["metrics"]["reward_mean"] == 0 and "--timeout" in summary["notes"][0]


@pytest.mark.parametrize(
    "options",
    [
        {"layers": 30, "width": 2, "duration": 0.6, "RngRun": 3},
        {"policy": "best-fixed", "flows": 2, "cross": "switching", "period": 0.3, **TINY},
        {f"{FLOW}Interval": "3ms", f"{DEVICE}InterframeGap": "20us", "RngSeed": 5, **TINY},
        {"topology": "net.gml", "policy": "ecmp", "failures": 1, "period": 0.4},
    ],
    ids=str,
)
def test_a_run_made_from_config_repeats_the_run(run, tmp_path, monkeypatch, options):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "net.gml").write_text(gml())
    first = run("routing", **options)
    config = first.summary["config"]
    del config["outDir"]
    again = run("routing", **config)
    assert (again.metrics, again.series) == (first.metrics, first.series)
    assert again.summary["config"] == config | {"outDir": str(again.folder)}
