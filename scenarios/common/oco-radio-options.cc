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
                "The channel model: rays (TR 38.901, with rays that follow the nodes' motion), "
                "stock (ns-3's own TR 38.901 model, regenerated every 100 ms), rayleigh (flat "
                "fading, independent in every slot) or qd:DIR (a ray trace)",
                channel);
    options.Add("condition",
                "Whether links have line of sight",
                condition,
                {"los", "nlos", "random"});
    options.Add("shadowing", "Give links log-normal shadow fading", shadowing);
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
                    "The deployment scenario of TR 38.901, which also sets the gNB's height",
                    environment,
                    {"UMi-StreetCanyon", "UMa", "RMa", "InH-OfficeOpen", "InH-OfficeMixed"});
    }
    if (isFree("frequency",
               {"ns3::OcoChannel::Frequency",
                "ns3::ThreeGppChannelModel::Frequency",
                "ns3::ThreeGppPropagationLossModel::Frequency"}))
    {
        options.Derive("frequency", "a ray trace sets it");
        options.Add("frequency",
                    "The carrier frequency, in Hz; TR 38.901 covers 0.5e9 to 100e9",
                    frequencyHz,
                    0,
                    1e13);
    }
    if (isFree("numerology", {"ns3::OcoChannel::Numerology"}))
    {
        options.Add("numerology",
                    "The NR numerology; the subcarrier spacing is 15 kHz times two to this power",
                    numerology,
                    0,
                    6);
    }
    if (isFree("resourceBlocks", {"ns3::OcoChannel::ResourceBlocks"}))
    {
        options.Add("resourceBlocks",
                    "The bandwidth, in resource blocks of 12 subcarriers",
                    resourceBlocks,
                    1,
                    OCO_MAX_BLOCKS);
    }
    options.Reserve("ns3::ThreeGppChannelModel::UpdatePeriod",
                    "the stock channel is regenerated every 100 ms, and the other channels have no "
                    "update period");
    options.Reserve("ns3::ThreeGppChannelConditionModel::UpdatePeriod",
                    "the line-of-sight condition is generated once for each link");
    for (const char* name : {"MaxLossDb", "PropagationLossModel"})
    {
        options.Reserve("ns3::SpectrumChannel::" + std::string(name),
                        "--environment gives every link's path loss");
    }
    options.Reserve("ns3::ThreeGppChannelConditionModel::O2iThreshold",
                    "outdoor-to-indoor penetration loss is not modelled");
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
    options.Add("txPower",
                "The maximum transmit power of every device, in dBm",
                txPowerDbm,
                -100,
                100);
    options.Add("noiseFigure", "The noise figure of every receiver, in dB", noiseFigureDb, 0, 100);
    options.Add("feedbackDelay",
                "The delay from the end of a slot until its report arrives, in slots",
                feedbackDelay,
                0,
                1000);
    options.Add("feedbackLoss", "The probability that a report is lost", feedbackLoss, 0, 1);
    options.Add("feedbackBits",
                "The number of bits to which each measured value in a report is quantised",
                feedbackBits,
                1,
                32);
    options.Add("feedbackCost",
                "The data resource elements that each feedback bit takes; 0 makes feedback free",
                feedbackCost,
                0,
                1000);
    options.Add("decoding",
                "Whether transport blocks fail according to BLER curves, or exactly when their "
                "rate exceeds the Shannon rate",
                decoding,
                {"curves", "threshold"});
    options.Add("harqProcesses",
                "The number of HARQ processes; the link is idle while all of them await feedback",
                harqProcesses,
                1,
                1024);
    options.Add("maxTransmissions",
                "The most HARQ transmissions of one transport block, including the first",
                maxTransmissions,
                1,
                64);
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
                   "the ray trace determines the whole channel",
                   IsTraced());
    options.Unused({"ns3::ThreeGppChannelModel::vScatt"},
                   "only the stock channel's scatterers move",
                   channel != "stock");
    options.Unused({"harqProcesses"},
                   "with this feedback delay, fewer HARQ processes than that are ever in use",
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
                   "no report of this run holds a measured value",
                   noneCarried(&OcoFeedbackLink::Carried::numbers));
    options.Unused({"ns3::OcoFeedbackLink::EstimateError"},
                   "no report of this run holds a measured SINR",
                   noneCarried(&OcoFeedbackLink::Carried::gains));
    options.Unused({"ns3::OcoFeedbackLink::MatrixError"},
                   "no report of this run holds a matrix",
                   noneCarried(&OcoFeedbackLink::Carried::matrices));
}

double
OcoRadioOptions::GetBaseHeightM() const
{
    return OcoGetGnbHeightM(environment);
}

void
OcoBindFeedbackTypes(OcoOptions& options,
                     const OcoFeedbackTypes& types,
                     const std::string& feedback,
                     const std::string& report,
                     const std::string& error)
{
    options.Bind(error, [](const std::string& size) {
        return OcoReadNumber(size) > 0
                   ? OcoOptions::Texts{{"estimateError", size}, {"feedback", "noisy"}}
                   : OcoOptions::Texts{{"estimateError", size}};
    });
    options.Bind(report, [&types, &feedback, report](const std::string& text) {
        std::string type;
        for (const auto& [name, entry] : types)
        {
            type =
                OcoSameWord(text, entry.report) && (type.empty() || name == feedback) ? name : type;
        }
        if (type.empty())
        {
            throw OcoError::From("--",
                                 report,
                                 " is '",
                                 text,
                                 "'; it must be one of ",
                                 types.at("gradient").report,
                                 ", rate, ack");
        }
        return OcoOptions::Texts{{"feedback", type}};
    });
}

} // namespace ns3
