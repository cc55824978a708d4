// Internal. The one place that calls MPI.
#pragma once

#include <mpi.h>

#include <chrono>
#include <cstdint>
#include <list>
#include <optional>
#include <span>
#include <thread>
#include <utility>
#include <vector>

#include "engine/base/serialization.hpp"
#include "tools/cluster/machine_share.hpp"
#include "tools/cluster/mailbox.hpp"

namespace loyd::mpi {

/// Starts MPI for the process. A failure in MPI ends the whole job.
class MpiTransport final : public cluster::Transport {
 public:
  MpiTransport() {
    int granted = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &granted);
    if (granted < MPI_THREAD_SERIALIZED) {
      throw Error(Fault::system, "this MPI library cannot be called from several threads");
    }
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    share_ = agree_on_share(machine);
    MPI_Comm_free(&machine);
    smallest_memory_share_ = share_.memory;
    MPI_Allreduce(MPI_IN_PLACE, &smallest_memory_share_, 1, MPI_UINT64_T, MPI_MIN, MPI_COMM_WORLD);
  }

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int size() const override { return size_; }
  /// This rank's part of its machine.
  [[nodiscard]] const cluster::MachineShare& share() const { return share_; }
  /// The least memory that any rank of the job has, on any machine.
  [[nodiscard]] std::size_t smallest_memory_share() const { return smallest_memory_share_; }

  // NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): requests end by MPI_Test, not MPI_Wait.

  void send(int to, std::vector<std::uint8_t> bytes) override {
    PendingSend& pending = pending_.emplace_back(PendingSend{MPI_REQUEST_NULL, std::move(bytes)});
    MPI_Isend(pending.bytes.data(), static_cast<int>(pending.bytes.size()), MPI_BYTE, to, 0,
              MPI_COMM_WORLD, &pending.request);
  }

  std::optional<Packet> receive() override {
    pending_.remove_if([](PendingSend& pending) { return has_ended(pending.request); });
    // Open MPI's probe checks its queue before it fetches, so a new message needs a second probe.
    int found = 0;
    MPI_Status status;
    for (int tries = 0; tries < 2 && found == 0; ++tries) {
      MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &found, &status);
    }
    if (found == 0) return std::nullopt;
    int count = 0;
    MPI_Get_count(&status, MPI_BYTE, &count);
    Packet packet{status.MPI_SOURCE, std::vector<std::uint8_t>(count)};
    MPI_Recv(packet.bytes.data(), count, MPI_BYTE, packet.from, 0, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    return packet;
  }

  /// Discards what is still on its way, waits for every rank to do the same, and ends MPI.
  void close() {
    const auto discard = [this] {
      if (!receive()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    };
    while (!pending_.empty()) discard();
    MPI_Request barrier = MPI_REQUEST_NULL;
    MPI_Ibarrier(MPI_COMM_WORLD, &barrier);
    while (!has_ended(barrier)) discard();
    MPI_Finalize();
  }

  // NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker)

 private:
  struct PendingSend {
    MPI_Request request;
    std::vector<std::uint8_t> bytes;
  };

  /// Every rank measures its limits before any rank has its share, and so before any has used it.
  static cluster::MachineShare agree_on_share(MPI_Comm machine) {
    int own = 0;
    int count = 0;
    MPI_Comm_rank(machine, &own);
    MPI_Comm_size(machine, &count);
    Bytes bytes = to_bytes(cluster::RankLimits::of_this_process());
    int longest = static_cast<int>(bytes.size());
    MPI_Allreduce(MPI_IN_PLACE, &longest, 1, MPI_INT, MPI_MAX, machine);
    bytes.resize(longest);
    Bytes all(bytes.size() * count);
    MPI_Allgather(bytes.data(), longest, MPI_BYTE, all.data(), longest, MPI_BYTE, machine);
    std::vector<cluster::RankLimits> ranks(count);
    for (std::size_t i = 0; i < ranks.size(); ++i) {
      ranks[i] = from_bytes<cluster::RankLimits>(std::span(all).subspan(i * bytes.size()));
    }
    return cluster::share_of_machine(ranks, own);
  }

  static bool has_ended(MPI_Request& request) {
    int ended = 0;
    MPI_Test(&request, &ended, MPI_STATUS_IGNORE);
    return ended != 0;
  }

  int rank_ = 0;
  int size_ = 1;
  cluster::MachineShare share_;
  std::uint64_t smallest_memory_share_ = 0;
  std::list<PendingSend> pending_;
};

}  // namespace loyd::mpi
