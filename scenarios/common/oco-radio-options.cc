// SPDX-License-Identifier: GPL-2.0-only

#include "oco-radio-options.h"

#include "oco-model-range.h"
#include "support/oco-kernels.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/oco-error.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"
#include "support/oco-text.h"

#include <algorithm>

namespace ns3
{

void
OcoRadioOptions::AddTo(OcoOptions& options)
{
    AddChannel(options);
    AddLink(options);
}

void
OcoRadioOptions::AddChannel(OcoOptions& options)
{
    options.Add("channel",
                "rays, which move; stock, ns-3's own model drawn every 100 ms; rayleigh, flat and "
                "drawn every slot; or qd:DIR, a ray trace",
                channel);
    options.Add("condition", "Line of sight", condition, {"los", "nlos", "random"});
    options.Add("shadowing", "Log-normal shadowing", shadowing);
    options.Bind("channel", "ns3::OcoChannel::Model");
    options.Bind("condition", "ns3::OcoChannel::Condition");
    options.Bind("shadowing", "ns3::OcoChannel::Shadowing");
    options.Bind("shadowing", "ns3::ThreeGppPropagationLossModel::ShadowingEnabled");

    const auto isFree = [&](const std::string& name, const std::vector<std::string>& attributes) {
        if (options.Has(name))
        {
            m_programsOwn.push_back(name);
        }
        for (const std::string& attribute : attributes)
        {
            options.Has(name) ? options.Reserve(attribute, "this program sets it from --" + name)
                              : options.Bind(name, attribute);
        }
        return !options.Has(name);
    };
    if (isFree("environment", {"ns3::OcoChannel::Scenario", "ns3::ThreeGppChannelModel::Scenario"}))
    {
        options.Add("environment",
                    "The scenario of TR 38.901",
                    environment,
                    {"UMi-StreetCanyon", "UMa", "RMa", "InH-OfficeOpen", "InH-OfficeMixed"});
    }
    if (isFree("frequency",
               {"ns3::OcoChannel::Frequency",
                "ns3::ThreeGppChannelModel::Frequency",
                "ns3::ThreeGppPropagationLossModel::Frequency"}))
    {
        options.Derive("frequency", "a ray trace gives it");
        options.Add("frequency",
                    "The carrier's centre, in Hz; TR 38.901 covers 0.5e9 to 100e9",
                    frequencyHz,
                    0,
                    1e13);
    }
    if (isFree("numerology", {"ns3::OcoChannel::Numerology"}))
    {
        options.Add("numerology",
                    "Subcarriers are 15 kHz times two to this power apart",
                    numerology,
                    0,
                    6);
    }
    if (isFree("resourceBlocks", {"ns3::OcoChannel::ResourceBlocks"}))
    {
        options.Add("resourceBlocks",
                    "The carrier's width, in resource blocks of 12 subcarriers",
                    resourceBlocks,
                    1,
                    OCO_MAX_BLOCKS);
    }
    options.Reserve("ns3::ThreeGppChannelModel::UpdatePeriod",
                    "the stock channel is drawn every 100 ms, and the others move by themselves");
    options.Reserve("ns3::ThreeGppChannelConditionModel::UpdatePeriod",
                    "line of sight is drawn once for each link");
    for (const char* name : {"MaxLossDb", "PropagationLossModel"})
    {
        options.Reserve("ns3::SpectrumChannel::" + std::string(name),
                        "--environment gives every link's path loss");
    }
    options.Reserve("ns3::ThreeGppChannelConditionModel::O2iThreshold",
                    "no wall stands between a UE and its gNB");
    for (const char* model : {"ThreeGppChannelModel", "ThreeGppPropagationLossModel"})
    {
        options.Reserve("ns3::" + std::string(model) + "::ChannelConditionModel",
                        "use --condition");
    }
}

void
OcoRadioOptions::AddLink(OcoOptions& options)
{
    m_usualProcesses = harqProcesses;
    options.Add("txPower", "Each device's most power, in dBm", txPowerDbm, -100, 100);
    options.Add("noiseFigure", "Each receiver's noise figure, in dB", noiseFigureDb, 0, 100);
    options.Add("feedbackDelay",
                "Whole slots between a slot's end and its report",
                feedbackDelay,
                0,
                1000);
    options.Add("feedbackLoss", "The chance that a report is lost", feedbackLoss, 0, 1);
    options.Add("feedbackBits", "Bits for each number in a report", feedbackBits, 1, 32);
    options.Add("feedbackCost",
                "Data symbols that each bit of feedback takes",
                feedbackCost,
                0,
                1000);
    options.Add("decoding",
                "By error curves, or exactly up to Shannon's rate",
                decoding,
                {"curves", "threshold"});
    options.Add("harqProcesses",
                "Blocks that may await feedback; the link idles when all do",
                harqProcesses,
                1,
                1024);
    options.Add("maxTransmissions", "Tries at a block before it is lost", maxTransmissions, 1, 64);
    options.Bind("txPower", "ns3::OcoPhy::TxPower");
    options.Bind("noiseFigure", "ns3::OcoPhy::NoiseFigure");
    options.Bind("feedbackDelay", "ns3::OcoFeedbackLink::Delay");
    options.Bind("feedbackLoss", "ns3::OcoFeedbackLink::Loss");
    options.Bind("feedbackBits", "ns3::OcoFeedbackLink::Bits");
    options.Bind("feedbackCost", "ns3::OcoFeedbackLink::SymbolsPerBit");
    options.Bind("harqProcesses", "ns3::OcoMac::HarqProcesses");
    options.Bind("maxTransmissions", "ns3::OcoMac::MaxTransmissions");
    options.Bind("ns3::OcoPhy::IdealDecoding", [](const std::string& ideal) {
        return OcoOptions::Texts{{"decoding", ideal == "true" ? "threshold" : "curves"}};
    });
    for (const char* part : {"Phy", "Mac"})
    {
        options.Reserve("ns3::OcoNetDevice::" + std::string(part), "each device has its own");
    }
}

void
OcoRadioOptions::Configure(OcoHelper& radio) const
{
    if (channel != "rays" && channel != "stock" && channel != "rayleigh" && !IsTraced())
    {
        throw OcoError::From("--channel is '",
                             channel,
                             "'; it must be one of rays, stock, rayleigh, qd:DIR");
    }
    if (!IsTraced())
    {
        OcoRequireFrequency(frequencyHz);
        radio.SetChannel("Frequency", DoubleValue(frequencyHz));
    }
    radio.SetChannel("Model", StringValue(channel), "Scenario", StringValue(environment));
    radio.SetChannel("Condition", StringValue(condition), "Shadowing", BooleanValue(shadowing));
    radio.SetChannel("Numerology",
                     UintegerValue(numerology),
                     "ResourceBlocks",
                     UintegerValue(resourceBlocks));
    radio.SetPhy("TxPower", DoubleValue(txPowerDbm), "NoiseFigure", DoubleValue(noiseFigureDb));
    radio.SetPhy("IdealDecoding", BooleanValue(decoding == "threshold"));
    radio.SetMac("HarqProcesses",
                 UintegerValue(harqProcesses),
                 "MaxTransmissions",
                 UintegerValue(maxTransmissions));
    radio.SetFeedback("Delay", UintegerValue(feedbackDelay), "Loss", DoubleValue(feedbackLoss));
    radio.SetFeedback("Bits",
                      UintegerValue(feedbackBits),
                      "SymbolsPerBit",
                      DoubleValue(feedbackCost));
}

void
OcoRadioOptions::Settle(OcoOptions& options, const OcoChannel& built) const
{
    const auto settle = [&](const std::string& name, const auto& value, bool traced = false) {
        if (std::find(m_programsOwn.begin(), m_programsOwn.end(), name) == m_programsOwn.end())
        {
            options.Settle(name, value, traced ? "the ray trace makes" : "this program makes");
        }
    };
    for (const auto& [name, attribute] : {std::pair{"channel", "Model"},
                                          {"environment", "Scenario"},
                                          {"condition", "Condition"},
                                          {"shadowing", "Shadowing"}})
    {
        StringValue text;
        built.GetAttribute(attribute, text);
        settle(name, text.Get());
    }
    settle("frequency", built.GetCarrier().frequencyHz, IsTraced());
    settle("numerology", built.GetCarrier().numerology);
    settle("resourceBlocks", built.GetCarrier().resourceBlocks);
}

void
OcoRadioOptions::FindUnused(OcoOptions& options,
                            const std::vector<Ptr<OcoNetDevice>>& sources) const
{
    options.Unused({"environment", "condition", "shadowing", "speed"},
                   "the ray trace gives every gain",
                   IsTraced());
    options.Unused({"ns3::ThreeGppChannelModel::vScatt"},
                   "only the stock channel's scatterers move",
                   channel != "stock");
    options.Unused({"harqProcesses"},
                   "fewer blocks than that ever await feedback",
                   std::min(harqProcesses, m_usualProcesses) > feedbackDelay);
    const auto isPoint = [](const OcoPhy& phy) { return phy.GetArray()->IsIsotropic(); };
    const auto joinsPoints = [&isPoint](const Ptr<OcoNetDevice>& source) {
        return isPoint(*source->GetPhy()) && isPoint(source->GetMac()->GetPeerPhy(0));
    };
    options.Unused({"ns3::OcoArray::Bearing", "ns3::OcoArray::Downtilt", "ns3::OcoArray::Spin"},
                   "each array is one isotropic element",
                   std::all_of(sources.begin(), sources.end(), joinsPoints));
    const auto noneCarried = [&sources](bool OcoFeedbackLink::Carried::* kind) {
        return std::none_of(sources.begin(), sources.end(), [kind](const auto& source) {
            return source->GetMac()->GetFeedbackLink()->GetCarried().*kind;
        });
    };
    options.Unused({"feedbackBits", "estimateError"},
                   "no report of this run has a number in it",
                   noneCarried(&OcoFeedbackLink::Carried::numbers));
    options.Unused({"ns3::OcoFeedbackLink::EstimateError"},
                   "no report of this run has a gain in it",
                   noneCarried(&OcoFeedbackLink::Carried::gains));
    options.Unused({"ns3::OcoFeedbackLink::MatrixError"},
                   "no report of this run has a matrix in it",
                   noneCarried(&OcoFeedbackLink::Carried::matrices));
}

double
OcoRadioOptions::GetBaseHeightM() const
{
    return OcoGetBaseHeightM(environment);
}

void
OcoBindLadder(OcoOptions& options,
              const OcoLadder& ladder,
              const std::string& feedback,
              const std::string& report,
              const std::string& error)
{
    options.Bind(error, [](const std::string& size) {
        return OcoReadNumber(size) > 0
                   ? OcoOptions::Texts{{"estimateError", size}, {"feedback", "noisy"}}
                   : OcoOptions::Texts{{"estimateError", size}};
    });
    options.Bind(report, [&ladder, &feedback, report](const std::string& text) {
        std::string rung;
        for (const auto& [name, step] : ladder)
        {
            rung =
                OcoSameWord(text, step.report) && (rung.empty() || name == feedback) ? name : rung;
        }
        if (rung.empty())
        {
            throw OcoError::From("--",
                                 report,
                                 " is '",
                                 text,
                                 "'; it must be one of ",
                                 ladder.at("gradient").report,
                                 ", rate, ack");
        }
        return OcoOptions::Texts{{"feedback", rung}};
    });
}

} // namespace ns3
