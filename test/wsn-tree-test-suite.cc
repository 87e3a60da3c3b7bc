// SPDX-License-Identifier: GPL-2.0-only

// The tree that the nodes build and repair themselves.

#include "wsn-monitoring-scenario.h"
#include "wsn-test-case.h"

#include "ns3/mobility-model.h"
#include "ns3/wsn-deployment.h"
#include "ns3/wsn-random.h"

#include <algorithm>
#include <ranges>

using namespace ns3;
using namespace ns3::wsn;

namespace
{

class LineByHandTest : public SimulationTest
{
  public:
    LineByHandTest()
        : SimulationTest("A line of four: frames and joules by hand")
    {
    }

  private:
    void DoRun() override
    {
        MonitoringScenario scenario(4, "tag");
        scenario.CountUp();
        NetworkHelper::Spread(scenario.sensors, scenario.serverNode, Topology::LINE, 40);
        scenario.network.SetRange(12);
        scenario.Install()->AskEveryStep(Query::Mean());
        RunFor(Seconds(89));

        const Results results = scenario.monitoring->GetResults();
        const Table& nodes = results.at("nodes");
        NS_TEST_EXPECT_MSG_EQ(results.at("summary").GetText(0, "routing_used"), "tree", "chosen");
        NS_TEST_EXPECT_MSG_EQ(scenario.GetTotal("depth"), 4, "hops");
        NS_TEST_EXPECT_MSG_EQ(scenario.GetTotal("correct"), 3, "answers");
        // A beacon from each, the query from the server and three relays, and a frame a sensor.
        NS_TEST_EXPECT_MSG_EQ(
            (results.at("queries").GetNumbers("frames") == std::vector{5.0 + 4 + 4, 4.0, 4.0}),
            true,
            "frames by step");

        // Bytes on the air, with 17 of overhead each.
        const double beacon = 19 + 17;
        const double query = 17 + 17; // 5 of flags, 2 of the rule, 6 for "mean", and 4 for k.
        const double reading = 15 + 17;
        const double partial = 38 + 17;
        for (uint32_t i = 0; i < 4; ++i)
        {
            const bool relay = i < 3;
            const double sent = beacon + (relay ? query + 3 * partial : 3 * reading);
            const double heard =
                (relay ? 2 : 1) * beacon + query + 3 * (i < 2 ? partial : (relay ? reading : 0));
            // For beacons in each step, and for a further request; a leaf knows that the query is
            // the last.
            const double checks = 3 + (relay ? 3 : 2);
            NS_TEST_EXPECT_MSG_EQ(nodes.GetText(i, "parent"),
                                  (i == 0 ? "server" : std::to_string(i)),
                                  "parent");
            NS_TEST_EXPECT_MSG_EQ(nodes.GetNumber(i, "depth"), i + 1, "depth");
            NS_TEST_EXPECT_MSG_EQ(nodes.GetNumber(i, "frames"), 1 + relay + 3, "frames");
            NS_TEST_EXPECT_MSG_EQ(nodes.GetNumber(i, "delivery"), 1, "delivery");
            WSN_EXPECT_CLOSE(nodes.GetNumber(i, "send_j"),
                             3 * 17.4e-3 * 32e-6 * sent,
                             "sending " << i);
            WSN_EXPECT_CLOSE(nodes.GetNumber(i, "receive_j"),
                             3 * 18.8e-3 * 32e-6 * heard,
                             "receiving " << i);
            WSN_EXPECT_CLOSE(nodes.GetNumber(i, "listen_j"),
                             3 * 18.8e-3 * 320e-6 * checks,
                             "listening " << i);
            // Four hops and three gaps, and in the first step the flood before them.
            const double upS = (reading + 3 * partial) * 32e-6 + 3 * 192e-6;
            WSN_EXPECT_CLOSE(nodes.GetNumber(i, "latency_s"),
                             (upS + 4 * (query * 32e-6 + 192e-6) / 3),
                             "latency");
        }
    }
};

/// A random field, and who can reach the server by its geometry.
struct RandomField : MonitoringScenario
{
    static constexpr double SIDE_M = 150;
    static constexpr double RANGE_M = 45;

