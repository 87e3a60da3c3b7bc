// SPDX-License-Identifier: GPL-2.0-only

// No figure gets better when nodes die, cannot be reached, fall behind or give up.

#include "wsn-program-run.h"

#include "ns3/wsn-monitor-experiment.h"
#include "ns3/wsn-network-helper.h"
#include "ns3/wsn-population-experiment.h"
#include "ns3/wsn-study.h"

#include <cmath>
#include <fstream>

using namespace ns3;
using namespace ns3::wsn;

namespace
{

using MonitorRun = ProgramRun<MonitorExperiment>;
using PopulationRun = ProgramRun<PopulationExperiment>;

} // namespace

TEST(FailingNetwork, TheDeadAnswerNothingRight)
{
    const MonitorRun dying("--n=20 --k=5 --steps=2000 --battery=0.05");
    // Sleep alone empties 0.05 J at 60 uW in 27.8 steps of 30 s.
    EXPECT_LE(dying["correct"], 27);
    EXPECT_LE(dying["last_death_step"], 27);
    EXPECT_EQ(dying["asked"], 2000);
    EXPECT_EQ(dying["queries"], dying["last_death_step"] + 1);
    EXPECT_LT(dying["coverage"], 28.0 / 2000);
    EXPECT_EQ(dying["lifetime_measured"], 1);
    EXPECT_HAS(dying.printed, Format("{} of 2000", dying["correct"]));

    // Its costs are those of a healthy network over the same steps.
    const MonitorRun healthy(Format("--n=20 --k=5 --steps={}", dying["whole_queries"]));
    EXPECT_EQ(dying["whole_messages"], healthy["messages"]);
    EXPECT_EQ(healthy["lifetime_measured"], 0);
    EXPECT_HAS(dying.printed, Format("{:.4g}", healthy["messages"] / healthy["queries"]));
}

TEST(FailingNetwork, SensorsOutOfRangeNeitherSaveNorLast)
{
    const MonitorRun far("--n=9 --k=2 --steps=3 --link=lr-wpan --side=5000");
    EXPECT_LE(far["coverage"], 1.0 / 9);
    EXPECT_EQ(far["correct"], 0);
    EXPECT_EQ(far["whole_queries"], 0);
    EXPECT_TRUE(std::isnan(far["lifetime_s"]));
    EXPECT_TRUE(std::isnan(far["latency_s"]));
}

TEST(FailingNetwork, AQueryIsWholeOnlyIfEveryReplyArrived)
{
    for (const char* network : {"--link=lr-wpan --side=250 --routing=star",
                                "--loss=0.9",
                                "--side=240 --range=60 --loss=0.93"})
    {
        const MonitorRun edge(Format("--n=20 --steps=40 --protocol=collect {}", network));
        EXPECT_LT(edge["uplinks"], 20 * 40);
        EXPECT_EQ(edge["whole_uplinks"], 20 * edge["whole_queries"]) << network;
        EXPECT_NEAR(edge["coverage"], edge["uplinks"] / (20 * 40), 1e-9) << network;
    }
}

TEST(FailingNetwork, AnAgentOutOfRangeIsReported)
{
    const ScratchFolder scratch;
    std::ofstream(scratch.path / "places") << "1 0 0\n2 9 0\n3 0 9\n4 5000 0\n";
    const std::string options = "--protocol=epidemic --link=lr-wpan --time=5 ";
    const PopulationRun far(options + "--positions=" + (scratch.path / "places").string());
    EXPECT_EQ(far["unreachable"], 1);
    EXPECT_HAS(far.printed, "Unreachable agents 1");
    EXPECT_EQ(PopulationRun(options + "--n=4")["unreachable"], 0);
}

TEST(FailingNetwork, FallingBehindBuysNoLifetime)
{
    // Collecting from 100 sensors takes 123 ms, so each step takes the time of 13.
    const MonitorRun late("--protocol=collect --radio=at86rf231 --steps=3 --interval=10ms");
    EXPECT_EQ(late["late_steps"], 3);
    EXPECT_NEAR(late["lifetime_s"] / (18720 / late["max_node_j"] * 0.03), 1, 1e-9);
    EXPECT_HAS(late.printed, "late");
    EXPECT_EQ(MonitorRun("--protocol=collect --steps=3")["late_steps"], 0);
}

