// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_CLUSTER_H
#define WSN_CLUSTER_H

#include "ns3/wsn-worker-pool.h"

#include <memory>
#include <optional>

namespace ns3::wsn
{

/**
 * The processes that mpirun started, or this one alone. The first leads: it hands out tasks, to
 * its own workers too, and is the only one that writes files.
 */
class Cluster
{
  public:
    /// A message between the leader and another process.
    struct Letter
    {
        /// What it says.
        enum Kind
        {
            READY, ///< One more worker is idle.
            TASK,
            DONE,
            FAILED,
            DISMISSED
        };

        int peer;         ///< The rank of the other process.
        Kind kind;        ///< What it says.
        uint64_t task;    ///< Which task it is about.
        std::string text; ///< Of a TaskResult.
    };

    /// Carries letters. MpiLink is one, and is kept out of the library so that no other program
    /// loads MPI.
    class Link
    {
      public:
        virtual ~Link() = default;
        /// This process's number, from 0.
        virtual int GetRank() const = 0;
        /// The number of processes.
        virtual int GetSize() const = 0;
        /// Sends a letter to its peer.
        virtual void Send(const Letter& letter) const = 0;
        /// A letter that has arrived, if any.
        virtual std::optional<Letter> Receive() const = 0;
    };

    /// Starts MPI.
    using LinkFactory = std::function<std::unique_ptr<Link>()>;

    /// Makes a link only under a launcher, and throws Error there if @p makeLink is empty.
    explicit Cluster(const LinkFactory& makeLink);
    /// The leader dismisses the others.
    ~Cluster();
    Cluster(const Cluster&) = delete;
    Cluster& operator=(const Cluster&) = delete;

    /// Whether this process hands out the tasks.
    bool IsLeader() const;
    /// The number of processes.
    size_t GetSize() const;

    /// For the leader: has all @p tasks done, and passes on their outcomes as they come.
    void Lead(WorkerPool& pool,
              const std::vector<uint64_t>& tasks,
              const std::function<void(TaskResult)>& onOutcome);
    /// For the others: does the leader's tasks until dismissed.
    void Follow(WorkerPool& pool);

  private:
    std::unique_ptr<Link> m_link;
};

} // namespace ns3::wsn

#endif // WSN_CLUSTER_H
