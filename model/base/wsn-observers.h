// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_OBSERVERS_H
#define WSN_OBSERVERS_H

#include "ns3/object-base.h"
#include "ns3/trace-source-accessor.h"

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

namespace ns3::wsn
{

/**
 * Counts the moments at which something began to watch single frames. A tuned path compares the
 * count from time to time, and examines its nodes again only when it has changed.
 */
uint64_t GetObserverCount();

/// Adds one to GetObserverCount().
void NoteObserver();

/// Has NoteObserver() call @p action for as long as the result is kept.
[[nodiscard]] std::shared_ptr<void> CallOnObserver(std::function<void()> action);

/// Like MakeTraceSourceAccessor, but a connection also sets @p observed and calls NoteObserver().
template <typename Owner, typename Source>
Ptr<const TraceSourceAccessor>
MakeObservedTraceAccessor(Source Owner::* source, bool Owner::* observed)
{
    struct Accessor : TraceSourceAccessor
    {
        bool ConnectWithoutContext(ObjectBase* object, const CallbackBase& sink) const override
        {
            return inner->ConnectWithoutContext(object, sink) && Note(object);
        }

        bool Connect(ObjectBase* object, std::string path, const CallbackBase& sink) const override
        {
            return inner->Connect(object, path, sink) && Note(object);
        }

        bool DisconnectWithoutContext(ObjectBase* object, const CallbackBase& sink) const override
        {
            return inner->DisconnectWithoutContext(object, sink);
        }

        bool Disconnect(ObjectBase* object,
                        std::string path,
                        const CallbackBase& sink) const override
        {
            return inner->Disconnect(object, path, sink);
        }

        bool Note(ObjectBase* object) const
        {
            dynamic_cast<Owner*>(object)->*flag = true;
            NoteObserver();
            return true;
        }

        Ptr<const TraceSourceAccessor> inner;
        bool Owner::* flag{};
    };

    auto accessor = Create<Accessor>();
    accessor->inner = MakeTraceSourceAccessor(source);
    accessor->flag = observed;
    return accessor;
}

} // namespace ns3::wsn

#endif // WSN_OBSERVERS_H
