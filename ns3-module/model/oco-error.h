// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_ERROR_H
#define OCO_ERROR_H

#include <ocolearn/status.h>
#include <sstream>
#include <stdexcept>

namespace ns3
{

/// A mistake in the user's configuration. The message names the cause and what would be valid.
class OcoError : public std::runtime_error
{
  public:
    template <typename... Parts>
    static OcoError From(const Parts&... parts)
    {
        std::ostringstream message;
        (message << ... << parts);
        return OcoError(message.str());
    }

    using std::runtime_error::runtime_error;
};

/// Throws the library's message if a call into it failed.
inline void
OcoCheck(oco_status status)
{
    if (status != OCO_OK)
    {
        throw OcoError(oco_last_error());
    }
}

} // namespace ns3

#endif // OCO_ERROR_H
