// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-monitoring-scenario.h"
#include "wsn-test-case.h"

#include "ns3/wsn-random.h"

#include <algorithm>

using namespace ns3;
using namespace ns3::wsn;

namespace
{

/// Parents from a table, which a test may change.
class TableRouting : public Routing
{
  public:
    explicit TableRouting(std::vector<uint32_t> table)
        : parents(std::move(table))
    {
    }

    uint32_t GetParent(uint32_t node) const override
    {
        return parents.at(node);
    }

    std::vector<uint32_t> parents;
};

class AnyTreeTest : public SimulationTest
{
  public:
    AnyTreeTest()
        : SimulationTest("Every protocol answers every query on trees that change")
    {
    }

  private:
    void DoRun() override
    {
        Random random(1);
        for (const std::string& protocol : GetMonitoringProtocolNames())
        {
            const uint32_t n = 40;
            MonitoringScenario scenario(n, protocol);
            const auto routing = CreateObject<TableRouting>(std::vector<uint32_t>(n));
            scenario.helper.SetRouting(routing);
            scenario.helper.SetAttribute("MaxSteps", UintegerValue(6));
            scenario.helper.SetWorkload(
                CreateObjectWithAttributes<SyntheticWorkload>("Dimensions", UintegerValue(2)));
            const auto server = scenario.Install();
            server->TraceConnectWithoutContext("Step", Callback<void, uint64_t>([&](uint64_t) {
                                                   for (uint32_t i = 0; i < n; ++i)
                                                   {
                                                       routing->parents[i] = i < 2
                                                                                 ? Routing::SERVER
                                                                                 : random.Below(i);
                                                   }
                                               }));
            for (const Query& query : GetEveryQuery())
            {
                server->AskEveryStep(query);
            }
            RunFor(Hours(1));
            NS_TEST_EXPECT_MSG_EQ(scenario.GetTotal("correct"),
                                  6 * GetEveryQuery().size(),
                                  protocol);
            const auto sent = scenario.monitoring->GetResults().at("nodes").GetNumbers("messages");
            NS_TEST_EXPECT_MSG_EQ(std::ranges::fold_left(sent, 0.0, std::plus()),
                                  scenario.GetTotal("uplinks"),
                                  protocol);
            Simulator::Destroy();
        }
    }
};

class ChainByHandTest : public SimulationTest
{
  public:
    ChainByHandTest()
        : SimulationTest("TAG on a chain: frames and joules by hand")
    {
    }

  private:
    void DoRun() override
    {
        MonitoringScenario scenario(3, "tag");
        scenario.CountUp();
        scenario.helper.SetRouting(
            CreateObject<TableRouting>(std::vector{Routing::SERVER, 0U, 1U}));
        scenario.Install()->AskEveryStep(Query::Mean());

        RunFor(Seconds(59));
        NS_TEST_EXPECT_MSG_EQ(scenario.GetTotal("frames"),
                              3 + 2 * 3,
                              "one flood, and a frame for each node and step");

        // The leaf sends its reading, 15 bytes. Each relay sends a sum and a count, 1 + 12 + 9
        // + 16.
        const double airS = (15 + 38 + 3 * 17 + 38) * 32e-6;
        const double lastHopS = (38 + 17) * 32e-6;
        const QueryResult& second = scenario.results.at(1);
        NS_TEST_EXPECT_MSG_EQ(*second.answer.result, 1, "the mean");
        NS_TEST_EXPECT_MSG_EQ(second.cost.Messages(), 3, "the logical messages");
        WSN_EXPECT_CLOSE(second.cost.energy.sendJ, 3 * 17.4e-3 * airS, "sending");
        WSN_EXPECT_CLOSE(second.cost.energy.receiveJ, 3 * 18.8e-3 * (airS - lastHopS), "receiving");
        WSN_EXPECT_CLOSE(second.cost.energy.listenJ, 3 * 3 * 18.8e-3 * 320e-6, "one check each");
    }
};

class BrokenTreeTest : public SimulationTest
{
  public:
    BrokenTreeTest()
        : SimulationTest("A dead relay cuts its subtree off, and a bad routing is refused")
    {
    }