TEST(FailingNetwork, ProtocolsSeeTheSameMovementWhenStepsSlip)
{
    const std::string options = "--query=bounding-box --steps=6 --interval=0.14 --protocol=";
    const MonitorRun slow(options + "collect");
    const MonitorRun quick(options + "maximum");
    ASSERT_GT(slow["late_steps"], quick["late_steps"]);
    const Table a = slow.Load("queries");
    const Table b = quick.Load("queries");
    for (size_t step = 0; step < 6; ++step)
    {
        EXPECT_EQ(a.GetText(step, "values"), b.GetText(step, "values"));
    }
    EXPECT_NE(a.GetText(0, "values"), a.GetText(5, "values"));
}

TEST(FailingNetwork, RunsThatGaveUpAreNotInTheTime)
{
    const PopulationRun ring("--n=20 --graph=ring --runs=10");
    const double converged = SumOf(ring.summary, "converged");
    ASSERT_GT(converged, 1);
    ASSERT_LT(converged, 10);
    double sum = 0;
    for (size_t run = 0; run < 10; ++run)
    {
        sum +=
            ring.summary.GetNumber(run, "converged") * ring.summary.GetNumber(run, "parallel_time");
    }
    EXPECT_HAS(ring.printed, Format("{} of 10", converged));
    EXPECT_HAS(ring.printed, Format("{:.3g}", sum / converged));
    EXPECT_HAS(ring.printed, Format("extrapolated ({} of 10 runs)", converged));
}

TEST(FailingNetwork, AnElectionIsNoQuickerBecauseItsRivalsDied)
{
    // Healthy agents need about n of parallel time; these batteries last a third of it.
    const PopulationRun dying("--protocol=two-state-election --n=100 --battery=0.005 --runs=5");
    ASSERT_GT(SumOf(dying.summary, "converged"), 0);
    EXPECT_HAS(dying.printed, "no figure below is that of all n agents");
    const Table means = Study(dying.summary).GetMeans();
    EXPECT_EQ(means.GetNumber(0, "parallel_time_count"), 0);
    EXPECT_EQ(means.GetNumber(0, "messages_count"), 0);
}

TEST(FailingNetwork, ATieHasNoWinner)
{
    for (const std::string engine : {"nodes", "counts"})
    {
        const std::string options = "--protocol=exact-majority --n=100 --engine=" + engine;
        const PopulationRun tie(options + " --share=0.5");
        EXPECT_EQ(tie.summary.GetText(0, "outcome"), "stalled");
        EXPECT_EQ(tie.summary.GetText(0, "winner"), "");
        const PopulationRun close(options + " --share=0.49");
        EXPECT_EQ(close.summary.GetText(0, "winner"), "B");
        EXPECT_EQ(close["correct"], 1);
        EXPECT_EQ(close["stable_time"], close["converged_time"]);
    }
}

TEST(FailingNetwork, AMinorityThatWinsIsScoredWrong)
{
    const PopulationRun lossy(
        "--protocol=exact-majority --n=100 --share=0.52 --loss=0.2 --runs=30");
    int minority = 0;
    for (size_t run = 0; run < 30; ++run)
    {
        const std::string winner = lossy.summary.GetText(run, "winner");
        minority += winner == "B";
        EXPECT_EQ(lossy.summary.GetNumber(run, "correct"), winner == "A");
    }
    EXPECT_GT(minority, 0);
    EXPECT_HAS(lossy.printed, Format("{} of 30", SumOf(lossy.summary, "correct")));
}

TEST(Joules, OfFarSensorsDoNotOverflow)
{
    const MonitorRun far(
        "--n=400 --k=1 --protocol=collect --radio=first-order --side=10000 --steps=1");
    const Table nodes = far.Load("nodes");
    double sendJ = 0;
    for (size_t node = 0; node < 400; ++node)
    {
        // 256 bits to the centre, all beyond the crossover.
        const double metres =
            std::hypot(nodes.GetNumber(node, "x_m") - 5000, nodes.GetNumber(node, "y_m") - 5000);
        sendJ += 256 * (50e-9 + 0.0013e-12 * std::pow(metres, 4));
    }
    EXPECT_NEAR(far.Load("queries").GetNumber(0, "energy_j") / (sendJ + far["receive_j"]), 1, 1e-9);
}

TEST(JoulesDeathTest, ACoarseClockIsRefused)
{
    const auto install = [] {
        Time::SetResolution(Time::MS);
        std::cerr << MessageOf([] { NetworkHelper().Install(NodeContainer(2)); });
        std::_Exit(0);
    };
    GTEST_FLAG_SET(death_test_style, "threadsafe"); // A fresh process, whose Times are not frozen.
    EXPECT_EXIT(install(), testing::ExitedWithCode(0), "too coarse");
}