    RandomField(const std::string& protocol, double loss, int64_t seed)
        : MonitoringScenario(40, protocol)
    {
        NetworkHelper::Spread(sensors, serverNode, Topology::RANDOM, SIDE_M, 500 + seed);
        network.SetRange(RANGE_M);
        network.SetLoss(loss);
        helper.SetWorkload(CreateObjectWithAttributes<SyntheticWorkload>("Model",
                                                                         StringValue("walk"),
                                                                         "StepDeviation",
                                                                         DoubleValue(0.2)));
    }

    uint32_t CountConnected() const
    {
        std::vector<Ptr<Node>> reached{serverNode};
        for (size_t next = 0; next < reached.size(); ++next)
        {
            const auto here = reached[next]->GetObject<MobilityModel>();
            for (uint32_t i = 0; i < sensors.GetN(); ++i)
            {
                if (const auto node = sensors.Get(i);
                    GetRadio(i)->IsOn() && !std::ranges::contains(reached, node) &&
                    here->GetDistanceFrom(node->GetObject<MobilityModel>()) <= RANGE_M)
                {
                    reached.push_back(node);
                }
            }
        }
        return reached.size() - 1;
    }

    /// The living sensor with the most descendants.
    uint32_t FindBusiestRelay() const
    {
        const auto routing = monitoring->GetServer()->GetRouting();
        std::vector<uint32_t> below(sensors.GetN());
        for (uint32_t i = 0; i < below.size(); ++i)
        {
            for (uint32_t above = routing->GetParent(i); above < below.size();
                 above = routing->GetParent(above))
            {
                below[above] += GetRadio(i)->IsOn() && GetRadio(above)->IsOn();
            }
        }
        return std::ranges::max_element(below) - below.begin();
    }

    bool HasLoop() const
    {
        const auto routing = monitoring->GetServer()->GetRouting();
        return std::ranges::any_of(std::views::iota(0U, sensors.GetN()), [&](uint32_t node) {
            uint32_t hops = 0;
            for (; node < sensors.GetN() && GetRadio(node)->IsOn() && hops <= sensors.GetN();
                 ++hops)
            {
                node = routing->GetParent(node);
            }
            return hops > sensors.GetN();
        });
    }
};

class RepairTest : public SimulationTest
{
  public:
    RepairTest(const std::string& protocol, double loss, int64_t seeds)
        : SimulationTest(
              Format("Deaths and moves are repaired: {} at a loss of {}", protocol, loss)),
          m_protocol(protocol),
          m_loss(loss),
          m_seeds(seeds)
    {
    }

  private:
    void DoRun() override
    {
        for (int64_t seed = 0; seed < m_seeds; ++seed)
        {
            RandomField field(m_protocol, m_loss, seed);
            const auto server = field.Install(seed);
            const bool counts = m_protocol == "tag";
            const uint64_t allowed = m_protocol.starts_with("fil") ? 10 + 3 : 3;
            const uint64_t period = allowed + 4;
            server->SetAttribute("MaxSteps", UintegerValue(7 * period));
            Random random(seed);
            // In turn the busiest relay dies, and it and five others move.
            server->TraceConnectWithoutContext(
                "Step",
                Callback<void, uint64_t>([&](uint64_t step) {
                    if (step > 0 && step % (2 * period) == period)
                    {
                        field.GetRadio(field.FindBusiestRelay())->SetState(RadioState::OFF);
                    }
                    for (int i = 0; step > 0 && step % (2 * period) == 0 && i < 6; ++i)
                    {
                        const uint32_t mover = i == 0 ? field.FindBusiestRelay() : random.Below(40);
                        const double x = RandomField::SIDE_M * random.Unit();
                        NetworkHelper::Place(field.sensors.Get(mover),
                                             {x, RandomField::SIDE_M * random.Unit(), 0});
                    }
                }));
            server->AskEveryStep(
                counts ? Query::Count() : Query::TopK(5),
                [&](const QueryResult& result) {
                    const std::string where = Format("seed {}, step {}", seed, result.step);
                    const uint32_t connected = field.CountConnected();
                    NS_TEST_EXPECT_MSG_LT_OR_EQ((counts ? *result.answer.result : 0),
                                                connected,
                                                "counted twice: " << where);
                    if (result.step % period < allowed && result.step >= period)
                    {
                        return;
                    }
                    NS_TEST_EXPECT_MSG_EQ(server->GetStrength().covered, connected, where);
                    NS_TEST_EXPECT_MSG_EQ((counts ? *result.answer.result : connected),
                                          connected,
                                          where);
                    NS_TEST_EXPECT_MSG_EQ(field.HasLoop(), false, where);
                    NS_TEST_EXPECT_MSG_EQ(
                        (field.correctLive.back() || connected < field.monitoring->CountAlive()),
                        true,
                        where);
                });
            Simulator::Run();
            NS_TEST_EXPECT_MSG_EQ(field.results.size(), 7 * period, "all steps");
            Simulator::Destroy();
        }
    }

