// SPDX-License-Identifier: GPL-2.0-only

#include "oco-options.h"

#include "ns3/oco-compat.h"
#include "support/oco-text.h"

#include "ns3/global-value.h"
#include "ns3/rng-seed-manager.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <ranges>
#include <unistd.h>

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
    const bool derived = m_derived.contains(name);
    const auto parse = [this, name, derived](const std::string& text) {
        if (!derived || !text.empty())
        {
            Set(name, text, name);
        }
        return true;
    };
    const std::string shown = derived ? "" : initial.str();
    const std::string note = derived ? "; " + initial.str() + " unless " + m_derived[name] : "";
    // CommandLine shows no default that is empty.
    m_commandLine.AddValue(name,
                           help + note + (shown.empty() ? " []" : ""),
                           Callback<bool, OcoOptionText>(parse),
                           shown);
    m_names.push_back(name);
    m_options[name] = {valid, std::move(read), [&value] { return Value(value); }, value};
}

void
OcoOptions::Set(const std::string& name, const std::string& text, const std::string& spelling)
{
    Option& option = m_options.at(name);
    const Value before = option.get();
    if (!option.read(text))
    {
        throw OcoError::From("--",
                             spelling,
                             spelling == name ? "" : " sets --" + name + ", which",
                             " is '",
                             text,
                             "'; it must be ",
                             option.valid);
    }
    if (WasGiven(name) && option.spelling != spelling && option.get() != before)
    {
        throw OcoError::From("--",
                             spelling,
                             " makes ",
                             name,
                             " ",
                             text,
                             ", but --",
                             option.spelling,
                             " makes it ",
                             option.text,
                             "; give only one of them");
    }
    option.spelling = spelling;
    option.text = text;
}

template <typename T>
void
OcoOptions::AddNumber(const std::string& name, const std::string& help, T& value, T min, T max)
{
    constexpr bool WHOLE = std::is_integral_v<T>;
    const std::string least = WHOLE ? std::to_string(min) : OcoWriteNumber(min);
    const std::string most = WHOLE ? std::to_string(max) : OcoWriteNumber(max);
    Register(name,
             help + " (" + least + " to " + most + ")",
             value,
             (WHOLE ? "a whole number in [" : "a number in [") + least + ", " + most + "]",
             [&value, min, max](const std::string& text) {
                 const double number = OcoReadNumber(text);
                 const bool good =
                     number >= min && number <= max && (!WHOLE || number == std::floor(number));
                 value = good ? static_cast<T>(number) : value;
                 return good;
             });
}

void
OcoOptions::Add(const std::string& name,
                const std::string& help,
                double& value,
                double min,
                double max)
{
    AddNumber(name, help, value, min, max);
}

