// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-files.h"

#include "ns3/wsn-error.h"

#include <boost/iostreams/device/mapped_file.hpp>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <memory>
#include <unistd.h>
#include <vector>

namespace ns3::wsn
{

namespace fs = std::filesystem;

std::string
ReadFile(const fs::path& file)
{
    std::ifstream in(file, std::ios::binary);
    std::string bytes;
    std::error_code notRegular;
    if (const auto size = fs::file_size(file, notRegular); in && !notRegular)
    {
        bytes.reserve(size);
    }
    std::vector<char> block(1 << 16);
    while (in)
    {
        in.read(block.data(), static_cast<std::streamsize>(block.size()));
        bytes.append(block.data(), in.gcount());
    }
    if (!in.is_open() || in.bad())
    {
        throw Error("cannot read {}: {}",
                    file.string(),
                    in.is_open() || !notRegular ? std::strerror(errno) : notRegular.message());
    }
    return bytes;
}

void
ViewFile(const fs::path& file, const std::function<void(std::string_view)>& use)
{
    std::error_code notRegular;
    if (fs::file_size(file, notRegular) < 1 << 22 || notRegular || access(file.c_str(), R_OK) != 0)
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

FileBatch::FileBatch(const fs::path& folder)
    : m_folder(folder.empty() ? "." : folder)
{
    CreateFolder(m_folder);
    sigset_t deferred;
    sigemptyset(&deferred);
    for (int signal : {SIGINT, SIGTERM, SIGHUP})
    {
        sigaddset(&deferred, signal);
    }
    pthread_sigmask(SIG_BLOCK, &deferred, &m_oldMask);
    std::string stage = (m_folder / PREFIX).string() + "XXXXXX";
    if (!mkdtemp(stage.data()))
    {
        const int cause = errno;
        pthread_sigmask(SIG_SETMASK, &m_oldMask, nullptr);
        throw Error("cannot write to {}: {}", m_folder.string(), std::strerror(cause));
    }
    m_stage = stage;
    // A file size limit or a closed pipe must fail the write, not end the process.
    m_oldSizeHandler = std::signal(SIGXFSZ, SIG_IGN);
    m_oldPipeHandler = std::signal(SIGPIPE, SIG_IGN);
}

FileBatch::~FileBatch()
{
    std::error_code ignored;
    fs::remove_all(m_stage, ignored);
    std::signal(SIGXFSZ, m_oldSizeHandler);
    std::signal(SIGPIPE, m_oldPipeHandler);
    pthread_sigmask(SIG_SETMASK, &m_oldMask, nullptr);
}

void
FileBatch::Write(const fs::path& name, const std::function<void(std::ostream&)>& write) const
{
    std::ofstream out(m_stage / name, std::ios::binary);
    if (out)
    {
        write(out);
        out.close();
    }
    if (!out)
    {
        throw Error("cannot write {}: {}", (m_folder / name).string(), std::strerror(errno));
    }
}

const fs::path&
FileBatch::GetStage() const
{
    return m_stage;
}

void
FileBatch::Commit() const
{
    for (const fs::path& file : std::vector<fs::path>(fs::directory_iterator(m_stage), {}))
    {
        const fs::path target = m_folder / file.filename();
        if (std::rename(file.c_str(), target.c_str()) != 0)
        {
            throw Error("cannot write {}: {}", target.string(), std::strerror(errno));
        }
    }
}

} // namespace ns3::wsn
