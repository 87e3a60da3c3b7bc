// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-crowd.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace ns3::wsn
{

namespace
{

/// Unlike the default range, this one has the sensors without a reading too.
constexpr KeyRange EVERYONE{Key::Lowest(), {Key::Highest().value, UINT32_MAX}};

} // namespace

Crowd::Crowd(SensorField& field)
    : m_field(field),
      m_attention(field.GetSize(), Attention::ASLEEP),
      m_tallies(field.GetSize())
{
    m_indexed.fill(UINT64_MAX);
}

void
Crowd::SetPresent(uint32_t sensor, bool present)
{
    if (!present)
    {
        Leave(sensor, Attention::WAITING);
        m_awake -= m_attention[sensor] == Attention::WAITING;
        m_attention[sensor] = Attention::ABSENT;
    }
    else if (m_attention[sensor] == Attention::ABSENT)
    {
        m_attention[sensor] = Attention::ASLEEP;
    }
}

void
Crowd::WakeUp(std::vector<Reply>& reports)
{
    m_request.operation.number = 0;
    std::replace(m_attention.begin(), m_attention.end(), Attention::ASLEEP, Attention::WAITING);
    m_awake = std::count(m_attention.begin(), m_attention.end(), Attention::WAITING);
    reports.clear();
    for (uint32_t sensor = 0, end = m_field.HasRules() ? m_field.GetSize() : 0; sensor < end;
         ++sensor)
    {
        if (m_attention[sensor] == Attention::WAITING)
        {
            m_field.Report(sensor, reports);
        }
    }
}

void
Crowd::Announce(const Request& request)
{
    for (const Key& key : m_queue)
    {
        Attention& attention = m_attention[key.sensor];
        attention = std::min(attention, Attention::ATTENDING);
    }
    m_queue.clear();
    if (request.operation.number != m_request.operation.number)
    {
        const Tally heard = m_heard;
        Tally* tally = m_tallies.data();
        for (Attention& attention : m_attention)
        {
            if (attention == Attention::WAITING)
            {
                attention = Attention::ATTENDING;
                tally->weight -= heard.weight;
                tally->requests -= heard.requests;
            }
            ++tally;
        }
        m_attending = m_awake;
        m_stay = EVERYONE;
    }
    m_request = request;
    m_slot = 0;
}

void
Crowd::Hear(int64_t weight, std::vector<Reply>& replies)
{
    m_heard.weight += weight;
    ++m_heard.requests;
    for (uint32_t sensor = 0, end = m_request.rule.IsSet() ? m_field.GetSize() : 0; sensor < end;
         ++sensor)
    {
        if (m_attention[sensor] == Attention::ATTENDING)
        {
            m_field.Install(sensor, m_request);
        }
    }

    replies.clear();
    KeyIndex& index = GetIndex();
    for (size_t i = 0; i < std::max<size_t>(m_request.instances.size(), 1); ++i)
    {
        const Sampler now = m_field.GetSampler(m_request, 0, i);
        const Key to = m_request.instances.empty() ? m_request.range.to : m_request.instances[i];
        const bool slotted = m_request.slots > 1;
        index.ForEach({m_request.range.from, to}, [&, now, slotted](const Key& key) {
            if (now.Admits(key.sensor))
            {
                AddReply(key, i, replies);
            }
            else if (slotted && m_attention[key.sensor] == Attention::ATTENDING)
            {
                m_attention[key.sensor] = Attention::QUEUED;
                m_queue.push_back(key);
            }
        });
    }

    const KeyRange stay{std::max(m_stay.from, m_request.stay.from),
                        std::min(m_stay.to, m_request.stay.to)};
    const Attention after = AttentionAfter(m_request.operation);
    auto leave = [this, after](const Key& key) { Leave(key.sensor, after); };
    index.ForEach({m_stay.from, stay.IsEmpty() ? m_stay.to : stay.from}, leave);
    index.ForEach({stay.IsEmpty() ? m_stay.to : stay.to, m_stay.to}, leave);
    m_stay = stay;
    Finish(replies);
}

void
Crowd::PassSlot(std::vector<Reply>& replies)
{
    replies.clear();
    const Sampler now = m_field.GetSampler(m_request, ++m_slot);
    auto done = [&](const Key& key) {
        if (m_attention[key.sensor] != Attention::QUEUED)
        {
            return true;
        }
        ++m_tallies[key.sensor].checks;
        const bool replying = now.Admits(key.sensor);
        if (replying)
        {
            m_attention[key.sensor] = Attention::ATTENDING;
            AddReply(key, 0, replies);
        }
        return replying;
    };
    m_queue.erase(std::remove_if(m_queue.begin(), m_queue.end(), done), m_queue.end());
    Finish(replies);
}

void
Crowd::AddReply(Key key, size_t instance, std::vector<Reply>& replies) const
{
    if (m_attention[key.sensor] == Attention::ATTENDING)
    {
        replies.push_back(
            {key, Reply::Kind::KEY, static_cast<uint8_t>(m_request.firstInstance + instance)});
    }
}

void
Crowd::Finish(std::vector<Reply>& replies)
{
    auto before = [](const Reply& a, const Reply& b) {
        return std::tie(a.key.sensor, a.instance) < std::tie(b.key.sensor, b.instance);
    };
    if (!std::is_sorted(replies.begin(), replies.end(), before))
    {
        std::sort(replies.begin(), replies.end(), before);
    }
    if (m_request.operation.replyOnce)
    {
        for (const Reply& reply : replies)
        {
            Leave(reply.key.sensor, AttentionAfter(m_request.operation));
        }
    }
}

void
Crowd::FallAsleep()
{
    const Tally heard = m_heard;
    Tally* tally = m_tallies.data();
    for (Attention& attention : m_attention)
    {
        if (attention >= Attention::WAITING)
        {
            const bool attending = attention >= Attention::ATTENDING;
            tally->weight += attending ? heard.weight : 0;
            tally->requests += attending ? heard.requests : 0;
            ++tally->checks;
            attention = Attention::ASLEEP;
        }
        ++tally;
    }
    m_queue.clear();
    m_awake = 0;
    m_attending = 0;
}

inline void
Crowd::Leave(uint32_t sensor, Attention attention)
{
    if (m_attention[sensor] >= Attention::ATTENDING)
    {
        m_tallies[sensor].weight += m_heard.weight;
        m_tallies[sensor].requests += m_heard.requests;
        --m_attending;
        m_awake -= attention == Attention::ASLEEP;
        m_attention[sensor] = attention;
    }
}

size_t
Crowd::Count(Attention least) const
{
    if (least == Attention::QUEUED)
    {
        return std::count_if(m_queue.begin(), m_queue.end(), [this](const Key& key) {
            return m_attention[key.sensor] == Attention::QUEUED;
        });
    }
    return least == Attention::ATTENDING ? m_attending : m_awake;
}

Crowd::Tally
Crowd::GetTally(uint32_t sensor) const
{
    Tally tally = m_tallies[sensor];
    if (m_attention[sensor] >= Attention::ATTENDING)
    {
        tally.weight += m_heard.weight;
        tally.requests += m_heard.requests;
    }
    return tally;
}

KeyIndex&
Crowd::GetIndex()
{
    const Axis axis = m_request.operation.axis;
    KeyIndex& index = m_indexes[axis.Index()];
    if (std::exchange(m_indexed[axis.Index()], m_field.GetVersion()) != m_field.GetVersion())
    {
        std::vector<Key>& keys = index.Reset();
        keys.resize(m_field.GetSize());
        for (uint32_t sensor = 0; sensor < keys.size(); ++sensor)
        {
            keys[sensor] = m_field.GetKey(sensor, axis);
        }
    }
    return index;
}

} // namespace ns3::wsn
