// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_OPTIONS_H
#define OCO_OPTIONS_H

#include "ns3/command-line.h"

#include <functional>
#include <map>
#include <set>
#include <variant>

namespace ns3
{

/// ns-3's CommandLine, with each value checked whole against its range, and all of them recorded.
/// A variable's value when it is added is the option's default. A bad value throws OcoError.
class OcoOptions
{
  public:
    using Value = std::variant<double, uint32_t, bool, std::string>;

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

    void Parse(const std::vector<std::string>& arguments);

    bool WasGiven(const std::string& name) const;

    /// Every option's present value, and every ns-3 default that the command line set.
    std::vector<std::pair<std::string, Value>> GetValues() const;

  private:
    /// `read` returns false if the text is not what `valid` describes.
    template <typename T>
    void Register(const std::string& name,
                  const std::string& help,
                  T& value,
                  const std::string& valid,
                  std::function<bool(const std::string&)> read);

    CommandLine m_commandLine;
    std::set<std::string> m_given;
    std::map<std::string, std::string> m_derived;
    std::vector<std::pair<std::string, std::function<Value()>>> m_values;
};

} // namespace ns3

#endif // OCO_OPTIONS_H
