// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_OWNED_H
#define OCO_OWNED_H

#include "oco-error.h"

#include <memory>
#include <ocolearn/ocolearn.h>

namespace ns3
{

/// The deleter of OcoOwned: it calls the C library's function that frees each type.
struct OcoFree
{
    /// @cond
    void operator()(oco_domain* object) const
    {
        oco_domain_free(object);
    }

    void operator()(oco_learner* object) const
    {
        oco_learner_free(object);
    }

    void operator()(oco_mimo* object) const
    {
        oco_mimo_free(object);
    }

    void operator()(oco_uplink* object) const
    {
        oco_uplink_free(object);
    }

    void operator()(oco_meter* object) const
    {
        oco_meter_free(object);
    }

    void operator()(oco_point_meter* object) const
    {
        oco_point_meter_free(object);
    }

    void operator()(oco_path_meter* object) const
    {
        oco_path_meter_free(object);
    }

    void operator()(oco_search* object) const
    {
        oco_search_free(object);
    }
    /// @endcond
};

/// Owns one of the library's objects.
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

} // namespace ns3

#endif // OCO_OWNED_H
