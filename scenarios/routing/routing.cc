// SPDX-License-Identifier: GPL-2.0-only

// Online routing over point-to-point links with real queues and cross traffic. The source picks a
// path for each burst, and learns only its end-to-end delay, from acknowledgements.

#include "oco-graph-file.h"

#include "oco-routing-flows.h"
#include "oco-topology.h"
#include "support/oco-text.h"

#include <numeric>

using namespace ns3;

/// The default learner remembers 2,000 rounds. On paths of over 21 hops it would forget faster than
/// it learns, since both the links to learn and the round trip grow with the hops.
static std::string
GetDefaultPolicy(double hops)
{
    const double rounds = 2000 * std::pow(std::max(1.0, hops / 21), 2);
    return "lints:discount=" + OcoWriteNumber(1 - 1 / rounds);
}

static double
CountMostHops(const OcoPathSet& paths)
{
    const auto longest = paths.FindBest(std::vector<double>(paths.GetEdges().size(), 1));
    return std::accumulate(longest.begin(), longest.end(), 0.0);
}

static void
Describe(OcoProgram& program)
{
    OcoRunSettings settings;
    settings.policy = GetDefaultPolicy(1);
    settings.durationS = 30;
    OcoTopology topology;
#ifdef OCO_HAS_IGRAPH
    topology.readGraph = ReadGraph;
#endif
    OcoCrossTraffic cross;
    OcoRoutingFlows flows;
    topology.AddTo(program.options);
    cross.AddTo(program.options);
    flows.AddTo(program.options);
    program.options.Derive("policy", "a path has over 21 hops");
    program.Parse(settings);

    const auto paths = topology.Build(program);
    if (!program.options.WasGiven("policy"))
    {
        settings.policy = GetDefaultPolicy(CountMostHops(*paths));
    }
    cross.Start(program, paths, settings.durationS);
    OcoRoutingRun run(program, settings, paths, cross);
    flows.Start(program.options, run);
    run.Run();
}

int
main(int argc, char** argv)
{
    return OcoProgram::Main(
        argc,
        argv,
        "routing",
        "Simulates a network of point-to-point links with cross traffic. The policy picks a\n"
        "path for each burst of packets, and learns from its end-to-end delay. The default policy\n"
        "is the learner lints; the baselines are shortest, ecmp, best-fixed and oracle.",
        Describe);
}
