// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-stock-top-k.h"

#include "wsn-bench.h"

#include "ns3/application.h"
#include "ns3/basic-energy-source.h"
#include "ns3/random-variable-stream.h"
#include "ns3/simple-device-energy-model.h"
#include "ns3/simple-net-device-helper.h"
#include "ns3/simulator.h"
#include "ns3/wsn-compat.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace ns3::wsn
{

namespace
{

/// Both a probe and, in `low`, a reply.
struct Message
{
    double low;
    double high;
    uint32_t height;
    uint32_t query;

    Ptr<Packet> ToPacket() const
    {
        return Create<Packet>(reinterpret_cast<const uint8_t*>(this), sizeof *this);
    }

    static Message From(const Packet& packet)
    {
        Message message{};
        packet.CopyData(reinterpret_cast<uint8_t*>(&message), sizeof message);
        return message;
    }
};

class StockSensor : public Application
{
  public:
    StockSensor(Ptr<NetDevice> device, Ptr<UniformRandomVariable> random)
        : m_random(random),
          m_reading(random->GetValue())
    {
        const auto source = CreateObject<energy::BasicEnergySource>();
        source->SetNode(device->GetNode());
        source->SetInitialEnergy(18720);
        source->AppendDeviceEnergyModel(m_radio);
        m_radio->SetNode(device->GetNode());
        m_radio->SetEnergySource(source);
        m_source = source;
        device->SetReceiveCallback(MakeCallback(&StockSensor::Hear, this));
    }

  private:
    bool Hear(Ptr<NetDevice> device,
              Ptr<const Packet> packet,
              uint16_t protocol,
              const Address& from)
    {
        const Message probe = Message::From(*packet);
        if (std::exchange(m_query, probe.query) != probe.query)
        {
            m_height = 1 - std::log2(m_random->GetValue());
        }
        const bool replies =
            m_height >= probe.height && m_reading > probe.low && m_reading < probe.high;
        m_radio->SetCurrentA(replies ? 0.0362 : 0.0188);
        Simulator::Schedule(MilliSeconds(1),
                            &energy::SimpleDeviceEnergyModel::SetCurrentA,
                            m_radio,
                            0.0);
        return !replies || device->Send(Message{m_reading, 0, 0, 0}.ToPacket(), from, protocol);
    }

    void DoDispose() override
    {
        m_source->Dispose();
        Application::DoDispose();
    }

    Ptr<Object> m_source;
    Ptr<energy::SimpleDeviceEnergyModel> m_radio{CreateObject<energy::SimpleDeviceEnergyModel>()};
    Ptr<UniformRandomVariable> m_random;
    double m_reading;
    double m_height{0};
    uint32_t m_query{0};
};

class StockServer
{
  public:
    StockServer(Ptr<NetDevice> device, uint32_t sensors, uint32_t queries)
        : m_device(device),
          m_top(std::ceil(std::log2(sensors))),
          m_query(queries + 1)
    {
        device->SetReceiveCallback(MakeCallback(&StockServer::Hear, this));
        Simulator::ScheduleNow(&StockServer::NextRound, this);
    }

  private:
    void NextRound()
    {
        while (!m_gaps.empty() && m_gaps.begin()->second == 0)
        {
            m_low = m_gaps.begin()->first;
            m_gaps.erase(m_gaps.begin());
            ++m_found;
        }
        if (m_gaps.empty() || m_found >= 10)
        {
            m_gaps = {{2, m_top}};
            m_low = -1;
            m_found = 0;
            if (--m_query == 0)
            {
                Simulator::Stop();
                return;
            }
        }
        auto& [high, height] = *m_gaps.begin();
        m_device->Send(Message{m_low, high, height, m_query}.ToPacket(),
                       m_device->GetBroadcast(),
                       1);
        m_nextHeight = --height;
        Simulator::Schedule(MilliSeconds(10), &StockServer::NextRound, this);
    }

    bool Hear(Ptr<NetDevice>, Ptr<const Packet> packet, uint16_t, const Address&)
    {
        m_gaps[Message::From(*packet).low] = m_nextHeight;
        return true;
    }

    Ptr<NetDevice> m_device;
    uint32_t m_top;
    uint32_t m_query;
    std::map<double, uint32_t> m_gaps; //!< The next height to probe below each known reading.
    double m_low{0};
    uint32_t m_found{0};
    uint32_t m_nextHeight{0};
};

} // namespace

StockTimes
TimeStockTopK(uint32_t sensors, uint32_t queries)
{
    std::optional<StockServer> server;
    const double setUp = Bench::Time([&] {
        const NetDeviceContainer devices =
            SimpleNetDeviceHelper().Install(NodeContainer(sensors + 1));
        const auto random = CreateObject<UniformRandomVariable>();
        random->SetStream(1);
        for (uint32_t i = 0; i < sensors; ++i)
        {
            devices.Get(i)->GetNode()->AddApplication(
                CreateObject<StockSensor>(devices.Get(i), random));
        }
        server.emplace(devices.Get(sensors), sensors, queries);
    });
    const double run = Bench::Time(&Simulator::Run);
    Simulator::Destroy();
    return {setUp / sensors, run / queries};
}

} // namespace ns3::wsn
