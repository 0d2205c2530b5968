// SPDX-License-Identifier: GPL-2.0-only

#include "oco-scenario.h"

#include "oco-model-range.h"
#include "oco-recorder.h"

#include "ns3/oco-error.h"
#include "ns3/oco-rehearsal.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"
#include "support/oco-text.h"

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
    options.Bind("regretStride", "ns3::OcoProblem::MeterStride");
    s.AddTo(options);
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
    s.Configure(radio);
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
OcoScenario::FitDuration()
{
    const OcoChannel& channel = *radio.GetChannel();
    const double horizonS = channel.GetHorizon().GetSeconds();
    if (settings.durationS > horizonS + 1e-9 && options.WasGiven("duration"))
    {
        throw OcoError::From("--duration is ",
                             settings.durationS,
                             ", but the trace ends at ",
                             horizonS,
                             " s");
    }
    settings.durationS = std::min(settings.durationS, horizonS);
    if (const double stepS = channel.GetStep().GetSeconds(); settings.durationS <= stepS + 1e-9)
    {
        Note("The run ends within the ray trace's first step, of " + OcoWriteNumber(stepS) +
             " s, so its channel never changes.");
    }
}

void
OcoScenario::Remark()
{
    bool learners = false;
    for (const auto& [device, peer] : m_policies)
    {
        Note(DynamicCast<OcoNetDevice>(device)->GetMac()->GetController(peer)->GetCaveat());
        learners = learners || OcoHelper::GetLearner(device, peer);
    }
    settings.FindUnused(options, m_sources);
    options.Unused({"regretStride"}, "regret is not measured", !settings.regret);
    options.Unused({"load"}, "the traffic is not UDP", settings.traffic != "udp");
    options.Unused({"pcap", "ns3::OcoMac::QueueLimit", "ns3::OcoNetDevice::Mtu"},
                   "saturated traffic passes no packet through the upper layers",
                   settings.traffic == "saturated");
    options.Unused({"saveLearners"}, "the policy is a baseline, not a learner", !learners);
    options.Unused({"warmStart"},
                   "the policy is a baseline, not a learner",
                   !learners || !GetRehearsed().empty());
}

void
OcoScenario::Run()
{
    if (m_sources.empty())
    {
        throw OcoError("a scenario must call Control before Run");
    }
    settings.Settle(options, *radio.GetChannel());
    const OcoModelRange range(*radio.GetChannel());
    const auto checkRange = [this, &range] {
        for (const auto& source : m_sources)
        {
            Note(range.Check(*source));
        }
    };
    checkRange();
    FitDuration();
    if (!settings.warmStart.empty() && GetRehearsed().empty())
    {
        ForEachLearner(settings.warmStart, &OcoLearnerController::WarmStart);
    }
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
        .Run(std::max(1LL, std::llround(settings.GetSimulatedS() / slotS)), checkRange, results);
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
    Remark();
    if (settings.saveLearners)
    {
        ForEachLearner(folder, &OcoLearnerController::Save);
    }
    Finish(settings, results);
}

} // namespace ns3
