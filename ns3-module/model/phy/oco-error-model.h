// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_ERROR_MODEL_H
#define OCO_ERROR_MODEL_H

#include "ns3/object.h"

#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

namespace ns3
{

/// One modulation and coding scheme (MCS).
struct OcoMcs
{
    uint32_t bitsPerSymbol; ///< The modulation order: 2 for QPSK.
    double codeRate;        ///< The fraction of the coded bits that is payload.
};

/// A transport block's MCS and size, and how likely it is to decode.
struct OcoBlockFormat
{
    /// The probability of decoding, given the information that a receiver has gathered.
    using Curve = std::function<double(double information)>;

    /// @return The information in one transmission, with `resourceElements` resource elements on
    /// each resource block, given OcoErrorModel::SumInformation.
    double GetInformation(double sum, double resourceElements) const
    {
        return sum * resourceElements * perResourceElement;
    }

    uint32_t mcs;              ///< The index into the error model's table.
    uint32_t bytes;            ///< The transport block size.
    double perResourceElement; ///< One over the resource elements that it needs at its MCS.
    Curve success;             ///< One minus the block error rate (BLER).
};

/**
 * What a receiver can decode: an MCS table, and a link-to-system mapping by mutual information.
 *
 * A subclass gives the table and two functions. SumInformation maps SINRs to information, in a unit
 * of the subclass's choice. MakeCurve maps a transport block's mean information for each resource
 * element to its probability of decoding. HARQ adds up the information of a block's transmissions,
 * as incremental redundancy does. Link adaptation, the oracles and the regret meters follow from
 * these. OcoPhy's attribute ErrorModel chooses the subclass.
 */
class OcoErrorModel : public Object
{
  public:
    /// The BLER at which the CQI and the measured rate are defined.
    static constexpr double TARGET_BLER = 0.1;
    static constexpr uint32_t CQI_BITS = 5; ///< The CQI is an MCS index.

    /// @return The type.
    static TypeId GetTypeId();

    /// @param table At most 32 MCSs, from the most robust to the fastest.
    explicit OcoErrorModel(std::vector<OcoMcs> table);
    ~OcoErrorModel() override;

    /// @return The information in one resource element, summed over resource blocks of these linear
    /// SINRs. It must not fall as an SINR rises.
    virtual double SumInformation(uint32_t bitsPerSymbol, std::span<const double> sinr) const = 0;

    /// @return The curve of one MCS and size, which must not fall. It is asked for once.
    virtual OcoBlockFormat::Curve MakeCurve(uint32_t mcs, uint32_t bytes) const = 0;

    /// @return The MCS table.
    const std::vector<OcoMcs>& GetTable() const
    {
        return m_table;
    }

    /// @return The table's last index.
    uint32_t GetFastestMcs() const
    {
        return static_cast<uint32_t>(m_table.size() - 1);
    }

    /// @return The payload bits in each resource element. Throws OcoError if there is no such MCS.
    double GetEfficiency(uint32_t mcs) const;

    /// @return The most robust MCS of at least this efficiency. Throws OcoError if there is none.
    uint32_t FindMcs(double efficiency) const;

    /// @return A format that lasts as long as the model.
    const OcoBlockFormat& GetFormat(uint32_t mcs, uint32_t bytes) const;

    /// @return The largest format that fits in this many resource elements.
    const OcoBlockFormat& GetFillingFormat(uint32_t mcs, double resourceElements) const;

    /// @return The information in one transmission on resource blocks of these SINRs, with
    /// `resourceElements` resource elements on each.
    double GetInformation(const OcoBlockFormat& format,
                          std::span<const double> sinr,
                          double resourceElements) const
    {
        return format.GetInformation(SumInformation(m_table[format.mcs].bitsPerSymbol, sinr),
                                     resourceElements);
    }

    /// @return The linear SINR at which the BLER is 50%, for one transmission in this many resource
    /// elements.
    double GetNeededSinr(const OcoBlockFormat& format, double resourceElements) const;

    /// @return The highest MCS that would meet the target BLER on resource blocks of these linear
    /// SINRs, with `resourceElements` on each; 0 if none would.
    uint32_t GetCqi(std::span<const double> sinr, double resourceElements) const;

    /// @param gains Each sub-band's linear SINR, if it had all of the sender's power.
    /// @param power The fraction of that power on each sub-band.
    /// @param subBands The length of both.
    /// @return The highest rate at which one transport block across the sub-bands would meet the
    /// target BLER, interpolated between MCSs, in nats per resource element summed over sub-bands.
    virtual double GetRate(const double* gains, const double* power, size_t subBands) const;

    /// @return Whether GetRate is Shannon's formula, which has closed-form optima.
    virtual bool IsShannon() const;

  private:
    class RateCurve;

    OcoBlockFormat MakeFormat(uint32_t mcs, uint32_t bytes) const;

    std::vector<OcoMcs> m_table;
    mutable std::unordered_map<uint64_t, OcoBlockFormat> m_formats;
    mutable const OcoBlockFormat* m_lastFormat{nullptr};
    mutable std::vector<RateCurve> m_rateCurves; ///< One for each modulation, when first needed.
};

/// @return Whether a sub-band or a spatial layer carries data: one with under 5% of the strongest
/// one's power does not.
inline bool
OcoCarriesData(double power, double strongest)
{
    return power >= 0.05 * strongest;
}

} // namespace ns3

#endif // OCO_ERROR_MODEL_H