    std::string m_protocol;
    double m_loss;
    int64_t m_seeds;
};

class DoubtTest : public SimulationTest
{
  public:
    DoubtTest()
        : SimulationTest("An answer that lacks a subtree is flagged, and only for a while")
    {
    }

  private:
    void DoRun() override
    {
        for (const auto& [protocol, loss] :
             {std::pair{"tag", 0.0}, {"adaptive", 0.0}, {"tag", 0.2}, {"filter", 0.2}})
        {
            RandomField field(protocol, loss, 1);
            const auto server = field.Install();
            server->SetAttribute("MaxSteps", UintegerValue(12));
            server->AskEveryStep(Query::TopK(5), [&](const QueryResult& result) {
                if (result.step == 4)
                {
                    field.GetRadio(field.FindBusiestRelay())->SetState(RadioState::OFF);
                }
                if (result.step <= 5 || result.step > 8)
                {
                    NS_TEST_EXPECT_MSG_EQ(result.answer.flagged,
                                          (result.step == 5),
                                          protocol << " at " << loss << ", step " << result.step);
                }
            });
            Simulator::Run();
            const auto delivery = field.monitoring->GetResults().at("nodes").GetNumbers("delivery");
            NS_TEST_EXPECT_MSG_EQ(std::ranges::contains(delivery, 11.0 / 12) ||
                                      protocol != std::string("tag") || loss > 0,
                                  true,
                                  "an orphan lost one report");
            Simulator::Destroy();
        }
    }
};

class EveryRoutingTest : public SimulationTest
{
  public:
    EveryRoutingTest()
        : SimulationTest("Every protocol answers every query on every routing")
    {
    }

  private:
    void DoRun() override
    {
        for (const std::string& routing : GetRoutingNames())
        {
            for (const std::string& protocol : GetMonitoringProtocolNames())
            {
                Check(routing, protocol, 0);
                Check(routing, protocol, 0.15);
            }
        }
    }

    void Check(const std::string& routing, const std::string& protocol, double loss)
    {
        MonitoringScenario scenario(12, protocol);
        NetworkHelper::Spread(scenario.sensors, scenario.serverNode, Topology::LINE, 120);
        if (routing == "auto" || routing == "tree")
        {
            scenario.network.SetRange(35);
        }
        scenario.network.SetLoss(loss);
        scenario.helper.SetRouting(MakeRouting(routing));
        scenario.helper.SetAttribute("MaxSteps", UintegerValue(3));
        scenario.helper.SetWorkload(
            CreateObjectWithAttributes<SyntheticWorkload>("Dimensions", UintegerValue(2)));
        const auto server = scenario.Install();
        for (const Query& query : GetEveryQuery())
        {
            server->AskEveryStep(query);
        }
        Simulator::Run();
        const std::string where = Format("{} on {} at a loss of {}", protocol, routing, loss);
        NS_TEST_EXPECT_MSG_EQ(scenario.GetTotal("correct"), 3 * GetEveryQuery().size(), where);
        const auto sent = scenario.monitoring->GetResults().at("nodes").GetNumbers("messages");
        NS_TEST_EXPECT_MSG_EQ(std::ranges::fold_left(sent, 0.0, std::plus()),
                              scenario.GetTotal("uplinks"),
                              where);
        Simulator::Destroy();
    }
};

class TreeTestSuite : public TestSuite
{
  public:
    TreeTestSuite()
        : TestSuite("wsn-tree")
    {
        AddTestCase(new LineByHandTest);

        for (const char* protocol : {"tag", "adaptive", "filter", "fila"})
        {
            AddTestCase(new RepairTest(protocol, 0, 8));
            AddTestCase(new RepairTest(protocol, 0.1, 3));
        }
        AddTestCase(new DoubtTest);
        AddTestCase(new EveryRoutingTest);
    }
};

TreeTestSuite g_treeSuite;

} // namespace
