// loyd-mpi: `solve` on the ranks of an MPI job. Rank 0 reads, prints, and keeps the checkpoint.
#include <algorithm>
#include <iostream>
#include <optional>

#include "tools/cli/program.hpp"
#include "tools/cluster/tile_cluster.hpp"
#include "tools/cluster/worker.hpp"
#include "tools/mpi/mpi_transport.hpp"
#include "tools/solver/option_rules.hpp"

namespace loyd {
namespace {

/// Ranks on one machine share its cores, and the memory that they fill with nodes.
Resources share_of(Resources resources, const SolveOptions& options,
                   const cluster::MachineShare& share) {
  if (resources.threads == 0) resources.threads = share.threads;
  if (!resources.memory_limit && !solver::is_divisible(options)) {
    resources.memory_limit = share.memory;
  }
  return resources;
}

void run_solve(std::span<char*> arguments, cli::Session& session) {
  std::erase_if(cli::CommandEntry::all(),
                [](const auto& entry) { return entry.first != cli::kSolveHelpOrder; });
  cli::run_command("loyd-mpi",
                   "loyd-mpi solves sliding-tile boards on the ranks of an MPI job.\n\n"
                   "  mpirun -n 2 loyd-mpi solve \"8 6 7/2 5 4/3 0 1\"\n",
                   arguments, session);
}

/// Runs a rank other than 0. That rank prints nothing, so it sends any early error to rank 0.
void run_worker_rank(std::span<char*> arguments, cli::Session& session, cluster::Mailbox& mailbox,
                     const cluster::MachineShare& share) {
  std::cout.rdbuf(nullptr);
  std::cerr.rdbuf(nullptr);
  bool serving = false;
  session.make_solver = [&](const Resources& resources, const SolveOptions& options) {
    serving = true;
    cluster::serve_tiles(mailbox, share_of(resources, options, share), options);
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
      run_worker_rank({argv, argv + argc}, session, *mailbox, transport->share());
      served = true;
      return;
    }
    session.make_solver = [&](const Resources& resources, const SolveOptions& options) {
      return cluster::make_tile_solver(*mailbox, share_of(resources, options, transport->share()),
                                       options);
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
