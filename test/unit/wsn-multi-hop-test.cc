// SPDX-License-Identifier: GPL-2.0-only

// What wsn-monitor promises of several hops and of heavy loss.

#include "wsn-program-run.h"

#include "ns3/pcap-file.h"
#include "ns3/wsn-monitor-experiment.h"

#include <fstream>

using namespace ns3;
using namespace ns3::wsn;

namespace
{

using HopRun = ProgramRun<MonitorExperiment>;

constexpr const char* LEACH_PAPER =
    "--n=100 --topology=random --side=50 --server-position=25,-100 --radio=leach-2000 "
    "--battery=0.5 --data-bits=2000 --control-bits=0 --query=mean --protocol=tag ";

size_t
CountAnswers(const HopRun& run, bool correct, bool flagged)
{
    return run.Load("queries")
        .Where("correct", correct ? "1" : "0")
        .Where("flagged", flagged ? "1" : "0")
        .GetRowCount();
}

} // namespace

TEST(MultiHop, TheLeachPapersDeaths)
{
    for (const auto& [options, runs, first, last] :
         {std::tuple{"--routing=star", 20, 109, 234}, {"--routing=leach", 3, 932, 1312}})
    {
        const HopRun run(Format("{}{} --runs={} --until=all-dead", LEACH_PAPER, options, runs));
        EXPECT_NEAR(SumOf(run.summary, "first_death_step") / runs + 1, first, 0.1 * first)
            << options;
        EXPECT_NEAR(SumOf(run.summary, "last_death_step") / runs + 1, last, 0.1 * last) << options;
        EXPECT_EQ(run["steps"], run["last_death_step"] + 1);
    }
}

TEST(MultiHop, UntilEndsTheRun)
{
    const std::string options = "--n=20 --battery=0.5 --battery-spread=0.5 --until=";
    const HopRun first(options + "first-death");
    EXPECT_EQ(first["steps"], first["first_death_step"] + 1);
    EXPECT_GT(first["steps"], 100);
    const HopRun half(options + "half-dead");
    EXPECT_NEAR(half["dead"], 10.5, 0.5);
    const auto spent = HopRun(options + "all-dead").Load("nodes").GetNumbers("energy_j");
    EXPECT_NEAR(std::ranges::min(spent), 0.3, 0.05);
    EXPECT_NEAR(std::ranges::max(spent), 0.7, 0.05);
    EXPECT_EQ(HopRun(options + "all-dead --steps=7")["steps"], 7);

    // The first relay's death cuts off the rest, who would sleep for years.
    const HopRun line("--n=3 --topology=line --side=30 --range=12 --protocol=collect "
                      "--radio=at86rf231 --battery=0.01 --until=all-dead");
    EXPECT_LT(line["steps"], line["first_death_step"] + 30);
    EXPECT_TRUE(std::isnan(line["last_death_step"]));
}

TEST(MultiHop, PollsFollowTheLoss)
{
    for (const char* protocol : {"adaptive", "tag", "filter"})
    {
        const std::string options =
            Format("--n=40 --k=5 --steps=200 --protocol={} --loss=", protocol);
        const HopRun half(options + "0.5");
        EXPECT_GE(half["correct"], 198) << protocol;
        EXPECT_LE(half["flagged"], 10) << protocol;
        const HopRun most(options + "0.7");
        EXPECT_LE(CountAnswers(most, false, false), 2U) << protocol;
        EXPECT_GE(CountAnswers(most, true, false), 100U) << protocol;
        EXPECT_LT(3 * HopRun(options + "0.05")["latency_s"], half["latency_s"]) << protocol;
    }
    for (const char* loss : {"0.93", "1"})
    {
        const HopRun hopeless(Format("--n=20 --k=5 --steps=10 --protocol=tag --loss={}", loss));
        EXPECT_EQ(hopeless["flagged"], 10) << loss;
    }
}

TEST(MultiHop, FilterSavesFramesOnATree)
{
    const std::string field =
        "--n=200 --topology=random --side=400 --range=60 --workload=walk --k=5 --protocol=";
    const HopRun tag(field + "tag");
    const HopRun filter(field + "filter");
    EXPECT_EQ(filter["correct"], 100);
    EXPECT_LE(5 * filter["frames"], tag["frames"]);
    EXPECT_EQ(SumOf(filter.Load("queries"), "frames"), filter["frames"]);
}

TEST(MultiHop, AWideFieldNeedsNoOption)
{
    const HopRun wide("--n=36 --side=400 --link=lr-wpan --k=5 --steps=40");
    EXPECT_EQ(wide.summary.GetText(0, "routing_used"), "tree");
    EXPECT_HAS(wide.printed, "Routing            tree");
    EXPECT_EQ(wide["correct"], 40);
    EXPECT_LT(wide["duty_cycle"], 0.02);
    const double awakeS =
        (wide["send_j"] / 17.4e-3 + (wide["receive_j"] + wide["listen_j"]) / 18.8e-3) / 3;
    EXPECT_NEAR(wide["duty_cycle"], awakeS / 36 / wide["duration_s"], 1e-9);
    EXPECT_EQ(
        HopRun("--n=36 --side=100 --link=lr-wpan --steps=1").summary.GetText(0, "routing_used"),
        "star");
}

