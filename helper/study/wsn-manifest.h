// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_MANIFEST_H
#define WSN_MANIFEST_H

#include "ns3/wsn-table.h"

#include <expected>
#include <filesystem>
#include <map>
#include <string>

namespace ns3::wsn
{

class Options;

/// What a result folder says about itself, in manifest.csv.
class Manifest
{
  public:
    /// The layout of result folders that this release writes; it reads this one and all before.
    static constexpr unsigned FORMAT = 3;

    /// Records the format, the versions, the seed and the first run number.
    Manifest(const std::string& program, const std::string& command);
    /// Also records the settings and the checksums of the input files.
    explicit Manifest(const Options& options);
    /// Why a folder's manifest cannot be read.
    enum class Fault
    {
        MISSING,
        DAMAGED, ///< It is empty, cut short or changed.
        FOREIGN  ///< Another program's file has its name.
    };

    /// Reads a folder's manifest. Throws Error if that is of a later format.
    static std::expected<Manifest, Fault> Read(const std::filesystem::path& folder);
    /// The same, with an Error for each Fault.
    static Manifest Load(const std::filesystem::path& folder);

    /// Adds or changes an entry.
    void Set(const std::string& key, const std::string& value);
    /// Records the checksum of the file that --option names.
    void AddInput(const std::string& option, const std::filesystem::path& file);
    /// An entry's value; empty if there is none.
    std::string Get(const std::string& key) const;
    /// The format in which it was written.
    unsigned GetFormat() const;

    /// Whether a file is one that AddInput was given.
    bool IsInput(const std::filesystem::path& file) const;

    /// Records the folder's tables and captures by name, each with its checksum.
    void SetFiles(std::map<std::string, std::string> files);
    /// Format 1 has no checksums.
    const std::map<std::string, std::string>& GetFiles() const;

    /**
     * The first entry in which the two experiments differ, in words; empty if they are the same,
     * though perhaps run by different releases of the module.
     */
    std::string DescribeDifference(const Manifest& wanted) const;
    /// What decides the results besides the settings in their columns: versions, inputs, defaults.
    std::string GetProvenance() const;

    /// The text of manifest.csv.
    std::string ToCsv() const;

  private:
    Manifest() = default;

    std::vector<std::pair<std::string, std::string>> m_entries;
    std::map<std::string, std::string> m_files;
    std::vector<std::filesystem::path> m_inputs;
};

} // namespace ns3::wsn

#endif // WSN_MANIFEST_H
