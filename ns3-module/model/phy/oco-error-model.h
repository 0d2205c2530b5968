// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_ERROR_MODEL_H
#define OCO_ERROR_MODEL_H

#include <cstddef>
#include <cstdint>

namespace ns3
{

/// Where a rising function of a number in [low, high] reaches a level.
template <typename Function>
double
OcoInvert(Function function, double level, double low, double high)
{
    for (int i = 0; i < 40; i++)
    {
        const double middle = (low + high) / 2;
        (function(middle) < level ? low : high) = middle;
    }
    return high;
}

/// LTE's 29 modulation and coding schemes, which ns-3 has error curves for.
struct OcoMcs
{
    static constexpr uint32_t COUNT = 29;

    static uint32_t GetBitsPerSymbol(uint32_t mcs);

    /// Payload bits per symbol.
    static double GetEfficiency(uint32_t mcs);

    /// The most robust scheme of at least this efficiency. Throws if there is none.
    static uint32_t ForEfficiency(double efficiency);

    /// The mutual information of a coded bit, summed over resource blocks of these SINRs.
    static double SumInformation(uint32_t mcs, const double* sinr, size_t count);
};

/**
 * A transport block's size and scheme, and how likely it is to decode.
 *
 * A receiver gathers information from each transmission of a block and adds it up: soft combining
 * with incremental redundancy. Information is in units of the mean mutual information per coded
 * bit that one transmission at the scheme's own code rate would give, which is what ns-3's
 * LteMiErrorModel has curves for.
 */
class OcoBlockFormat
{
  public:
    /// The reference stays valid.
    static const OcoBlockFormat& Get(uint32_t mcs, uint32_t bytes);

    /// The largest block that fits in this many symbols.
    static const OcoBlockFormat& Filling(uint32_t mcs, double symbols);

    uint32_t GetMcs() const
    {
        return m_mcs;
    }

    uint32_t GetBytes() const
    {
        return m_bytes;
    }

    /// From a transmission with `symbols` on each resource block, given OcoMcs::SumInformation.
    double GetInformation(double informationSum, double symbols) const
    {
        return informationSum * symbols * m_perSymbol;
    }

    /// From one transmission on resource blocks of these SINRs.
    double GetInformation(const double* sinr, size_t count, double symbols) const
    {
        return GetInformation(OcoMcs::SumInformation(m_mcs, sinr, count), symbols);
    }

    double GetSuccess(double information) const;

  private:
    OcoBlockFormat(uint32_t mcs, uint32_t bytes);

    uint32_t m_mcs;
    uint32_t m_bytes;
    double m_perSymbol;
    double m_codeBlocks;
    double m_middle; ///< The information at which half of the code blocks decode.
    double m_width;
};

} // namespace ns3

#endif // OCO_ERROR_MODEL_H
