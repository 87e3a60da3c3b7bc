// SPDX-License-Identifier: GPL-2.0-only

// LEACH and its kin, with their literature's accounting.

#include "wsn-monitoring-scenario.h"
#include "wsn-test-case.h"

#include "ns3/integer.h"

#include <algorithm>

using namespace ns3;
using namespace ns3::wsn;

namespace
{

/// The mean of all readings in each step, in frames of 2,000 bits and with free control.
struct PaperScenario : MonitoringScenario
{
    PaperScenario(uint32_t n, Ptr<Routing> routing)
        : MonitoringScenario(n, "tag")
    {
        network.SetRadio("leach-2000");
        network.SetChannelAttribute("DataBits", IntegerValue(2000));
        network.SetChannelAttribute("ControlBits", IntegerValue(0));
        helper.SetRouting(routing);
    }

    void Run(uint64_t steps)
    {
        helper.SetAttribute("MaxSteps", UintegerValue(steps));
        Install()->AskEveryStep(Query::Mean());
    }
};

class LastIsHead : public LeachRouting
{
    bool IsHead(uint32_t node, uint64_t) override
    {
        return node + 1 == GetNetwork().GetSize();
    }
};

class FirstOrderByHandTest : public SimulationTest
{
  public:
    FirstOrderByHandTest()
        : SimulationTest("Each routing's joules on a line, by hand")
    {
    }

  private:
    void DoRun() override
    {
        // Sensors at 40, 80 and 120 m.
        const auto send = [](double metres) { return 2000 * (50e-9 + 100e-12 * metres * metres); };
        const double receive = 2000 * 50e-9;
        const double merge = 2000 * 5e-9;
        Check(MakeRouting("star"), {send(40), send(80), send(120)});
        Check(CreateObject<LastIsHead>(),
              {send(80), send(40), 2 * receive + 3 * merge + send(120)});
        Check(MakeRouting("mte"), {3 * send(40) + 2 * receive, 2 * send(40) + receive, send(40)});
        // The chain starts furthest out, and so does the turn to send to the server.
        Check(MakeRouting("pegasis"),
              {send(40), send(40) + receive + 2 * merge, send(120) + receive + 2 * merge});
    }

    void Check(Ptr<Routing> routing, const std::vector<double>& joules)
    {
        PaperScenario scenario(3, routing);
        NetworkHelper::Spread(scenario.sensors, scenario.serverNode, Topology::LINE, 120);
        scenario.Run(1);
        Simulator::Run();
        const Table nodes = scenario.monitoring->GetResults().at("nodes");
        for (size_t i = 0; i < joules.size(); ++i)
        {
            WSN_EXPECT_CLOSE(nodes.GetNumber(i, "energy_j"),
                             joules[i],
                             routing->GetName() << ", sensor " << i);
        }
        NS_TEST_EXPECT_MSG_EQ(scenario.GetTotal("correct"), 1, routing->GetName());
        Simulator::Destroy();
    }
};

class RotationTest : public SimulationTest
{
  public:
    RotationTest()
        : SimulationTest("Each node is a head once in a cycle")
    {
    }

  private:
    /// Counts the turns.
    struct Counted : LeachRouting
    {
        bool IsHead(uint32_t node, uint64_t step) override
        {
            const bool head = LeachRouting::IsHead(node, step);
            turns.at(step / 20).at(node) += head;
            early += head && step % 20 < 10;
            return head;
        }

        std::vector<std::vector<int>> turns{4, std::vector<int>(100)};
        int early{0};
    };

    void DoRun() override
    {
        const auto routing = CreateObject<Counted>();
        PaperScenario scenario(100, routing);
        NetworkHelper::Spread(scenario.sensors, scenario.serverNode, Topology::RANDOM, 50, 7);
        scenario.Run(80);
        Simulator::Run();
        for (const auto& cycle : routing->turns)
        {
            NS_TEST_EXPECT_MSG_EQ(std::ranges::count(cycle, 1), 100, "once");
        }
        // Binomial(400, 1/2), within four standard deviations.
        NS_TEST_EXPECT_MSG_EQ_TOL(routing->early, 200, 40, "evenly over the cycle");
    }
};

class ClustersTestSuite : public TestSuite
{
  public:
    ClustersTestSuite()
        : TestSuite("wsn-clusters")
    {
        AddTestCase(new FirstOrderByHandTest);
        AddTestCase(new RotationTest);
    }
};

ClustersTestSuite g_clustersSuite;

} // namespace
