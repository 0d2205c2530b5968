// SPDX-License-Identifier: GPL-2.0-only

#include "oco-array.h"

#include "oco-rays.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/object-factory.h"
#include "ns3/three-gpp-antenna-model.h"
#include "ns3/uinteger.h"

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoArray);

TypeId
OcoArray::GetTypeId()
{
    static TypeId tid = TypeId("ns3::OcoArray")
                            .SetParent<Object>()
                            .SetGroupName("Ocolearn")
                            .AddConstructor<OcoArray>()
                            .AddAttribute("Rows",
                                          "Rows of elements, half a wavelength apart",
                                          UintegerValue(1),
                                          MakeUintegerAccessor(&OcoArray::m_rows),
                                          MakeUintegerChecker<uint32_t>(1, 32))
                            .AddAttribute("Columns",
                                          "Columns of elements, half a wavelength apart",
                                          UintegerValue(1),
                                          MakeUintegerAccessor(&OcoArray::m_columns),
                                          MakeUintegerChecker<uint32_t>(1, 64))
                            .AddAttribute("Bearing",
                                          "The azimuth that the array faces, in degrees",
                                          DoubleValue(0),
                                          MakeDoubleAccessor(&OcoArray::m_bearingDeg),
                                          MakeDoubleChecker<double>(-180, 180))
                            .AddAttribute("Downtilt",
                                          "How far it is tilted down, in degrees",
                                          DoubleValue(0),
                                          MakeDoubleAccessor(&OcoArray::m_downtiltDeg),
                                          MakeDoubleChecker<double>(-90, 90))
                            .AddAttribute("Directional",
                                          "TR 38.901's 8 dBi elements, not isotropic ones",
                                          BooleanValue(false),
                                          MakeBooleanAccessor(&OcoArray::m_directional),
                                          MakeBooleanChecker());
    return tid;
}

/// The phase that a DFT beam gives an element, along one side of `count` elements.
static double
DftPhase(uint32_t beam, uint32_t element, uint32_t count)
{
    const double directionCosine = (2.0 * beam + 1 - count) / count;
    return -M_PI * element * directionCosine;
}

void
OcoArray::NotifyConstructionCompleted()
{
    m_stock = CreateObjectWithAttributes<UniformPlanarArray>(
        "NumRows",
        UintegerValue(m_rows),
        "NumColumns",
        UintegerValue(m_columns),
        "AntennaVerticalSpacing",
        DoubleValue(0.5),
        "AntennaHorizontalSpacing",
        DoubleValue(0.5),
        "BearingAngle",
        DoubleValue(DegreesToRadians(m_bearingDeg)),
        "DowntiltAngle",
        DoubleValue(DegreesToRadians(m_downtiltDeg)));
    if (m_directional)
    {
        m_stock->SetAntennaElement(CreateObject<ThreeGppAntennaModel>());
    }
    m_columnStep = m_stock->GetElementLocation(m_columns > 1 ? 1 : 0);
    m_rowStep = m_stock->GetElementLocation(m_rows > 1 ? m_columns : 0);

    const uint32_t count = GetNElements();
    m_codebook.clear();
    for (uint32_t element = 0; element < count; element++)
    {
        for (uint32_t beam = 0; beam < count; beam++)
        {
            const double phase = DftPhase(beam / m_columns, element / m_columns, m_rows) +
                                 DftPhase(beam % m_columns, element % m_columns, m_columns);
            m_codebook.push_back(std::polar(1 / std::sqrt(count), phase));
        }
    }
}

uint32_t
OcoArray::GetRows() const
{
    return m_rows;
}

uint32_t
OcoArray::GetColumns() const
{
    return m_columns;
}

uint32_t
OcoArray::GetNElements() const
{
    return m_rows * m_columns;
}

uint32_t
OcoArray::GetNBeams() const
{
    return m_codebook.size() / GetNElements();
}

const std::vector<OcoComplex>&
OcoArray::GetCodebook() const
{
    return m_codebook;
}

void
OcoArray::Steer(const Vector& direction, OcoComplex gain, OcoComplex* elements) const
{
    const OcoComplex nextColumn = std::polar(1.0, 2 * M_PI * OcoDot(direction, m_columnStep));
    const OcoComplex nextRow = std::polar(1.0, 2 * M_PI * OcoDot(direction, m_rowStep));
    elements[0] = gain;
    for (uint32_t i = 1; i < m_columns; i++)
    {
        elements[i] = elements[i - 1] * nextColumn;
    }
    for (uint32_t i = m_columns; i < GetNElements(); i++)
    {
        elements[i] = elements[i - m_columns] * nextRow;
    }
}

Ptr<UniformPlanarArray>
OcoArray::GetStockArray() const
{
    return m_stock;
}

} // namespace ns3
