// SPDX-License-Identifier: GPL-2.0-only

#include "oco-options.h"

#include "ns3/oco-compat.h"
#include "ns3/oco-text.h"

#include <algorithm>

#include <cmath>

namespace ns3
{

static bool
IsOneOf(const std::string& text, std::initializer_list<const char*> words)
{
    return std::any_of(words.begin(), words.end(), [&](const char* word) {
        return OcoSameWord(text, word);
    });
}

OcoOptions::OcoOptions(const std::string& program, const std::string& usage)
    : m_commandLine(program)
{
    m_commandLine.Usage(usage);
}

template <typename T>
void
OcoOptions::Register(const std::string& name,
                     const std::string& help,
                     T& value,
                     const std::string& valid,
                     std::function<bool(const std::string&)> read)
{
    std::ostringstream initial;
    initial << std::boolalpha << value;
    const bool derived = m_derived.count(name) > 0;
    const auto parse =
        [this, name, valid, derived, read = std::move(read)](const std::string& text) {
            if (derived && text.empty())
            {
                return true;
            }
            if (!read(text))
            {
                throw OcoError::From("--", name, " is '", text, "'; it must be ", valid);
            }
            m_given.insert(name);
            return true;
        };
    const std::string shown = derived ? "" : initial.str();
    const std::string note = derived ? "; " + initial.str() + " unless " + m_derived[name] : "";
    // CommandLine shows no default that is empty.
    m_commandLine.AddValue(name,
                           help + note + (shown.empty() ? " []" : ""),
                           Callback<bool, OcoOptionText>(parse),
                           shown);
    m_values.emplace_back(name, [&value] { return Value(value); });
}

void
OcoOptions::Add(const std::string& name,
                const std::string& help,
                double& value,
                double min,
                double max)
{
    const std::string least = OcoWriteNumber(min);
    const std::string most = OcoWriteNumber(max);
    const std::string valid = "a number in [" + least + ", " + most + "]";
    Register(name,
             help + " (" + least + " to " + most + ")",
             value,
             valid,
             [&value, min, max](const std::string& text) {
                 value = OcoReadNumber(text);
                 return value >= min && value <= max;
             });
}

void
OcoOptions::Add(const std::string& name,
                const std::string& help,
                uint32_t& value,
                uint32_t min,
                uint32_t max)
{
    const std::string least = std::to_string(min);
    const std::string most = std::to_string(max);
    const std::string valid = "a whole number in [" + least + ", " + most + "]";
    Register(name,
             help + " (" + least + " to " + most + ")",
             value,
             valid,
             [&value, min, max](const std::string& text) {
                 const double number = OcoReadNumber(text);
                 const bool good = number >= min && number <= max && number == std::floor(number);
                 value = good ? static_cast<uint32_t>(number) : value;
                 return good;
             });
}

void
OcoOptions::Add(const std::string& name, const std::string& help, bool& value)
{
    Register(name, help, value, "one of 0, 1, false, true", [&value](const std::string& text) {
        value = IsOneOf(text, {"", "1", "true"});
        return value || IsOneOf(text, {"0", "false"});
    });
}

void
OcoOptions::Add(const std::string& name,
                const std::string& help,
                std::string& value,
                const std::vector<std::string>& choices)
{
    std::string list;
    for (const std::string& choice : choices)
    {
        list += (list.empty() ? "" : ", ") + choice;
    }
    Register(name,
             help + (list.empty() ? "" : ": " + list),
             value,
             "one of " + list,
             [&value, choices](const std::string& text) {
                 const auto same = [&](const std::string& choice) {
                     return IsOneOf(text, {choice.c_str()}) ||
                            OcoReadNumber(text) == OcoReadNumber(choice);
                 };
                 const auto found = std::find_if(choices.begin(), choices.end(), same);
                 value = found == choices.end() ? text : *found;
                 return choices.empty() || found != choices.end();
             });
}

void
OcoOptions::Derive(const std::string& name, const std::string& unless)
{
    m_derived[name] = unless;
}

void
OcoOptions::Parse(const std::vector<std::string>& arguments)
{
    for (const std::string& argument : arguments)
    {
        const size_t equals = argument.find('=');
        if (argument.rfind("--", 0) != 0 || equals == std::string::npos)
        {
            continue;
        }
        const std::string name = argument.substr(2, equals - 2);
        const std::string text = argument.substr(equals + 1);
        // ns-3 would read "1.5" as run 1, wrap a negative one, and abort on a word.
        const bool digits = !text.empty() && text.size() <= 9 &&
                            text.find_first_not_of("0123456789") == std::string::npos;
        if ((name == "RngRun" && !digits) ||
            (name == "RngSeed" && !(digits && OcoReadNumber(text) > 0)))
        {
            throw OcoError::From("--",
                                 name,
                                 " is '",
                                 text,
                                 "'; it must be a whole number in [",
                                 name == "RngRun" ? 0 : 1,
                                 ", 999999999]");
        }
        if (name == "RngSeed" || name.rfind("ns3::", 0) == 0)
        {
            m_values.emplace_back(name, [text] { return Value(text); });
        }
    }
    m_commandLine.Parse(arguments);
    if (m_commandLine.GetNExtraNonOptions() > 0)
    {
        throw OcoError::From("'",
                             m_commandLine.GetExtraNonOption(0),
                             "' is not an option; write --name=value, and see --help");
    }
}

bool
OcoOptions::WasGiven(const std::string& name) const
{
    return m_given.count(name) > 0;
}

std::vector<std::pair<std::string, OcoOptions::Value>>
OcoOptions::GetValues() const
{
    std::vector<std::pair<std::string, Value>> values;
    values.reserve(m_values.size());
    for (const auto& [name, get] : m_values)
    {
        values.emplace_back(name, get());
    }
    return values;
}

} // namespace ns3
