// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-request.h"

namespace ns3::wsn
{

namespace
{

inline void
AddReading(const QueryType& type, const Query& query, Partial& partial, const Reply& reply)
{
    if (reply.key.IsFinite() && std::isfinite(reply.y))
    {
        type.Add(query, partial, {reply.key.sensor, query.axis.Orient(reply.key.value), reply.y});
    }
}

void
MergeInto(const QueryType& type, const Query& query, Partial& partial, const Partial& other)
{
    if (partial.IsEmpty())
    {
        partial = other;
    }
    else if (!other.IsEmpty())
    {
        type.Merge(query, partial, other);
    }
}

} // namespace

void
Replies::Clear()
{
    list.clear();
    merged.clear();
    absorbed = 0;
    doubtful = changed = false;
}

void
Replies::Append(const Replies& other)
{
    list.append_range(other.list);
    merged.append_range(other.merged);
    absorbed += other.absorbed;
    doubtful |= other.doubtful;
}

void
Replies::AddTo(Partial& partial, const Query& query) const
{
    const QueryType& type = query.GetType();
    partial.readings.reserve(partial.readings.size() + list.size());
    for (const Reply& reply : list)
    {
        AddReading(type, query, partial, reply);
    }
    for (const Partial& other : merged)
    {
        MergeInto(type, query, partial, other);
    }
}

Partial
Replies::Merge(const Query& query) const
{
    const QueryType& type = query.GetType();
    Partial partial;
    for (const Reply& reply : list)
    {
        Partial one;
        AddReading(type, query, one, reply);
        MergeInto(type, query, partial, one);
    }
    for (const Partial& other : merged)
    {
        MergeInto(type, query, partial, other);
    }
    return partial;
}

} // namespace ns3::wsn
