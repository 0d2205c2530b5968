// SPDX-License-Identifier: GPL-2.0-only

#include "oco-noma-problem.h"

#include "oco-error.h"
#include "oco-net-device.h"

#include "ns3/double.h"
#include "ns3/uinteger.h"

namespace ns3
{

NS_OBJECT_ENSURE_REGISTERED(OcoNomaProblem);

namespace
{

class FixedLayers : public OcoController
{
  public:
    explicit FixedLayers(std::vector<OcoDecision::Layer> layers)
        : m_layers(std::move(layers))
    {
    }

    void Decide(OcoDecision& decision) override
    {
        decision.layers = m_layers;
    }

  private:
    std::vector<OcoDecision::Layer> m_layers;
};

} // namespace

TypeId
OcoNomaProblem::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::OcoNomaProblem")
            .SetParent<OcoAckProblem>()
            .SetGroupName("Ocolearn")
            .AddConstructor<OcoNomaProblem>()
            .AddAttribute("Rate",
                          "Each terminal's rate, in bits for each data symbol of the carrier",
                          DoubleValue(1),
                          MakeDoubleAccessor(&OcoNomaProblem::m_rate),
                          MakeDoubleChecker<double>(0.05, 2.75))
            .AddAttribute("Levels",
                          "Power splits for each decoding order",
                          UintegerValue(8),
                          MakeUintegerAccessor(&OcoNomaProblem::m_levels),
                          MakeUintegerChecker<uint32_t>(1, 1024));
    return tid;
}

void
OcoNomaProblem::Fit(const OcoNetDevice& device)
{
    if (device.GetMac()->GetNPeers() != 2)
    {
        throw OcoError("NOMA needs a base with exactly two terminals");
    }
    m_resourceBlocks = device.GetPhy()->GetOcoChannel().GetCarrier().resourceBlocks;
    m_layers = MakeLayers(1);
    if (*m_layers[0].bytes <= OcoFlow::BLOCK_HEADER_BYTES + OcoFlow::SEGMENT_HEADER_BYTES)
    {
        throw OcoError::From("at the rate ",
                             m_rate,
                             ", a block of ",
                             *m_layers[0].bytes,
                             " bytes holds only headers; raise the rate or the resource blocks");
    }
}

std::vector<OcoDecision::Layer>
OcoNomaProblem::MakeLayers(double symbolShare) const
{
    OcoDecision::Layer layer;
    layer.mcs = OcoMcs::ForEfficiency(m_rate / symbolShare);
    layer.bytes = static_cast<uint32_t>(m_rate * OcoCarrier::BLOCK_SYMBOLS * m_resourceBlocks / 8);
    layer.share = symbolShare;
    std::vector layers(2, layer);
    layers[1].peer = 1;
    return layers;
}

OcoOwned<oco_domain>
OcoNomaProblem::MakeDomain() const
{
    oco_domain* domain = nullptr;
    OcoCheck(oco_domain_grid(2, m_levels, &domain));
    return OcoOwned<oco_domain>(domain);
}

void
OcoNomaProblem::Apply(OcoDecision& decision) const
{
    const size_t canceller = decision.arm / m_levels;
    const double share = static_cast<double>(decision.arm % m_levels + 1) / (2.0 * (m_levels + 1));
    decision.superposed = true;
    decision.layers = m_layers;
    decision.layers[canceller].cancels = true;
    decision.layers[canceller].share = share;
    decision.layers[1 - canceller].share = 1 - share;
}

std::vector<std::string>
OcoNomaProblem::GetBaselines() const
{
    return {"oma", "oracle"};
}

Ptr<OcoController>
OcoNomaProblem::MakeBaseline(const OcoBaselineSpec& spec, const OcoNetDevice& device) const
{
    if (spec.name == "oma")
    {
        spec.RequireNoOptions();
        return CreateObject<FixedLayers>(MakeLayers(0.5));
    }
    return OcoAckProblem::MakeBaseline(spec, device);
}

} // namespace ns3
