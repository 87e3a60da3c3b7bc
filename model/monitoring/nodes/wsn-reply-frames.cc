// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-reply-frames.h"

#include "ns3/wsn-broadcast-net-device.h"
#include "ns3/wsn-deployment.h"
#include "ns3/wsn-sensor.h"

namespace ns3::wsn
{

namespace
{

/// The LEACH literature's way: one frame for each reading or partial. The first carries the counts.
std::vector<Ptr<Packet>>
SplitOffPartials(Replies& replies, uint32_t mtu)
{
    std::vector<Ptr<Packet>> frames;
    while (!replies.merged.empty() || replies.absorbed > 0 || replies.doubtful)
    {
        Replies piece;
        piece.absorbed = std::exchange(replies.absorbed, 0);
        piece.doubtful = std::exchange(replies.doubtful, false);
        if (!replies.merged.empty())
        {
            piece.merged = {replies.merged.back()};
            replies.merged.pop_back();
        }
        else if (!replies.list.empty())
        {
            piece.list = {replies.list.back()};
            replies.list.pop_back();
        }
        frames.append_range(Bundle::Split(piece, mtu));
    }
    return frames;
}

} // namespace

std::vector<Ptr<Packet>>
PackReplies(SensorApplication& application,
            Deployment& deployment,
            Replies& replies,
            const Packing& packing)
{
    const Endpoint& endpoint = application.GetEndpoint();
    const auto* channel = endpoint.GetIdealChannel();
    const bool fixed = channel && channel->HasFixedData();
    const bool bundles = packing.relay && packing.merges && replies.Count() > 1;
    if (bundles)
    {
        const size_t signals = replies.list.size() + replies.merged.size();
        for (const Reply& reply : application.GetSensor().Combine(replies))
        {
            deployment.routes[application.GetIndex()].absorbed.push_back(reply.key.sensor);
        }
        if (const auto& radio = application.GetRecord().radio;
            radio && channel && signals > 1 && !replies.merged.empty())
        {
            radio->PayMerge(static_cast<double>(
                signals * channel->GetFrameBits(ReplyHeader::SizeOf({}), FrameUse::DATA)));
        }
    }
    const uint32_t mtu = fixed ? UINT32_MAX : endpoint.GetDevice()->GetMtu() - packing.headerBytes;
    const bool whole = bundles && !fixed;
    std::vector<Ptr<Packet>> frames =
        whole ? Bundle::Split(replies, mtu) : SplitOffPartials(replies, mtu);
    for (size_t i = 0; !whole && i < replies.list.size(); ++i)
    {
        frames.emplace_back(Create<Packet>())->AddHeader(ReplyHeader(replies.list[i], 0));
    }
    replies.Clear();
    return frames;
}

void
ReceiveReplies(const Packet& frame, Bundle& bundle, Replies& replies)
{
    const PacketKind kind = GetPacketKind(frame);
    if (kind == PacketKind::REPLY)
    {
        ReplyHeader header;
        frame.PeekHeader(header);
        replies.list.push_back(header.GetReply());
    }
    else if (kind == PacketKind::BUNDLE)
    {
        bundle.Receive(frame, replies);
    }
}

} // namespace ns3::wsn
