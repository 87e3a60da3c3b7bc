// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_SENSOR_APPLICATION_H
#define WSN_SENSOR_APPLICATION_H

#include "ns3/application.h"
#include "ns3/wsn-endpoint.h"
#include "ns3/wsn-session.h"

#include <memory>

namespace ns3::wsn
{

struct Deployment;
class Sensor;
class SensorMac;
struct SensorRecord;

/**
 * A sensor. While it runs, it wakes at the start of each step, latches its reading, reports under
 * its standing queries and answers requests, for its children too. Starting and stopping take
 * effect at the next wake-up.
 */
class SensorApplication : public Application
{
  public:
    static TypeId GetTypeId();

    SensorApplication();

    /// Copies only the attributes, which is faster than setting them.
    SensorApplication(const SensorApplication& other);

    ~SensorApplication() override;

    /// The sensor's index, as answers give it.
    uint32_t GetIndex() const;

    /// Sets the reading that the next step latches. NaN means that there is none.
    void SetReading(double value, uint8_t coordinate = 0);

    /// Lets the sensor speak first on a condition of its own, in place of the protocol's.
    void SetTrigger(Trigger trigger);

    // The rest is for MonitoringHelper and the MACs.

    /// Makes this sensor number @p index of the deployment.
    void Join(Ptr<Deployment> deployment, uint32_t index, Ptr<Endpoint> endpoint);

    Endpoint& GetEndpoint() const;
    SensorRecord& GetRecord() const;

    /// Made at the first call, so the tuned path does without.
    Sensor& GetSensor();

    /// The steps that it has woken for, off the tuned path.
    uint64_t CountSteps() const;

    /// In place of the one before.
    void SetMac(std::unique_ptr<SensorMac> mac);

    /// Starts a step. Returns what the sensor says unasked, or nothing if it takes no part.
    std::optional<std::vector<Reply>> WakeUp(uint64_t step);

  private:
    struct Stack;

    void StartApplication() override;
    void StopApplication() override;
    void DoInitialize() override;
    void DoDispose() override;

    Deployment& GetDeployment() const;
    Stack& GetStack();
    void SetRunning(bool running);

    Ptr<Deployment> m_deployment;
    Ptr<Endpoint> m_endpoint;
    std::unique_ptr<Stack> m_stack;
    uint32_t m_index{0};
};

} // namespace ns3::wsn

#endif // WSN_SENSOR_APPLICATION_H
