// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_POLICY_H
#define OCO_POLICY_H

#include <functional>
#include <string>
#include <vector>

namespace ns3
{

/// A policy that is not a learner, such as an oracle or the practice that a learner must beat.
struct OcoBaseline
{
    /// A number that its spec may set, as in `sweep:period=0.5`.
    struct Option
    {
        const char* name; ///< In lower case.
        double initial;   ///< The default.
        double min;       ///< The least valid value.
        double max;       ///< The greatest valid value.
    };

    using Values = std::vector<double>; ///< Of the options, in their order.

    std::string name;                           ///< In lower case.
    std::vector<Option> options;                ///< May be empty.
    std::function<void(const Values&)> install; ///< Puts it in charge.
};

/// @return A policy's name, in lower case and without its options.
std::string OcoGetPolicyName(const std::string& policy);

/// Installs the baseline that the policy names, or else calls `installLearner`. If that throws
/// OcoError, the message gains the policy and the names of the baselines.
void OcoInstallPolicy(const std::string& policy,
                      const std::vector<OcoBaseline>& baselines,
                      const std::function<void()>& installLearner);

} // namespace ns3

#endif // OCO_POLICY_H
