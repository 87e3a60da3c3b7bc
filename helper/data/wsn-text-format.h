// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_TEXT_FORMAT_H
#define WSN_TEXT_FORMAT_H

#include <cstdint>
#include <optional>
#include <string>

namespace ns3::wsn
{

class Options;

/// How a file of rows and columns is written. What is left empty is inferred from the file.
struct TextFormat
{
    /// Adds an option for each field, with @p optionPrefix before its name.
    void Declare(Options& options, const std::string& optionPrefix, const std::string& of);

    std::string separator;             ///< comma, semicolon, tab, space or bar.
    std::string decimal;               ///< point or comma.
    std::optional<bool> header;        ///< Whether a row names the columns.
    std::optional<uint32_t> skipLines; ///< Lines above the table.
    std::string missing;               ///< Comma-separated values that stand for no reading.
    std::string prefix;                ///< Of the options' names, for messages.
};

} // namespace ns3::wsn

#endif // WSN_TEXT_FORMAT_H
