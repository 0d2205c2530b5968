// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_OWNED_H
#define OCO_OWNED_H

#include "oco-error.h"

#include "ns3/random-variable-stream.h"

#include <memory>
#include <ocolearn/ocolearn.h>

namespace ns3
{

/// Frees the library's objects.
struct OcoFree
{
    void operator()(oco_domain* domain) const
    {
        oco_domain_free(domain);
    }

    void operator()(oco_learner* learner) const
    {
        oco_learner_free(learner);
    }

    void operator()(oco_mimo* mimo) const
    {
        oco_mimo_free(mimo);
    }

    void operator()(oco_uplink* uplink) const
    {
        oco_uplink_free(uplink);
    }

    void operator()(oco_meter* meter) const
    {
        oco_meter_free(meter);
    }
};

template <typename T>
using OcoOwned = std::unique_ptr<T, OcoFree>;

/// Calls one of the library's constructors, and throws if it fails.
template <typename T, typename Constructor, typename... Arguments>
OcoOwned<T>
OcoMake(Constructor construct, const Arguments&... arguments)
{
    T* made = nullptr;
    OcoCheck(construct(arguments..., &made));
    return OcoOwned<T>(made);
}

/// A learner's seed.
inline uint64_t
OcoDrawSeed(UniformRandomVariable& random)
{
    const auto high = static_cast<uint64_t>(random.GetValue(0, 0x1p32));
    return high << 32 | static_cast<uint64_t>(random.GetValue(0, 0x1p32));
}

} // namespace ns3

#endif // OCO_OWNED_H
