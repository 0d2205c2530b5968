// SPDX-License-Identifier: GPL-2.0-only

// Online routing over point-to-point links with real queues and cross traffic. The source picks a
// path for each burst, and learns only its end-to-end delay, from acknowledgements.

#include "routing-graph.h"

#include "ns3/double.h"
#include "ns3/object-factory.h"
#include "ns3/oco-routing-run.h"
#include "ns3/oco-topology.h"
#include "ns3/uinteger.h"

using namespace ns3;

static void
Describe(OcoProgram& program)
{
    OcoRunSettings settings;
    OcoTopology topology;
#ifdef OCO_HAS_IGRAPH
    topology.readGraph = ReadGraph;
#endif
    OcoCrossTraffic cross;
    uint32_t flows = 1;
    double burstsPerS = 1000;
    uint32_t burst = 1;
    uint32_t packetBytes = 32;
    double timeoutS = 0;
    double ackLoss = 0;
    settings.policy = "lints:discount=0.9995";
    settings.durationS = 30;
    OcoOptions& options = program.options;
    topology.AddTo(options);
    cross.AddTo(options);
    options.Add("flows",
                "Flows between the same two nodes, each with its own learner",
                flows,
                1,
                64);
    options.Add("rate", "Each flow's bursts a second", burstsPerS, 0.01, 1e5);
    options.Add("burst", "Packets that go together, on one path", burst, 1, 1000);
    options.Add("packetSize", "Each packet's payload, in bytes", packetBytes, 16, 1472);
    options.Add("timeout",
                "Seconds after which a packet with no acknowledgement counts as lost",
                timeoutS,
                0.001,
                10);
    options.Add("feedbackLoss", "The chance that an acknowledgement is lost", ackLoss, 0, 1);
    program.Parse(settings);

    const auto [source, sink] = topology.Build(program);
    const auto paths = std::make_shared<OcoPathSet>(source, sink);
    cross.Start(program, paths);
    OcoRoutingRun run(program, settings, paths, cross);
    for (uint32_t i = 0; i < flows; i++)
    {
        const auto flow =
            CreateObjectWithAttributes<OcoPathFlow>("Interval",
                                                    TimeValue(Seconds(1 / burstsPerS)),
                                                    "Timeout",
                                                    TimeValue(Seconds(timeoutS)),
                                                    "Burst",
                                                    UintegerValue(burst),
                                                    "PacketSize",
                                                    UintegerValue(packetBytes),
                                                    "AckLoss",
                                                    DoubleValue(ackLoss));
        flow->SetStartTime(Seconds(i / (flows * burstsPerS)));
        run.Add(flow);
    }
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
