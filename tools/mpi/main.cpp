// loyd-mpi: `solve` on the ranks of an MPI job. Rank 0 reads, prints, and keeps the checkpoint.
#include <algorithm>
#include <iostream>
#include <optional>
#include <utility>

#include "engine/base/process_memory.hpp"
#include "tools/cli/program.hpp"
#include "tools/cluster/solver_cluster.hpp"
#include "tools/cluster/worker.hpp"
#include "tools/mpi/mpi_transport.hpp"

namespace loyd {
namespace {

/// Unless the user sets them, the threads and the memory are this rank's share of its machine. The
/// share of memory becomes the limit of the process, in which the mapped tables count only in part.
cluster::RankResources take_share(const Resources& given, const mpi::MpiTransport& transport) {
  const cluster::MachineShare& share = transport.share();
  cluster::RankResources rank{given};
  if (given.threads == 0) rank.own.threads = share.threads;
  if (!given.memory_limit) {
    process_memory::set_file_share(process_memory::file_share() / share.sharers);
    process_memory::set_limit(share.memory);
    rank.own.memory_limit = share.memory;
    rank.smallest_memory_share = transport.smallest_memory_share();
  }
  return rank;
}

void run_solve(std::span<char*> arguments, cli::Session& session) {
  std::erase_if(cli::CommandEntry::all(),
                [](const auto& entry) { return entry.first != cli::kSolveHelpOrder; });
  cli::run_command("loyd-mpi",
                   "loyd-mpi solves sliding-tile and twisty puzzles on the ranks of an MPI job.\n\n"
                   "  mpirun -n 2 loyd-mpi solve \"8 6 7/2 5 4/3 0 1\"\n",
                   arguments, session);
}

/// Runs a rank other than 0. That rank prints nothing, so it sends any early error to rank 0.
void run_worker_rank(std::span<char*> arguments, cli::Session& session, cluster::Mailbox& mailbox,
                     const mpi::MpiTransport& transport) {
  std::cout.rdbuf(nullptr);
  std::cerr.rdbuf(nullptr);
  bool serving = false;
  session.make_solver = [&](const Resources& resources, const SolveOptions& options,
                            const solver::DefinedPuzzle& puzzle) {
    cluster::RankResources rank = take_share(resources, transport);
    serving = true;
    cluster::serve_cluster(mailbox, std::move(rank), options, puzzle);
    return nullptr;
  };
  try {
    run_solve(arguments, session);
    if (!serving) throw Error(Fault::input, "it was not told to solve");
  } catch (const Error& error) {
    if (serving) throw;
    mailbox.send(0, cluster::message::Failure{0, error.fault(), error.what()});
  }
}

}  // namespace
}  // namespace loyd

int main(int argc, char** argv) {
  using namespace loyd;
  std::optional<mpi::MpiTransport> transport;
  std::optional<cluster::Mailbox> mailbox;
  bool served = false;
  const int exit = cli::run_program([&](cli::Session& session) {
    mailbox.emplace(transport.emplace());
    if (mailbox->rank() > 0) {
      run_worker_rank({argv, argv + argc}, session, *mailbox, *transport);
      served = true;
      return;
    }
    session.make_solver = [&](const Resources& resources, const SolveOptions& options,
                              const solver::DefinedPuzzle& puzzle) {
      return cluster::make_cluster_solver(*mailbox, take_share(resources, *transport), options,
                                          puzzle);
    };
    run_solve({argv, argv + argc}, session);
  });
  // A rank that has failed exits without shutting MPI down, and the launcher then ends the job.
  if (!mailbox || (mailbox->rank() > 0 && !served)) return exit;
  if (!served) cluster::shut_down(*mailbox);
  transport->close();
  if (served) return 0;
  cli::die_if_interrupted();
  return exit;
}
