// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_PART_H
#define OCO_PART_H

#include "oco-error.h"

#include "ns3/object-factory.h"

namespace ns3
{

/// Makes the exchangeable part, such as a scheduler, that an attribute names.
template <typename Base>
Ptr<Base>
OcoCreatePart(TypeId type)
{
    if (!type.IsChildOf(Base::GetTypeId()) || !type.HasConstructor())
    {
        throw OcoError::From(type.GetName(),
                             " is not a class with a constructor that derives from ",
                             Base::GetTypeId().GetName());
    }
    ObjectFactory factory;
    factory.SetTypeId(type);
    return factory.Create<Base>();
}

} // namespace ns3

#endif // OCO_PART_H
