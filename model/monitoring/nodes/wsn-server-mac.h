// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_SERVER_MAC_H
#define WSN_SERVER_MAC_H

#include "ns3/wsn-deployment.h"

#include <functional>

namespace ns3::wsn
{

/**
 * The server's end of the rounds. Each of the first five calls returns at once, and ends in a later
 * event with a call of the function that was given to SetDone().
 */
class ServerMac
{
  public:
    explicit ServerMac(Deployment& deployment)
        : m_deployment(deployment)
    {
    }

    virtual ~ServerMac() = default;

    ServerMac(const ServerMac&) = delete;
    ServerMac& operator=(const ServerMac&) = delete;

    /// The sensors wake by the shared clock, and may send @p reports under rule 0 or a trigger.
    virtual void WakeUp(uint64_t step, bool reports) = 0;

    /// Gathers the reports under a standing rule.
    virtual void Listen(const Hearing& hearing) = 0;

    /// Broadcasts the request, and gathers the replies of its first slot.
    virtual void Exchange(const Request& request) = 0;

    /// Gathers the next slot's replies.
    virtual void ExchangeSlot() = 0;

    /// The sensors that are still awake learn that nothing more is coming.
    virtual void Close() = 0;

    /// The next step is due, or none follows: whatever sensors still do for the last one ends.
    virtual void EndStep()
    {
    }

    /// Nothing will be sent before @p time.
    virtual void IdleUntil(Time time [[maybe_unused]])
    {
    }

    /// As the deployment's, but an accelerator knows it sooner.
    virtual EnergyMeter ReadMeter()
    {
        return m_deployment.ReadMeter();
    }

    /// Likewise.
    virtual Strength GetStrength() const
    {
        return m_deployment.GetStrength();
    }

    /// Brings the sensor's record up to date.
    virtual void Settle(uint32_t sensor [[maybe_unused]])
    {
    }

    void SetDone(std::function<void()> done)
    {
        m_done = std::move(done);
    }

    /// What the last call gathered.
    const Replies& GetReplies() const
    {
        return m_replies;
    }

  protected:
    Deployment& m_deployment;     //!< Outlives this.
    Replies m_replies;            //!< Of the call in progress.
    std::function<void()> m_done; //!< Ends it.
};

/// A sensor's end of the rounds: when it sends, listens and sleeps. Its application owns it.
class SensorMac
{
  public:
    SensorMac() = default;
    virtual ~SensorMac() = default;

    SensorMac(const SensorMac&) = delete;
    SensorMac& operator=(const SensorMac&) = delete;
};

} // namespace ns3::wsn

#endif // WSN_SERVER_MAC_H