  private:
    void DoRun() override
    {
        const uint32_t server = Routing::SERVER;
        {
            MonitoringScenario scenario(5, "tag");
            scenario.helper.SetRouting(
                CreateObject<TableRouting>(std::vector{server, 0U, 1U, server, Routing::NO_ROUTE}));
            scenario.Install()->AskEveryStep(Query::Count());
            RunFor(Seconds(10));
            scenario.GetRadio(0)->SetState(RadioState::OFF);
            RunFor(Seconds(30));
            const Table rows = scenario.monitoring->GetResults().at("queries");
            NS_TEST_EXPECT_MSG_EQ((rows.GetNumbers("result") == std::vector{4.0, 1.0}),
                                  true,
                                  "who was heard");
            NS_TEST_EXPECT_MSG_EQ((rows.GetNumbers("coverage") == std::vector{0.8, 0.2}),
                                  true,
                                  "who could be");
            NS_TEST_EXPECT_MSG_EQ(scenario.GetTotal("correct_live"), 0, "the living are missed");
            RunFor(Seconds(90));
            NS_TEST_EXPECT_MSG_EQ(scenario.GetTotal("unreachable"), 3, "and named");
            Simulator::Destroy();
        }
        for (const auto& [words, parent] : {std::pair{"loop", 1U}, {"parent 7", 7U}})
        {
            ExpectError(words, [&] {
                MonitoringScenario scenario(2, "tag");

                scenario.helper.SetRouting(CreateObject<TableRouting>(std::vector{parent, 0U}));
                scenario.Install();
                RunFor(Seconds(1));
            });
        }
    }
};

/// The greatest reading, as a user would write it: with no thought of empty partials.
class GreatestQuery : public QueryType
{
    void Add(const Query&, Partial& partial, const Reading& reading) const override
    {
        partial.sums = {partial.IsEmpty() ? reading.value
                                          : std::max(partial.sums.at(0), reading.value)};
    }

    void Merge(const Query&, Partial& partial, const Partial& other) const override
    {
        partial.sums.at(0) = std::max(partial.sums.at(0), other.sums.at(0));
    }

    Answer Finish(const Query&, Partial partial) const override
    {
        return {.numbers = partial.sums};
    }
};

class OutageTest : public SimulationTest
{
  public:
    OutageTest()
        : SimulationTest("A subtree that was cut off while the query changed answers the new one")
    {
    }

  private:
    void DoRun() override
    {
        RegisterQueryType<GreatestQuery>("greatest");
        MonitoringScenario scenario(5, "tag");
        scenario.helper.SetWorkload(CreateObject<CallbackWorkload>(
            [](uint32_t sensor, uint64_t) { return sensor < 2 ? NAN : 20.0 + sensor; }));
        const auto routing =
            CreateObject<TableRouting>(std::vector{Routing::SERVER, 0U, 1U, 2U, 3U});
        scenario.helper.SetRouting(routing);
        const auto server = scenario.Install();
        server->TraceConnectWithoutContext(
            "Step",
            Callback<void, uint64_t>([&](uint64_t step) {
                routing->parents[3] = step == 3 || step == 4 ? Routing::NO_ROUTE : 2;
                server->Ask(step < 3 ? Query::TopK(1, Order::SMALLEST) : Query{"greatest"});
            }));
        RunFor(Seconds(200));
        NS_TEST_EXPECT_MSG_EQ(
            (scenario.correct == std::vector{true, true, true, false, false, true, true}),
            true,
            "only in the outage wrong");
        NS_TEST_EXPECT_MSG_EQ(std::isnan(scenario.GetTotal("lifetime_s")),
                              true,
                              "the relays had less to do");
    }
};

class RoutingTestSuite : public TestSuite
{
  public:
    RoutingTestSuite()
        : TestSuite("wsn-routing")
    {
        AddTestCase(new AnyTreeTest);
        AddTestCase(new ChainByHandTest);
        AddTestCase(new BrokenTreeTest);
        AddTestCase(new OutageTest);
    }
};

RoutingTestSuite g_routingSuite;

} // namespace
