// SPDX-License-Identifier: GPL-2.0-only

#include "oco-text.h"

#include "oco-file.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>

namespace ns3
{

static std::string_view
Trim(std::string_view text)
{
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

double
OcoReadNumber(std::string_view text)
{
    text.remove_prefix(text.size() > 1 && text[0] == '+' && text[1] != '-' ? 1 : 0);
    double number = NAN;
    const char* start = std::to_address(text.begin());
    const char* end = start + text.size();
    return std::from_chars(start, end, number).ptr == end && std::isfinite(number) ? number : NAN;
}

std::string
OcoWriteNumber(double number)
{
    std::ostringstream text;
    text.imbue(std::locale::classic());
    text << number;
    return text.str();
}

std::vector<std::string_view>
OcoSplit(std::string_view text, std::string_view separators)
{
    std::vector<std::string_view> parts;
    for (size_t start = 0; start <= text.size();)
    {
        const size_t end = std::min(text.find_first_of(separators, start), text.size());
        parts.push_back(Trim(text.substr(start, end - start)));
        start = end + 1;
    }
    while (!parts.empty() && parts.back().empty())
    {
        parts.pop_back();
    }
    return parts;
}

bool
OcoSameWord(std::string_view a, std::string_view b)
{
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    return std::ranges::equal(a, b, {}, lower, lower);
}

OcoLines::OcoLines(std::filesystem::path path)
    : m_path(std::move(path)),
      m_text(OcoReadFile(m_path)),
      m_offset(m_text.starts_with("\xEF\xBB\xBF") ? 3 : 0)
{
    if (m_text.contains('\0'))
    {
        throw OcoError::From(m_path.string(), " is not plain text; save it as UTF-8");
    }
}

std::optional<std::string_view>
OcoLines::Next()
{
    while (m_offset < m_text.size())
    {
        const size_t end = std::min(m_text.find_first_of("\r\n", m_offset), m_text.size());
        const auto line = Trim(std::string_view(m_text).substr(m_offset, end - m_offset));
        m_offset = end + (m_text.compare(end, 2, "\r\n") == 0 ? 2 : 1);
        m_line++;
        if (!line.empty())
        {
            return line;
        }
    }
    return std::nullopt;
}

std::string_view
OcoLines::Expect(const std::string& what)
{
    const auto line = Next();
    if (!line)
    {
        throw Error("the file ends before ", what);
    }
    return *line;
}

double
OcoLines::ReadNumber(std::string_view text, const std::string& what, double min, double max) const
{
    const double number = OcoReadNumber(text);
    if (!(number >= min && number <= max))
    {
        throw Error(what,
                    " is '",
                    text.substr(0, 60),
                    "'; it must be a number in [",
                    min,
                    ", ",
                    max,
                    "]");
    }
    return number;
}

uint32_t
OcoLines::ReadCount(std::string_view text,
                    const std::string& what,
                    uint32_t min,
                    uint32_t max) const
{
    const double number = OcoReadNumber(text);
    if (!(number >= min && number <= max && number == std::floor(number)))
    {
        throw Error(what,
                    " is '",
                    text.substr(0, 60),
                    "'; it must be a whole number in [",
                    min,
                    ", ",
                    max,
                    "]");
    }
    return static_cast<uint32_t>(number);
}

} // namespace ns3
