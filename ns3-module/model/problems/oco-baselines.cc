// SPDX-License-Identifier: GPL-2.0-only

#include "oco-baselines.h"

#include "oco-learner-controller.h"

#include <algorithm>

namespace ns3
{

/// Each entry comes before those that it overrides: its parents', and earlier ones of its type.
std::vector<OcoBaselines::Entry>&
OcoBaselines::GetEntries()
{
    static std::vector<Entry> entries;
    return entries;
}

OcoBaselines::Entry&
OcoBaselines::AddEntry(const TypeId& type, bool (*serves)(const OcoProblem*))
{
    const auto isOverridden = [type](const Entry& entry) {
        return type == entry.type || type.IsChildOf(entry.type);
    };
    return *GetEntries().insert(std::ranges::find_if(GetEntries(), isOverridden), {type, serves});
}

Ptr<OcoController>
OcoBaselines::MakeController(Ptr<const OcoProblem> problem,
                             const OcoNetDevice& device,
                             const std::string& policy)
{
    Ptr<OcoController> controller;
    std::vector<OcoBaseline> baselines;
    for (const Entry& entry : GetEntries())
    {
        if (entry.makeController && entry.serves(PeekPointer(problem)) &&
            !std::ranges::contains(baselines, entry.baseline.name, &OcoBaseline::name))
        {
            baselines.emplace_back(entry.baseline).install =
                [&](const OcoBaseline::Values& values) {
                    controller = entry.makeController(problem, device, values);
                    if (!controller)
                    {
                        throw OcoError("its maker returned no controller");
                    }
                };
        }
    }
    if (OcoGetPolicyName(policy) == "oracle" &&
        !std::ranges::contains(baselines, "oracle", &OcoBaseline::name))
    {
        throw OcoError("this problem has no oracle: it is not an OcoAckProblem, and none was added "
                       "with OcoBaselines");
    }
    std::ranges::sort(baselines, {}, &OcoBaseline::name);
    OcoInstallPolicy(policy, baselines, [&] {
        controller = CreateObject<OcoLearnerController>(problem, policy);
    });
    return controller;
}

Ptr<OcoRegretMeter>
OcoBaselines::MakeMeter(Ptr<const OcoProblem> problem, const OcoNetDevice& device)
{
    for (const Entry& entry : GetEntries())
    {
        if (entry.makeMeter && entry.serves(PeekPointer(problem)))
        {
            const Ptr<OcoRegretMeter> meter = entry.makeMeter(problem, device);
            return meter ? meter : throw OcoError("the problem's meter maker returned no meter");
        }
    }
    throw OcoError("this problem has no regret meter: it is not an OcoAckProblem, and none was "
                   "added with OcoBaselines; run it without one (--regret=0)");
}

} // namespace ns3
