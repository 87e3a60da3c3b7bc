// SPDX-License-Identifier: GPL-2.0-only

#include "wsn-radio-energy-model.h"

#include "ns3/double.h"
#include "ns3/energy-source-container.h"
#include "ns3/simulator.h"
#include "ns3/wsn-accessors.h"
#include "ns3/wsn-battery.h"
#include "ns3/wsn-error.h"
#include "ns3/wsn-lazy-energy.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace ns3::wsn
{

NS_OBJECT_ENSURE_REGISTERED(RadioEnergyModel);

namespace
{

constexpr std::array POWERED_STATES{RadioState::SEND,
                                    RadioState::RECEIVE,
                                    RadioState::LISTEN,
                                    RadioState::SLEEP};

} // namespace

RadioEnergy&
RadioEnergy::operator+=(const RadioEnergy& other)
{
    sendJ += other.sendJ;
    receiveJ += other.receiveJ;
    listenJ += other.listenJ;
    sleepJ += other.sleepJ;
    return *this;
}

TypeId
RadioEnergyModel::GetTypeId()
{
    constexpr RadioProfile cc2420;
    // The currents are fixed from the start, or time that has passed would get a new price.
    static TypeId tid =
        TypeId("ns3::wsn::RadioEnergyModel")
            .SetParent<energy::DeviceEnergyModel>()
            .SetGroupName("Wsn")
            .AddConstructor<RadioEnergyModel>()
            .AddAttribute(
                "SendCurrentA",
                "The current while sending.",
                DoubleValue(cc2420.sendA),
                UntilStart<RadioEnergyModel>(MakeDoubleAccessor(&RadioEnergyModel::m_sendA)),
                MakeDoubleChecker<double>(0, 1000))
            .AddAttribute(
                "ReceiveCurrentA",
                "The current while receiving.",
                DoubleValue(cc2420.receiveA),
                UntilStart<RadioEnergyModel>(MakeDoubleAccessor(&RadioEnergyModel::m_receiveA)),
                MakeDoubleChecker<double>(0, 1000))
            .AddAttribute(
                "ListenCurrentA",
                "The current while listening.",
                DoubleValue(cc2420.listenA),
                UntilStart<RadioEnergyModel>(MakeDoubleAccessor(&RadioEnergyModel::m_listenA)),
                MakeDoubleChecker<double>(0, 1000))
            .AddAttribute(
                "SleepCurrentA",
                "The current while asleep.",
                DoubleValue(cc2420.sleepA),
                UntilStart<RadioEnergyModel>(MakeDoubleAccessor(&RadioEnergyModel::m_sleepA)),
                MakeDoubleChecker<double>(0, 1000))
            .AddTraceSource("State",
                            "The radio changed state.",
                            MakeWatchedAccessor(&RadioEnergyModel::m_stateTrace),
                            "ns3::wsn::RadioEnergyModel::StateCallback")
            .AddTraceSource("Depleted",
                            "The energy source ran out, and the radio is off for good.",
                            MakeTraceSourceAccessor(&RadioEnergyModel::m_depletedTrace),
                            "ns3::TracedValueCallback::Void");
    return tid;
}

RadioEnergyModel::RadioEnergyModel()
    : m_sinceNs(Simulator::Now().GetNanoSeconds())
{
}

Ptr<RadioEnergyModel>
RadioEnergyModel::Find(Ptr<Node> node)
{
    auto sources = node->GetObject<energy::EnergySourceContainer>();
    for (uint32_t i = 0; sources && i < sources->GetN(); ++i)
    {
        auto models = sources->Get(i)->FindDeviceEnergyModels(GetTypeId());
        if (models.GetN() > 0)
        {
            return StaticCast<RadioEnergyModel>(models.Get(0));
        }
    }
    return nullptr;
}

void
RadioEnergyModel::SetProfile(const RadioProfile& profile)
{
    if (HasStarted())
    {
        throw Error("a radio's currents cannot change once it has been running");
    }
    m_sendA = profile.sendA;
    m_receiveA = profile.receiveA;
    m_listenA = profile.listenA;
    m_sleepA = profile.sleepA;
    m_lumps = profile.amplifier ? Create<Lumps>() : nullptr;
    if (m_lumps)
    {
        m_lumps->amplifier = *profile.amplifier;
    }
}

void
RadioEnergyModel::ControlPower()
{
    if (m_lumps && m_battery && GetNsIn(RadioState::SEND) == 0 &&
        !std::exchange(m_lumps->controlled, true))
    {
        m_sendA -= m_lumps->amplifier.currentA;
    }
}

void
RadioEnergyModel::Amplify(double bits, double distanceM)
{
    if (IsPowerControlled())
    {
        const Amplifier& amplifier = m_lumps->amplifier;
        AddLump(RadioState::SEND,
                bits * amplifier.GetJoulesPerBit(std::isnan(distanceM) ? amplifier.distanceM
                                                                       : distanceM));
    }
}

void
RadioEnergyModel::PayMerge(double bits)
{
    if (IsPowerControlled())
    {
        AddLump(RadioState::RECEIVE, bits * m_lumps->amplifier.mergeJ);
    }
}

void
RadioEnergyModel::AddLump(RadioState state, double joules)
{
    if (const double leftJ = m_battery->GetRemainingEnergy(); IsOn())
    {
        m_lumps->joules[std::to_underlying(state)] += std::min(joules, leftJ);
        m_battery->Refresh();
        if (joules >= leftJ)
        {
            HandleEnergyDepletion(); // Rounding may have left the battery a trace.
        }
    }
}

double
RadioEnergyModel::GetLumpsJ(RadioState state) const
{
    return m_lumps && state <= RadioState::RECEIVE ? m_lumps->joules[std::to_underlying(state)] : 0;
}

void
RadioEnergyModel::SetEnergySource(Ptr<energy::EnergySource> source)
{
    m_source = source;
    m_voltageV = source->GetSupplyVoltage();
    auto battery = dynamic_cast<Battery*>(PeekPointer(source));
    if (battery && battery->Meter(*this))
    {
        m_battery = battery;
    }
}

Ptr<energy::EnergySource>
RadioEnergyModel::GetEnergySource() const
{
    return m_source;
}

void
RadioEnergyModel::Connect(Ptr<energy::EnergySource> source)
{
    SetEnergySource(source);
    source->AppendDeviceEnergyModel(this);
}

void
RadioEnergyModel::SetState(RadioState state)
{
    if (state == RadioState::OFF)
    {
        HandleEnergyDepletion();
        return;
    }
    Reclaim();
    // A source bills the past interval at the current that it finds, so it goes first. Ours
    // only has to be asked if it is due to run out.
    if (m_battery)
    {
        if (m_battery->IsCheckDue())
        {
            m_battery->Refresh();
        }
    }
    else if (m_source && IsOn())
    {
        m_source->UpdateEnergySource();
    }
    if (IsOn() && state != m_state)
    {
        Enter(state);
        if (m_battery)
        {
            m_battery->Refresh();
        }
    }
}

void
RadioEnergyModel::Enter(RadioState state)
{
    const int64_t nowNs = Simulator::Now().GetNanoSeconds();
    m_ns[std::to_underlying(m_state)] += nowNs - m_sinceNs;
    m_sinceNs = nowNs;
    m_lastState = std::exchange(m_state, state);
    m_stateTrace(m_lastState, m_state);
}

double
RadioEnergyModel::GetCurrentIn(RadioState state) const
{
    return std::array{m_sendA, m_receiveA, m_listenA, m_sleepA, 0.0}[std::to_underlying(state)];
}

double
RadioEnergyModel::DoGetCurrentA() const
{
    return GetCurrentIn(m_state) + (IsOn() ? m_pulseA : 0);
}

bool
RadioEnergyModel::IsOnlyWatching() const
{
    return m_onlyWatching;
}

void
RadioEnergyModel::SetOnlyWatching()
{
    SetProfile({0, 0, 0, 0});
    m_onlyWatching = true;
}

double
RadioEnergyModel::GetPowerW(RadioState state) const
{
    return GetCurrentIn(state) * m_voltageV;
}

void
RadioEnergyModel::Settle() const
{
    if (m_lazy && m_lazy->IsDeferred(m_lazyIndex))
    {
        m_lazy->GetAccelerator().Settle(m_lazyIndex);
    }
}

void
RadioEnergyModel::Reclaim()
{
    if (m_lazy && m_lazy->IsDeferred(m_lazyIndex))
    {
        m_lazy->GetAccelerator().Release(m_lazyIndex);
    }
}

int64_t
RadioEnergyModel::GetNsIn(RadioState state) const
{
    return (state == RadioState::OFF ? 0 : m_ns[std::to_underlying(state)]) +
           (state == m_state ? Simulator::Now().GetNanoSeconds() - m_sinceNs : 0);
}

Time
RadioEnergyModel::GetTimeIn(RadioState state) const
{
    Settle();
    return NanoSeconds(std::max<int64_t>(GetNsIn(state), 0));
}

double
RadioEnergyModel::GetEnergyIn(RadioState state) const
{
    // Pulses may have displaced more sleep than there has been.
    const int64_t ns = std::max<int64_t>(GetNsIn(state), 0);
    return std::max(GetPowerW(state) * (ns / 1e9) + GetLumpsJ(state) - GetOverdraftJ(state), 0.0);
}

double
RadioEnergyModel::GetOverdraftJ(RadioState state) const
{
    return state == m_lastState ? m_overdrawnJ : 0;
}

RadioEnergy
RadioEnergyModel::GetEnergy() const
{
    Settle();
    return {GetEnergyIn(RadioState::SEND),
            GetEnergyIn(RadioState::RECEIVE),
            GetEnergyIn(RadioState::LISTEN),
            GetEnergyIn(RadioState::SLEEP)};
}

double
RadioEnergyModel::GetTotalEnergyConsumption() const
{
    return GetEnergy().TotalJ();
}

double
RadioEnergyModel::GetNsUntil(double totalJ) const
{
    // Solved for the present state's total time, so that the instant is the same whenever it is
    // worked out.
    for (RadioState state : POWERED_STATES)
    {
        totalJ -= state == m_state ? GetLumpsJ(state) : GetEnergyIn(state);
    }
    if (GetPowerW(m_state) == 0 || totalJ <= 0)
    {
        return totalJ > 0 ? std::numeric_limits<double>::infinity() : 0;
    }
    return std::ceil(totalJ / GetPowerW(m_state) * 1e9) - GetNsIn(m_state);
}

std::optional<Time>
RadioEnergyModel::GetTimeOfDeath() const
{
    return IsOn() ? std::nullopt : std::optional(NanoSeconds(m_sinceNs));
}

bool
RadioEnergyModel::CanDefer() const
{
    return m_stateTrace.IsEmpty() && m_battery && m_battery->IsPrivate();
}

void
RadioEnergyModel::SetLazyEnergy(LazyEnergy* lazy, uint32_t node)
{
    m_lazy = lazy;
    m_lazyIndex = node;
}

void
RadioEnergyModel::NotifyWatched()
{
    if (m_lazy)
    {
        m_lazy->GetAccelerator().NotifyChange();
    }
}

bool
RadioEnergyModel::HasStarted() const
{
    return m_lazy || std::ranges::any_of(POWERED_STATES,
                                         [this](RadioState state) { return GetNsIn(state) != 0; });
}

void
RadioEnergyModel::NotifyOverdraft(double overdrawnJ)
{
    m_lastState = m_state;
    m_overdrawnJ = overdrawnJ;
}

void
RadioEnergyModel::AddUsage(RadioState state, int64_t durationNs)
{
    m_ns[std::to_underlying(state)] += durationNs;
    m_ns[std::to_underlying(RadioState::SLEEP)] -= durationNs;
}

bool
RadioEnergyModel::Pulse(RadioState state, Time duration)
{
    SetState(m_state); // Finds out whether the source has just run out.
    if (!IsOn())
    {
        return false;
    }
    AddUsage(state, duration.GetNanoSeconds());
    if (m_battery)
    {
        m_battery->Refresh();
        m_lastState = IsOn() ? m_lastState : state;
    }
    else if (m_source)
    {
        // Other sources know only currents, so they pay over the time that follows.
        const double extraA = GetCurrentIn(state) - m_sleepA;
        AddPulseCurrent(extraA, 1);
        Simulator::Schedule(duration, &RadioEnergyModel::AddPulseCurrent, this, -extraA, -1);
    }
    return IsOn();
}

void
RadioEnergyModel::AddPulseCurrent(double currentA, int pulses)
{
    SetState(m_state);
    m_pulses += pulses;
    m_pulseA = m_pulses > 0 ? m_pulseA + currentA : 0;
}

void
RadioEnergyModel::ChangeState(int newState)
{
    if (newState < 0 || newState >= static_cast<int>(RadioState::OFF))
    {
        throw Error("{} is not a RadioState that a device can ask for", newState);
    }
    SetState(static_cast<RadioState>(newState));
}

void
RadioEnergyModel::HandleEnergyDepletion()
{
    Reclaim();
    if (IsOn())
    {
        Enter(RadioState::OFF);
        m_depletedTrace();
    }
}

void
RadioEnergyModel::HandleEnergyRecharged()
{
    // A node that has died stays dead: the protocols have no way for it to rejoin.
}

void
RadioEnergyModel::HandleEnergyChanged()
{
}

void
RadioEnergyModel::DoDispose()
{
    if (m_battery)
    {
        m_battery->StopMetering();
    }
    m_battery = nullptr;
    m_source = nullptr;
    m_lazy = nullptr;
    energy::DeviceEnergyModel::DoDispose();
}

} // namespace ns3::wsn
