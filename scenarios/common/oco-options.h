// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_OPTIONS_H
#define OCO_OPTIONS_H

#include "oco-defaults.h"

#include "ns3/command-line.h"

#include <functional>
#include <map>
#include <variant>

namespace ns3
{

/// ns-3's CommandLine, with each value checked whole against its range, and all of them recorded.
/// A variable's value when it is added is the option's default. A bad value throws OcoError.
class OcoOptions
{
  public:
    using Value = std::variant<double, uint32_t, bool, std::string>;
    using Texts = std::vector<std::pair<std::string, std::string>>; ///< Names, each with a text.

    OcoOptions(const std::string& program, const std::string& usage);

    void Add(const std::string& name,
             const std::string& help,
             double& value,
             double min,
             double max);
    void Add(const std::string& name,
             const std::string& help,
             uint32_t& value,
             uint32_t min,
             uint32_t max);
    void Add(const std::string& name, const std::string& help, bool& value);

    /// With no choices, any text is valid.
    void Add(const std::string& name,
             const std::string& help,
             std::string& value,
             const std::vector<std::string>& choices = {});

    /// Call before Add, for an option whose default depends on others. Its help then shows none,
    /// so that a tool which passes every default back does not fix it. Empty means not given.
    void Derive(const std::string& name, const std::string& unless);

    /// Makes --ns3::Type::Attribute another spelling of the option, so that the setting has one
    /// home. A time becomes seconds. Parse refuses two spellings that disagree.
    void Bind(const std::string& option, const std::string& attribute);

    /// The same, where `translate` turns the attribute's value into options and their values. It
    /// is called once the options' own spellings are read.
    void Bind(const std::string& attribute, std::function<Texts(const std::string&)> translate);

    /// Refuses an attribute that the program must set itself.
    void Reserve(const std::string& attribute, const std::string& why);

    /// If NS_ATTRIBUTE_DEFAULT is set, the program starts again with it first on the command line.
    void Parse(const std::vector<std::string>& arguments);

    bool Has(const std::string& name) const;
    bool WasGiven(const std::string& name) const;

    /// Records the value that an option really had. Throws if another was asked for. `why` is
    /// like "the ray trace makes".
    void Settle(const std::string& name, double value, const std::string& why);
    void Settle(const std::string& name, const std::string& text, const std::string& why);

    /// If `when` holds, these options or attributes have no effect on this run.
    void Unused(const std::vector<std::string>& names, const std::string& why, bool when = true);

    /// What was given and had no effect, as it was spelt, and why. An option at its default is
    /// left out, since some tools pass every default back.
    Texts GetUnused() const;

    /// Every option's present value, and every other ns-3 setting that the user gave.
    std::vector<std::pair<std::string, Value>> GetValues() const;

  private:
    struct Option
    {
        std::string valid;                            ///< What a value must be.
        std::function<bool(const std::string&)> read; ///< False if the text is not that.
        std::function<Value()> get;
        Value initial;
        std::string spelling{}; ///< Of its name, if it was given.
        std::string text{};
    };

    template <typename T>
    void Register(const std::string& name,
                  const std::string& help,
                  T& value,
                  const std::string& valid,
                  std::function<bool(const std::string&)> read);
    template <typename T>
    void AddNumber(const std::string& name, const std::string& help, T& value, T min, T max);

    void Set(const std::string& name, const std::string& text, const std::string& spelling);
    bool IsAskedFor(const std::string& name) const;

    CommandLine m_commandLine;
    std::vector<std::string> m_names; ///< In the order of adding.
    std::map<std::string, Option> m_options;
    std::map<std::string, std::string> m_derived;
    std::map<std::string, std::function<Texts(const std::string&)>> m_bound;
    std::map<std::string, std::string> m_others; ///< ns-3's settings that are not options.
    std::map<std::string, OcoDefault> m_defaults;
    std::map<std::string, std::string> m_unused;
};

} // namespace ns3

#endif // OCO_OPTIONS_H
