// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_ARRAY_H
#define OCO_ARRAY_H

#include "oco-codebook.h"

#include "ns3/uniform-planar-array.h"

#include <complex>
#include <vector>

namespace ns3
{

using OcoComplex = std::complex<double>;

/// A planar array and its beams: DFT beams, or those of a codebook file.
class OcoArray : public Object
{
  public:
    static TypeId GetTypeId();

    /// Its longer side, in half wavelengths.
    double GetSide() const;
    uint32_t GetNElements() const;
    uint32_t GetNBeams() const;

    /// Whether it is one element, with the same gain in every direction.
    bool IsIsotropic() const;

    /// How fast it turns about the vertical, in radians a second. Only the ray model follows that;
    /// everything else here describes the array at the start.
    double GetSpin() const;

    /// These come first; any others are wide.
    uint32_t GetNNarrowBeams() const;
    uint32_t GetWideBeam(uint32_t narrowBeam) const;

    /// Its narrow beams form a grid this wide.
    uint32_t GetBeamColumns() const;

    /// As OcoCodebook::weights.
    const std::vector<OcoComplex>& GetCodebook() const;

    /// Writes `gain` times each element's phase toward a unit vector.
    void Steer(const Vector& direction, OcoComplex gain, OcoComplex* elements) const;

    /// The same array, for ns-3's own models and for its elements' field pattern.
    Ptr<UniformPlanarArray> GetStockArray() const;

  private:
    void NotifyConstructionCompleted() override;

    uint32_t m_rows{0};
    uint32_t m_columns{0};
    double m_bearingDeg{0};
    double m_downtiltDeg{0};
    double m_spinDegPerS{0};
    bool m_directional{false};
    bool m_wideBeams{false};
    Ptr<UniformPlanarArray> m_stock;
    Vector m_rowStep; ///< In wavelengths.
    Vector m_columnStep;
    std::string m_codebookFile;
    OcoCodebook m_codebook;
};

} // namespace ns3

#endif // OCO_ARRAY_H
