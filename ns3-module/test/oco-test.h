// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_TEST_H
#define OCO_TEST_H

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/oco-error.h"
#include "ns3/oco-helper.h"
#include "ns3/oco-lte-error-model.h"
#include "ns3/oco-motion.h"
#include "ns3/rng-seed-manager.h"
#include "ns3/simulator.h"
#include "ns3/string.h"
#include "ns3/test.h"
#include "ns3/uinteger.h"

#include <functional>

namespace ns3
{

/// A suite that cases join as they are defined.
class OcoSuite : public TestSuite
{
  public:
    explicit OcoSuite(const std::string& name)
        : TestSuite(name)
    {
    }

    bool Add(TestCase* test)
    {
        AddTestCase(test);
        return true;
    }
};

/// Ends the last simulation, and starts another with this run number.
inline void
Restart(uint64_t run = 1)
{
    Simulator::Destroy();
    RngSeedManager::SetRun(run);
}

class OcoCase : public TestCase
{
  public:
    explicit OcoCase(const std::string& name)
        : TestCase(name)
    {
    }

  protected:
    template <typename Actual, typename Limit, typename Relation>
    void Check(const Actual& actual,
               const Limit& limit,
               Relation holds,
               const char* text,
               const char* file,
               int line)
    {
        if (!holds(actual, limit))
        {
            ReportTestFailure(text,
                              OcoError::From(actual).what(),
                              OcoError::From(limit).what(),
                              "",
                              file,
                              line);
        }
    }

  private:
    void DoTeardown() override
    {
        Restart();
    }
};

/// Defines a test case of `g_suite`.
#define OCO_TEST(name)                                                                             \
    struct name##Case : OcoCase                                                                    \
    {                                                                                              \
        using OcoCase::OcoCase;                                                                    \
        void DoRun() override;                                                                     \
    };                                                                                             \
    const bool g_added##name = g_suite.Add(new name##Case(#name));                                 \
    void name##Case::DoRun()

#define OCO_CHECK_THAT(actual, limit, holds)                                                       \
    Check(actual, limit, holds, #actual, __FILE__, __LINE__)
#define OCO_CHECK_EQ(actual, expected) OCO_CHECK_THAT(actual, expected, std::equal_to<>())
#define OCO_CHECK(condition) OCO_CHECK_EQ(condition, true)
#define OCO_CHECK_LT(smaller, larger) OCO_CHECK_THAT(smaller, larger, std::less<>())
#define OCO_CHECK_NEAR(actual, expected, tolerance)                                                \
    OCO_CHECK_THAT(actual, expected, [&](double a, double b) {                                     \
        return std::abs(a - b) <= (tolerance);                                                     \
    })

inline void
RunFor(Time time)
{
    Simulator::Stop(time);
    Simulator::Run();
}

inline double
ToDb(double ratio)
{
    return 10 * std::log10(ratio);
}

template <typename... Arguments, typename Function>
void
OnTrace(Ptr<Object> source, const std::string& name, const Function& function)
{
    NS_ABORT_UNLESS(
        source->TraceConnectWithoutContext(name, Callback<void, Arguments...>(function)));
}

/// The message of the OcoError that `action` throws; empty if it throws none.
inline std::string
ErrorOf(const std::function<void()>& action)
{
    try
    {
        action();
    }
    catch (const OcoError& error)
    {
        return error.what();
    }
    return "";
}

inline Ptr<UniformRandomVariable>
MakeRandom(int64_t stream)
{
    auto random = CreateObject<UniformRandomVariable>();
    random->SetStream(stream);
    return random;
}

inline const OcoErrorModel&
Lte()
{
    static const Ptr<OcoErrorModel> model = CreateObject<OcoLteErrorModel>();
    return *model;
}

/// A node that starts at a place and keeps its velocity.
Ptr<Node> MovingNode(const Vector& position, const Vector& velocity);

/// A helper with the arrays of oco-beam.
OcoHelper BeamRadio();

/// A gNB 10 m high and its UEs, with fixed streams.
struct Cell
{
    Cell(OcoHelper& radio, const NodeContainer& ues, const Vector& gnb = {0, 0, 10});
    Cell(OcoHelper& radio, const NodeContainer& ues, Ptr<Node> gnb);

    Ptr<OcoPhy> Phy(uint32_t index) const;
    Ptr<OcoMac> Mac(uint32_t index) const;

    /// Between the gNB and the first UE, now.
    std::vector<double> Gains(uint32_t gnbBeam = 0, uint32_t ueBeam = 0) const;

    NetDeviceContainer devices; ///< The gNB's first.
};

/// Sends whatever a function decides, and passes on what it hears.
class Script : public OcoController
{
  public:
    using Decider = std::function<void(OcoDecision&)>;
    using Listener = std::function<void(const OcoDecision&, const OcoFeedback&)>;

    static void Install(Ptr<OcoMac> mac, Decider decide, Listener learn = {});

    void Decide(OcoDecision& decision) override;
    void Learn(const OcoDecision& decision, const OcoFeedback& feedback) override;

  private:
    Decider m_decide;
    Listener m_learn;
};

} // namespace ns3

#endif // OCO_TEST_H
