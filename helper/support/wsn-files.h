// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_FILES_H
#define WSN_FILES_H

#include <filesystem>
#include <functional>
#include <string>

namespace ns3::wsn
{

/// All bytes of a file or pipe, unpacked if its name ends in .gz; a pipe that is used up gives what
/// it gave before. Throws Error with the path and the cause.
std::string ReadFile(const std::filesystem::path& file);

/// Passes a file's bytes to @p use; those of a large file are mapped into memory, not copied.
void ViewFile(const std::filesystem::path& file, const std::function<void(std::string_view)>& use);

/// Creates a folder and its parents, unless it exists. Throws Error with the path and the cause.
void CreateFolder(const std::filesystem::path& folder);

/// Waits until a file, or a folder's list of files, is on the disk. Throws Error if it cannot be.
void Sync(const std::filesystem::path& path);

/// Whether anything has this name, if only a link that leads nowhere.
bool IsTaken(const std::filesystem::path& path);

/// Sixteen hexadecimal digits.
std::string GetChecksum(std::string_view bytes);

/// Of an input as it was read, also from a pipe. Empty if there is no such file.
std::string GetInputChecksum(const std::filesystem::path& file);

/// Of a result, which takes little memory however large it is. Empty if there is no such file.
std::string GetResultChecksum(const std::filesystem::path& file);

/// Who wrote the file that has a name which the module wants.
enum class Origin
{
    NOBODY,
    MODULE,     ///< And its checksum shows that nobody has changed it.
    OLD_MODULE, ///< A release that recorded no checksum, so it may have been changed.
    USER
};

/// Adds a last line with the checksum of @p text, between @p before and @p after.
std::string Seal(const std::string& text, std::string_view before, std::string_view after = "");

/// Whether @p text is as Seal returned it.
bool IsSealed(std::string_view text, std::string_view before, std::string_view after = "");

} // namespace ns3::wsn

#endif // WSN_FILES_H
