// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-session.h"

#include "ns3/wsn-error.h"

#include <algorithm>
#include <utility>

namespace ns3::wsn
{

namespace
{

std::vector<Key>
GetSortedKeys(const Replies& replies)
{
    std::vector<Key> keys(replies.list.size());
    std::ranges::transform(replies.list, keys.begin(), &Reply::key);
    std::sort(keys.begin(), keys.end());
    return keys;
}

void
CheckLength(size_t length, size_t limit, const char* what)
{
    if (length > limit)
    {
        throw Error("the protocol sent a request with {} {}, and a frame has room for {}",
                    length,
                    what,
                    limit);
    }
}

} // namespace

Session::Session(const Heights& heights, Transport& transport)
    : m_heights(heights),
      m_transport(transport)
{
}

const Heights&
Session::GetHeights() const
{
    return m_heights;
}

Fabric
Session::GetFabric() const
{
    return m_transport.GetFabric();
}

bool
Session::IsBroadcastDear() const
{
    return GetFabric() >= Fabric::FLOODED;
}

bool
Session::TakeDoubt()
{
    return std::exchange(m_doubt, false);
}

bool
Session::TakeDisturbance()
{
    return std::exchange(m_disturbed, false);
}

const Replies&
Session::NoteTrouble(const Replies& replies)
{
    m_doubt |= replies.doubtful;
    m_disturbed |= replies.changed;
    return replies;
}

uint64_t
Session::GetStep() const
{
    return m_step;
}

void
Session::StartStep(uint64_t step, const Replies& reports)
{
    m_step = step;
    m_operation = {};
    m_heard = true;
    m_slotsLeft = 0;
    GetTraffic().uplinks += NoteTrouble(reports).Count();
    GetTraffic().rounds += reports.Count() > 0;
}

bool
Session::ExpectsReports() const
{
    return m_expectsReports;
}

void
Session::Begin(Operation operation)
{
    if (m_heard && m_operation.last)
    {
        throw Error("the protocol began an operation after the one that it had called its last");
    }
    operation.number = m_operation.number + m_heard;
    operation.last = operation.last && !m_moreFollows;
    m_operation = operation;
    m_heard = false;
    m_listening = {};
    m_slotsLeft = 0;
}

void
Session::Check(const Request& request) const
{
    // Each of these mistakes would otherwise give a wrong answer without a sign.
    if (m_operation.number == 0)
    {
        throw Error("the protocol asked before it began an operation");
    }
    if (!request.range.IsEmpty() &&
        (request.range.from < m_listening.from || m_listening.to < request.range.to))
    {
        throw Error("the protocol asked for keys that an earlier request had sent to sleep");
    }
    if (m_heard && request.rule.IsSet())
    {
        throw Error("the protocol sent a standing rule after an operation's first request");
    }
    CheckLength(request.payload.size(), Request::MAX_PAYLOAD, "bytes of payload");
    CheckLength(request.named.size(), Request::MAX_NAMED, "named sensors");
    CheckLength(request.outside.size(), Request::MAX_CHAIN, "points");
    CheckLength(request.rule.cuts.size(), StandingRule::MAX_CUTS, "cuts");
    if (request.slots == 0 || !(request.rate >= 0))
    {
        throw Error("the protocol sent a request with {} slots and a rate of {}",
                    request.slots,
                    request.rate);
    }
    const bool special = request.aggregate || !request.named.empty() || m_operation.planar;
    if (!request.instances.empty() &&
        (special || request.slots > 1 || !request.payload.empty() || request.rule.IsSet()))
    {
        throw Error("the protocol sent instances in a request that has more than ranges");
    }
    if (special && request.slots > 1)
    {
        throw Error(
            "the protocol sent slots in a request for an aggregate, named sensors or positions");
    }
    if (!m_operation.planar && (request.dismissInside || !request.outside.empty()))
    {
        throw Error("the protocol sent points in an operation that is not planar");
    }
    if (request.aggregate && (request.aggregate->axis != m_operation.axis ||
                              request.aggregate->GetType().IsPlanar() != m_operation.planar))
    {
        throw Error("the protocol asked for an aggregate in an operation on other readings");
    }
    for (const uint32_t sensor : request.named)
    {
        if (sensor >= m_heights.GetSensorCount())
        {
            throw Error("the protocol asked sensor {}, and there are {}",
                        sensor,
                        m_heights.GetSensorCount());
        }
    }
}

const Replies&
Session::Broadcast(Request& request)
{
    Check(request);
    request.range.to =
        std::max(request.range.from, request.range.to); // The one empty range that the wire has.
    if (request.slots > 1)
    {
        // Sensors that wait for their slot must hear a break-in.
        request.stay = {std::min(request.stay.from, request.range.from),
                        request.stay.IsEmpty() ? request.range.to
                                               : std::max(request.stay.to, request.range.to)};
    }
    m_listening = {std::max(m_listening.from, request.stay.from),
                   std::min(m_listening.to, request.stay.to)};
    m_heard = true;
    m_slotsLeft = request.slots - 1;
    m_expectsReports |= request.rule.IsSet() && request.rule.number == 0;
    request.operation = m_operation;
    const Replies& replies = NoteTrouble(m_transport.Exchange(request));
    ++GetTraffic().broadcasts;
    return replies;
}

const Replies&
Session::EndRound(const Replies& replies)
{
    GetTraffic().uplinks += replies.Count();
    ++GetTraffic().rounds;
    return replies;
}

const Replies&
Session::Exchange(Request request)
{
    return EndRound(Broadcast(request));
}

const Replies&
Session::Listen(Hearing hearing)
{
    if (hearing.rule == 0 || (m_heard && m_operation.last))
    {
        throw Error(
            "the protocol listened for rule 0, or after the operation that it had called its last");
    }
    m_slotsLeft = 0;
    hearing.last = hearing.last && !m_moreFollows;
    const Replies& reports = NoteTrouble(m_transport.Listen(hearing));
    m_doubt |= reports.changed; // Those sensors may hold an older rule.
    return reports.Count() > 0 ? EndRound(reports) : reports;
}

std::vector<Key>
Session::Ask(Request request)
{
    return GetSortedKeys(EndRound(Broadcast(request)));
}

std::vector<Key>
Session::NextSlot()
{
    if (m_slotsLeft-- <= 0)
    {
        throw Error("the protocol waited for a slot that its request did not have");
    }
    return GetSortedKeys(EndRound(NoteTrouble(m_transport.ExchangeSlot())));
}

std::vector<std::vector<Key>>
Session::AskInstances(Request request, const std::vector<Key>& bounds)
{
    if (bounds.empty() || bounds.size() > UINT8_MAX)
    {
        throw Error("a request has 1 to {} instances, not {}", UINT8_MAX, bounds.size());
    }
    std::vector<std::vector<Key>> keys(bounds.size());
    request.best = 0; // Each instance has its own best.
    request.range.to = *std::max_element(bounds.begin(), bounds.end());
    for (size_t first = 0; first < bounds.size(); first += Request::MAX_INSTANCES)
    {
        const size_t end = std::min(first + Request::MAX_INSTANCES, bounds.size());
        request.firstInstance = first;
        request.instances.assign(bounds.begin() + first, bounds.begin() + end);
        for (const Reply& reply : Broadcast(request).list)
        {
            keys.at(reply.instance).push_back(reply.key);
            ++GetTraffic().uplinks;
        }
    }
    ++GetTraffic().rounds;
    for (auto& instance : keys)
    {
        std::sort(instance.begin(), instance.end());
    }
    return keys;
}

Account
Session::SetAccount(Account account)
{
    if (account != m_account)
    {
        m_transport.CloseAccount(m_account);
    }
    return std::exchange(m_account, account);
}

bool
Session::SetMoreFollows(bool more)
{
    return std::exchange(m_moreFollows, more);
}

Traffic
Session::TakeTraffic(Account account)
{
    m_taken += m_traffic[static_cast<size_t>(account)];
    return std::exchange(m_traffic[static_cast<size_t>(account)], {});
}

Traffic
Session::GetOpenTraffic() const
{
    return Traffic(m_traffic[0]) += m_traffic[1];
}

Traffic
Session::GetTotalTraffic() const
{
    return GetOpenTraffic() += m_taken;
}

Traffic&
Session::GetTraffic()
{
    return m_traffic[static_cast<size_t>(m_account)];
}

} // namespace ns3::wsn
