// Internal. The one place that calls MPI.
#pragma once

#include <mpi.h>

#include <cstdint>
#include <list>
#include <optional>
#include <vector>

#include "tools/cluster/mailbox.hpp"

namespace loyd::mpi {

/// Starts MPI for the process. A failure in MPI ends the whole job.
class MpiTransport final : public cluster::Transport {
 public:
  MpiTransport();

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int size() const override { return size_; }
  /// How many ranks run on this rank's machine.
  [[nodiscard]] int neighbours() const { return neighbours_; }

  void send(int to, std::vector<std::uint8_t> bytes) override;
  std::optional<Packet> receive() override;

  /// Discards what is still on its way, waits for every rank to do the same, and ends MPI.
  void close();

 private:
  struct Sending {
    MPI_Request request;
    std::vector<std::uint8_t> bytes;
  };

  int rank_ = 0;
  int size_ = 1;
  int neighbours_ = 1;
  std::list<Sending> sending_;
};

}  // namespace loyd::mpi
