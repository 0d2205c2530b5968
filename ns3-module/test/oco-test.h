// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_TEST_H
#define OCO_TEST_H

#include "ns3/double.h"
#include "ns3/oco-error.h"
#include "ns3/oco-helper.h"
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

    template <typename Case>
    bool Add()
    {
        AddTestCase(new Case);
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

/// Defines a test case of `g_suite`.
#define OCO_TEST(name)                                                                             \
    class name : public TestCase                                                                   \
    {                                                                                              \
      public:                                                                                      \
        name()                                                                                     \
            : TestCase(#name)                                                                      \
        {                                                                                          \
        }                                                                                          \
                                                                                                   \
      private:                                                                                     \
        void DoRun() override;                                                                     \
        void DoTeardown() override                                                                 \
        {                                                                                          \
            Restart();                                                                             \
        }                                                                                          \
    };                                                                                             \
    const bool g_added##name = g_suite.Add<name>();                                                \
    void name::DoRun()

#define OCO_CHECK(condition) NS_TEST_EXPECT_MSG_EQ(bool(condition), true, #condition)
#define OCO_CHECK_EQ(actual, expected) NS_TEST_EXPECT_MSG_EQ(actual, expected, #actual)
#define OCO_CHECK_LT(less, more) NS_TEST_EXPECT_MSG_LT(less, more, #less)
#define OCO_CHECK_NEAR(actual, expected, tolerance)                                                \
    NS_TEST_EXPECT_MSG_EQ_TOL(actual, expected, tolerance, #actual)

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
OnTrace(Ptr<Object> source, const std::string& name, Function function)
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

/// A node that starts at a place and keeps its velocity.
Ptr<Node> MovingNode(const Vector& position, const Vector& velocity);

/// A helper with the arrays of oco-beam.
OcoHelper BeamRadio();

/// A base 10 m high and its terminals, with fixed streams.
struct Cell
{
    Cell(OcoHelper& radio, const NodeContainer& terminals, const Vector& base = {0, 0, 10});

    Ptr<OcoPhy> Phy(uint32_t index) const;
    Ptr<OcoMac> Mac(uint32_t index) const;

    /// Between the base and the first terminal, now.
    std::vector<double> Gains(uint32_t baseBeam = 0, uint32_t terminalBeam = 0) const;

    NetDeviceContainer devices; ///< The base's first.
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
