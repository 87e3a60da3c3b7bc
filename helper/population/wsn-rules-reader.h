// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_RULES_READER_H
#define WSN_RULES_READER_H

#include "ns3/wsn-rules-protocol.h"

#include <memory>
#include <optional>
#include <string_view>

namespace ns3::wsn
{

/**
 * Reads a protocol from the text of a rules file:
 *
 *     A = 510000          # or 51%, or rest
 *     A B -> U U          # whichever of the two initiates
 *     A U => A A @ 0.5    # only when A initiates, with probability 0.5
 *
 * Throws Error with the line and the cause.
 * @param source names the text in errors
 * @param n the number of agents, which percentages and `rest` need
 */
std::shared_ptr<RulesProtocol> ParseRules(std::string_view text,
                                          const std::string& source = "rules",
                                          std::optional<uint64_t> n = std::nullopt);

/// ParseRules on a file.
std::shared_ptr<RulesProtocol> ReadRules(const std::string& file,
                                         std::optional<uint64_t> n = std::nullopt);

} // namespace ns3::wsn

#endif // WSN_RULES_READER_H
