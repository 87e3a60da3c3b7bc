// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-monitoring-scenario.h"
#include "wsn-test-case.h"

#include "ns3/lr-wpan-net-device.h"
#include "ns3/lr-wpan-phy.h"
#include "ns3/mobility-model.h"
#include "ns3/wsn-deployment.h"

#include <map>

using namespace ns3;
using namespace ns3::wsn;

namespace
{

using PhyState = WSN_LR_WPAN_PHY_STATE;

Ptr<wsn::lrwpan::LrWpanPhy>
GetPhy(Ptr<NetDevice> device)
{
    return DynamicCast<wsn::lrwpan::LrWpanNetDevice>(device)->GetPhy();
}

/// Reliable rounds give each protocol the replies that the ideal channel does.
class SameMessagesTest : public SimulationTest
{
  public:
    SameMessagesTest(LinkType link, double loss)
        : SimulationTest(
              std::string("Exact answers, at the ideal channel's count of messages, on ") +
              (link == LinkType::IDEAL ? "the ideal channel" : "lr-wpan") +
              (loss > 0 ? " with loss" : "")),
          m_link(link),
          m_loss(loss)
    {
    }

  private:
    void DoRun() override
    {
        for (const char* protocol :
             {"collect", "maximum", "one-shot", "sketch", "adaptive", "filter", "tag", "fila"})
        {
            const Table ideal = Simulate(protocol, LinkType::IDEAL, 0);
            const Table real = Simulate(protocol, m_link, m_loss);
            NS_TEST_EXPECT_MSG_EQ(real.GetNumber(0, "correct"),
                                  ideal.GetNumber(0, "correct"),
                                  protocol);
            NS_TEST_EXPECT_MSG_GT(real.GetNumber(0, "correct"), 8, protocol);
            NS_TEST_EXPECT_MSG_GT(real.GetNumber(0, "frames"),
                                  real.GetNumber(0, "messages"),
                                  protocol);
            // The heights are the same, so only a late reply to an early slot can change the count.
            NS_TEST_EXPECT_MSG_EQ_TOL(real.GetNumber(0, "messages"),
                                      ideal.GetNumber(0, "messages"),
                                      0.02 * ideal.GetNumber(0, "messages"),
                                      protocol);
        }
    }

    static Table Simulate(const char* protocol, LinkType link, double loss)
    {
        MonitoringScenario scenario(20, protocol, link);
        scenario.network.SetLoss(loss);
        scenario.helper.SetWorkload(
            CreateObjectWithAttributes<SyntheticWorkload>("Model",
                                                          StringValue("walk"),
                                                          "StepDeviation",
                                                          DoubleValue(0.2)));
        const auto server = scenario.Install();
        scenario.monitoring->SetFrameCount(NetworkHelper::CountFrames(scenario.devices));
        server->AskEveryStep(Query::TopK(3));
        server->Ask(Query::StrongSelect(1, 0.5, 0.1));
        RunFor(Seconds(8 * 30 - 1));
        Table summary = scenario.monitoring->GetSummary();
        Simulator::Destroy();
        return summary;
    }

    LinkType m_link;
    double m_loss;
};

class QueriesEndTest : public SimulationTest
{
  public:
    QueriesEndTest()
        : SimulationTest("Queries end under heavy loss and among the dead")
    {
    }

  private:
    void DoRun() override
    {
        for (LinkType link : {LinkType::IDEAL, LinkType::LR_WPAN})
        {
            MonitoringScenario lossy(20, "one-shot", link);
            lossy.network.SetLoss(0.95);
            lossy.CountUp();
            lossy.helper.SetAttribute("MaxSteps", UintegerValue(5));
            lossy.Install()->AskEveryStep(Query::TopK(5));
            MonitoringScenario dead(20, "adaptive", link);
            dead.network.SetBatteryAttribute("InitialEnergyJ", DoubleValue(1e-4));
            dead.Install()->AskEveryStep(Query::TopK(5));
            RunFor(Seconds(5 * 30 - 1));
            dead.monitoring->GetServer()->SetAttribute("MaxSteps", UintegerValue(5));
            RunFor(Hours(1));

            NS_TEST_ASSERT_MSG_EQ(lossy.results.size(), 5, "all are answered");
            for (size_t i = 0; i < 5; ++i)
            {
                const auto& items = lossy.results[i].items;
                const bool exact = items.size() == 5 && items.back().sensor == 15;
                NS_TEST_EXPECT_MSG_EQ(lossy.correct[i], exact, "a wrong answer shows as wrong");
            }
            NS_TEST_EXPECT_MSG_LT(lossy.GetTotal("correct"), 5, "and some are wrong");
            NS_TEST_EXPECT_MSG_EQ(lossy.results.back().answer.flagged, true, "as the server finds");
            NS_TEST_ASSERT_MSG_EQ(dead.results.size(), 5, "all are answered");
            NS_TEST_EXPECT_MSG_EQ(dead.results.back().items.size(), 0, "with nothing");
            Simulator::Destroy();
        }
    }
};

class UnreachableTest : public SimulationTest
{
  public:
    UnreachableTest()
        : SimulationTest("A sensor out of range is reported")
    {
    }

