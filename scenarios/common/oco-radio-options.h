// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_RADIO_OPTIONS_H
#define OCO_RADIO_OPTIONS_H

#include "ns3/oco-helper.h"
#include "oco-options.h"

namespace ns3
{

/// The options of the channel, the PHY, the MAC and the feedback link, with their defaults.
struct OcoRadioOptions
{
    /// Also makes the attributes that they set other spellings of them.
    void AddTo(OcoOptions& options);

    /// Call once the command line is read.
    void Configure(OcoHelper& radio) const;

    /// Records the channel as it was built, since a program or a ray trace may have set it.
    void Settle(OcoOptions& options, const OcoChannel& built) const;

    /// Tells `options` which settings had no effect on a run of these devices.
    void FindUnused(OcoOptions& options, const std::vector<Ptr<OcoNetDevice>>& sources) const;

    bool IsTraced() const
    {
        return channel.starts_with("qd:");
    }

    /// As TR 38.901 has it for the environment.
    double GetBaseHeightM() const;

    std::string channel{"rays"};
    std::string environment{"UMi-StreetCanyon"};
    std::string condition{"los"};
    bool shadowing{true};
    double frequencyHz{28e9};
    uint32_t numerology{3};
    uint32_t resourceBlocks{66};
    double txPowerDbm{10};
    double noiseFigureDb{10};
    uint32_t feedbackDelay{2};
    double feedbackLoss{0};
    uint32_t feedbackBits{8};
    double feedbackCost{2};
    std::string decoding{"curves"};
    uint32_t harqProcesses{16};
    uint32_t maxTransmissions{4};

  private:
    void AddChannel(OcoOptions& options);
    void AddLink(OcoOptions& options);

    std::vector<std::string> m_programsOwn; ///< Names that the program took for its own options.
    uint32_t m_usualProcesses{0};
};

/// A rung of a feedback ladder: its problem's Report attribute, and its default policy.
struct OcoFeedbackType
{
    const char* report;
    const char* policy;
};

using OcoFeedbackTypes = std::map<std::string, OcoFeedbackType>;

/// Makes a problem's Report, and the feedback link's attribute for a report's error, other
/// spellings of the options `feedback`, whose variable this is, and `estimateError`.
void OcoBindFeedbackTypes(OcoOptions& options,
                          const OcoFeedbackTypes& types,
                          const std::string& feedback,
                          const std::string& report,
                          const std::string& error);

} // namespace ns3

#endif // OCO_RADIO_OPTIONS_H
