// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-scratch-folder.h"

#include "ns3/rng-seed-manager.h"
#include "ns3/wsn-experiment.h"
#include "ns3/wsn-files.h"
#include "ns3/wsn-machine.h"
#include "ns3/wsn-metric.h"
#include "ns3/wsn-options.h"
#include "ns3/wsn-plot.h"
#include "ns3/wsn-random.h"
#include "ns3/wsn-result-folder.h"
#include "ns3/wsn-text.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <gtest/gtest.h>
#include <numeric>
#include <set>
#include <sys/resource.h>

using namespace ns3;
using namespace ns3::wsn;
namespace fs = std::filesystem;

namespace
{

const std::string NASTY = "=a_b \"c\", 'd' `touch pwned` <e> 100%s @f\\";

std::string
Csv(const Table& table)
{
    std::ostringstream out;
    table.WriteCsv(out);
    return out.str();
}

std::set<std::string>
List(const fs::path& folder)
{
    std::set<std::string> names;
    for (const auto& entry : fs::directory_iterator(folder))
    {
        names.insert(entry.path().filename().string());
    }
    return names;
}

Manifest
WithK(const std::string& k)
{
    Manifest manifest("test", "test");
    manifest.Set("--k", k);
    return manifest;
}

} // namespace

TEST(Options, ReadsWhatUsersTypeAndRefusesTheRest)
{
    uint32_t n = 5;
    uint64_t big = 0;
    double phi = 0.5;
    std::optional<Time> step;
    std::string link = "ideal";
    Options options("dir/program.cc");
    options.Add("n", "", n).AtLeast(1);
    options.Add("big", "", big);
    options.Add("phi", "", phi).Above(0).AtMost(0.5);
    options.Add("step", "", step);
    options.Add("link", "", link).Choices({"ideal", "lr-wpan"});
    options.Parse({"--n=1e6", "--big=18446744073709551615", "--step=1.5min", "--link=LR-WPAN"});
    EXPECT_EQ(n, 1000000);
    EXPECT_EQ(big, UINT64_MAX);
    EXPECT_EQ(step, Seconds(90));
    EXPECT_EQ(link, "lr-wpan");
    EXPECT_TRUE(options.IsGiven("n"));
    EXPECT_FALSE(options.IsGiven("phi"));
    for (const char* bad : {"--n=-1",
                            "--n=0",
                            "--n=10abc",
                            "--n=1.5",
                            "--n=5e9",
                            "--n",
                            "n=7",
                            "--big=18446744073709551616",
                            "--phi=0",
                            "--phi=2",
                            "--phi=nan",
                            "--step=3 parsecs",
                            "--step=-1",
                            "--step=1e30",
                            "--link=wifi",
                            "--nope=1",
                            "--RngRun=x",
                            "--RngRun=-1",
                            "--RngSeed=0",
                            "--ns3::Application::StartTime=soon",
                            "--ns3::Application::Nope=1",
                            "--ns3::SimpleNetDevice::DataRate=fast"})
    {
        EXPECT_REFUSED(options.Parse({bad}), bad);
    }
    options.Parse({"--RngRun=1e3"});
    EXPECT_EQ(RngSeedManager::GetRun(), 1000);
    RngSeedManager::SetRun(1);
}

TEST(Text, ReadsNumbersAsTheCLibraryDoes)
{
    Random random(1);
    for (int i = 0; i < 100000; ++i)
    {
        std::string text(random.Below(19), ' ');
        std::ranges::generate(text, [&] { return "01234567890123456789..-"[random.Below(23)]; });
        char* end = nullptr;
        const double value = std::strtod(text.c_str(), &end);
        const auto expected = text.empty() || *end != 0 ? std::nullopt : std::optional(value);
        ASSERT_EQ(ParseNumber(text), expected) << text;
        std::ranges::replace(text, '.', ',');
        ASSERT_EQ(ParseNumber(text, ','), expected) << text;
    }
    EXPECT_EQ(ParseNumber("1.5", ','), std::nullopt);
}

TEST(Table, NumbersAndTextSurviveCsv)
{
    Table table({"x", "text"});
    Random random(1);
    for (const std::string& text :
         {NASTY, std::string("'=b"), std::string(" two\nlines"), std::string("007")})
    {
        table.AddRow(std::ldexp(random.Unit(), static_cast<int>(random.Below(600)) - 300), text);
    }
    const Table read = Table::ReadCsv(Csv(table), "csv");
    ASSERT_EQ(read.GetRowCount(), 4);
    for (size_t row = 0; row < 4; ++row)
    {
        EXPECT_EQ(read.GetNumber(row, "x"), table.GetNumber(row, "x"));
        EXPECT_EQ(read.GetText(row, "text"), table.GetText(row, "text"));
    }
    EXPECT_EQ(
        Csv(Table().Put("a", -3).Put("b", NAN).Put("c", true).Put("d", "=1+1").Put("e", "x,\"")),
        "a,b,c,d,e\n-3,,1,'=1+1,\"x,\"\"\"\n");
}

