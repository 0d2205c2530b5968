// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_ARRAY_OPTIONS_H
#define OCO_ARRAY_OPTIONS_H

#include "ns3/oco-options.h"

#include "ns3/object-factory.h"

namespace ns3
{

/// The options of one end's array, such as --baseRows, and their defaults.
struct OcoArrayOptions
{
    void AddTo(OcoOptions& options);

    /// Makes OcoArrays. A codebook brings its own size, and a ray trace its own orientation, unless
    /// the command line gave one.
    ObjectFactory MakeFactory(OcoOptions& options, bool traced);

    std::string end; ///< How the options' names start.
    uint32_t rows;
    uint32_t columns;
    bool directional;
    double bearingDeg;
    double downtiltDeg;
    double spinDegPerS{0};
    std::string codebook{};
};

/// Makes each attribute of OcoArray another spelling of the options of both these ends.
void OcoBindArrays(OcoOptions& options, const std::string& end, const std::string& otherEnd);

} // namespace ns3

#endif // OCO_ARRAY_OPTIONS_H
