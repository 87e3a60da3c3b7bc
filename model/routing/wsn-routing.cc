// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-routing.h"

#include "ns3/wsn-registry.h"

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(Routing);
NS_OBJECT_ENSURE_REGISTERED(StarRouting);

namespace
{

Registry<std::function<Ptr<Routing>()>>&
GetRoutingRegistry()
{
    static Registry<std::function<Ptr<Routing>()>> registry("routing");
    return registry;
}

const Registration g_star{RegisterRouting<StarRouting>, "star"};

} // namespace

void
RegisterRouting(const std::string& name, std::function<Ptr<Routing>()> factory)
{
    GetRoutingRegistry().Add(name, std::move(factory));
}

std::vector<std::string>
GetRoutingNames()
{
    std::vector<std::string> names{"auto"};
    names.append_range(GetRoutingRegistry().GetNames());
    return names;
}

Ptr<Routing>
MakeRouting(const std::string& name)
{
    return name == "auto" ? nullptr : GetRoutingRegistry().Find(name)();
}

TypeId
Routing::GetTypeId()
{
    static TypeId tid = TypeId("ns3::wsn::Routing").SetParent<Object>().SetGroupName("Wsn");
    return tid;
}

void
Routing::StartStep(uint64_t)
{
}

std::optional<Time>
Routing::Talk(uint32_t)
{
    return std::nullopt;
}

bool
Routing::Listens(uint32_t, uint32_t) const
{
    return true;
}

void
Routing::Hear(uint32_t, uint32_t, std::span<const uint8_t>)
{
}

bool
Routing::Merges() const
{
    return true;
}

bool
Routing::Floods() const
{
    return true;
}

uint64_t
Routing::GetCycleSteps() const
{
    return 0;
}

uint32_t
Routing::GetMaxSize() const
{
    return UINT32_MAX;
}

void
Routing::CheckSize(uint32_t sensors) const
{
    if (sensors > GetMaxSize())
    {
        throw Error("the routing {} takes up to {} sensors, not {}",
                    GetName(),
                    GetMaxSize(),
                    sensors);
    }
}

std::string
Routing::GetName() const
{
    return "own";
}

int64_t
Routing::AssignStreams(int64_t)
{
    return 0;
}

void
Routing::Attach(RoutingNetwork* network)
{
    if (network && m_network)
    {
        throw Error("a routing serves one network at a time; make another for this one");
    }
    m_network = network;
    m_started = true;
}

bool
Routing::HasStarted() const
{
    return m_started;
}

RoutingNetwork&
Routing::GetNetwork() const
{
    if (!m_network)
    {
        throw Error("a routing has its nodes only while their server runs");
    }
    return *m_network;
}

std::string
StarRouting::GetName() const
{
    return "star";
}

TypeId
StarRouting::GetTypeId()
{
    static TypeId tid = TypeId("ns3::wsn::StarRouting")
                            .SetParent<Routing>()
                            .SetGroupName("Wsn")
                            .AddConstructor<StarRouting>();
    return tid;
}

uint32_t
StarRouting::GetParent(uint32_t) const
{
    return SERVER;
}

} // namespace ns3::wsn
