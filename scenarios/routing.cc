// SPDX-License-Identifier: GPL-2.0-only

// Online routing over point-to-point links with real queues and cross traffic. The source picks a
// path for each burst, and learns only its end-to-end delay, from acknowledgements.

#include "routing-graph.h"

#include "ns3/oco-routing-flows.h"
#include "ns3/oco-topology.h"

using namespace ns3;

static void
Describe(OcoProgram& program)
{
    OcoRunSettings settings;
    settings.policy = "lints:discount=0.9995";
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
    program.Parse(settings);

    const auto paths = topology.Build(program);
    cross.Start(program, paths, settings.durationS);
    OcoRoutingRun run(program, settings, paths, cross);
    flows.Start(program.options, run);
    run.Run();
}

int
main(int argc, char** argv)
{
    return OcoProgram::Main(argc,
                            argv,
                            "routing",
                            "Online routing from end-to-end delay.",
                            Describe);
}
