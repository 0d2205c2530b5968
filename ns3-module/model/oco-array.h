// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_ARRAY_H
#define OCO_ARRAY_H

#include "ns3/uniform-planar-array.h"

#include <complex>
#include <vector>

namespace ns3
{

using OcoComplex = std::complex<double>;

/**
 * A planar array and its codebook: one DFT beam for each element, numbered row by row, from the
 * lowest beam up and from the array's right to its left.
 */
class OcoArray : public Object
{
  public:
    static TypeId GetTypeId();

    uint32_t GetRows() const;
    uint32_t GetColumns() const;
    uint32_t GetNElements() const;
    uint32_t GetNBeams() const;

    /// Beams x elements, column-major. A beam's response is its weights times the steering
    /// vector, with no conjugate.
    const std::vector<OcoComplex>& GetCodebook() const;

    /// Writes `gain` times each element's phase toward a unit vector.
    void Steer(const Vector& direction, OcoComplex gain, OcoComplex* elements) const;

    /// The same array, for ns-3's own models and for its elements' field pattern.
    Ptr<UniformPlanarArray> GetStockArray() const;

  private:
    void NotifyConstructionCompleted() override;

    uint32_t m_rows{1};
    uint32_t m_columns{1};
    double m_bearingDeg{0};
    double m_downtiltDeg{0};
    bool m_directional{false};
    Ptr<UniformPlanarArray> m_stock;
    Vector m_rowStep; ///< In wavelengths.
    Vector m_columnStep;
    std::vector<OcoComplex> m_codebook;
};

} // namespace ns3

#endif // OCO_ARRAY_H
