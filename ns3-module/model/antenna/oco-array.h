// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_ARRAY_H
#define OCO_ARRAY_H

#include "oco-codebook.h"

#include "ns3/uniform-planar-array.h"

#include <complex>
#include <vector>

namespace ns3
{

/// A baseband amplitude or an antenna weight.
using OcoComplex = std::complex<double>;

/// A uniform planar array and its beams, which are DFT beams or those of a codebook file. Its
/// attributes are read once, when it is created, and a bad codebook file then throws OcoError.
class OcoArray : public Object
{
  public:
    /// @return The type, with its attributes.
    static TypeId GetTypeId();

    /// @return The length of its longer side, in half wavelengths.
    double GetSide() const;

    /// @return Its rows times its columns.
    uint32_t GetNElements() const;

    /// @return The number of narrow and wide beams together.
    uint32_t GetNBeams() const;

    /// @return Whether it is a single element, with the same gain in every direction.
    bool IsIsotropic() const;

    /// @return How fast it rotates about the vertical axis, in radians per second. Only the `rays`
    /// channel applies the rotation; the other functions describe the array at time 0.
    double GetSpin() const;

    /// @return The number of narrow beams. They are numbered from 0, and any wide beams follow.
    uint32_t GetNNarrowBeams() const;

    /// @return The wide beam that covers a narrow one. It needs DFT beams and WideBeams.
    uint32_t GetWideBeam(uint32_t narrowBeam) const;

    /// @return The width of the grid that its narrow beams form, row by row.
    uint32_t GetBeamColumns() const;

    /// @return The weights of every beam, laid out as OcoCodebook::weights.
    const std::vector<OcoComplex>& GetCodebook() const;

    /// Writes the steering vector toward a unit vector, times `gain`, as GetNElements numbers.
    void Steer(const Vector& direction, OcoComplex gain, OcoComplex* elements) const;

    /// @return The same array as an ns-3 object, which also gives the elements' field pattern.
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
