// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_MANIFEST_H
#define WSN_MANIFEST_H

#include "ns3/wsn-table.h"

#include <filesystem>
#include <string>

namespace ns3::wsn
{

class Options;

/// What a result folder says about itself, in manifest.csv.
class Manifest
{
  public:
    /// The layout of result folders that this release writes; it reads this one and all before.
    static constexpr unsigned FORMAT = 1;

    /// Records the format, the versions, the seed and the first run number.
    Manifest(const std::string& program, const std::string& command);
    /// Also records the settings and the checksums of the input files.
    explicit Manifest(const Options& options);
    /// Reads a folder's manifest. Throws Error if it has none, or one of a later format.
    static Manifest Load(const std::filesystem::path& folder);

    /// Adds or changes an entry.
    void Set(const std::string& key, const std::string& value);
    /// Records the checksum of the file that --option names.
    void AddInput(const std::string& option, const std::filesystem::path& file);
    /// An entry's value; empty if there is none.
    std::string Get(const std::string& key) const;
    /// The names of the folder's tables, such as summary.csv.
    std::vector<std::string> GetFiles() const;
    /// The first entry in which the two experiments differ, in words; empty if they are the same.
    std::string DescribeDifference(const Manifest& wanted) const;
    /// The entries as the columns key and value.
    Table ToTable() const;

  private:
    Manifest() = default;

    std::vector<std::pair<std::string, std::string>> m_entries;
};

} // namespace ns3::wsn

#endif // WSN_MANIFEST_H
