// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_QUERY_H
#define WSN_QUERY_H

#include "ns3/wsn-key.h"

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace ns3::wsn
{

class QueryType;

/// A question to the server. Each type of query uses the fields that concern it.
struct Query
{
    std::string name{"top-k"}; //!< Of a built-in or registered QueryType.
    uint32_t k{10};            //!< How many, or which rank. Beyond n, it counts as n.
    Axis axis{};               //!< The ranking.
    double epsilon{0.1};       //!< The error in rank: relative to k, or for a quantile to n.
    double delta{0.05};        //!< The probability with which a Strong Select may miss.
    std::optional<double> threshold{}; //!< Only readings beyond it count.
    double quantile{0.5};              //!< From 0, the least reading, to 1.
    double tolerance{0};               //!< How far a value may be off.

    static Query TopK(uint32_t k, Order order = Order::LARGEST);
    static Query TopKSet(uint32_t k, Order order = Order::LARGEST);
    static Query WeakSelect(uint32_t k, Order order = Order::LARGEST);
    static Query StrongSelect(uint32_t k,
                              double epsilon,
                              double delta,
                              Order order = Order::LARGEST);
    static Query BoundingBox();
    static Query ConvexHull();
    static Query Mean(double tolerance = 0);
    static Query Count(std::optional<double> threshold = {});
    static Query Above(std::optional<double> threshold);
    static Query Quantile(double quantile, double epsilon = 0);
    static Query Values(double tolerance = 0);

    const QueryType& GetType() const;

    /// Throws an Error that names the field that is out of range.
    void Validate() const;

    /// The keys below this one are beyond the threshold.
    Key GetBound() const;

    /// The fields that differ from their defaults, as "k=5 order=smallest".
    std::string DescribeParameters() const;

    bool operator==(const Query&) const = default;
};

/// What a protocol found.
struct Answer
{
    std::vector<Key> keys{}; //!< The sensors that it names; of a ranking, best first.
    bool flagged{false};     //!< The server has reason to doubt it.
    double staleness{0};     //!< Weak Select's estimate of the updates since the sketch was made.
    std::optional<double> result{}; //!< If the answer is a number.
    std::vector<double> numbers{};  //!< If it is a list of numbers other than the keys' readings.
};

/// What one sensor has measured.
struct Reading
{
    uint32_t sensor{0}; //!< Its index.
    double value{0};    //!< Of a position, x.
    double y{0};        //!< Only of a position.
};

/// A position.
struct Point
{
    double x{0}; //!< In metres, if it is a node's.
    double y{0}; //!< Likewise.

    auto operator<=>(const Point&) const = default;
};

/// What some sensors contribute to an answer, and relays pass on.
struct Partial
{
    bool IsEmpty() const
    {
        return readings.empty() && sums.empty();
    }

    /// Adds to the readings.
    void Keep(const Reading& reading)
    {
        // Field by field: copying a struct that was just written stalls the processor.
        Reading& kept = readings.emplace_back();
        kept.sensor = reading.sensor;
        kept.value = reading.value;
        kept.y = reading.y == 0 ? 0 : reading.y;
    }

    std::vector<Reading> readings; //!< Those that are needed one by one.
    std::vector<double> sums;      //!< Whatever adds up.
};

/// Every sensor's reading in one step. A sensor without one has a value that is not finite.
struct Readings
{
    double Get(uint32_t sensor, uint8_t coordinate) const
    {
        return sensor < columns[coordinate].size() ? columns[coordinate][sensor] : NAN;
    }

    Key GetKey(uint32_t sensor, Axis axis) const
    {
        return axis.GetKey(sensor, Get(sensor, axis.coordinate));
    }

    /// Calls @p visit with each key below @p bound, in the order of the sensors.
    template <typename Visitor>
    void ForEachBelow(Axis axis, Key bound, Visitor visit) const
    {
        const double* values = columns[axis.coordinate].data();
        const double sign = axis.Orient(1);
        for (uint32_t sensor = 0, end = columns[axis.coordinate].size(); sensor < end; ++sensor)
        {
            if (sign * values[sensor] <= bound.value)
            {
                if (const Key key = axis.GetKey(sensor, values[sensor]); key < bound)
                {
                    visit(key);
                }
            }
        }
    }

    uint32_t sensors{0};                          //!< All that were deployed.
    std::array<std::vector<double>, 2> columns{}; //!< By coordinate; empty if it was never set.
};

/// How an answer compares with the truth.
struct Verdict
{
    bool correct{false};            //!< It keeps the query's promise.
    double error{NAN};              //!< In the query's own measure, if that applies.
    std::optional<uint64_t> rank{}; //!< Of an answer that is one reading.
};

/**
 * A type of query, as in TinyDB: what a sensor adds to a partial, how two partials merge, and what
 * the last one means. That is enough for every protocol to answer it.
 */
class QueryType
{
  public:
    virtual ~QueryType() = default;

    /// Adds the part of a sensor that has a reading.
    virtual void Add(const Query& query, Partial& partial, const Reading& reading) const = 0;

    /// Neither is empty. By default sums add up and readings join; an override may drop what cannot
    /// matter.
    virtual void Merge(const Query& query, Partial& partial, const Partial& other) const;

    /// The partial is empty if nobody has added to it.
    virtual Answer Finish(const Query& query, Partial partial) const = 0;

    /**
     * By default an answer is correct if it is what Finish() makes of all the readings, to within
     * rounding and the tolerance, and its error is the largest difference.
     */
    virtual Verdict Judge(const Query& query, const Answer& answer, const Readings& truth) const;

    /// Whether it is about positions, so that a reading has two coordinates.
    virtual bool IsPlanar() const;

    /// The axis of the answer's key number @p index.
    virtual Axis GetAxis(const Query& query, size_t index) const;

    /// Throws an Error if the type has narrower limits than Query::Validate().
    virtual void Validate(const Query& query) const;

  protected:
    /// The partial of all sensors.
    Partial AddAll(const Query& query, const Readings& readings) const;
};

/// Makes a type of query selectable by name, in Query::name and in --query.
void RegisterQueryType(const std::string& name, std::shared_ptr<const QueryType> type);

/// The same, for a type that needs no arguments.
template <typename Type>
void
RegisterQueryType(const std::string& name)
{
    RegisterQueryType(name, std::make_shared<Type>());
}

/// Built-in and registered, in alphabetical order.
std::vector<std::string> GetQueryNames();

} // namespace ns3::wsn

#endif // WSN_QUERY_H
