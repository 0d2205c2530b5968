// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_DEFAULTS_H
#define OCO_DEFAULTS_H

#include "ns3/type-id.h"

#include <memory>

namespace ns3
{

/// Sets an ns-3 default, such as ns3::TcpSocket::SegmentSize, unless the user already has.
void OcoSuggestDefault(const std::string& attribute, const AttributeValue& value);

/// An ns-3 default that the user gave as `--ns3::Type::Attribute=value`.
class OcoDefault
{
  public:
    /// Takes the attribute's full name. Throws OcoError if there is no such attribute.
    explicit OcoDefault(std::string attribute);

    /// @return The value as an option would take it, with a time in seconds. Throws OcoError if it
    /// is not the kind of value that the attribute holds.
    std::string Spell(const std::string& text) const;

    /// @return Whether the attribute belongs to RandomVariableStream or to a subclass.
    bool IsOfRandomVariable() const;

    /// Starts to note whether any object takes the default. Call once ns-3 has the new value.
    void Watch();

    /// @return False if it is known that no object has been created with it since Watch.
    bool WasUsed() const;

  private:
    friend void OcoSuggestDefault(const std::string&, const AttributeValue&);

    std::string m_attribute;
    TypeId m_type;
    size_t m_index{0};
    std::shared_ptr<bool> m_used;
};

} // namespace ns3

#endif // OCO_DEFAULTS_H
