// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_CROSS_TRAFFIC_H
#define OCO_CROSS_TRAFFIC_H

#include "ns3/oco-program.h"

#include "ns3/oco-path-set.h"

#include <deque>

namespace ns3
{

/// The disturbances on a set of paths: Poisson traffic on every link toward the sink, and failures.
/// Both can be read ahead of time, which changes nothing. Times are in ns-3's time steps.
class OcoCrossTraffic
{
  public:
    static constexpr uint32_t FRAME_BYTES = 1502; ///< Of a cross packet, with PPP's header.

    void AddTo(OcoOptions& options);
    void Start(OcoProgram& program, std::shared_ptr<const OcoPathSet> paths, double durationS);

    /// The adversary counts what the flows use.
    void Notice(const OcoPathSet::Path& path);

    bool IsAdversarial() const;

    /// A number that changes when the failed links do.
    int64_t GetFailureEpoch() const;

    bool IsDown(size_t edge, int64_t time);

    /// When the packets that are still to come will join a link's queue: at least all up to `time`.
    /// What the adversary will send in its next period is not yet known.
    const std::deque<int64_t>& GetArrivals(size_t edge, int64_t time);

    /// Called when links have failed or come back, with whether each is down.
    std::function<void(const std::vector<bool>&)> onFailure;

  private:
    static constexpr double DEFAULT_PERIOD_S = 10;

    struct Link
    {
        Ptr<UniformRandomVariable> random;
        double bytesPerS;
        double uses{0};
        std::deque<int64_t> arrivals{};
        int64_t drawnTo{0};
    };

    struct Period
    {
        std::vector<double> loads;
        std::vector<double> draws; ///< Uniform draws that decide which links are congested.
        std::vector<bool> down;
    };

    /// Finds whether loads and failures change within the run, and names the options that do
    /// nothing.
    void FindChanges(OcoProgram& program, double durationS);

    Period& GetPeriod(int64_t number);
    Period DrawPeriod(bool first);
    void Change();
    void Congest();
    void SetDown(size_t edge, bool down) const;

    /// When the loads that hold at this time end.
    int64_t GetLoadsEnd(int64_t time) const;

    void DrawArrival(size_t edge);
    void Arrive(size_t edge);
    void ScheduleArrival(size_t edge);

    std::string m_kind{"steady"};
    double m_periodS{DEFAULT_PERIOD_S};
    double m_load{0.3};
    double m_congested{0.2};
    uint32_t m_failures{0};

    std::shared_ptr<const OcoPathSet> m_paths;
    Ptr<UniformRandomVariable> m_random;
    std::vector<Link> m_links;
    bool m_steady{true};
    bool m_failing{false};
    int64_t m_periodSteps{0};
    int64_t m_present{0};         ///< The number of the present period.
    std::deque<Period> m_periods; ///< That one, and those drawn ahead.
};

} // namespace ns3

#endif // OCO_CROSS_TRAFFIC_H
