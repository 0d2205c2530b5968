// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_TEXT_H
#define OCO_TEXT_H

#include "oco-error.h"

#include <filesystem>
#include <optional>
#include <vector>

namespace ns3
{

/// NaN unless the whole text is a finite number.
double OcoReadNumber(std::string_view text);

/// To six digits, and with a decimal point in every locale.
std::string OcoWriteNumber(double number);

/// The trimmed parts between any of the separators. Empty parts at the end are left out.
std::vector<std::string_view> OcoSplit(std::string_view text, std::string_view separators);

/// Whether two words are the same, letter case aside.
bool OcoSameWord(std::string_view a, std::string_view b);

/// A user's text file, line by line. Line ends, a byte-order mark, blank lines and spaces around a
/// line make no difference. Its errors name the file and the line.
class OcoLines
{
  public:
    explicit OcoLines(std::filesystem::path path);

    /// None at the end of the file.
    std::optional<std::string_view> Next();

    /// Throws at the end of the file; `what` is what should have come.
    std::string_view Expect(const std::string& what);

    /// Throws unless `text` is a number in [min, max].
    double ReadNumber(std::string_view text, const std::string& what, double min, double max) const;
    uint32_t ReadCount(std::string_view text,
                       const std::string& what,
                       uint32_t min,
                       uint32_t max) const;

    /// About the line last read.
    template <typename... Parts>
    OcoError Error(const Parts&... parts) const
    {
        return OcoError::From(m_path.string(), ", line ", m_line, ": ", parts...);
    }

  private:
    std::filesystem::path m_path;
    std::string m_text;
    size_t m_offset{0};
    size_t m_line{0};
};

} // namespace ns3

#endif // OCO_TEXT_H
