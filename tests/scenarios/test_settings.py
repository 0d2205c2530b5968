"""What is asked of a slotted program is what runs, and what is recorded."""

import re
import subprocess

import pytest
from conftest import BIN, SCENARIOS, rows_of, study

SHORT = {"duration": 0.02}
each_scenario = pytest.mark.parametrize("scenario", SCENARIOS)


def flags(values):
    return [f"--{name}={value}" for name, value in values.items() if name != "outDir"]


def settings_of(result):
    return {name: value for name, value in result.summary["config"].items() if name != "outDir"}


COMMON = [
    ("OcoChannel::Frequency=6e9", "frequency=6e9"),
    ("ThreeGppChannelModel::Frequency=6e9", "frequency=6e9"),
    ("OcoChannel::Numerology=2", "numerology=2"),
    ("OcoChannel::ResourceBlocks=48", "resourceBlocks=48"),
    ("OcoChannel::Scenario=UMa", "environment=uma"),
    ("OcoChannel::Model=rayleigh", "channel=rayleigh"),
    ("OcoChannel::Shadowing=false", "shadowing=0"),
    ("OcoPhy::TxPower=-20", "txPower=-20"),
    ("OcoPhy::NoiseFigure=35", "noiseFigure=35"),
    ("OcoPhy::IdealDecoding=true", "decoding=threshold"),
    ("OcoMac::HarqProcesses=1", "harqProcesses=1"),
    ("OcoMac::MaxTransmissions=1", "maxTransmissions=1"),
    ("OcoFeedbackLink::Delay=20", "feedbackDelay=20"),
    ("OcoFeedbackLink::Loss=0.5", "feedbackLoss=0.5"),
    ("OcoFeedbackLink::Bits=3", "feedbackBits=3"),
    ("OcoFeedbackLink::SymbolsPerBit=9", "feedbackCost=9"),
    ("OcoProblem::MeterStride=1", "regretStride=1"),
]
SPELLINGS = [("power", *pair) for pair in COMMON] + [
    ("beam", "OcoChannel::Frequency=60e9", "frequency=60e9"),
    ("beam", "OcoChannel::Condition=nlos", "condition=nlos"),
    ("beam", "OcoBeamProblem::Mcs=5", "mcs=5"),
    ("beam", "OcoBeamProblem::Rates=3", "rates=3"),
    ("beam", "OcoBeamProblem::Distributed=1", "learning=distributed"),
    ("beam", "OcoArray::Rows=4", "baseRows=4 userRows=4"),
    ("noma", "OcoChannel::ResourceBlocks=48", "resourceBlocks=48"),
    ("noma", "OcoPhy::Residue=0.5", "residue=0.5"),
    ("noma", "OcoNomaProblem::Rate=2", "rate=2"),
    ("power", "OcoPowerProblem::SubBands=4", "subBands=4"),
    ("power", "OcoPowerProblem::MinRate=1", "minRate=1"),
    ("power", "OcoPowerProblem::Report=ack", "feedback=bit"),
    ("power", "OcoFeedbackLink::EstimateError=6", "feedback=noisy estimateError=6"),
    ("mimo", "OcoMimoProblem::Report=rate", "feedback=scalar"),
    ("mimo", "OcoMimoProblem::CircuitPower=0.5", "objective=efficiency circuitPower=0.5"),
    ("mimo", "OcoFeedbackLink::MatrixError=1", "feedback=noisy estimateError=1"),
    ("mimo", "OcoArray::Columns=2", "txAntennas=2 rxAntennas=2"),
]


@pytest.mark.parametrize("scenario, attribute, options", SPELLINGS)
def test_an_attribute_is_another_spelling_of_its_option(run, scenario, attribute, options):
    long = run(scenario, f"--ns3::{attribute}", duration=0.1)
    short = run(scenario, *(f"--{option}" for option in options.split()), duration=0.1)
    assert settings_of(long) == settings_of(short)
    assert long.metrics == short.metrics != run(scenario, duration=0.1).metrics