  private:
    void DoRun() override
    {
        MonitoringScenario scenario(5, "adaptive", LinkType::LR_WPAN);
        NetworkHelper::Place(scenario.serverNode, {20, 20, 0});
        NetworkHelper::Place(scenario.sensors.Get(4), {1000, 0, 0});
        scenario.CountUp();
        scenario.Install()->AskEveryStep(Query::TopK(1));
        RunFor(Seconds(89));
        NS_TEST_EXPECT_MSG_EQ(scenario.monitoring->GetSummary().GetText(0, "unreachable_ids"),
                              "5",
                              "by its id");
        NS_TEST_EXPECT_MSG_EQ(scenario.monitoring->GetServer()->GetRecord(4).missedSteps,
                              3,
                              "in every step");
        NS_TEST_EXPECT_MSG_EQ(scenario.GetTotal("correct"),
                              0,
                              "and the answers without it are wrong");

        scenario.sensors.Get(0)->GetObject<MobilityModel>()->SetPosition({0, 1000, 0});
        RunFor(Seconds(120));
        NS_TEST_EXPECT_MSG_EQ(scenario.monitoring->GetSummary().GetText(0, "unreachable_ids"),
                              "1 5",
                              "so is one that has moved away");
    }
};

class PhyEnergyTest : public SimulationTest
{
  public:
    PhyEnergyTest()
        : SimulationTest("lr-wpan joules are the PHY's state times x currents x voltage")
    {
    }

  private:
    void DoRun() override
    {
        using namespace wsn::lrwpan;
        MonitoringScenario scenario(10, "collect", LinkType::LR_WPAN);
        scenario.network.SetRadioAttribute("ListenCurrentA", DoubleValue(10e-3));
        scenario.Install()->AskEveryStep(Query::TopK(1));
        std::map<PhyState, double> seconds;
        Time since;
        GetPhy(scenario.devices.Get(2))
            ->TraceConnectWithoutContext(
                "TrxStateValue",
                Callback<void, PhyState, PhyState>([&](PhyState before, PhyState) {
                    seconds[before] += (Simulator::Now() - std::exchange(since, Simulator::Now()))
                                           .GetNanoSeconds() /
                                       1e9;
                }));
        RunFor(Seconds(100));
        seconds[IEEE_802_15_4_PHY_TRX_OFF] += 100 - since.GetSeconds();

        const RadioEnergy energy = scenario.GetRadio(2)->GetEnergy();
        WSN_EXPECT_CLOSE(energy.sendJ,
                         seconds.at(IEEE_802_15_4_PHY_BUSY_TX) * 17.4e-3 * 3,
                         "sending");
        WSN_EXPECT_CLOSE(energy.receiveJ,
                         seconds.at(IEEE_802_15_4_PHY_BUSY_RX) * 18.8e-3 * 3,
                         "receiving");
        WSN_EXPECT_CLOSE(
            energy.listenJ,
            (seconds.at(IEEE_802_15_4_PHY_RX_ON) + seconds.at(IEEE_802_15_4_PHY_TX_ON)) * 10e-3 * 3,
            "listening");
        WSN_EXPECT_CLOSE(energy.sleepJ,
                         seconds.at(IEEE_802_15_4_PHY_TRX_OFF) * 20e-6 * 3,
                         "sleeping");
        NS_TEST_EXPECT_MSG_GT(seconds.at(IEEE_802_15_4_PHY_TRX_OFF),
                              99.5,
                              "the PHY is off between queries");
        Simulator::Destroy();
    }
};

class DyingRadioTest : public SimulationTest
{
  public:
    DyingRadioTest()
        : SimulationTest("lr-wpan radios die in every state, and then send nothing")
    {
    }

