// SPDX-License-Identifier: GPL-2.0-only

#include "oco-scenario.h"

#include "oco-recorder.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/oco-error.h"
#include "ns3/oco-rehearsal.h"
#include "ns3/simulator.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <ocolearn/algorithm.h>

namespace ns3
{

void
OcoScenario::Parse()
{
    OcoSettings& s = settings;
    options.Add("regretStride",
                "The meter samples at least one slot in this many; 1 is every slot",
                s.regretStride,
                1,
                1000000);
    options.Add("speed", "How fast users move, in m/s", s.speed, 0, 150);
    options.Add("channel",
                "rays, which move; stock, ns-3's own model drawn every 100 ms; rayleigh, flat and "
                "drawn every slot; or qd:DIR, a ray trace",
                s.channel);
    options.Add("condition", "Line of sight", s.condition, {"los", "nlos", "random"});
    options.Add("shadowing", "Log-normal shadowing", s.shadowing);
    options.Add("txPower", "Each device's most power, in dBm", s.txPowerDbm, -100, 100);
    options.Add("noiseFigure", "Each receiver's noise figure, in dB", s.noiseFigureDb, 0, 100);
    options.Add("feedbackDelay",
                "Whole slots between a slot's end and its report",
                s.feedbackDelay,
                0,
                1000);
    options.Add("feedbackLoss", "The chance that a report is lost", s.feedbackLoss, 0, 1);
    options.Add("feedbackBits", "Bits for each number in a report", s.feedbackBits, 1, 32);
    options.Add("feedbackCost",
                "Data symbols that each bit of feedback takes",
                s.feedbackCost,
                0,
                1000);
    options.Add("decoding",
                "By error curves, or exactly up to Shannon's rate",
                s.decoding,
                {"curves", "threshold"});
    options.Add("harqProcesses",
                "Blocks that may await feedback; the link idles when all do",
                s.harqProcesses,
                1,
                1024);
    options.Add("maxTransmissions",
                "Tries at a block before it is lost",
                s.maxTransmissions,
                1,
                64);
    options.Add("traffic",
                "A full buffer at the MAC, or the IP stack",
                s.traffic,
                {"saturated", "udp", "tcp"});
    options.Add("load", "Each UDP flow's rate, in Mb/s", s.loadMbps, 0.001, 1e4);
    options.Add("pcap", "Capture each device's UDP or TCP packets, in outDir", s.pcap);
    options.Add("saveLearners",
                "At the end, write each learner's checkpoint in outDir",
                s.saveLearners);
    options.Add("warmStart",
                "The outDir of a run with saveLearners, whose learners this run starts from",
                s.warmStart);
    OcoProgram::Parse(s);
    if (s.channel != "rays" && s.channel != "stock" && s.channel != "rayleigh" &&
        s.channel.rfind("qd:", 0) != 0)
    {
        throw OcoError::From("--channel is '",
                             s.channel,
                             "'; it must be one of rays, stock, rayleigh, qd:DIR");
    }
    radio.SetChannel("Model",
                     StringValue(s.channel),
                     "Condition",
                     StringValue(s.condition),
                     "Shadowing",
                     BooleanValue(s.shadowing));
    radio.SetPhy("TxPower", DoubleValue(s.txPowerDbm), "NoiseFigure", DoubleValue(s.noiseFigureDb));
    radio.SetPhy("IdealDecoding", BooleanValue(s.decoding == "threshold"));
    radio.SetMac("HarqProcesses",
                 UintegerValue(s.harqProcesses),
                 "MaxTransmissions",
                 UintegerValue(s.maxTransmissions));
    radio.SetFeedback("Delay", UintegerValue(s.feedbackDelay), "Loss", DoubleValue(s.feedbackLoss));
    radio.SetFeedback("Bits",
                      UintegerValue(s.feedbackBits),
                      "SymbolsPerBit",
                      DoubleValue(s.feedbackCost));
}

void
OcoScenario::Control(Ptr<NetDevice> device, Ptr<OcoProblem> problem)
{
    problem->SetAttribute("MeterStride", UintegerValue(settings.regretStride));
    OcoHelper::SetPolicy(device,
                         problem,
                         GetRehearsed().empty() ? settings.policy
                                                : GetRehearsed().at(m_policies.size()));
    m_policies.emplace_back(device, problem->GetPeers().first);
    if (std::find(m_sources.begin(), m_sources.end(), device) == m_sources.end())
    {
        m_sources.push_back(DynamicCast<OcoNetDevice>(device));
    }
}

void
OcoScenario::AddColumn(const std::string& name, std::function<double()> read)
{
    m_columns.emplace_back(name, std::move(read));
}

void
OcoScenario::AddMetric(const std::string& name, std::function<double()> read)
{
    m_metrics.emplace_back(name, std::move(read));
}

void
OcoScenario::AddShare(const std::string& name,
                      std::function<bool(const OcoDecision&, const OcoFeedback&)> holds)
{
    m_shares.push_back({name, std::move(holds)});
}

void
OcoScenario::Count(const OcoDecision& decision, const OcoFeedback& feedback)
{
    m_rounds++;
    for (Share& share : m_shares)
    {
        share.count += share.holds(decision, feedback) ? 1 : 0;
    }
}

void
OcoScenario::ForEachLearner(
    const std::string& folder,
    const std::function<void(OcoLearnerController&, const std::string&)>& action) const
{
    for (size_t i = 0; i < m_policies.size(); i++)
    {
        if (const auto learner = OcoHelper::GetLearner(m_policies[i].first, m_policies[i].second))
        {
            action(*learner,
                   std::filesystem::path(folder) / ("learner-" + std::to_string(i) + ".oco"));
        }
    }
}

std::vector<std::string>
OcoScenario::GetHindsight() const
{
    std::vector<std::string> policies;
    for (const auto& [device, peer] : m_policies)
    {
        const auto controller = DynamicCast<OcoNetDevice>(device)->GetMac()->GetController(peer);
        if (const auto rehearsal = DynamicCast<OcoRehearsal>(controller))
        {
            policies.push_back(rehearsal->GetBest().policy);
        }
    }
    return policies;
}

void
OcoScenario::Run()
{
    if (!settings.warmStart.empty() && GetRehearsed().empty())
    {
        ForEachLearner(settings.warmStart, &OcoLearnerController::WarmStart);
    }
    const double horizonS = radio.GetChannel()->GetHorizon().GetSeconds();
    if (settings.durationS > horizonS + 1e-9 && options.WasGiven("duration"))
    {
        throw OcoError::From("--duration is ",
                             settings.durationS,
                             ", but the trace ends at ",
                             horizonS,
                             " s");
    }
    settings.durationS = std::min(settings.durationS, horizonS);
    const std::filesystem::path folder = settings.outDir;
    OcoResults::CheckFolder(folder);
    const OcoTraffic traffic(settings.traffic, settings.loadMbps, m_sources);
    if (settings.pcap)
    {
        radio.EnablePcapAll(folder / m_name);
    }
    AssignStreams([this](int64_t stream) { return radio.AssignStreams(stream); });
    std::vector<Ptr<OcoRegretMeter>> meters;
    for (const auto& [device, peer] : m_policies)
    {
        if (settings.regret)
        {
            meters.push_back(OcoHelper::EnableRegret(device, peer));
            AssignStreams(
                [&meters](int64_t stream) { return meters.back()->AssignStreams(stream); });
        }
    }
    for (const auto& source : m_sources)
    {
        if (!m_shares.empty())
        {
            source->GetMac()->TraceConnectWithoutContext("Outcome",
                                                         MakeCallback(&OcoScenario::Count, this));
        }
    }

    OcoResults results;
    const double slotS = radio.GetChannel()->GetCarrier().GetSlot().GetSeconds();
    OcoRecorder(m_sources, traffic, meters, m_columns)
        .Run(std::max(1LL, std::llround(settings.GetSimulatedS() / slotS)), results);
    if (const Policies hindsight = GetHindsight(); !hindsight.empty())
    {
        RunAgain(hindsight);
        return;
    }
    for (const Share& share : m_shares)
    {
        results.metrics.emplace_back(share.name, share.count / m_rounds);
    }
    for (const auto& [name, read] : m_metrics)
    {
        results.metrics.emplace_back(name, read());
    }
    if (settings.saveLearners)
    {
        ForEachLearner(folder, &OcoLearnerController::Save);
    }
    Finish(settings, results);
}

} // namespace ns3
