// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-sensor-application.h"

#include "ns3/wsn-error.h"
#include "ns3/wsn-sensor.h"
#include "ns3/wsn-server-mac.h"

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(SensorApplication);

TypeId
SensorApplication::GetTypeId()
{
    static TypeId tid = TypeId("ns3::wsn::SensorApplication")
                            .SetParent<Application>()
                            .SetGroupName("Wsn")
                            .AddConstructor<SensorApplication>();
    return tid;
}

/// What a sensor needs once it runs by itself.
struct SensorApplication::Stack
{
    Trigger trigger;
    std::optional<Sensor> sensor;
    std::unique_ptr<SensorMac> mac;
    uint64_t steps{0};
};

SensorApplication::SensorApplication() = default;

SensorApplication::SensorApplication(const SensorApplication& other)
    : Application(other)
{
}

SensorApplication::~SensorApplication() = default;

void
SensorApplication::Join(Ptr<Deployment> deployment, uint32_t index, Ptr<Endpoint> endpoint)
{
    m_deployment = deployment;
    m_index = index;
    m_endpoint = endpoint;
    GetRecord().application = this;
}

Deployment&
SensorApplication::GetDeployment() const
{
    if (!m_deployment)
    {
        throw Error("the sensor has no network: MonitoringHelper did not install it, or the "
                    "simulation has been destroyed");
    }
    return *m_deployment;
}

SensorApplication::Stack&
SensorApplication::GetStack()
{
    if (!m_stack)
    {
        m_stack = std::make_unique<Stack>();
    }
    return *m_stack;
}

Endpoint&
SensorApplication::GetEndpoint() const
{
    return *m_endpoint;
}

SensorRecord&
SensorApplication::GetRecord() const
{
    return GetDeployment().records[m_index];
}

Sensor&
SensorApplication::GetSensor()
{
    Stack& stack = GetStack();
    if (!stack.sensor)
    {
        const MonitoringProtocol& protocol = *GetDeployment().protocol;
        stack.sensor.emplace(*m_deployment->lottery, protocol.MakeSensorSide());
        stack.trigger = stack.trigger ? stack.trigger : protocol.MakeTrigger();
    }
    return *stack.sensor;
}

void
SensorApplication::SetMac(std::unique_ptr<SensorMac> mac)
{
    GetStack().mac = std::move(mac);
}

void
SensorApplication::SetTrigger(Trigger trigger)
{
    GetDeployment().hasTriggers = true;
    GetStack().trigger = std::move(trigger);
}

std::optional<std::vector<Reply>>
SensorApplication::WakeUp(uint64_t step)
{
    if (!GetDeployment().CallRoll(m_index))
    {
        return std::nullopt;
    }
    Sensor& sensor = GetSensor();
    ++m_stack->steps;
    return sensor.WakeUp(step, m_deployment->field.Sense(m_index), m_stack->trigger);
}

uint64_t
SensorApplication::CountSteps() const
{
    return m_stack ? m_stack->steps : 0;
}

uint32_t
SensorApplication::GetIndex() const
{
    return m_index;
}

void
SensorApplication::SetReading(double value, uint8_t coordinate)
{
    GetDeployment().field.EditReadings(coordinate)[m_index] = value;
}

void
SensorApplication::DoInitialize()
{
    // The usual case needs no start event, of which there could be millions.
    if (m_startTime.IsZero() && m_stopTime.IsZero())
    {
        StartApplication();
        return;
    }
    Application::DoInitialize();
}

void
SensorApplication::StartApplication()
{
    SetRunning(true);
}

void
SensorApplication::StopApplication()
{
    SetRunning(false);
}

void
SensorApplication::SetRunning(bool running)
{
    GetRecord().running = running;
    ++m_deployment->runningChanges;
}

void
SensorApplication::DoDispose()
{
    m_stack.reset();
    m_deployment = nullptr;
    Application::DoDispose();
}

} // namespace ns3::wsn
