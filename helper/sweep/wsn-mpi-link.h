// SPDX-License-Identifier: GPL-2.0-only

#ifndef WSN_MPI_LINK_H
#define WSN_MPI_LINK_H

#include "ns3/wsn-cluster.h"

// A program that wants this defines WSN_WITH_MPI and links Boost.MPI.
#ifdef WSN_WITH_MPI

#include <boost/mpi/communicator.hpp>
#include <boost/mpi/environment.hpp>

namespace ns3::wsn
{

/// Carries a sweep's tasks and results between the processes that mpirun started.
class MpiLink : public Cluster::Link
{
  public:
    int GetRank() const override
    {
        return m_world.rank();
    }

    int GetSize() const override
    {
        return m_world.size();
    }

    void Send(const Cluster::Letter& letter) const override
    {
        const std::string bytes = std::to_string(letter.task) + " " + letter.text;
        m_world.send(letter.peer, letter.kind, bytes.data(), static_cast<int>(bytes.size()));
    }

    std::optional<Cluster::Letter> Receive() const override
    {
        const auto status = m_world.iprobe();
        if (!status)
        {
            return std::nullopt;
        }
        std::string bytes(status->count<char>().value_or(0), ' ');
        m_world.recv(status->source(), status->tag(), bytes.data(), static_cast<int>(bytes.size()));
        return Cluster::Letter{status->source(),
                               static_cast<Cluster::Letter::Kind>(status->tag()),
                               std::stoull(bytes),
                               bytes.substr(bytes.find(' ') + 1)};
    }

  private:
    boost::mpi::environment m_environment{false};
    boost::mpi::communicator m_world;
};

} // namespace ns3::wsn

#endif // WSN_WITH_MPI

#endif // WSN_MPI_LINK_H
