// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_REQUEST_H
#define WSN_REQUEST_H

#include "ns3/wsn-query.h"

#include <limits>
#include <memory>
#include <vector>

namespace ns3::wsn
{

/**
 * A run of requests under one draw of heights. Every waking sensor hears its first request.
 */
struct Operation
{
    Axis axis; //!< How keys are formed.

    /// No operation follows in this query, so a sensor that leaves this one sleeps until the next
    /// step.
    bool last{false};

    /// A sensor leaves the operation when it has replied.
    bool replyOnce{false};

    uint32_t number{0}; //!< From 1 in each step; set by the Session.
    bool planar{false}; //!< Replies have both coordinates of a position.
};

/// A rule under which sensors speak first in each step, until it is replaced.
struct StandingRule
{
    static constexpr size_t MAX_CUTS = 5; //!< What fits in one 802.15.4 frame.

    /// Which bound of the request's range becomes the filter's threshold.
    enum class Filter : uint8_t
    {
        UNCHANGED,
        AT_FROM,
        AT_TO,
    };

    /// What the server knows of the *members*: the sensors below the threshold.
    enum class Action : uint8_t
    {
        MOVE,     //!< It knows the reading of each that this rule makes one.
        RESTART,  //!< It knows the readings of all.
        REPEAT,   //!< The rule is old. A sensor to which it is news must speak.
        WITHDRAW, //!< Sensors forget the rule.
    };

    /// The probability of a tick when the reading has changed; 0 leaves it as it is.
    float tickRate{0};

    Filter filter{Filter::UNCHANGED}; //!< A sensor reports when its key crosses the threshold.
    uint16_t heartbeatSteps{0};       //!< A member also reports when it has been silent this long,
    double tolerance{std::numeric_limits<double>::infinity()}; //!< or has moved by more than this,
    std::vector<Key> cuts{};     //!< or has left the window that it was in between two of these.
    Action action{Action::MOVE}; //!< What the rule means for the members.

    /**
     * Rule 0 is reported on at the wake-up, to MonitoringProtocol::Maintain(), and any other in a
     * round of its own: Session::Listen(). With Request::aggregate, every sensor reports in that.
     */
    uint8_t number{0};

    bool IsSet() const
    {
        return tickRate > 0 || filter != Filter::UNCHANGED || number > 0;
    }
};

/**
 * One broadcast. A sensor draws one uniform number u for each operation and instance, and replies
 * with its key if the key is in the range and u < rate x phi^(height - 1).
 */
struct Request
{
    static constexpr int SLOT_BASE = 4;        //!< Each slot admits this many times the one before.
    static constexpr size_t MAX_INSTANCES = 5; //!< What fits in one 802.15.4 frame.
    static constexpr size_t MAX_PAYLOAD = 32;  //!< Likewise.
    static constexpr size_t MAX_NAMED = 20;    //!< Likewise.
    static constexpr size_t MAX_CHAIN = 5;     //!< Likewise.

    KeyRange range;    //!< Who may reply.
    uint8_t height{1}; //!< The paper's way to thin the replies.
    float rate{1};     //!< The other way: any probability.

    /// Spreads the replies over slots of rising rate, between which the server may break in.
    uint8_t slots{1};

    /// Whom the rest of the operation may concern. The others stop listening.
    KeyRange stay;

    StandingRule rule;            //!< Only in an operation's first request, which all sensors hear.
    std::vector<uint8_t> payload; //!< For a protocol's own SensorSide.

    /// Only this many of the best replies are needed, so relays drop the rest; 0 means all.
    uint32_t best{0};

    /// Relays merge the replies into a partial of this query.
    std::shared_ptr<const Query> aggregate;

    /// If there are any, only these sensors may reply.
    std::vector<uint32_t> named;

    /// In a planar operation, only sensors right of an edge of this chain may reply.
    std::vector<Point> outside;

    /// Those that are not stop listening.
    bool dismissInside{false};

    /// Upper bounds of independent instances, in place of range.to; set by Session::AskInstances().
    std::vector<Key> instances;
    uint8_t firstInstance{0}; //!< The number of instances[0].
    Operation operation;      //!< Set by the Session.
};

/// A round in which sensors report under a standing rule.
struct Hearing
{
    uint8_t rule{0};      //!< Its number.
    uint32_t expected{0}; //!< About how many reports will come.
    bool last{false}; //!< Who has reported need hear no more. Only a link with polls can say so.
};

/// One uplink.
struct Reply
{
    enum class Kind : uint8_t
    {
        KEY,    //!< The reply to a request, or a reading for a standing aggregate.
        TICK,   //!< "My reading has changed."
        REPORT, //!< A filter's. The key is not finite if there is no reading.
        ALARM,  //!< The sensor's Trigger has fired. The key's value is the reading as it is.
    };

    Key key{};            //!< A tick has only the sensor.
    Kind kind{Kind::KEY}; //!< Why it was sent.
    uint8_t instance{0};  //!< Which instance it answers.
    bool planar{false};   //!< Whether it has a y.
    double y{0};          //!< The second coordinate of a position.
};

/// What a round has brought to a node, from all below it.
struct Replies
{
    std::vector<Reply> list;     //!< Those that came one by one.
    std::vector<Partial> merged; //!< What relays have made of others.
    uint32_t absorbed{0};        //!< The replies that relays merged or dropped.
    bool doubtful{false};        //!< There is a sign that some sensors could not be heard.
    bool changed{false};         //!< Sensors may have missed earlier requests.

    size_t Count() const
    {
        return list.size() + absorbed;
    }

    void Clear();

    void Append(const Replies& other);

    /// Adds all that they say to a partial of @p query, on whose axis the keys must be.
    void AddTo(Partial& partial, const Query& query) const;

    /// The same as one partial, made by merging so that it is as small as the query allows.
    Partial Merge(const Query& query) const;
};

/// Messages and rounds.
struct Traffic
{
    uint64_t uplinks{0};    //!< From sensors to the server.
    uint64_t broadcasts{0}; //!< From the server.
    uint64_t rounds{0};     //!< Times that the server waited for replies.

    /// What the paper's model charges for.
    uint64_t Messages() const
    {
        return uplinks + broadcasts;
    }

    Traffic& operator+=(const Traffic& other)
    {
        uplinks += other.uplinks;
        broadcasts += other.broadcasts;
        rounds += other.rounds;
        return *this;
    }
};

} // namespace ns3::wsn

#endif // WSN_REQUEST_H
