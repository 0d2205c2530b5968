// SPDX-License-Identifier: GPL-2.0-only

#include "oco-error-model.h"

#include "ns3/oco-carrier.h"
#include "ns3/oco-error.h"
#include "oco-invert.h"
#include "support/oco-kernels.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoErrorModel);

static constexpr uint32_t MIN_BLOCK_BYTES = 5;
static constexpr double HIGH_SINR = 1e5;
static constexpr uint32_t MAX_BITS_PER_SYMBOL = 12;

/// The efficiency that one modulation reaches at the target BLER, by the mean information.
class OcoErrorModel::RateCurve
{
  public:
    RateCurve(const OcoErrorModel& model, uint32_t first, uint32_t last)
        : m_bitsPerSymbol(model.m_table[first].bitsPerSymbol),
          m_most(model.SumInformation(m_bitsPerSymbol, std::array{HIGH_SINR}))
    {
        // Below the slowest MCS of all, HARQ retransmissions give a rate in proportion to the
        // information.
        std::vector<std::pair<double, double>> points(first == 0 || first == last ? 1 : 0);
        for (uint32_t mcs = first; mcs <= last; mcs++)
        {
            const auto& success = model.GetFillingFormat(mcs, TYPICAL_RESOURCE_ELEMENTS).success;
            points.emplace_back(OcoInvert(success, 1 - TARGET_BLER, 0, m_most),
                                model.GetEfficiency(mcs));
        }
        const double limit = model.GetEfficiency(std::min(last + 1, model.GetFastestMcs()));
        auto above = points.begin() + 1;
        for (size_t i = 0; i < m_table.size(); i++)
        {
            const double information = m_most * static_cast<double>(i) / STEPS;
            while (above + 1 != points.end() && above->first < information)
            {
                ++above;
            }
            const auto& [x, y] = *(above - 1);
            const double slope = above->first > x ? (above->second - y) / (above->first - x) : 0;
            m_table[i] = std::clamp(y + slope * (information - x), 0.0, limit);
        }
    }

    double GetEfficiency(const OcoErrorModel& model, std::span<const double> sinr) const
    {
        const double sum = model.SumInformation(m_bitsPerSymbol, sinr);
        const double scale = STEPS / (m_most * static_cast<double>(sinr.size()));
        return OcoSumTable(m_table.data(), scale, 0, STEPS, &sum, 1);
    }

  private:
    static constexpr size_t STEPS = 256;
    static constexpr double TYPICAL_RESOURCE_ELEMENTS = 8 * OcoCarrier::DATA_RES_PER_RB;

    uint32_t m_bitsPerSymbol;
    double m_most;
    std::array<double, STEPS + 2> m_table{};
};

TypeId
OcoErrorModel::GetTypeId()
{
    static TypeId tid = TypeId("ns3::OcoErrorModel").SetParent<Object>().SetGroupName("Ocolearn");
    return tid;
}

OcoErrorModel::OcoErrorModel(std::vector<OcoMcs> table)
    : m_table(std::move(table))
{
    if (m_table.empty() || m_table.size() > 1U << CQI_BITS)
    {
        throw OcoError::From("the MCS table has ",
                             m_table.size(),
                             " entries; it needs 1 to ",
                             1U << CQI_BITS);
    }
    for (uint32_t mcs = 0; mcs < m_table.size(); mcs++)
    {
        const auto [bits, codeRate] = m_table[mcs];
        if (bits < 1 || bits > MAX_BITS_PER_SYMBOL || !(codeRate > 0 && codeRate <= 1))
        {
            throw OcoError::From("MCS ",
                                 mcs,
                                 " has ",
                                 bits,
                                 " bits per symbol and a code rate of ",
                                 codeRate,
                                 "; they must be 1 to ",
                                 MAX_BITS_PER_SYMBOL,
                                 ", and in (0, 1]");
        }
        // The standards' tables dip slightly where the modulation changes.
        if (mcs > 0 && GetEfficiency(mcs) < 0.95 * GetEfficiency(mcs - 1))
        {
            throw OcoError::From(
                "MCS ",
                mcs,
                " is slower than the one before; the table must start with the most robust");
        }
    }
}

OcoErrorModel::~OcoErrorModel() = default;

double
OcoErrorModel::GetEfficiency(uint32_t mcs) const
{
    if (mcs >= m_table.size())
    {
        throw OcoError::From("the mcs is ", mcs, "; it must be below ", m_table.size());
    }
    return m_table[mcs].bitsPerSymbol * m_table[mcs].codeRate;
}