def test_the_command_line_overrides_defaults_in_the_environment(run, monkeypatch):
    name = "ns3::LogDistancePropagationLossModel::Exponent"
    low, high = (run("wifi", f"--{name}={value}", duration=0.1) for value in (2, 3.1))
    monkeypatch.setenv("NS_ATTRIBUTE_DEFAULT", f"{name}=2")
    for arguments, same in [([], low), ([f"--{name}=3.1"], high)]:
        result = run("wifi", *arguments, duration=0.1)
        assert (result.metrics, settings_of(result)) == (same.metrics, settings_of(same))
        assert "unused" not in result.summary and low.metrics != high.metrics


def test_a_power_given_as_an_attribute_is_sent_and_recorded_once(run):
    summary = run("noma", "--ns3::OcoPhy::TxPower=-20", **SHORT).summary
    assert summary["metrics"]["tx_power_mw"] == pytest.approx(0.01)
    assert [v for k, v in summary["config"].items() if "power" in k.lower()] == [-20]


@pytest.mark.parametrize(
    "scenario, arguments, words",
    [
        ("noma", "txPower=5 ns3::OcoPhy::TxPower=-20", "give only one"),
        ("beam", "ns3::OcoChannel::Frequency=60e9 frequency=28e9", "give only one"),
        ("power", "feedback=bit ns3::OcoPowerProblem::Report=gains", "give only one"),
        ("power", "ns3::OcoPowerProblem::Report=all", "one of gains, rate, ack"),
        ("beam", "ns3::OcoBeamProblem::Peer=1", "cannot be set"),
        ("noma", "ns3::UniformRandomVariable::Max=5", "every random variable"),
        ("beam", "ns3::SpectrumChannel::MaxLossDb=3", "cannot be set"),
        ("beam", "frequency=60", "for 28 GHz, write 28e9"),
        ("beam", "frequency=140e9", "covers 0.5 to 100 GHz"),
        ("beam", "environment=RMa", "only up to 7 GHz"),
        ("beam", "environment=RMa channel=rayleigh frequency=39e9", "only up to 30 GHz"),
        ("beam", "frequency=0.7e9", "at most 70 MHz"),
        ("beam", "frequency=100e9 numerology=6 resourceBlocks=200", "at most 2000 MHz"),
        ("noma", "environment=InH-OfficeOpen", "1 to 150 m"),
        ("beam", "speed=150", "0 to 139 m/s"),
        ("beam", "environment=InH-OfficeMixed distance=140 speed=100", "1 to 150 m"),
        ("power", "resourceBlocks=20", "8 sub-bands do not divide 20"),
        ("power", "minRate=0.01", "only headers"),
    ],
)
def test_a_conflict_or_a_value_outside_the_model_is_refused(run, scenario, arguments, words):
    result = run(scenario, *(f"--{argument}" for argument in arguments.split()), duration=2)
    assert result.process.returncode == 1 and words in result.process.stderr
    assert not (result.folder / "summary.json").exists()


@each_scenario
def test_the_carrier_options_set_the_slot_and_the_path_loss(run, scenario):
    assert run(scenario, numerology=2, **SHORT).metrics["slots"] == 80
    weak = {"policy": "oracle", "txPower": 0, "condition": "los", "duration": 0.05}
    low, high = (run(scenario, frequency=f, **weak).metrics["reward_mean"] for f in (3e9, 100e9))
    assert low > high


def test_a_study_of_frequencies_gives_a_result_for_each(tmp_path):
    text = 'scenario = "beam"\npolicies = ["oracle"]\nruns = 2\n'
    text += "[options]\nduration = 0.05\ndistance = 80\n"
    text += '[sweep]\n"ns3::OcoChannel::Frequency" = [28e9, 60e9, 100e9]'
    assert study(tmp_path, text).returncode == 0
    assert len({row["goodput_mbps"] for row in rows_of(tmp_path)}) >= 3


