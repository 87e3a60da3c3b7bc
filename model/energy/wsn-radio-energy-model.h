// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_RADIO_ENERGY_MODEL_H
#define WSN_RADIO_ENERGY_MODEL_H

#include "ns3/device-energy-model.h"
#include "ns3/energy-source.h"
#include "ns3/nstime.h"
#include "ns3/wsn-compat.h"
#include "ns3/wsn-sparse-trace.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace ns3::wsn
{

/// What the first-order radios of the LEACH literature pay for a bit, beside their electronics.
struct Amplifier
{
    /// Of the two terms, the larger one holds.
    double GetJoulesPerBit(double overM) const;

    double freeSpaceJ{0}; //!< For each square metre.
    double multipathJ{0}; //!< For each metre to the fourth.
    double mergeJ{0};     //!< For each signal that is merged.
    double distanceM{0};  //!< To the server.
    double currentA{0};   //!< The part of the sending current that this distance takes.
};

/// The current that a radio draws in each state. The defaults are a CC2420's at 0 dBm.
struct RadioProfile
{
    double sendA{17.4e-3};                //!< While a frame goes out.
    double receiveA{18.8e-3};             //!< While a frame comes in.
    double listenA{18.8e-3};              //!< With the receiver on and no frame coming in.
    double sleepA{20e-6};                 //!< Otherwise.
    std::optional<Amplifier> amplifier{}; //!< If it pays by distance.
};

/// The names that FindRadioProfile() knows.
std::vector<std::string> GetRadioProfileNames();

/// What turns an energy per bit into a current.
struct RadioConditions
{
    double distanceM{0};   //!< To the receiver.
    double bitRate{250e3}; //!< In bits a second.
    double voltageV{3};    //!< Of the supply.
};

/**
 * The profile of a data sheet, or of `first-order` or `leach-2000`: the LEACH literature's energy
 * per bit. Only those two depend on the conditions.
 */
RadioProfile FindRadioProfile(const std::string& name, const RadioConditions& conditions = {});

class Battery;
class LazyEnergy;

/// What a radio is doing.
enum class RadioState : uint8_t
{
    SEND,
    RECEIVE,
    LISTEN,
    SLEEP,
    OFF, //!< The energy source is empty.
};

/// Joules by radio state.
struct RadioEnergy
{
    double sendJ{0};    //!< Sending.
    double receiveJ{0}; //!< Receiving.
    double listenJ{0};  //!< Listening in vain.
    double sleepJ{0};   //!< Sleeping.

    /// Everything but sleep.
    double ActiveJ() const
    {
        return sendJ + receiveJ + listenJ;
    }

    /// All four states.
    double TotalJ() const
    {
        return ActiveJ() + sleepJ;
    }

    RadioEnergy& operator+=(const RadioEnergy& other);
};

/**
 * A radio's energy: whole nanoseconds in each state, times current, times voltage. Since only
 * integers are summed, the joules do not depend on how often or in which order time is booked.
 */
class RadioEnergyModel : public energy::DeviceEnergyModel
{
  public:
    static TypeId GetTypeId();
    RadioEnergyModel();

    /// The model on one of the node's energy sources, or null.
    static Ptr<RadioEnergyModel> Find(Ptr<Node> node);

    /// Sets all four currents. They are fixed once simulated time has passed.
    void SetProfile(const RadioProfile& profile);

    void SetEnergySource(Ptr<energy::EnergySource> source) override;
    Ptr<energy::EnergySource> GetEnergySource() const;
    /// Draws on @p source: sets it, and appends this model to it.
    void Connect(Ptr<energy::EnergySource> source);

    /// Changes state now. OFF kills the node, and a radio that is off stays off.
    void SetState(RadioState state);

    /// False from the instant at which the source is empty.
    bool IsOn() const
    {
        return m_state != RadioState::OFF;
    }

    /// Draws nothing: another model pays for the radio, and this one only sees it die.
    void SetOnlyWatching();
    bool IsOnlyWatching() const;

    double GetPowerW(RadioState state) const;
    Time GetTimeIn(RadioState state) const;
    RadioEnergy GetEnergy() const;
    /// What the time in @p state would have cost beyond what the source had left.
    double GetOverdraftJ(RadioState state) const;
    double GetTotalEnergyConsumption() const override;

    /// When the radio went off, if it has.
    std::optional<Time> GetTimeOfDeath() const;

    /// From now on an amplifier is paid for frame by frame, through Amplify(). It needs a Battery.
    void ControlPower();

    bool IsPowerControlled() const
    {
        return m_lumps && m_lumps->controlled;
    }

    /// Pays for sending over this distance; with NaN, as far as the server.
    void Amplify(double bits, double distanceM);

    /// Pays for merging signals of this many bits in all, as a part of receiving them.
    void PayMerge(double bits);

    /// What those two have added to the joules of a state.
    double GetLumpsJ(RadioState state) const;

    /// Whether LazyEnergy may stand in for SetState() without anyone being able to tell.
    bool CanDefer() const;

    /// Makes this radio number @p node of @p lazy, which may be null.
    void SetLazyEnergy(LazyEnergy* lazy, uint32_t node);

    /// Something has begun to watch this radio or its battery.
    void NotifyWatched();

    /// Whether any time has been booked.
    bool HasStarted() const;

    /// For Battery: nanoseconds in the present state until the total reaches @p totalJ, or
    /// infinity.
    double GetNsUntil(double totalJ) const;

    /// For Battery: it is empty, and lacked @p overdrawnJ of the last nanosecond.
    void NotifyOverdraft(double overdrawnJ);

    /// Books past time, so far counted as sleep, to @p state.
    void AddUsage(RadioState state, int64_t durationNs);

    /**
     * Bills a sleeping radio now for @p duration in @p state, in place of as much sleep, where a
     * frame is modelled as an instant. Returns whether the radio is still on.
     */
    bool Pulse(RadioState state, Time duration);

    void ChangeState(int newState) override;
    void HandleEnergyDepletion() override;
    void HandleEnergyRecharged() override;
    void HandleEnergyChanged() override;

    /// The signature of the State trace source.
    using StateCallback = void (*)(RadioState oldState, RadioState newState);

  private:
    /// Only a radio with an amplifier has these.
    struct Lumps : SimpleRefCount<Lumps>
    {
        Amplifier amplifier;
        bool controlled{false};
        std::array<double, 2> joules{}; //!< Of sending and receiving.
    };

    void AddLump(RadioState state, double joules);
    void DoDispose() override;
    double DoGetCurrentA() const override;

    double GetCurrentIn(RadioState state) const;
    double GetEnergyIn(RadioState state) const;
    int64_t GetNsIn(RadioState state) const;
    void Settle() const;

    /// Takes the radio back if it is deferred, because a script is switching it.
    void Reclaim();

    void Enter(RadioState state);
    void AddPulseCurrent(double currentA, int pulses);

    double m_sendA{0};
    double m_receiveA{0};
    double m_listenA{0};
    double m_sleepA{0};
    double m_voltageV{0};
    Ptr<energy::EnergySource> m_source;
    Battery* m_battery{nullptr}; //!< The source, if it meters this radio exactly.
    Ptr<Lumps> m_lumps;
    LazyEnergy* m_lazy{nullptr};
    uint32_t m_lazyIndex{0};
    RadioState m_state{RadioState::SLEEP};
    RadioState m_lastState{RadioState::SLEEP}; //!< The state in which the source ran out.

    bool m_onlyWatching : 1 {false};
    int16_t m_pulses : 15 {0};     //!< Those that a foreign source is now being charged for.
    double m_pulseA{0};            //!< Their current, beyond that of sleep.
    int64_t m_sinceNs;             //!< When the present state began.
    std::array<int64_t, 4> m_ns{}; //!< Time by state while it is on, without the present interval.
    double m_overdrawnJ{0};        //!< The part of the last nanosecond that the battery lacked.
    SparseTrace<RadioState, RadioState> m_stateTrace;
    SparseTrace<> m_depletedTrace;
};

} // namespace ns3::wsn

#endif // WSN_RADIO_ENERGY_MODEL_H