void
OcoOptions::Add(const std::string& name,
                const std::string& help,
                uint32_t& value,
                uint32_t min,
                uint32_t max)
{
    AddNumber(name, help, value, min, max);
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
OcoOptions::Bind(const std::string& option, const std::string& attribute)
{
    Bind(attribute, [option](const std::string& text) { return Texts{{option, text}}; });
}

void
OcoOptions::Bind(const std::string& attribute, std::function<Texts(const std::string&)> translate)
{
    m_bound[attribute] = std::move(translate);
}

void
OcoOptions::Reserve(const std::string& attribute, const std::string& why)
{
    Bind(attribute, [attribute, why](const std::string&) -> Texts {
        throw OcoError::From("--", attribute, " cannot be set: ", why);
    });
}

/// ns-3 would read "1.5" as run 1, wrap a negative one, and abort on a word.
static void
CheckRandomness(const std::string& name, const std::string& text)
{
    const bool digits = !text.empty() && text.size() <= 9 &&
                        text.find_first_not_of("0123456789") == std::string::npos;
    if (!digits || (name == "RngSeed" && OcoReadNumber(text) == 0))
    {
        throw OcoError::From("--",
                             name,
                             " is '",
                             text,
                             "'; it must be a whole number in [",
                             name == "RngRun" ? 0 : 1,
                             ", 999999999]");
    }
}

/// Left in the environment, they would override the command line and not be recorded. ns-3 reads
/// the variable once, perhaps before main, so only a new process is rid of it.
static void
MoveDefaultsFromEnvironment(std::vector<std::string> arguments)
{
    const char* variable = std::getenv("NS_ATTRIBUTE_DEFAULT");
    if (!variable)
    {
        return;
    }
    auto next = arguments.begin();
    for (const std::string_view pair : OcoSplit(variable, ";"))
    {
        next = pair.empty() ? next : arguments.insert(next + 1, "--" + std::string(pair));
    }
    unsetenv("NS_ATTRIBUTE_DEFAULT");
    std::vector<char*> words(arguments.size() + 1);
    std::ranges::transform(arguments, words.begin(), [](std::string& word) { return word.data(); });
    execv("/proc/self/exe", words.data());
    throw OcoError("NS_ATTRIBUTE_DEFAULT cannot be applied; give its settings on the command line");
}

void
OcoOptions::Parse(const std::vector<std::string>& arguments)
{
    MoveDefaultsFromEnvironment(arguments);
    std::vector<std::string> passed{arguments.at(0)};
    std::map<std::string, std::string> bound;
    for (const std::string& argument : arguments | std::views::drop(1))
    {
        // ns-3 takes one dash as it does two.
        const size_t start = std::min(argument.find_first_not_of('-'), argument.size());
        const size_t equals = std::min(argument.find('='), argument.size());
        const std::string name = start > 0 ? argument.substr(start, equals - start) : "";
        const std::string text = argument.substr(std::min(equals + 1, argument.size()));
        if (name.contains("::"))
        {
            const OcoDefault attribute(name);
            if (attribute.IsOfRandomVariable())
            {
                throw OcoError::From(
                    "--",
                    name,
                    " cannot be set: it would alter every random variable of that type");
            }
            const std::string spelt = attribute.Spell(text);
            if (m_bound.contains(name))
            {
                bound[name] = spelt;
                continue;
            }
            m_defaults.emplace(name, attribute);
            m_others[name] = text;
            // Seconds in floating point could round to another nanosecond.
            passed.push_back("--" + name + "=" +
                             (spelt == "true" || spelt == "false" ? spelt : text));
            continue;
        }
        if (name == "RngRun" || name == "RngSeed")
        {
            CheckRandomness(name, text);
        }
        else if (std::any_of(GlobalValue::Begin(), GlobalValue::End(), [&](GlobalValue* global) {
                     return global->GetName() == name;
                 }))
        {
            m_others[name] = text;
        }
        passed.push_back(argument);
    }
    m_commandLine.Parse(passed);
    if (m_commandLine.GetNExtraNonOptions() > 0)
    {
        throw OcoError::From("'",
                             m_commandLine.GetExtraNonOption(0),
                             "' is not an option; write --name=value, and see --help");
    }
    for (const auto& [attribute, text] : bound)
    {
        for (const auto& [option, value] : m_bound[attribute](text))
        {
            Set(option, value, attribute);
        }
    }
    for (auto& [name, attribute] : m_defaults)
    {
        attribute.Watch();
    }
}

bool
OcoOptions::Has(const std::string& name) const
{
    return m_options.contains(name);
}

bool
OcoOptions::WasGiven(const std::string& name) const
{
    return !m_options.at(name).spelling.empty();
}

bool
OcoOptions::IsAskedFor(const std::string& name) const
{
    const Option& option = m_options.at(name);
    return WasGiven(name) && option.get() != option.initial;
}

void
OcoOptions::Settle(const std::string& name, double value, const std::string& why)
{
    std::array<char, 32> digits{};
    std::to_chars(digits.data(), digits.data() + digits.size() - 1, value);
    Settle(name, digits.data(), why);
}

void
OcoOptions::Settle(const std::string& name, const std::string& text, const std::string& why)
{
    Option& option = m_options.at(name);
    const Value before = option.get();
    const bool asked = m_derived.contains(name) ? WasGiven(name) : IsAskedFor(name);
    if (!option.read(text))
    {
        throw OcoError::From(why, " ", name, " ", text, "; it must be ", option.valid);
    }
    if (asked && option.get() != before)
    {
        throw OcoError::From("--",
                             option.spelling,
                             " is ",
                             option.text,
                             ", but ",
                             why,
                             " it ",
                             text);
    }
}

void
OcoOptions::Unused(const std::vector<std::string>& names, const std::string& why, bool when)
{
    for (size_t i = 0; when && i < names.size(); i++)
    {
        m_unused.emplace(names[i], why);
    }
}

OcoOptions::Texts
OcoOptions::GetUnused() const
{
    std::map<std::string, std::string> unused;
    for (const auto& [name, why] : m_unused)
    {
        if (Has(name) && IsAskedFor(name))
        {
            unused.emplace(m_options.at(name).spelling, why);
        }
        else if (m_others.contains(name))
        {
            unused.emplace(name, why);
        }
    }
    for (const auto& [name, attribute] : m_defaults)
    {
        if (!attribute.WasUsed())
        {
            unused.emplace(name, "nothing in this run takes this default");
        }
    }
    return {unused.begin(), unused.end()};
}

std::vector<std::pair<std::string, OcoOptions::Value>>
OcoOptions::GetValues() const
{
    std::vector<std::pair<std::string, Value>> values{
        {"RngRun", static_cast<uint32_t>(RngSeedManager::GetRun())},
        {"RngSeed", RngSeedManager::GetSeed()}};
    for (const std::string& name : m_names)
    {
        values.emplace_back(name, m_options.at(name).get());
    }
    values.insert(values.end(), m_others.begin(), m_others.end());
    return values;
}

} // namespace ns3
