// SPDX-License-Identifier: GPL-2.0-only

#include "oco-policy.h"

#include "ns3/oco-error.h"

#include <algorithm>
#include <array>
#include <ocolearn/algorithm.h>

namespace ns3
{

std::string
OcoGetPolicyName(const std::string& policy)
{
    std::array<char, OCO_NAME_SIZE> name{};
    OcoCheck(oco_spec_name(policy.c_str(), name.data()));
    return name.data();
}

static OcoBaseline::Values
ReadOptions(const std::string& policy, const std::vector<OcoBaseline::Option>& options)
{
    std::vector<oco_option> described;
    std::vector<const oco_option*> list;
    described.reserve(options.size());
    for (const auto& [name, initial, min, max] : options)
    {
        described.push_back({name, "", OCO_OPTION_REAL, initial, min, max, nullptr});
        list.push_back(&described.back());
    }
    list.push_back(nullptr);
    OcoBaseline::Values values(options.size());
    OcoCheck(oco_spec_read(policy.c_str(), list.data(), values.data()));
    return values;
}

void
OcoInstallPolicy(const std::string& policy,
                 const std::vector<OcoBaseline>& baselines,
                 const std::function<void()>& installLearner)
{
    const auto named = std::ranges::find(baselines, OcoGetPolicyName(policy), &OcoBaseline::name);
    try
    {
        named != baselines.end() ? named->install(ReadOptions(policy, named->options))
                                 : installLearner();
    }
    catch (const OcoError& error)
    {
        std::string list;
        for (size_t i = 0; named == baselines.end() && i < baselines.size(); i++)
        {
            list += (i == 0 ? " (the baselines here: " : ", ") + baselines[i].name;
        }
        throw OcoError::From("policy '",
                             policy,
                             "': ",
                             error.what(),
                             list,
                             list.empty() ? "" : ")");
    }
}

} // namespace ns3