TEST(Table, SpellsNumbersAsEarlierFoldersDo)
{
    // Manifests are compared as text.
    Table table({"x"});
    for (double x : {0.0, 1e-5, 1e-4, 0.1, 1e5, 1e15, 1e16, -1.2345678901234567e-300})
    {
        table.AddRow(x);
    }
    EXPECT_EQ(
        Csv(table),
        "x\n0\n1e-05\n0.0001\n0.1\n100000\n1000000000000000\n1e+16\n-1.2345678901234568e-300\n");
}

TEST(Table, AppendsByName)
{
    Table table = Table().Put("a", 1).Put("b", 2);
    table.Append(Table().Put("c", 3).Put("a", 4));
    EXPECT_EQ(Csv(table), "a,b,c\n1,2,\n4,,3\n");
}

TEST(Estimate, IsStudentsInterval)
{
    // The variance is 2.5, and tables give t = 2.7764 for four degrees of freedom.
    const auto estimate = Estimate::Of({1, 2, NAN, 3, 4, 5});
    EXPECT_EQ(estimate.mean, 3);
    EXPECT_NEAR(estimate.halfWidth, 2.7764 * std::sqrt(2.5 / 5), 1e-4);
    EXPECT_EQ(estimate.ToString(), "3 +- 2");
}

TEST(Estimate, AShareHasWilsonsInterval)
{
    // Tables give 0.1682 to 0.6873 for 4 of 10, and 0.2775 as the upper end for none.
    std::vector<double> runs(10, 0);
    EXPECT_NEAR(Estimate::Of(runs, Estimate::Range::YES_OR_NO).low, 0, 1e-12);
    EXPECT_NEAR(Estimate::Of(runs, Estimate::Range::YES_OR_NO).high, 0.2775, 1e-4);
    std::fill_n(runs.begin(), 4, 1);
    EXPECT_NEAR(Estimate::Of(runs, Estimate::Range::YES_OR_NO).low, 0.1682, 1e-4);
    EXPECT_NEAR(Estimate::Of(runs, Estimate::Range::YES_OR_NO).high, 0.6873, 1e-4);
}

TEST(Estimate, AHeavyTailHasQuartilesAndNoNegativeEnd)
{
    const auto estimate = Estimate::Of({4, 1, 1000, 2, 3, 5}, Estimate::Range::NOT_NEGATIVE);
    EXPECT_EQ(estimate.low, 0);
    EXPECT_EQ(estimate.lowerQuartile, 2.25);
    EXPECT_EQ(estimate.median, 3.5);
    EXPECT_EQ(estimate.upperQuartile, 4.75);
}

TEST(ResultFolder, KeepsAnotherExperimentUnlessToldOtherwise)
{
    const ScratchFolder scratch;
    const Table one = Table().Put("x", 1);
    ResultFolder(scratch.path, WithK("1")).Save({{"summary", one}, {"nodes", one}});
    std::ofstream(scratch.path / "notes.txt") << "mine";
    EXPECT_REFUSED(ResultFolder(scratch.path, WithK("2")), "--k is 1 there and 2 here");
    {
        const ResultFolder same(scratch.path, WithK("1"));
        EXPECT_REFUSED(ResultFolder(scratch.path, WithK("1")), "another program is writing");
    }
    ResultFolder(scratch.path, WithK("2"), ResultFolder::Others::REPLACE).Save({{"summary", one}});
    EXPECT_EQ(List(scratch.path),
              (std::set<std::string>{"manifest.csv", "notes.txt", "summary.csv"}));

    std::ofstream(scratch.path / "manifest.csv") << "key,value\nformat,99\n";
    EXPECT_REFUSED(Manifest::Load(scratch.path), "use a later release");
    fs::remove(scratch.path / "manifest.csv");
    EXPECT_REFUSED(ResultFolder(scratch.path, WithK("2")), "summary.csv exists");
    EXPECT_REFUSED(ResultFolder(scratch.path / "notes.txt" / "x", WithK("2")), "cannot create");
}

TEST(ScriptResults, KeepWhatAnotherRunWrote)
{
    const ScratchFolder scratch;
    const auto read = [&](const char* folder) {
        return Table::Load(scratch.path / folder / "summary.csv").GetNumber(0, "x");
    };
    for (int x : {1, 1, 2, 3})
    {
        SaveScriptResults(scratch.path,
                          {{"summary", Table().Put("x", x)}},
                          {{"figure", Plot().Points("", {0}, {1.0 * x})}});
    }
    EXPECT_EQ(read("."), 3);
    EXPECT_EQ(read("earlier/1"), 1);
    EXPECT_EQ(read("earlier/2"), 2);
    EXPECT_FALSE(std::filesystem::exists(scratch.path / "earlier/3"));
    EXPECT_TRUE(std::filesystem::exists(scratch.path / "earlier/2/plots/figure.dat"));
    EXPECT_EQ(Manifest::Load(scratch.path / "earlier/1").Get("program"), "script");
}