uint32_t
OcoErrorModel::FindMcs(double efficiency) const
{
    for (uint32_t mcs = 0; mcs < m_table.size(); mcs++)
    {
        if (GetEfficiency(mcs) >= efficiency)
        {
            return mcs;
        }
    }
    throw OcoError::From("no MCS carries ",
                         efficiency,
                         " bits per resource element; the most is ",
                         GetEfficiency(GetFastestMcs()));
}

OcoBlockFormat
OcoErrorModel::MakeFormat(uint32_t mcs, uint32_t bytes) const
{
    OcoBlockFormat format{mcs, bytes, GetEfficiency(mcs) / (8.0 * bytes), MakeCurve(mcs, bytes)};
    const double most = SumInformation(m_table[mcs].bitsPerSymbol, std::array{HIGH_SINR});
    const double worst = format.success ? format.success(0) : NAN;
    const double best = format.success ? format.success(most) : NAN;
    if (!(0 <= worst && worst <= best && best <= 1))
    {
        throw OcoError::From("the curve of MCS ",
                             mcs,
                             " goes from ",
                             worst,
                             " to ",
                             best,
                             "; it must be the probability of decoding, which rises within [0, 1]");
    }
    return format;
}

const OcoBlockFormat&
OcoErrorModel::GetFormat(uint32_t mcs, uint32_t bytes) const
{
    bytes = std::max(bytes, MIN_BLOCK_BYTES);
    if (!m_lastFormat || m_lastFormat->mcs != mcs || m_lastFormat->bytes != bytes)
    {
        const uint64_t key = uint64_t{mcs} << 32 | bytes;
        const auto found = m_formats.find(key);
        m_lastFormat =
            found != m_formats.end() ? &found->second : &(m_formats[key] = MakeFormat(mcs, bytes));
    }
    return *m_lastFormat;
}

const OcoBlockFormat&
OcoErrorModel::GetFillingFormat(uint32_t mcs, double resourceElements) const
{
    return GetFormat(mcs, static_cast<uint32_t>(resourceElements * GetEfficiency(mcs) / 8));
}

double
OcoErrorModel::GetNeededSinr(const OcoBlockFormat& format, double resourceElements) const
{
    const auto success = [&](double db) {
        return format.success(GetInformation(format, std::array{OcoFromDb(db)}, resourceElements));
    };
    return OcoFromDb(OcoInvert(success, 0.5, -40, 40));
}

uint32_t
OcoErrorModel::GetCqi(std::span<const double> sinr, double resourceElements) const
{
    std::array<double, MAX_BITS_PER_SYMBOL + 1> sums; // by modulation, when first needed
    sums.fill(-1);
    uint32_t good = 0;
    for (uint32_t bad = GetFastestMcs() + 1; bad - good > 1;)
    {
        const uint32_t mcs = (good + bad) / 2;
        double& sum = sums[m_table[mcs].bitsPerSymbol];
        if (sum < 0)
        {
            sum = SumInformation(m_table[mcs].bitsPerSymbol, sinr);
        }
        const auto& format =
            GetFillingFormat(mcs, resourceElements * static_cast<double>(sinr.size()));
        (format.success(format.GetInformation(sum, resourceElements)) >= 1 - TARGET_BLER ? good
                                                                                         : bad) =
            mcs;
    }
    return good;
}

double
OcoErrorModel::GetRate(const double* gains, const double* power, size_t subBands) const
{
    if (m_rateCurves.empty())
    {
        for (uint32_t first = 0, last = 0; last < m_table.size(); last++)
        {
            if (last == GetFastestMcs() ||
                m_table[last + 1].bitsPerSymbol != m_table[last].bitsPerSymbol)
            {
                m_rateCurves.emplace_back(*this, first, last);
                first = last + 1;
            }
        }
    }
    const double strongest = *std::max_element(power, power + subBands);
    std::array<double, OCO_MAX_BLOCKS> sinr;
    size_t count = 0;
    for (size_t band = 0; band < subBands; band++)
    {
        sinr[count] = gains[band] * power[band];
        count += OcoCarriesData(power[band], strongest) ? 1 : 0;
    }
    double best = 0;
    for (const RateCurve& curve : m_rateCurves)
    {
        best = std::max(best, curve.GetEfficiency(*this, {sinr.data(), count}));
    }
    return best * M_LN2 * static_cast<double>(count);
}

bool
OcoErrorModel::IsShannon() const
{
    return false;
}

} // namespace ns3
