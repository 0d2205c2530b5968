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
    /// @return An error whose message is the parts, each written as to a stream.
    template <typename... Parts>
    static OcoError From(const Parts&... parts)
    {
        std::ostringstream message;
        (message << ... << parts);
        return OcoError(message.str());
    }

    using std::runtime_error::runtime_error;
};

/// Releases a reference if an exception leaves its scope. While ns-3 constructs an object or runs
/// an event, it holds a bare reference, which the exception would otherwise leak.
template <typename T>
class OcoUnrefOnThrow
{
  public:
    /// @param held The object that is being constructed, or the event that is running.
    explicit OcoUnrefOnThrow(const T* held)
        : m_held(held)
    {
    }

    ~OcoUnrefOnThrow()
    {
        if (std::uncaught_exceptions() > m_before)
        {
            m_held->Unref();
        }
    }

  private:
    const T* m_held;
    int m_before{std::uncaught_exceptions()};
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
