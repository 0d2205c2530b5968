// SPDX-License-Identifier: GPL-2.0-only

// The first byte picks a kind of file, and the rest is the file. A ray trace's settings come first,
// up to a '|'. What is accepted then drives a short simulation. Only an OcoError may refuse it.

#include "channel/oco-qd-trace.h"
#include "ns3/ocolearn-module.h"
#include "ns3/simulator.h"
#include "ns3/string.h"
#include "support/oco-file.h"

#include <unistd.h>

using namespace ns3;
namespace fs = std::filesystem;

static void
Write(const fs::path& path, std::string_view text)
{
    fs::create_directories(path.parent_path());
    OcoDraft(path, text).Commit();
}

static void
Simulate(char kind, std::string_view text, const fs::path& folder)
{
    OcoHelper radio;
    Ptr<Node> user = OcoPlaceNode({30, 0, 1.5});
    if (kind == 'c')
    {
        Write(folder / "file", text);
        radio.SetBaseArray("Codebook", StringValue(folder / "file"));
    }
    else if (kind == 'm')
    {
        Write(folder / "file", text);
        user = OcoTracedNode(folder / "file", 0, 1.5);
    }
    else
    {
        const size_t bar = std::min(text.find('|'), text.size());
        Write(folder / "Input/paraCfgCurrent.txt", text.substr(0, bar));
        Write(folder / "Output/Ns3/QdFiles" / (kind == 'j' ? "qdOutput.json" : "Tx0Rx1.txt"),
              text.substr(std::min(bar + 1, text.size())));
        radio.SetChannel("Model", StringValue("qd:" + folder.string()));
    }
    const auto base =
        DynamicCast<OcoNetDevice>(radio.Install(OcoPlaceNode({0, 0, 10}), user).Get(0));
    base->GetMac()->Saturate(1500);
    Simulator::Stop(MilliSeconds(1));
    Simulator::Run();
}

extern "C" int
LLVMFuzzerTestOneInput(const char* data, size_t size)
{
    const fs::path folder = "files-" + std::to_string(getpid());
    try
    {
        if (size > 0)
        {
            Simulate(data[0], {data + 1, size - 1}, folder);
        }
    }
    catch (const OcoError&) // NOLINT(bugprone-empty-catch): a refusal is a pass
    {
    }
    Simulator::Destroy();
    fs::remove_all(folder);
    return 0;
}
