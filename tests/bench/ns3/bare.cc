// SPDX-License-Identifier: GPL-2.0-only

// What ns-3 alone costs for a run's events and packets. In each slot, each sender puts a signal on
// a lossless SpectrumChannel, and one receiver hears it and does nothing.

#include "ns3/command-line.h"
#include "ns3/mobility-model.h"
#include "ns3/net-device.h"
#include "ns3/packet.h"
#include "ns3/simulator.h"
#include "ns3/single-model-spectrum-channel.h"
#include "ns3/spectrum-phy.h"

using namespace ns3;

class DeafPhy : public SpectrumPhy
{
  public:
    explicit DeafPhy(Ptr<const SpectrumModel> spectrum)
        : m_spectrum(spectrum)
    {
    }

    void SetDevice(Ptr<NetDevice> device) override
    {
    }

    Ptr<NetDevice> GetDevice() const override
    {
        return nullptr;
    }

    void SetMobility(Ptr<MobilityModel> mobility) override
    {
    }

    Ptr<MobilityModel> GetMobility() const override
    {
        return nullptr;
    }

    void SetChannel(Ptr<SpectrumChannel> channel) override
    {
    }

    Ptr<const SpectrumModel> GetRxSpectrumModel() const override
    {
        return m_spectrum;
    }

    Ptr<Object> GetAntenna() const override
    {
        return nullptr;
    }

    void StartRx(Ptr<SpectrumSignalParameters> params) override
    {
    }

  private:
    Ptr<const SpectrumModel> m_spectrum;
};

int
main(int argc, char** argv)
{
    uint64_t slots = 0;
    uint64_t signals = 0;
    uint64_t packets = 0;
    uint32_t blocks = 0;
    CommandLine options;
    options.AddValue("slots", "Slots in the run", slots);
    options.AddValue("signals", "Transmissions in the run", signals);
    options.AddValue("packets", "Packets in the run", packets);
    options.AddValue("blocks", "Resource blocks", blocks);
    options.Parse(argc, argv);

    const auto spectrum = Create<SpectrumModel>(Bands(blocks, BandInfo{0, 1, 2}));
    const auto channel = CreateObject<SingleModelSpectrumChannel>();
    channel->AddRx(CreateObject<DeafPhy>(spectrum));
    const auto signal = Create<SpectrumSignalParameters>();
    signal->psd = Create<SpectrumValue>(spectrum);
    signal->txPhy = CreateObject<DeafPhy>(spectrum);

    uint64_t slot = 0;
    uint64_t signalsSent = 0;
    uint64_t packetsSent = 0;
    std::function<void()> tick = [&] {
        slot++;
        for (; signalsSent * slots < slot * signals; signalsSent++)
        {
            channel->StartTx(signal);
        }
        for (; packetsSent * slots < slot * packets; packetsSent++)
        {
            Create<Packet>(1500);
        }
        if (slot < slots)
        {
            Simulator::Schedule(MicroSeconds(500), tick);
        }
    };
    Simulator::ScheduleNow(tick);
    Simulator::Run();
    Simulator::Destroy();
}
