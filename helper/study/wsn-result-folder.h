// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_RESULT_FOLDER_H
#define WSN_RESULT_FOLDER_H

#include "ns3/wsn-table.h"

#include <filesystem>
#include <map>
#include <string>

namespace ns3::wsn
{

class Options;

/// Tables by name; "summary" is saved as summary.csv.
using Results = std::map<std::string, Table>;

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
    /// The first entry in which the two experiments differ, in words; empty if they are the same.
    std::string DescribeDifference(const Manifest& wanted) const;
    /// The entries as the columns key and value.
    Table ToTable() const;

  private:
    Manifest() = default;

    std::vector<std::pair<std::string, std::string>> m_entries;
};

/// A folder of one experiment's results, locked against other processes while this object lives.
class ResultFolder
{
  public:
    /**
     * Create it before simulating: it throws Error if the folder cannot be written or is in use,
     * and, without @p overwrite, if it holds the results of a different experiment.
     */
    ResultFolder(std::filesystem::path path, Manifest manifest, bool overwrite = false);
    ~ResultFolder();
    ResultFolder(const ResultFolder&) = delete;
    ResultFolder& operator=(const ResultFolder&) = delete;

    /// Writes the tables and the manifest in place of earlier results: all of them, or none.
    void Save(const Results& results);

    /// The folder.
    const std::filesystem::path& GetPath() const;
    /// Where its plots go.
    std::filesystem::path GetPlotPath() const;
    /// Whether it was found holding this same experiment.
    bool HoldsSameExperiment() const;

  private:
    void Inspect();
    void CheckNotForeign(const std::string& file) const;

    std::filesystem::path m_path;
    Manifest m_manifest;
    bool m_overwrite;
    bool m_same{false};
    std::vector<std::string> m_oldFiles;
    int m_lock{-1};
};

} // namespace ns3::wsn

#endif // WSN_RESULT_FOLDER_H
