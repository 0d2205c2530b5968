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
    /// The value of an option of any type.
    using Value = std::variant<double, uint32_t, bool, std::string>;
    using Texts = std::vector<std::pair<std::string, std::string>>; ///< Names, each with a text.

    /// The program's name and its usage text head the output of `--help`.
    OcoOptions(const std::string& program, const std::string& usage);

    /// Adds an option that is a number in [min, max]. Call before Parse, which writes to `value`;
    /// the variable must last until the results are written. `help` must be one line.
    void Add(const std::string& name,
             const std::string& help,
             double& value,
             double min,
             double max);

    /// Adds an option that is a whole number in [min, max].
    void Add(const std::string& name,
             const std::string& help,
             uint32_t& value,
             uint32_t min,
             uint32_t max);

    /// Adds an option that is 0, 1, false or true. Given without a value, it is true.
    void Add(const std::string& name, const std::string& help, bool& value);

    /// Adds an option that is one of the choices, in any letter case; with no choices, any text.
    void Add(const std::string& name,
             const std::string& help,
             std::string& value,
             const std::vector<std::string>& choices = {});

    /// Call before Add, for an option whose default depends on other options. Its help then ends ";
    /// DEFAULT unless `unless`", and lists an empty default, which counts as not given. A tool that
    /// passes every default back therefore does not fix its value.
    void Derive(const std::string& name, const std::string& unless);

    /// Makes `--ns3::Type::Attribute` another spelling of the option. A time is converted to
    /// seconds. Parse refuses two spellings that disagree.
    void Bind(const std::string& option, const std::string& attribute);

    /// The same, where `translate` turns the attribute's value into options and their values. It
    /// is called once the options' own spellings are read.
    void Bind(const std::string& attribute, std::function<Texts(const std::string&)> translate);

    /// Makes Parse refuse an attribute that the program must set itself, and give this reason.
    void Reserve(const std::string& attribute, const std::string& why);

    /// Reads the command line, whose first word is the program. If NS_ATTRIBUTE_DEFAULT is set, the
    /// process restarts with those settings at the front of its command line.
    void Parse(const std::vector<std::string>& arguments);

    /// @return Whether an option of this name has been added.
    bool Has(const std::string& name) const;

    /// @return Whether the command line set the option, in any spelling. It must have been added.
    bool WasGiven(const std::string& name) const;

    /// Records the value that an option really had. Throws OcoError if the user asked for another.
    /// `why` is part of that message, such as "the ray trace makes".
    void Settle(const std::string& name, double value, const std::string& why);

    /// The same, for a value given as text.
    void Settle(const std::string& name, const std::string& text, const std::string& why);

    /// If `when` is true, notes that these options or attributes have no effect on this run.
    void Unused(const std::vector<std::string>& names, const std::string& why, bool when = true);

    /// @return Each setting that was given and had no effect, as it was spelt, with the reason. An
    /// option at its default is left out, since some tools pass every default back.
    Texts GetUnused() const;

    /// @return Every option's present value, and every other ns-3 setting that the user gave.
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