TEST(MultiHop, ACaptureHasTheFramesThatAreCounted)
{
    for (const char* link : {"--link=lr-wpan", "--range=100", "--range=100 --loss=0.2"})
    {
        const std::string options = Format("--n=9 --side=330 --topology=line --steps=4 {}", link);
        const HopRun captured(options + " --pcap");
        PcapFile file;
        file.Open(captured.folder.path / "frames-1.pcap", std::ios::in);
        double frames = -1;
        for (; !file.Fail(); ++frames)
        {
            std::array<uint32_t, 5> fields{};
            std::array<uint8_t, 200> data{};
            file.Read(data.data(),
                      data.size(),
                      fields[0],
                      fields[1],
                      fields[2],
                      fields[3],
                      fields[4]);
        }
        EXPECT_EQ(frames, HopRun(options)["frames"]) << link;
    }
}

TEST(MultiHop, LongAnswersCrossPoorLinksOnce)
{
    // A chain whose links deliver 60% up and 50% down, and one sensor that nobody hears.
    const ScratchFolder scratch;
    std::ofstream links(scratch.path / "links");
    for (int node = 1; node <= 20; ++node)
    {
        links << Format("{0} {1} 0.6\n{1} {0} 0.5\n",
                        node,
                        (node - 1) / 2 == 0 ? 0 : std::max(1, node / 3));
    }
    links << "20 21 0.9\n21 20 0\n" << std::flush;
    const HopRun run(Format("--links={} --server=0 --protocol=collect --query=count --steps=60",
                            (scratch.path / "links").string()));
    EXPECT_HAS(run.printed, "Cut off from the server: 1 of 21 sensors (21)");
    EXPECT_EQ(run.summary.GetText(0, "unreachable_ids"), "21");
    EXPECT_EQ(run.Load("queries").Where("result", "20").GetRowCount(), 60U);
    EXPECT_EQ(run.Load("nodes").GetText(0, "parent"), "0");
    EXPECT_TRUE(std::isnan(run["lifetime_s"]));
}

TEST(MultiHop, TheCutOffAreNeitherTrustedNorDelivered)
{
    for (const char* loss : {"0", "0.05"})
    {
        // A relay dies, and the last sensor lives on.
        const HopRun line(
            Format("--n=8 --topology=line --side=80 --range=12 --protocol=collect --query=mean "
                   "--radio=leach-2000 --battery=0.03 --steps=200 --loss={}",
                   loss));
        const Table nodes = line.Load("nodes");
        EXPECT_LT(line["correct"], 190) << loss;
        EXPECT_GT(nodes.GetNumber(7, "remaining_j"), 0) << loss;
        EXPECT_EQ(CountAnswers(line, false, false), 0U) << loss;
        EXPECT_NEAR(nodes.GetNumber(7, "delivery"), nodes.GetNumber(7, "messages") / 200, 0.01)
            << loss;
        EXPECT_EQ(
            HopRun(Format("--n=30 --side=100 --range=1 --steps=9 --loss={}", loss))["flagged"],
            9);
        EXPECT_EQ(HopRun(Format(
                      "--n=30 --side=100 --range=40 --routing=mte --query=mean --steps=9 --loss={}",
                      loss))["correct"],
                  9);
    }
    EXPECT_EQ(HopRun("--n=30 --side=100 --range=40 --routing=star --steps=9")["flagged"], 9);
}

TEST(MultiHop, TheFirstStepWaitsForADeepTree)
{
    EXPECT_EQ(
        HopRun("--n=60 --topology=line --side=600 --range=11 --loss=0.01 --query=mean --steps=3")
            ["correct"],
        3);
}

TEST(MultiHop, OutcomesAreNotSettings)
{
    const HopRun run(Format("{}--routing=auto --until=first-death --runs=3", LEACH_PAPER));
    EXPECT_EQ(run.summary.GetText(0, "routing"), "auto");
    EXPECT_GT(run.summary.GetIndex("steps"), run.summary.GetIndex("run"));
}

TEST(MultiHop, ALifetimeIsNotExtrapolatedFromAFewTurns)
{
    EXPECT_TRUE(
        std::isnan(HopRun(Format("{}--routing=leach --steps=30", LEACH_PAPER))["lifetime_s"]));
    EXPECT_NEAR(HopRun(Format("{}--routing=leach --steps=200", LEACH_PAPER))["lifetime_s"],
                932 * 30,
                0.1 * 932 * 30);
}
