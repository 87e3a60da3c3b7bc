// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-files.h"

#include "ns3/hash.h"
#include "ns3/wsn-error.h"
#include "ns3/wsn-text.h"

#include <boost/iostreams/compose.hpp>
#include <boost/iostreams/copy.hpp>
#include <boost/iostreams/device/array.hpp>
#include <boost/iostreams/device/back_inserter.hpp>
#include <boost/iostreams/device/mapped_file.hpp>
#include <boost/iostreams/filter/gzip.hpp>
#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <fstream>
#include <map>
#include <unistd.h>
#include <vector>

namespace ns3::wsn
{

namespace fs = std::filesystem;

namespace
{

/// What pipes have given. A sweep reads its inputs for each combination, and then takes checksums.
std::map<fs::path, std::string> g_pipes;

void
ReadBlocks(const fs::path& file, const std::function<void(std::string_view)>& use)
{
    std::ifstream in(file, std::ios::binary);
    std::vector<char> block(1 << 16); // Stored checksums depend on this size.
    while (in)
    {
        in.read(block.data(), static_cast<std::streamsize>(block.size()));
        use({block.data(), static_cast<size_t>(in.gcount())});
    }
    if (!in.is_open() || in.bad())
    {
        throw Error("cannot read {}: {}", file.string(), std::strerror(errno));
    }
}

bool
IsCompressed(const fs::path& file)
{
    return ToLower(file.extension().string()) == ".gz";
}

std::string
Decompress(const fs::path& file, std::string_view bytes)
{
    namespace io = boost::iostreams;
    std::string text;
    try
    {
        io::copy(io::compose(io::gzip_decompressor(), io::array_source(bytes.data(), bytes.size())),
                 io::back_inserter(text));
    }
    catch (const std::ios::failure&)
    {
        throw Error("cannot read {}: it is not a whole gzip file", file.string());
    }
    return text;
}

} // namespace

std::string
ReadFile(const fs::path& file)
{
    std::string bytes;
    std::error_code notRegular;
    if (const auto size = fs::file_size(file, notRegular); !notRegular)
    {
        bytes.reserve(size);
    }
    ReadBlocks(file, [&](std::string_view block) { bytes += block; });
    if (notRegular)
    {
        bytes.empty() ? bytes = g_pipes[file] : g_pipes[file] = bytes;
    }
    if (IsCompressed(file))
    {
        return Decompress(file, bytes);
    }
    return bytes;
}

void
ViewFile(const fs::path& file, const std::function<void(std::string_view)>& use)
{
    std::error_code notRegular;
    if (fs::file_size(file, notRegular) < 1 << 22 || notRegular || IsCompressed(file) ||
        access(file.c_str(), R_OK) != 0)
    {
        use(ReadFile(file));
        return;
    }
    const boost::iostreams::mapped_file_source mapped(file.string());
    use({mapped.data(), mapped.size()});
}

void
CreateFolder(const fs::path& folder)
{
    std::error_code error;
    fs::create_directories(folder, error);
    if (error)
    {
        throw Error("cannot create the folder {}: {}", folder.string(), error.message());
    }
}

void
Sync(const fs::path& path)
{
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    // Some file systems cannot do this for a folder.
    const int cause = file >= 0 && (fsync(file) == 0 || errno == EINVAL) ? 0 : errno;
    close(file);
    if (cause != 0)
    {
        throw Error("cannot write {}: {}", path.string(), std::strerror(cause));
    }
}

bool
IsTaken(const fs::path& path)
{
    return fs::exists(fs::symlink_status(path));
}

std::string
GetChecksum(std::string_view bytes)
{
    return Format("{:016x}", Hash64(bytes.data(), bytes.size()));
}

std::string
GetInputChecksum(const fs::path& file)
{
    std::string checksum;
    if (fs::is_regular_file(file))
    {
        ViewFile(file, [&](std::string_view bytes) { checksum = GetChecksum(bytes); });
    }
    else if (g_pipes.contains(file))
    {
        checksum = GetChecksum(g_pipes[file]);
    }
    return checksum;
}

std::string
GetResultChecksum(const fs::path& file)
{
    if (!fs::is_regular_file(file))
    {
        return "";
    }
    std::string checksum;
    ReadBlocks(file, [&](std::string_view block) {
        checksum = GetChecksum(checksum + GetChecksum(block));
    });
    return checksum;
}

std::string
Seal(const std::string& text, std::string_view before, std::string_view after)
{
    return Format("{}{}{}{}\n", text, before, GetChecksum(text), after);
}

bool
IsSealed(std::string_view text, std::string_view before, std::string_view after)
{
    return text == Seal(std::string(text.substr(0, text.rfind(before))), before, after);
}

} // namespace ns3::wsn
