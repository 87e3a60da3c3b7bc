// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-result-folder.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-files.h"
#include "ns3/wsn-plot-files.h"
#include "ns3/wsn-stored-results.h"
#include "ns3/wsn-text.h"

#include <iostream>
#include <ranges>
#include <sstream>

namespace ns3::wsn
{

namespace fs = std::filesystem;

namespace
{

constexpr const char* PLOTS = "plots";
constexpr std::string_view REPORT_MARK = "<!-- Written by wsn -->\n";
constexpr std::string_view REPORT_SEAL = "<!-- Checksum ";

Origin
FindReportsOrigin(const fs::path& file)
{
    const std::string text = fs::is_regular_file(file) ? ReadFile(file) : "";
    if (text.starts_with(REPORT_MARK))
    {
        return IsSealed(text, REPORT_SEAL, " -->") ? Origin::MODULE : Origin::USER;
    }
    if (text.contains("<title>wsn sweep</title>") && text.contains(" runs by wsn 0.1.0 "))
    {
        return Origin::OLD_MODULE;
    }
    return IsTaken(file) ? Origin::USER : Origin::NOBODY;
}

/// The first of report.html, report-2.html and so on that is not a user's, which the batch removes.
std::string
ClearReport(FileBatch& batch)
{
    std::string name = "report.html";
    for (int number = 2; FindReportsOrigin(batch.GetFolder() / name) == Origin::USER; ++number)
    {
        name = Format("report-{}.html", number);
    }
    if (FindReportsOrigin(batch.GetFolder() / name) == Origin::OLD_MODULE)
    {
        batch.Keep(name);
    }
    batch.Remove(name);
    return name;
}

} // namespace

ResultFolder::ResultFolder(fs::path path, Manifest manifest, Others others)
    : m_path(std::move(path)),
      m_manifest(std::move(manifest)),
      m_others(others)
{
    {
        const FileBatch trial(m_path);
    }
    m_lock.emplace(m_path, false);
    FileBatch::Finish(m_path);
    FileBatch::Finish(m_path / PLOTS);
    Inspect();
    // What a killed process had not committed.
    for (const fs::path& folder : {m_path, m_path / PLOTS})
    {
        std::error_code absent;
        for (const auto& entry : fs::directory_iterator(folder, absent))
        {
            if (entry.path().filename().string().starts_with(FileBatch::PREFIX))
            {
                fs::remove_all(entry.path());
            }
        }
    }
}

ResultFolder::~ResultFolder()
{
    std::error_code ignored;
    fs::remove_all(GetStage(), ignored);
}

void
ResultFolder::Inspect()
{
    if (const auto earlier = Manifest::Read(m_path))
    {
        const std::string difference = earlier->DescribeDifference(m_manifest);
        const bool sameProgram = earlier->Get("program") == m_manifest.Get("program");
        if (!difference.empty() && m_others != Others::REPLACE &&
            (m_others != Others::KEEP || !sameProgram))
        {
            throw Error("{} holds another experiment ({}); choose another --out or add --overwrite",
                        m_path.string(),
                        difference);
        }
        m_earlier = *earlier;
        m_damaged = StoredResults(m_path).FindDamaged();
    }
    else if (earlier.error() == Manifest::Fault::DAMAGED)
    {
        m_damaged = {"manifest.csv"};
    }
    RequireRoom(
        [](const std::string& file) { return file == "manifest.csv" || file == "summary.csv"; });
    if (!m_damaged.empty())
    {
        std::cout << Format(
            "{} is damaged: missing, cut short or changed there: {}. It is run again.\n",
            m_path.string(),
            Join(m_damaged, ", "));
    }
}

void
ResultFolder::RequireRoom(const std::function<bool(const std::string&)>& writes) const
{
    for (const auto& entry : fs::directory_iterator(m_path))
    {
        const std::string file = entry.path().filename();
        if (!writes(file))
        {
            continue;
        }
        // Without a manifest to tell, a damaged folder's files are all taken for ours, and kept.
        const bool ours = m_earlier ? m_earlier->GetFiles().contains(file) || file == "manifest.csv"
                                    : HasManifest();
        if (!ours || m_manifest.IsInput(entry.path()))
        {
            throw Error("{} exists, and is {}; move it, or choose another --out",
                        entry.path().string(),
                        ours ? "an input" : "not a result of wsn");
        }
    }
}

void
ResultFolder::ClearAway(FileBatch& batch) const
{
    for (const auto& file : m_damaged)
    {
        batch.Keep(file);
    }
    if (!m_earlier)
    {
        for (const auto& file : m_manifest.GetFiles() | std::views::keys)
        {
            batch.Keep(file);
        }
    }
    else if (m_earlier->GetFiles() == m_manifest.GetFiles())
    {
        return;
    }
    if (!HasResults())
    {
        return;
    }
    const bool keep = !m_earlier ||
                      m_earlier->Get("wsn_version") != m_manifest.Get("wsn_version") ||
                      m_others == Others::KEEP;
    const auto files = m_earlier ? m_earlier->GetFiles() : std::map<std::string, std::string>();
    for (const auto& file : files | std::views::keys)
    {
        if (keep)
        {
            batch.Keep(file);
            batch.Keep("manifest.csv");
        }
        if (!m_manifest.IsInput(m_path / file))
        {
            batch.Remove(file);
        }
    }
    PlotFiles::RemoveAll(batch, PLOTS, keep);
    ClearReport(batch);
}

std::string
ResultFolder::Show(FileBatch& batch, const Presentation& presentation) const
{
    std::ostringstream said;
    auto stems = PlotFiles::WriteAll(batch, PLOTS, presentation.plots, presentation.formats, said);
    if (!stems.empty())
    {
        PlotFiles::Announce(m_path / PLOTS, said);
    }
    if (presentation.report)
    {
        for (fs::path& stem : stems | std::views::values)
        {
            stem = batch.GetStage() / stem;
        }
        const std::string name = ClearReport(batch);
        const std::string html = std::string(REPORT_MARK) + presentation.report(stems);
        batch.Write(name, [&](std::ostream& out) { out << Seal(html, REPORT_SEAL, " -->"); });
        said << "The report is " << (m_path / name).string() << "\n";
    }
    return said.str();
}

void
ResultFolder::Save(const Results& results, const Presentation& presentation)
{
    FileBatch batch(m_path);
    if (fs::exists(GetStage()))
    {
        fs::rename(GetStage(), batch.GetStage());
    }
    for (const auto& [name, table] : results)
    {
        batch.Write(name + ".csv", [&](std::ostream& out) { table.WriteCsv(out); });
    }
    std::map<std::string, std::string> files;
    std::error_code none;
    for (const auto& entry : fs::directory_iterator(batch.GetStage(), none))
    {
        files[entry.path().filename()] = GetResultChecksum(entry.path());
    }
    RequireRoom([&](const std::string& file) { return files.contains(file); });
    m_manifest.SetFiles(files);
    batch.Write("manifest.csv", [&](std::ostream& out) { out << m_manifest.ToCsv(); });
    ClearAway(batch);

    std::string said;
    try
    {
        said = Show(batch, presentation);
    }
    catch (const Error& error)
    {
        if (HasResults())
        {
            throw Error("{}; {} still has its earlier results", error.what(), m_path.string());
        }
        // Tables without plots are better than nothing.
        fs::remove_all(batch.GetStage() / PLOTS);
        fs::remove(batch.GetStage() / ClearReport(batch));
        batch.Commit();
        throw Error("{}; the tables are in {}", error.what(), m_path.string());
    }
    batch.Commit();
    m_earlier = m_manifest;
    m_damaged.clear();
    std::cout << (files.empty() ? "" : "Results are in " + m_path.string() + "\n") << said;
}

void
ResultFolder::Present(const Presentation& presentation)
{
    FileBatch batch(m_path);
    const std::string said = Show(batch, presentation);
    batch.Commit();
    std::cout << "Results are in " << m_path.string() << "\n" << said;
}

const fs::path&
ResultFolder::GetPath() const
{
    return m_path;
}

fs::path
ResultFolder::GetStage() const
{
    return m_path / (std::string(FileBatch::PREFIX) + "run");
}

bool
ResultFolder::HasManifest() const
{
    return m_earlier || !m_damaged.empty();
}

bool
ResultFolder::HasResults() const
{
    return m_earlier ? !m_earlier->GetFiles().empty() : HasManifest();
}

bool
ResultFolder::HoldsSameExperiment() const
{
    return HasResults() && m_damaged.empty() && m_earlier->DescribeDifference(m_manifest).empty();
}

} // namespace ns3::wsn
