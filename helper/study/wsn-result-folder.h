// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_RESULT_FOLDER_H
#define WSN_RESULT_FOLDER_H

#include "ns3/wsn-manifest.h"
#include "ns3/wsn-table.h"

#include <filesystem>
#include <map>
#include <string>

namespace ns3::wsn
{

/// Tables by name; "summary" is saved as summary.csv.
using Results = std::map<std::string, Table>;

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
