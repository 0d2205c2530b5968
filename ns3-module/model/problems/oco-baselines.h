// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_BASELINES_H
#define OCO_BASELINES_H

#include "ns3/oco-controller.h"
#include "ns3/oco-net-device.h"
#include "ns3/oco-policy.h"
#include "oco-problem.h"
#include "oco-regret-meter.h"

namespace ns3
{

/**
 * The baselines and regret meters of each type of problem. Unlike the problem, they get the device,
 * and so may read the channel.
 *
 * What is added for a type also serves its subclasses, unless they have their own of that name. Add
 * and SetMeter return true, so that a file can call them to initialise a constant.
 */
class OcoBaselines
{
  public:
    /// Adds a policy to every problem of this type.
    /// @param name The policy's name.
    /// @param options The numbers that its spec may set.
    /// @param make Takes a Ptr<const Problem>, a const OcoNetDevice& and OcoBaseline::Values, and
    /// returns a Ptr<OcoController>.
    template <typename Problem, typename Maker>
    static bool Add(const std::string& name,
                    const std::vector<OcoBaseline::Option>& options,
                    Maker make)
    {
        Entry& entry = AddEntry(Problem::GetTypeId(), Is<Problem>);
        entry.baseline = {OcoGetPolicyName(name), options, {}};
        entry.makeController = [make](Ptr<const OcoProblem> problem,
                                      const OcoNetDevice& device,
                                      const OcoBaseline::Values& values) {
            return make(DynamicCast<const Problem>(problem), device, values);
        };
        return true;
    }

    /// Gives every problem of this type a regret meter.
    /// @param make Takes a Ptr<const Problem> and a const OcoNetDevice&, and returns a
    /// Ptr<OcoRegretMeter>.
    template <typename Problem, typename Maker>
    static bool SetMeter(Maker make)
    {
        AddEntry(Problem::GetTypeId(), Is<Problem>).makeMeter =
            [make](Ptr<const OcoProblem> problem, const OcoNetDevice& device) {
                return make(DynamicCast<const Problem>(problem), device);
            };
        return true;
    }

    /// @return The baseline that the policy names, or else its learner. Throws OcoError if the
    /// policy is not valid.
    static Ptr<OcoController> MakeController(Ptr<const OcoProblem> problem,
                                             const OcoNetDevice& device,
                                             const std::string& policy);

    /// @return The problem's meter. Throws OcoError if it has none.
    static Ptr<OcoRegretMeter> MakeMeter(Ptr<const OcoProblem> problem, const OcoNetDevice& device);

  private:
    struct Entry
    {
        TypeId type;
        bool (*serves)(const OcoProblem*);
        OcoBaseline baseline{};
        std::function<Ptr<OcoController>(Ptr<const OcoProblem>,
                                         const OcoNetDevice&,
                                         const OcoBaseline::Values&)>
            makeController{};
        std::function<Ptr<OcoRegretMeter>(Ptr<const OcoProblem>, const OcoNetDevice&)> makeMeter{};
    };

    template <typename Problem>
    static bool Is(const OcoProblem* problem)
    {
        return dynamic_cast<const Problem*>(problem) != nullptr;
    }

    static std::vector<Entry>& GetEntries();
    static Entry& AddEntry(const TypeId& type, bool (*serves)(const OcoProblem*));
};

} // namespace ns3

#endif // OCO_BASELINES_H
