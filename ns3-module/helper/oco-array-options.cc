// SPDX-License-Identifier: GPL-2.0-only

#include "oco-array-options.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

namespace ns3
{

static constexpr uint32_t MAX_DFT_SIDE = 32;

void
OcoArrayOptions::AddTo(OcoOptions& options)
{
    const std::string array = "the " + end + "'s array";
    options.Derive(end + "Rows", "a codebook gives them");
    options.Derive(end + "Columns", "a codebook gives them");
    options.Add(end + "Rows", "Rows of " + array, rows, 1, MAX_DFT_SIDE);
    options.Add(end + "Columns", "Columns of " + array, columns, 1, MAX_DFT_SIDE);
    options.Add(end + "Directional",
                "8 dBi elements in " + array + ", not isotropic ones",
                directional);
    options.Add(end + "Bearing",
                "The azimuth that " + array + " faces, in degrees",
                bearingDeg,
                -180,
                180);
    options.Add(end + "Downtilt",
                "How far " + array + " is tilted down, in degrees",
                downtiltDeg,
                -90,
                90);
    options.Add(end + "Spin",
                "How fast " + array + " turns, in degrees a second",
                spinDegPerS,
                -3600,
                3600);
    options.Add(end + "Codebook",
                "An ns3-mmwave codebook for " + array + ", in place of DFT beams",
                codebook);
}

ObjectFactory
OcoArrayOptions::MakeFactory(const OcoOptions& options) const
{
    const auto side = [&](const std::string& name, uint32_t value) {
        return UintegerValue(codebook.empty() || options.WasGiven(end + name) ? value : 0);
    };
    ObjectFactory factory("ns3::OcoArray",
                          "Rows",
                          side("Rows", rows),
                          "Columns",
                          side("Columns", columns));
    factory.Set("Directional", BooleanValue(directional), "Codebook", StringValue(codebook));
    factory.Set("Bearing", DoubleValue(bearingDeg), "Downtilt", DoubleValue(downtiltDeg));
    factory.Set("Spin", DoubleValue(spinDegPerS));
    return factory;
}

} // namespace ns3
