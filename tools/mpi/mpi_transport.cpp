#include "tools/mpi/mpi_transport.hpp"

#include <chrono>
#include <thread>
#include <utility>

namespace loyd::mpi {
namespace {

bool has_ended(MPI_Request& request) {
  int ended = 0;
  MPI_Test(&request, &ended, MPI_STATUS_IGNORE);
  return ended != 0;
}

}  // namespace

MpiTransport::MpiTransport() {
  int granted = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &granted);
  if (granted < MPI_THREAD_SERIALIZED) {
    throw Error(Fault::system, "this MPI library cannot be called from several threads");
  }
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_size(machine, &neighbours_);
  MPI_Comm_free(&machine);
}

// NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): requests end by MPI_Test, not MPI_Wait.

void MpiTransport::send(int to, std::vector<std::uint8_t> bytes) {
  Sending& sending = sending_.emplace_back(Sending{MPI_REQUEST_NULL, std::move(bytes)});
  MPI_Isend(sending.bytes.data(), static_cast<int>(sending.bytes.size()), MPI_BYTE, to, 0,
            MPI_COMM_WORLD, &sending.request);
}

std::optional<MpiTransport::Packet> MpiTransport::receive() {
  sending_.remove_if([](Sending& sending) { return has_ended(sending.request); });
  // Open MPI's probe looks first and fetches afterwards, so what has just come needs a second one.
  int found = 0;
  MPI_Status status;
  for (int tries = 0; tries < 2 && found == 0; ++tries) {
    MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &found, &status);
  }
  if (found == 0) return std::nullopt;
  int count = 0;
  MPI_Get_count(&status, MPI_BYTE, &count);
  Packet packet{status.MPI_SOURCE, std::vector<std::uint8_t>(count)};
  MPI_Recv(packet.bytes.data(), count, MPI_BYTE, packet.from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  return packet;
}

void MpiTransport::close() {
  const auto discard = [this] {
    if (!receive()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  };
  while (!sending_.empty()) discard();
  MPI_Request barrier = MPI_REQUEST_NULL;
  MPI_Ibarrier(MPI_COMM_WORLD, &barrier);
  while (!has_ended(barrier)) discard();
  MPI_Finalize();
}

// NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker)

}  // namespace loyd::mpi
