// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_FILES_H
#define WSN_FILES_H

#include <csignal>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string>

namespace ns3::wsn
{

/// All bytes of a file or pipe. Throws Error with the path and the cause.
std::string ReadFile(const std::filesystem::path& file);

/// Passes a file's bytes to @p use; those of a large file are mapped into memory, not copied.
void ViewFile(const std::filesystem::path& file, const std::function<void(std::string_view)>& use);

/// Creates a folder and its parents, unless it exists. Throws Error with the path and the cause.
void CreateFolder(const std::filesystem::path& folder);

/**
 * Files that appear in a folder whole and together, or not at all. They are written to a hidden
 * folder and moved by Commit. Ctrl-C and SIGTERM take effect only when the batch has been cleared
 * away, so keep one no longer than the writing takes.
 */
class FileBatch
{
  public:
    /// How the hidden folders' names start.
    static constexpr const char* PREFIX = ".wsn-partial-";

    /// Creates @p folder if need be. Throws Error if nothing can be written there.
    explicit FileBatch(const std::filesystem::path& folder);
    ~FileBatch();
    FileBatch(const FileBatch&) = delete;
    FileBatch& operator=(const FileBatch&) = delete;

    /// Writes one file. Throws Error if the disk does not take all of it.
    void Write(const std::filesystem::path& name,
               const std::function<void(std::ostream&)>& write) const;
    /// Where another program may write files for this batch.
    const std::filesystem::path& GetStage() const;
    /// Moves the files into the folder, replacing those of the same names.
    void Commit() const;

  private:
    std::filesystem::path m_folder;
    std::filesystem::path m_stage;
    sigset_t m_oldMask{};
    void (*m_oldSizeHandler)(int);
    void (*m_oldPipeHandler)(int);
};

} // namespace ns3::wsn

#endif // WSN_FILES_H
