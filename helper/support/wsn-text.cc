// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-text.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <fast_float/fast_float.h>
#include <fmt/format.h>

namespace ns3::wsn
{

std::optional<double>
ParseNumber(std::string_view text, char decimalMark)
{
    if (text.size() > 1 && text[0] == '+' && text[1] != '-')
    {
        text.remove_prefix(1);
    }
    double value = 0;
    const char* end = text.data() + text.size();
    const fast_float::parse_options format(fast_float::chars_format::general, decimalMark);
    const auto result = fast_float::from_chars_advanced(text.data(), end, value, format);
    if (result.ec != std::errc() || result.ptr != end)
    {
        return std::nullopt;
    }
    return value;
}

std::string
FormatNumber(double value)
{
    return fmt::to_string(value);
}

std::string
FormatRounded(double value)
{
    if (!(std::abs(value) >= 1000 && std::abs(value) < 1e15))
    {
        return fmt::format("{:.4g}", value);
    }
    std::string text = fmt::format("{:.0f}", std::abs(value));
    for (size_t end = text.size(); end > 3; end -= 3)
    {
        text.insert(end - 3, ",");
    }
    return value < 0 ? "-" + text : text;
}

std::string_view
Trim(std::string_view text)
{
    const auto blank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
    while (!text.empty() && blank(text.front()))
    {
        text.remove_prefix(1);
    }
    while (!text.empty() && blank(text.back()))
    {
        text.remove_suffix(1);
    }
    return text;
}

std::string
ToLower(std::string_view text)
{
    std::string lower(text);
    for (char& c : lower)
    {
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return lower;
}

std::vector<std::string>
Split(std::string_view text, char separator)
{
    std::vector<std::string> pieces;
    for (size_t start = 0; !text.empty() && start <= text.size();)
    {
        const size_t end = std::min(text.find(separator, start), text.size());
        pieces.emplace_back(Trim(text.substr(start, end - start)));
        start = end + 1;
    }
    return pieces;
}

std::string
Join(const std::vector<std::string>& pieces, std::string_view separator)
{
    return fmt::format("{}", fmt::join(pieces, separator));
}

std::string
ShellQuote(std::string_view text)
{
    const std::string_view plain =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/";
    if (!text.empty() && text.find_first_not_of(plain) == std::string_view::npos)
    {
        return std::string(text);
    }
    return "'" + boost::replace_all_copy(std::string(text), "'", "'\\''") + "'";
}

std::string
OneLine(std::string_view text)
{
    std::string line(text);
    std::replace_if(line.begin(), line.end(), [](unsigned char c) { return c < ' '; }, ' ');
    return line;
}

std::string
Quoted(std::string_view text)
{
    size_t length = std::min<size_t>(text.size(), 60);
    while (length > 0 && length < text.size() && (text[length] & 0xc0) == 0x80)
    {
        --length; // Not in the middle of a UTF-8 character.
    }
    return fmt::format("'{}{}'",
                       OneLine(text.substr(0, length)),
                       length < text.size() ? "..." : "");
}

} // namespace ns3::wsn
