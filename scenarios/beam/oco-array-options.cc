// SPDX-License-Identifier: GPL-2.0-only

#include "oco-array-options.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/oco-codebook.h"
#include "ns3/oco-error.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

namespace ns3
{

static constexpr uint32_t MAX_DFT_SIDE = 32;

void
OcoArrayOptions::AddTo(OcoOptions& options)
{
    const std::string array = end == "base" ? "the gNB's array" : "the UE's array";
    options.Derive(end + "Rows", "a codebook file sets the number");
    options.Derive(end + "Columns", "a codebook file sets the number");
    for (const auto& [name, angleDeg] :
         {std::pair{"Bearing", bearingDeg}, {"Downtilt", downtiltDeg}})
    {
        if (angleDeg != 0)
        {
            options.Derive(end + name, "the channel is a ray trace, which makes it 0");
        }
    }
    options.Add(end + "Rows",
                "The rows of antenna elements in " + array,
                rows,
                1,
                OcoCodebook::MAX_SIDE);
    options.Add(end + "Columns",
                "The columns of antenna elements in " + array,
                columns,
                1,
                OcoCodebook::MAX_SIDE);
    options.Add(end + "Directional",
                "Use TR 38.901's 8 dBi elements in " + array + ", instead of isotropic ones",
                directional);
    options.Add(end + "Bearing",
                "The azimuth that " + array + " faces, in degrees",
                bearingDeg,
                -180,
                180);
    options.Add(end + "Downtilt",
                "The downtilt of " + array + ", in degrees",
                downtiltDeg,
                -90,
                90);
    options.Add(end + "Spin",
                "How fast " + array + " rotates about the vertical axis, in degrees per second",
                spinDegPerS,
                -3600,
                3600);
    options.Add(end + "Codebook",
                "An ns3-mmwave codebook file for " + array + ", in place of DFT beams",
                codebook);
}

ObjectFactory
OcoArrayOptions::MakeFactory(OcoOptions& options, bool traced)
{
    if (!codebook.empty())
    {
        const OcoCodebook file = OcoCodebook::Read(codebook,
                                                   options.WasGiven(end + "Rows") ? rows : 0,
                                                   options.WasGiven(end + "Columns") ? columns : 0);
        rows = file.rows;
        columns = file.columns;
        options.Unused({end + "Directional"}, "the codebook file sets the type of antenna element");
    }
    else if (std::max(rows, columns) > MAX_DFT_SIDE)
    {
        throw OcoError::From("--",
                             end,
                             rows > columns ? "Rows" : "Columns",
                             " is ",
                             std::max(rows, columns),
                             "; without a codebook it must be in [1, ",
                             MAX_DFT_SIDE,
                             "]");
    }
    options.Unused({end + "Bearing", end + "Downtilt", end + "Spin"},
                   "the array is one isotropic element",
                   codebook.empty() && rows * columns == 1 && !directional);
    bearingDeg = traced && !options.WasGiven(end + "Bearing") ? 0 : bearingDeg;
    downtiltDeg = traced && !options.WasGiven(end + "Downtilt") ? 0 : downtiltDeg;
    ObjectFactory factory("ns3::OcoArray",
                          "Rows",
                          UintegerValue(rows),
                          "Columns",
                          UintegerValue(columns));
    factory.Set("Directional", BooleanValue(directional), "Codebook", StringValue(codebook));
    factory.Set("Bearing", DoubleValue(bearingDeg), "Downtilt", DoubleValue(downtiltDeg));
    factory.Set("Spin", DoubleValue(spinDegPerS));
    return factory;
}

void
OcoBindArrays(OcoOptions& options, const std::string& end, const std::string& otherEnd)
{
    for (const std::string name :
         {"Rows", "Columns", "Directional", "Bearing", "Downtilt", "Spin", "Codebook"})
    {
        options.Bind("ns3::OcoArray::" + name, [=](const std::string& text) {
            return OcoOptions::Texts{{end + name, text}, {otherEnd + name, text}};
        });
    }
}

} // namespace ns3
