// SPDX-License-Identifier: GPL-2.0-only

#include "oco-defaults.h"

#include "ns3/boolean.h"
#include "ns3/config.h"
#include "ns3/data-rate.h"
#include "ns3/double.h"
#include "ns3/enum.h"
#include "ns3/integer.h"
#include "ns3/nstime.h"
#include "ns3/oco-mimo-problem.h"
#include "ns3/oco-power-problem.h"
#include "ns3/queue-size.h"
#include "ns3/random-variable-stream.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"
#include "support/oco-text.h"

#include <cmath>

namespace ns3
{

namespace
{

/// ns-3 copies a default for each object that takes it, and not for one that is given a value.
template <typename Value>
class WatchedValue : public Value
{
  public:
    WatchedValue(const Value& value, std::shared_ptr<bool> used)
        : Value(value),
          m_used(std::move(used))
    {
    }

    Ptr<AttributeValue> Copy() const override
    {
        *m_used = true;
        return Value::Copy();
    }

  private:
    std::shared_ptr<bool> m_used;
};

/// Null if the value is of none of these types.
template <typename Value, typename... Others>
Ptr<AttributeValue>
MakeWatched(const AttributeValue& value, const std::shared_ptr<bool>& used)
{
    if (const auto* typed = dynamic_cast<const Value*>(&value))
    {
        return Create<WatchedValue<Value>>(*typed, used);
    }
    if constexpr (sizeof...(Others) > 0)
    {
        return MakeWatched<Others...>(value, used);
    }
    return nullptr;
}

} // namespace

OcoDefault::OcoDefault(std::string attribute)
    : m_attribute(std::move(attribute))
{
    const size_t cut = m_attribute.rfind("::");
    const std::string type = m_attribute.substr(0, cut);
    if (!TypeId::LookupByNameFailSafe(type, &m_type))
    {
        throw OcoError::From("--", m_attribute, ": this program has no class ", type);
    }
    std::string names;
    for (; m_index < m_type.GetAttributeN(); m_index++)
    {
        if (m_type.GetAttributeFullName(m_index) == m_attribute)
        {
            return;
        }
        names += (names.empty() ? "" : ", ") + m_type.GetAttribute(m_index).name;
    }
    throw OcoError::From("--",
                         m_attribute,
                         " is not an attribute; ",
                         type,
                         " has ",
                         names.empty() ? "none of its own" : names);
}

/// ns-3 would abort on a malformed number or time.
std::string
OcoDefault::Spell(const std::string& text) const
{
    const Ptr<const AttributeChecker> checker = m_type.GetAttribute(m_index).checker;
    const Ptr<AttributeValue> kind = checker->Create();
    const auto require = [&](bool holds, const std::string& valid) {
        if (!holds)
        {
            throw OcoError::From("--", m_attribute, " is '", text, "'; it must be ", valid);
        }
    };
    if (DynamicCast<TimeValue>(kind))
    {
        const size_t unit = text.find_last_of("0123456789.") + 1;
        const std::string units = " s ms us ns ps fs min h d y ";
        require(std::isfinite(OcoReadNumber(text.substr(0, unit))) &&
                    (unit == text.size() || units.contains(" " + text.substr(unit) + " ")),
                "a time, such as 20ms");
        return std::to_string(Time(text).GetNanoSeconds()) + "e-9";
    }
    if (DynamicCast<UintegerValue>(kind) || DynamicCast<IntegerValue>(kind))
    {
        require(std::isfinite(OcoReadNumber(text)) && text.find_first_of(".eE") == text.npos,
                "a whole number, in digits");
    }
    if (DynamicCast<DoubleValue>(kind))
    {
        require(std::isfinite(OcoReadNumber(text)), "a number");
    }
    if (TypeId type; DynamicCast<TypeIdValue>(kind))
    {
        require(TypeId::LookupByNameFailSafe(text, &type), "the name of a class in this program");
    }
    if (DynamicCast<BooleanValue>(kind))
    {
        for (const char* word : {"1", "t", "true", "0", "f", "false"})
        {
            if (OcoSameWord(text, word))
            {
                return *word == '1' || *word == 't' ? "true" : "false";
            }
        }
        require(false, "true or false");
    }
    if (DynamicCast<UintegerValue>(kind) || DynamicCast<DoubleValue>(kind))
    {
        require(checker->CreateValidValue(StringValue(text)) != nullptr,
                "of the type and in the range " + checker->GetUnderlyingTypeInformation());
    }
    return text;
}

bool
OcoDefault::IsOfRandomVariable() const
{
    const TypeId stream = RandomVariableStream::GetTypeId();
    return m_type == stream || m_type.IsChildOf(stream);
}

void
OcoDefault::Watch()
{
    const auto used = std::make_shared<bool>(false);
    const TypeId::AttributeInformation info = m_type.GetAttribute(m_index);
    if (!(info.flags & TypeId::ATTR_CONSTRUCT) || !info.accessor->HasSetter())
    {
        m_used = used; // ns-3 accepts such a default, and gives it to no object
        return;
    }
    if (const auto watched =
            MakeWatched<BooleanValue,
                        DataRateValue,
                        DoubleValue,
                        decltype(EnumValue(OcoMimoProblem::ACK)), // from 3.41, a type for each enum
                        decltype(EnumValue(OcoPowerProblem::ACK)),
                        IntegerValue,
                        QueueSizeValue,
                        StringValue,
                        TimeValue,
                        TypeIdValue,
                        UintegerValue>(*m_type.GetAttribute(m_index).initialValue, used))
    {
        m_type.SetAttributeInitialValue(m_index, watched);
        m_used = used;
    }
}

bool
OcoDefault::WasUsed() const
{
    return !m_used || *m_used;
}

void
OcoSuggestDefault(const std::string& attribute, const AttributeValue& value)
{
    const OcoDefault found(attribute);
    const TypeId::AttributeInformation info = found.m_type.GetAttribute(found.m_index);
    if (info.initialValue == info.originalInitialValue)
    {
        Config::SetDefault(attribute, value);
    }
}

} // namespace ns3
