// SPDX-License-Identifier: GPL-2.0-only

#include "oco-scenario.h"

#include "oco-model-range.h"
#include "oco-traffic.h"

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
                "The regret meter samples one slot in each interval of up to this many slots; 1 "
                "measures every slot",
                s.regretStride,
                1,
                1000000);
    options.Add("speed", "The speed of the UEs, in m/s", s.speed, 0, 150);
    options.Bind("regretStride", "ns3::OcoProblem::MeterStride");
    s.AddTo(options);
    options.Add("traffic",
                "The traffic, which is a full buffer at the MAC or flows through ns-3's IP stack",
                s.traffic,
                {"saturated", "udp", "tcp"});
    options.Add("load", "The offered load of each UDP flow, in Mb/s", s.loadMbps, 0.001, 1e4);
    options.Add("pcap", "Write each device's UDP or TCP packets to a pcap file in outDir", s.pcap);
    OcoProgram::Parse(s);
    s.Configure(radio);
}

void
OcoScenario::Control(Ptr<NetDevice> device, Ptr<OcoProblem> problem)
{
    const auto own = DynamicCast<OcoNetDevice>(device);
    for (uint32_t peer = 0; own && peer < own->GetMac()->GetNPeers(); peer++)
    {
        if (problem->Decides(peer) && own->GetMac()->GetObjective(peer))
        {
            throw OcoError::From(
                "Control was called twice for peer ",
                peer,
                " of one device; a problem that is for some peers only must override GetPeers");
        }
    }
    problem->SetAttribute("MeterStride", UintegerValue(settings.regretStride));
    OcoHelper::SetPolicy(device,
                         problem,
                         GetRehearsed().empty() ? settings.policy
                                                : GetRehearsed().at(m_policies.size()));
    m_policies.emplace_back(device, problem->GetPeers().first);
    if (std::find(m_sources.begin(), m_sources.end(), device) == m_sources.end())
    {
        m_sources.push_back(own);
    }
}

void
OcoScenario::AddColumn(const std::string& name, std::function<double()> read)
{
    recorder.AddColumn(name, std::move(read));
}

void
OcoScenario::AddMetric(const std::string& name, std::function<double()> read)
{
    recorder.AddMetric(name, std::move(read));
}

void
OcoScenario::AddShare(const std::string& name,
                      std::function<bool(const OcoDecision&, const OcoFeedback&)> holds)
{
    const auto counts = std::make_shared<std::pair<double, double>>();
    m_tallies.emplace_back([counts, holds = std::move(holds)](const OcoDecision& decision,
                                                              const OcoFeedback& feedback) {
        counts->first += holds(decision, feedback) ? 1 : 0;
        counts->second++;
    });
    AddMetric(name, [counts] { return counts->first / counts->second; });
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
    for (const auto& [device, peer] : m_policies)
    {
        Note(DynamicCast<OcoNetDevice>(device)->GetMac()->GetController(peer)->GetCaveat());
    }
    settings.FindUnused(options, m_sources);
    options.Unused({"regretStride"}, "regret is not measured", !settings.regret);
    options.Unused({"load"}, "the traffic is not UDP", settings.traffic != "udp");
    options.Unused({"pcap", "ns3::OcoMac::QueueLimit", "ns3::OcoNetDevice::Mtu"},
                   "saturated traffic passes no packet through the upper layers",
                   settings.traffic == "saturated");
}

void
OcoScenario::AddMeters()
{
    for (const auto& [device, peer] : m_policies)
    {
        const Ptr<OcoRegretMeter> meter = OcoHelper::EnableRegret(device, peer);
        AssignStreams([meter](int64_t stream) { return meter->AssignStreams(stream); });
        recorder.AddMeter({[meter] { meter->Mark(); }, [meter] { return meter->GetCurve(); }});
    }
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
    for (size_t i = 0; i < m_policies.size(); i++)
    {
        AddLearner(settings, i, OcoHelper::GetLearner(m_policies[i].first, m_policies[i].second));
    }
    const std::filesystem::path folder = settings.outDir;
    OcoResults::CheckFolder(folder);
    const OcoTraffic traffic(settings.traffic, settings.loadMbps, m_sources);
    if (settings.pcap)
    {
        radio.EnablePcapAll(folder / m_name);
    }
    AssignStreams([this](int64_t stream) { return radio.AssignStreams(stream); });
    if (settings.regret)
    {
        AddMeters();
    }
    for (const auto& source : m_sources)
    {
        for (const auto& tally : m_tallies)
        {
            source->GetMac()->TraceConnectWithoutContext("Outcome", tally);
        }
    }

    const auto readTotals = [&] {
        checkRange();
        OcoRecorder::Totals totals;
        for (const auto& source : m_sources)
        {
            totals.counters += source->GetMac()->GetCounters();
            totals.delays.Merge(source->GetMac()->GetDelays());
        }
        totals.counters.bytesReceived = traffic.GetBytesReceived();
        return totals;
    };
    const auto countPending = [this] {
        uint64_t pending = 0;
        for (const auto& source : m_sources)
        {
            pending += source->GetMac()->CountPending();
        }
        return pending;
    };
    const Time slot = radio.GetChannel()->GetCarrier().GetSlot();
    const int64_t slots = std::max(1LL, std::llround(settings.GetSimulatedS() / slot.GetSeconds()));
    const OcoResults results =
        recorder.Record({Time(0), slot * slots, slot, readTotals, countPending});
    if (const Policies hindsight = GetHindsight(); !hindsight.empty())
    {
        RunAgain(hindsight);
        return;
    }
    Remark();
    Finish(settings, results);
}

} // namespace ns3