TEST(ResultFolder, AFullDiskLeavesTheOldResults)
{
    const ScratchFolder scratch;
    ResultFolder(scratch.path, WithK("1")).Save({{"summary", Table().Put("x", 1)}});
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit small{2000, before.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
    const std::string message = MessageOf([&] {
        ResultFolder(scratch.path, WithK("2"), ResultFolder::Others::REPLACE)
            .Save({{"summary", Table().Put("x", 2)},
                   {"wide", Table().Put("x", std::string(3000, 'x'))}});
    });
    const std::string plotMessage =
        MessageOf([&] { Plot().Line("", {0, 1}, {0, 1}).Save(scratch.path / "p"); });
    setrlimit(RLIMIT_FSIZE, &before);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "wide.csv", message);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "could not draw", plotMessage);
    EXPECT_EQ(List(scratch.path), (std::set<std::string>{"manifest.csv", "summary.csv"}));
    EXPECT_EQ(ReadFile(scratch.path / "summary.csv"), "x\n1\n");
}

TEST(FileBatchDeathTest, CtrlCWaitsForTheFiles)
{
    const ScratchFolder scratch;
    const auto write = [&] {
        std::signal(SIGINT, SIG_DFL);
        const FileBatch batch(scratch.path);
        batch.Write("file", [](std::ostream& out) { out << "a" << std::flush << raise(SIGINT); });
        batch.Commit();
    };
    EXPECT_EXIT(write(), testing::KilledBySignal(SIGINT), "");
    EXPECT_EQ(List(scratch.path), std::set<std::string>{"file"});
    EXPECT_EQ(ReadFile(scratch.path / "file"), "a0");
}

TEST(Plot, UsersTextStaysText)
{
    const ScratchFolder scratch;
    const fs::path stem = scratch.path / NASTY / ("<" + NASTY);
    ASSERT_TRUE(Plot(NASTY, "'" + NASTY, NASTY + "'")
                    .Categories({NASTY})
                    .Bars(NASTY, {1})
                    .Save(stem, "svg"));
    const std::string svg = ReadFile(stem.string() + ".svg");
    const std::string shown = "=a_b \"c\", 'd' `touch pwned` &lt;e> 100%s @f\\";
    size_t count = 0;
    for (size_t at = 0; (at = svg.find(shown, at)) != std::string::npos; ++at)
    {
        count += svg.compare(at - 7, 7, "<title>") == 0 ? 0 : 1;
    }
    EXPECT_EQ(count, 5) << svg;
    EXPECT_EQ(List(stem.parent_path()).size(), 3);
}

TEST(Plot, DrawsDegenerateDataAndKeepsSpikes)
{
    const ScratchFolder scratch;
    EXPECT_TRUE(Plot().LogY().Line("zeros", {1, 2}, {0, 0}).Save(scratch.path / "empty", "svg"));
    EXPECT_TRUE(Plot().LogX().ErrorBars("one", {5}, {5}, {NAN}).Save(scratch.path / "one", "svg"));
    EXPECT_TRUE(Plot().Map("equal", {0}, {0}, {18720}).Save(scratch.path / "map", "svg"));
    const Plot bars = Plot().Categories({"a"}).Bars("low", {1}).Bars("high", {2});
    EXPECT_TRUE(Plot::Panels("", {Plot().LogY().Line("", {1}, {1}), bars}, 2)
                    .Save(scratch.path / "two", "svg,png"));
    EXPECT_NE(ReadFile(scratch.path / "two.gp").find("index 2"), std::string::npos);
    EXPECT_NE(ReadFile(scratch.path / "two.dat").find("\n0 3 1\n"), std::string::npos);
    Plot::Values x(100000);
    std::iota(x.begin(), x.end(), 0);
    Plot::Values y(x.size(), 1);
    y[54321] = 9;
    Plot().Line("long", x, y).Save(scratch.path / "long", "svg");
    const std::string data = ReadFile(scratch.path / "long.dat");
    EXPECT_NE(data.find("\n54321 9\n"), std::string::npos);
    EXPECT_LT(std::ranges::count(data, '\n'), 4010);
}

TEST(Machine, RefusesMoreMemoryThanThereIs)
{
    EXPECT_NO_THROW(RequireMemory(1e6, "this"));
    EXPECT_REFUSED(RequireMemory(1e18, "this"), "this needs about");
}