  private:
    void DoRun() override
    {
        // Only one state draws current, so that is where each battery runs out.
        const std::array currents{"SendCurrentA",
                                  "ReceiveCurrentA",
                                  "ListenCurrentA",
                                  "SleepCurrentA"};
        for (const std::string drawing : currents)
        {
            MonitoringScenario scenario(16, "collect", LinkType::LR_WPAN);
            for (const char* current : currents)
            {
                scenario.network.SetRadioAttribute(current,
                                                   DoubleValue(current == drawing ? 0.01 : 0));
            }
            scenario.helper.SetAttribute("StepInterval", TimeValue(Seconds(2)));
            scenario.Install()->AskEveryStep(Query::TopK(3));
            int framesFromTheDead = 0;
            for (uint32_t i = 0; i < 16; ++i)
            {
                scenario.SetBattery(i, (i + 1) * 11.3e-6);
                GetPhy(scenario.devices.Get(i))
                    ->TraceConnectWithoutContext(
                        "PhyTxBegin",
                        Callback<void, Ptr<const Packet>>([&, i](Ptr<const Packet>) {
                            framesFromTheDead += !scenario.GetRadio(i)->IsOn();
                        }));
            }
            RunFor(Seconds(19.9));
            NS_TEST_EXPECT_MSG_EQ(scenario.GetTotal("dead"), 16, drawing);
            NS_TEST_EXPECT_MSG_EQ(framesFromTheDead, 0, drawing);
            NS_TEST_EXPECT_MSG_EQ(scenario.GetTotal("correct_live"), 10, drawing);
            NS_TEST_EXPECT_MSG_LT(scenario.GetTotal("correct"), 10, drawing);
            WSN_EXPECT_CLOSE(scenario.GetRadio(15)->GetTotalEnergyConsumption(),
                             16 * 11.3e-6,
                             drawing);
            Simulator::Destroy();
        }

        MonitoringScenario free(5, "adaptive", LinkType::LR_WPAN);
        for (const char* current : currents)
        {
            free.network.SetRadioAttribute(current, DoubleValue(0));
        }
        free.Install()->AskEveryStep(Query::TopK(3));
        RunFor(Seconds(59));
        NS_TEST_EXPECT_MSG_EQ(free.GetTotal("energy_j"), 0, "zero currents");
        NS_TEST_EXPECT_MSG_EQ(free.GetTotal("correct"), 2, "work as any others");
    }
};

class LateServerTest : public SimulationTest
{
  public:
    LateServerTest()
        : SimulationTest("lr-wpan radios sleep until a late server starts")
    {
    }

  private:
    void DoRun() override
    {
        std::vector<double> queryJ;
        std::vector<double> lifetimeS;
        for (const double startS : {0, 100})
        {
            MonitoringScenario scenario(5, "collect", LinkType::LR_WPAN);
            scenario.helper.SetAttribute("MaxSteps", UintegerValue(3));
            const auto server = scenario.Install();
            server->SetStartTime(Seconds(startS));
            server->AskEveryStep(Query::TopK(1));
            RunFor(Seconds(startS + 91));
            const QueryResult& first = scenario.results.at(0);
            queryJ.push_back(first.cost.energy.ActiveJ() + first.upkeep.energy.ActiveJ());
            lifetimeS.push_back(scenario.GetTotal("lifetime_s"));
            NS_TEST_EXPECT_MSG_LT(scenario.GetTotal("listen_j"), 0.1, "waiting awake costs 28 J");
            Simulator::Destroy();
        }
        NS_TEST_EXPECT_MSG_EQ_TOL(queryJ[1], queryJ[0], 0.02 * queryJ[0], "the first query");
        NS_TEST_EXPECT_MSG_EQ_TOL(lifetimeS[1], lifetimeS[0], 0.01 * lifetimeS[0], "the lifetime");
    }
};

class RadioTestSuite : public TestSuite
{
  public:
    RadioTestSuite()
        : TestSuite("wsn-radio")
    {
        AddTestCase(new SameMessagesTest(LinkType::LR_WPAN, 0));
        AddTestCase(new SameMessagesTest(LinkType::LR_WPAN, 0.1));
        AddTestCase(new SameMessagesTest(LinkType::IDEAL, 0.1));
        AddTestCase(new QueriesEndTest);
        AddTestCase(new UnreachableTest);
        AddTestCase(new PhyEnergyTest);
        AddTestCase(new DyingRadioTest);
        AddTestCase(new LateServerTest);
    }
};

RadioTestSuite g_radioSuite;

} // namespace
