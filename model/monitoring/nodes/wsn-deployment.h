// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_DEPLOYMENT_H
#define WSN_DEPLOYMENT_H

#include "ns3/wsn-endpoint.h"
#include "ns3/wsn-energy-meter.h"
#include "ns3/wsn-lottery.h"
#include "ns3/wsn-protocol.h"
#include "ns3/wsn-routing.h"
#include "ns3/wsn-sensor-field.h"

#include <optional>
#include <vector>

namespace ns3::wsn
{

class SensorApplication;
struct Tree;

/// What an observer notes of a sensor, for the results. No protocol sees it.
struct SensorRecord
{
    SensorApplication* application{nullptr}; //!< Its node owns it.
    Ptr<RadioEnergyModel> radio;             //!< Null if it is mains-powered.
    uint64_t uplinks{0};     //!< Its replies that reached the server, merged or not.
    int64_t latencyNs{0};    //!< Their sum, each from the start of its round.
    uint64_t requests{0};    //!< The server's messages that it has received.
    uint32_t lost{0};        //!< Its replies that have not arrived.
    uint32_t missedSteps{0}; //!< Steps in which it woke and heard nothing of the server.
    bool running{false};     //!< Whether its application has started and not stopped.
    bool unreachable{false}; //!< It has been out of touch with the server.
    bool inTouch{true};      //!< In this step it has heard the server, and was heard.
    bool reachedEver{false}; //!< It has had a way to the server.
    uint8_t stepsAstray{0};  //!< In a row, without one. It stays once it is beyond a repair's.

    /// Once in each step that it wakes for. A route that is repaired in good time is not held
    /// against it.
    void NoteReach(bool reached)
    {
        constexpr uint8_t repairSteps = 3;
        missedSteps += !reached;
        reachedEver |= reached;
        stepsAstray = stepsAstray > repairSteps ? stepsAstray : (reached ? 0 : stepsAstray + 1);
        unreachable = !reachedEver || stepsAstray > repairSteps;
    }

    bool IsAlive() const
    {
        return !radio || radio->IsOn();
    }
};

/// The same of its way to the server, on any routing but the star.
struct RouteRecord
{
    uint32_t parent{Routing::NO_ROUTE}; //!< In the last step.
    uint32_t depth{0};                  //!< Likewise, in hops.
    std::optional<int64_t> takenNs;     //!< When its parent had all that it sent in this round.
    std::vector<uint32_t> absorbed;     //!< Whose replies it has merged or dropped in this round.
};

/// How many of a deployment's sensors serve.
struct Strength
{
    uint32_t alive{0};   //!< Their batteries are not empty.
    uint32_t covered{0}; //!< They also woke for this step, and are in touch with the server.
};

/// What the nodes of one network share: the field, what they were programmed with, and the records.
struct Deployment : SimpleRefCount<Deployment>
{
    /// A reply names its sensor in 24 bits, and ten million Nodes take 20 GB.
    static constexpr uint32_t MAX_SENSORS = 10000000;

    explicit Deployment(uint32_t sensors);

    /// The energy that all sensors' radios have spent awake.
    EnergyMeter ReadMeter() const;

    Strength GetStrength() const;

    /// Whether the sensor takes part in the step that begins now. Sets `present`.
    bool CallRoll(uint32_t sensor);

    /// One of the sensor's replies is at the server.
    void NoteArrival(uint32_t sensor, int64_t atNs)
    {
        arrivals.emplace_back(sensor, atNs);
    }

    /// Enters them in the records. Not sooner, so that every path has the same at any instant.
    void EndRound();

    /// The parents of this step.
    void NoteTree(const Tree& tree);

    /// At a round's end: the replies that relays absorbed have arrived, if every hop above took
    /// them. Returns whose frames got all the way.
    std::vector<bool> SettleRound(const Tree& tree);

    SensorField field;                                  //!< The readings.
    std::optional<Lottery> lottery;                     //!< From the server's start.
    std::unique_ptr<MonitoringProtocol> protocol;       //!< Likewise.
    std::vector<SensorRecord> records;                  //!< By sensor.
    std::vector<RouteRecord> routes;                    //!< Likewise; empty on a star.
    uint32_t greatestDepth{0};                          //!< In any step.
    int64_t roundBeganNs{0};                            //!< Of the present round.
    std::vector<std::pair<uint32_t, int64_t>> arrivals; //!< Likewise: whose, and when.
    std::vector<uint8_t> present;                       //!< Who woke for the present step.
    uint32_t presentCount{0};                           //!< Of those.
    uint64_t runningChanges{0}; //!< Grows when a sensor's application starts or stops.
    bool hasTriggers{false};    //!< Whether any sensor has been given one.
};

} // namespace ns3::wsn

#endif // WSN_DEPLOYMENT_H
