// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_RESULT_FOLDER_H
#define WSN_RESULT_FOLDER_H

#include "ns3/wsn-file-batch.h"
#include "ns3/wsn-manifest.h"
#include "ns3/wsn-plot.h"
#include "ns3/wsn-table.h"

#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace ns3::wsn
{

class Options;

/// What is shown of some results.
struct Presentation
{
    /// Makes report.html from the stems of the plots' files, by the plots' names.
    using Reporter =
        std::function<std::string(const std::map<std::string, std::filesystem::path>&)>;

    Plots plots{};              ///< For the subfolder plots.
    std::string formats{"png"}; ///< See Plot::Save.
    Reporter report{};          ///< Empty for none.
};

/**
 * A folder of one experiment's results, locked against other processes while this object lives.
 * It replaces only files that are as the module wrote them. A table that is not goes to earlier/.
 * It says on standard output what it does.
 */
class ResultFolder
{
  public:
    /// What becomes of the results of a different experiment.
    enum class Others
    {
        REFUSE,
        REPLACE,
        KEEP ///< Different results of the same program go to earlier/; another's are refused.
    };

    /// Create it before simulating. Throws Error if the folder cannot be written, or is in use.
    ResultFolder(std::filesystem::path path, Manifest manifest, Others others = Others::REFUSE);
    ~ResultFolder();

    /// Throws Error if a file that the experiment @p writes would replace a user's or an input.
    void RequireRoom(const std::function<bool(const std::string& file)>& writes) const;

    /// Writes all this and the manifest in place of earlier results: all of it, or none.
    void Save(const Results& results, const Presentation& presentation = {});
    /// Shows the results that are there.
    void Present(const Presentation& presentation);

    /// The folder.
    const std::filesystem::path& GetPath() const;
    /// A folder, not yet made, whose files Save takes for results.
    std::filesystem::path GetStage() const;

    /// Whether it has a manifest, in whatever state.
    bool HasManifest() const;
    /// Whether it has results, or may have.
    bool HasResults() const;
    /// Whether they are this experiment's, and as they were written.
    bool HoldsSameExperiment() const;

  private:
    void Inspect();
    /// Has the batch remove the earlier results, and keep what cannot simply be replaced.
    void ClearAway(FileBatch& batch) const;
    /// Adds the presentation to the batch, and returns what to say of it.
    std::string Show(FileBatch& batch, const Presentation& presentation) const;

    std::filesystem::path m_path;
    Manifest m_manifest;
    Others m_others;
    std::optional<FolderLock> m_lock;
    std::optional<Manifest> m_earlier;
    std::vector<std::string> m_damaged; ///< The manifest, or else files that it lists.
};

/// The options that say where a program's results go.
struct OutputOptions
{
    /// Adds --out, --overwrite, --plot and --formats.
    void Declare(Options& options);

    /// What --overwrite says.
    ResultFolder::Others GetOthers() const;

    std::string out;            ///< The result folder; empty for none.
    bool overwrite{false};      ///< Whether another experiment there may be replaced.
    bool plot{true};            ///< Whether to draw.
    std::string formats{"png"}; ///< See Plot::Save.
};

} // namespace ns3::wsn

#endif // WSN_RESULT_FOLDER_H