@pytest.mark.parametrize(
    "scenario, arguments",
    [(scenario, "") for scenario in SCENARIOS]
    + [
        ("beam", "baseNode=0 userNode=1 cells=2 users=2 people=3 RngRun=7 RngSeed=3"),
        ("beam", "ns3::OcoArray::Columns=4 frequency=60.123456789e9 traffic=tcp"),
        ("beam", "policy=sweep ns3::OcoFeedbackLink::EstimateError=9 environment=UMa"),
        ("power", "subBands=4 feedback=scalar ns3::OcoArray::Rows=2"),
        ("noma", "policy=best-oma txPower=12.3456789012"),
        ("mimo", "feedback=scalar objective=cognitive distance=20"),
    ],
)
def test_a_run_made_from_its_config_repeats_it(run, scenario, arguments):
    first = run(scenario, *(f"--{argument}" for argument in arguments.split()), duration=0.05)
    again = run(scenario, *flags(first.summary["config"]), duration=None)
    assert (again.metrics, again.series) == (first.metrics, first.series)
    assert settings_of(again) == settings_of(first)
    for name, value in re.findall(r"(\w+Node)=(\d+)", arguments):
        assert first.summary["config"][name] == int(value)


@pytest.mark.parametrize(
    "scenario, idle, working",
    [
        ("beam", "load=3", "traffic=udp"),
        ("beam", "feedbackBits=1", "policy=sweep"),
        ("beam", "harqProcesses=4", "feedbackDelay=8"),
        ("beam", "ns3::OcoFeedbackLink::EstimateError=30", "policy=hierarchical"),
        ("beam", "ns3::OcoMac::QueueLimit=1", "traffic=udp"),
        ("beam", "userNode=3", None),
        ("beam", "mobilityNode=3", None),
        ("beam", "ns3::OcoNomaProblem::Rate=2", None),
        ("beam", "ns3::OcoPowerProblem::Report=ack", None),
        ("power", "regret=0 regretStride=1", "regret=1"),
        ("beam", "policy=sweep learning=distributed", "policy=track"),
        ("power", "estimateError=9", "feedback=noisy"),
        ("power", "levels=2", "feedback=bit"),
        ("power", "offTime=0 onTime=0.01", "offTime=0.5"),
        ("power", "policy=full feedbackBits=2", "policy=water-fill"),
        ("noma", "policy=oma regret=0 residue=0.9", "policy=random"),
        ("power", "policy=full feedback=scalar", "policy=gain-filter"),
        ("mimo", "policy=uniform feedback=noisy", "policy=iwf"),
        ("mimo", "cap=0.1", "objective=cognitive"),
        ("mimo", "ns3::OcoPhy::Residue=0.5", None),
    ],
)
def test_an_option_is_named_exactly_when_it_had_no_effect(run, scenario, idle, working):
    *others, option = (f"--{argument}" for argument in idle.split())
    name = option[2:].split("=")[0]
    for context, works in [(others, False)] + [([*others, f"--{working}"], True)] * bool(working):
        given, left = (run(scenario, *context, *last, duration=0.05) for last in ([option], []))
        assert (given.metrics != left.metrics) == works
        assert (name not in given.summary.get("unused", {})) == works
        assert (f"--{name} had no effect" not in given.process.stderr) == works
        assert not left.summary.get("unused", {})


CLASSES = "Channel Array Phy Mac FeedbackLink NetDevice Problem".split()
CLASSES += [f"{scenario.title()}Problem" for scenario in SCENARIOS]


@each_scenario
def test_no_attribute_of_the_module_is_recorded_and_then_ignored(run, scenario):
    """Each numeric or boolean attribute, changed, is refused, named as unused, or has an effect."""
    base = {"duration": 0.1, "txPower": {"beam": -5, "noma": 15}.get(scenario, 10), "speed": 10}
    usual = run(scenario, **base)
    tried, ignored = 0, []
    for name in CLASSES:
        words = [BIN / f"oco-{scenario}", f"--PrintAttributes=ns3::Oco{name}"]
        listing = subprocess.run(words, capture_output=True, text=True).stdout
        pattern = rf"--(ns3::Oco{name}::\w+)=\[([\d.e+]+|true|false)\]"
        for attribute, old in re.findall(pattern, listing):
            new = {"true": "false", "false": "true", "0": "1", "1": "2", "2": "4"}.get(old)
            new = "2" if attribute.endswith(("Rows", "Columns", "Stride")) else new
            result = run(scenario, f"--{attribute}={new or int(float(old) / 2)}", **base)
            if result.process.returncode != 1 and settings_of(result) != settings_of(usual):
                tried += 1
                same = (result.metrics, result.series) == (usual.metrics, usual.series)
                idle = same and "unused" not in result.summary
                ignored += [attribute] * idle
    assert tried > 20 and not ignored
