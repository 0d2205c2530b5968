// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_CROSS_TRAFFIC_H
#define OCO_CROSS_TRAFFIC_H

#include "oco-program.h"

#include "ns3/oco-path-set.h"

namespace ns3
{

/// What others do to a set of paths: Poisson traffic on every link toward the sink, and failures.
class OcoCrossTraffic
{
  public:
    void AddTo(OcoOptions& options);
    void Start(OcoProgram& program, std::shared_ptr<const OcoPathSet> paths);

    /// The adversary counts what the flows use.
    void Notice(const OcoPathSet::Path& path);

    /// What a packet would take on each edge now, in seconds; at most `worstS`, which it also is
    /// where it would be lost. Changes nothing.
    void GetDelays(uint32_t bytes, double worstS, std::vector<double>& delays) const;

    /// Called when links have failed or come back.
    std::function<void()> onFailure;

  private:
    struct Link
    {
        Ptr<UniformRandomVariable> arrivals;
        double bytesPerS;
        double load{0};
        double uses{0};
        bool failed{false};
        EventId next{};
    };

    void Change(bool first);
    void Fail();
    void Arrive(size_t edge);
    void ScheduleArrival(size_t edge);

    std::string m_kind{"steady"};
    double m_periodS{10};
    double m_load{0.3};
    double m_congested{0.2};
    uint32_t m_failures{0};

    std::shared_ptr<const OcoPathSet> m_paths;
    Ptr<UniformRandomVariable> m_random;
    std::vector<Link> m_links;
};

} // namespace ns3

#endif // OCO_CROSS_TRAFFIC_H
