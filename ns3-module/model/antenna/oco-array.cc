// SPDX-License-Identifier: GPL-2.0-only

#include "oco-array.h"

#include "ns3/oco-error.h"
#include "oco-direction.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/object-factory.h"
#include "ns3/string.h"
#include "ns3/three-gpp-antenna-model.h"
#include "ns3/uinteger.h"

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoArray);

TypeId
OcoArray::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::OcoArray")
            .SetParent<Object>()
            .SetGroupName("Ocolearn")
            .AddConstructor<OcoArray>()
            .AddAttribute("Rows",
                          "The rows of antenna elements; 0 means the codebook file's number, or 1 "
                          "without a file",
                          UintegerValue(0),
                          MakeUintegerAccessor(&OcoArray::m_rows),
                          MakeUintegerChecker<uint32_t>(0, OcoCodebook::MAX_SIDE))
            .AddAttribute("Columns",
                          "The columns of antenna elements; 0 means the codebook file's number, or "
                          "1 without a file",
                          UintegerValue(0),
                          MakeUintegerAccessor(&OcoArray::m_columns),
                          MakeUintegerChecker<uint32_t>(0, OcoCodebook::MAX_SIDE))
            .AddAttribute("Bearing",
                          "The azimuth that the array faces, in degrees",
                          DoubleValue(0),
                          MakeDoubleAccessor(&OcoArray::m_bearingDeg),
                          MakeDoubleChecker<double>(-180, 180))
            .AddAttribute("Downtilt",
                          "The array's downtilt, in degrees",
                          DoubleValue(0),
                          MakeDoubleAccessor(&OcoArray::m_downtiltDeg),
                          MakeDoubleChecker<double>(-90, 90))
            .AddAttribute(
                "Spin",
                "How fast the array rotates about the vertical axis, in degrees per second",
                DoubleValue(0),
                MakeDoubleAccessor(&OcoArray::m_spinDegPerS),
                MakeDoubleChecker<double>(-3600, 3600))
            .AddAttribute(
                "WideBeams",
                "Whether to add DFT beams up to four times as wide, for hierarchical search",
                BooleanValue(false),
                MakeBooleanAccessor(&OcoArray::m_wideBeams),
                MakeBooleanChecker())
            .AddAttribute(
                "Directional",
                "Whether the elements have TR 38.901's 8 dBi pattern, instead of being isotropic",
                BooleanValue(false),
                MakeBooleanAccessor(&OcoArray::m_directional),
                MakeBooleanChecker())
            .AddAttribute("Codebook",
                          "An ns3-mmwave codebook file, which also sets the elements' spacing and "
                          "type; if empty, DFT beams with half-wavelength spacing",
                          StringValue(""),
                          MakeStringAccessor(&OcoArray::m_codebookFile),
                          MakeStringChecker());
    return tid;
}

void
OcoArray::NotifyConstructionCompleted()
{
    const OcoUnrefOnThrow guard(this);
    m_codebook = m_codebookFile.empty() ? OcoCodebook::MakeDft(std::max(m_rows, 1U),
                                                               std::max(m_columns, 1U),
                                                               m_directional,
                                                               m_wideBeams)
                                        : OcoCodebook::Read(m_codebookFile, m_rows, m_columns);
    m_rows = m_codebook.rows;
    m_columns = m_codebook.columns;
    m_stock = CreateObjectWithAttributes<UniformPlanarArray>(
        "NumRows",
        UintegerValue(m_rows),
        "NumColumns",
        UintegerValue(m_columns),
        "AntennaVerticalSpacing",
        DoubleValue(m_codebook.rowSpacing),
        "AntennaHorizontalSpacing",
        DoubleValue(m_codebook.columnSpacing),
        "BearingAngle",
        DoubleValue(DegreesToRadians(m_bearingDeg)),
        "DowntiltAngle",
        DoubleValue(DegreesToRadians(m_downtiltDeg)));
    if (m_codebook.directional)
    {
        m_stock->SetAntennaElement(CreateObject<ThreeGppAntennaModel>());
    }
    m_columnStep = m_stock->GetElementLocation(m_columns > 1 ? 1 : 0);
    m_rowStep = m_stock->GetElementLocation(m_rows > 1 ? m_columns : 0);
}

double
OcoArray::GetSide() const
{
    return 2 * std::max(m_codebook.rows * m_codebook.rowSpacing,
                        m_codebook.columns * m_codebook.columnSpacing);
}

double
OcoArray::GetSpin() const
{
    return DegreesToRadians(m_spinDegPerS);
}

uint32_t
OcoArray::GetNNarrowBeams() const
{
    return m_codebook.narrowBeams;
}

uint32_t
OcoArray::GetWideBeam(uint32_t narrowBeam) const
{
    return m_codebook.GetWideBeam(narrowBeam);
}

uint32_t
OcoArray::GetBeamColumns() const
{
    return m_codebook.beamColumns;
}

bool
OcoArray::IsIsotropic() const
{
    return GetNElements() == 1 && !m_codebook.directional;
}

uint32_t
OcoArray::GetNElements() const
{
    return m_rows * m_columns;
}

uint32_t
OcoArray::GetNBeams() const
{
    return m_codebook.beams;
}

const std::vector<OcoComplex>&
OcoArray::GetCodebook() const
{
    return m_codebook.weights;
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
