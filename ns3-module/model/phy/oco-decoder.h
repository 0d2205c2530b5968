// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_DECODER_H
#define OCO_DECODER_H

#include "oco-error-model.h"

namespace ns3
{

/// What a receiver can decode: ns-3's error curves, or all that Shannon's formula allows.
struct OcoDecoder
{
    /// A sub-band with under 5% of the strongest one's power carries no data.
    static bool CarriesData(double power, double strongest)
    {
        return power >= 0.05 * strongest;
    }

    /// What resource blocks of these SINRs bring to any scheme with the modulation of `mcs`.
    double Sum(uint32_t mcs, const double* sinr, size_t count) const;

    /// From a transmission with `symbols` on each resource block, given Sum().
    double GetInformation(const OcoBlockFormat& format, double sum, double symbols) const
    {
        return ideal ? sum * symbols / (8.0 * format.GetBytes())
                     : format.GetInformation(sum, symbols);
    }

    double GetInformation(const OcoBlockFormat& format,
                          const double* sinr,
                          size_t count,
                          double symbols) const
    {
        return GetInformation(format, Sum(format.GetMcs(), sinr, count), symbols);
    }

    double GetSuccess(const OcoBlockFormat& format, double information) const
    {
        return ideal ? static_cast<double>(information >= 1) : format.GetSuccess(information);
    }

    /// The SINR at which half of such blocks decode, when sent once in this many symbols.
    double GetNeededSinr(const OcoBlockFormat& format, double symbols) const;

    /// The rate, in nats for each symbol of a sub-band and summed over them, of the fastest block
    /// across the sub-bands that would have 10% errors. It is interpolated between schemes.
    double GetRate(const double* gains, const double* power, size_t subBands) const;

    bool ideal{false};
    double residue{0}; ///< The share of a cancelled layer's power that remains.
};

} // namespace ns3

#endif // OCO_DECODER_H
