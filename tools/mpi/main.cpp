// loyd-mpi: `solve` on the ranks of an MPI job. Rank 0 reads, prints, and keeps the checkpoint.
#include <algorithm>
#include <iostream>
#include <memory>
#include <optional>
#include <thread>
#include <utility>

#include "loyd/engine/system/memory.hpp"
#include "loyd/tools/cli/commands.hpp"
#include "loyd/tools/cli/interrupt.hpp"
#include "loyd/tools/cli/program.hpp"
#include "loyd/tools/cluster/cluster.hpp"
#include "loyd/tools/mpi/mpi_transport.hpp"
#include "loyd/tools/solver/option_rules.hpp"

namespace loyd {
namespace {

/// Ranks on one machine share its cores, and the memory that they fill with nodes.
Resources share_of(Resources resources, const SolveOptions& options, int neighbours) {
  if (resources.threads == 0) {
    const int cores = static_cast<int>(std::thread::hardware_concurrency());
    resources.threads = std::clamp(cores / neighbours, 1, ThreadPool().size());
  }
  if (!resources.memory_limit && !is_divisible(options)) {
    resources.memory_limit = default_memory_limit() / neighbours;
  }
  return resources;
}

void run_solve(std::span<char*> arguments, Session& session) {
  std::erase_if(CommandEntry::all(), [](const auto& entry) { return entry.first != kSolveRank; });
  run_command("loyd-mpi",
              "loyd-mpi solves sliding-tile boards on the ranks of an MPI job.\n\n"
              "  mpirun -n 2 loyd-mpi solve \"8 6 7/2 5 4/3 0 1\"\n",
              arguments, session);
}

/// It says nothing itself: what goes wrong before it serves is for rank 0 to tell.
void follow(std::span<char*> arguments, Session& session, Post& post, int neighbours) {
  std::cout.rdbuf(nullptr);
  std::cerr.rdbuf(nullptr);
  bool serving = false;
  session.hire = [&](const Resources& resources, const SolveOptions& options) {
    serving = true;
    Cluster::serve(post, share_of(resources, options, neighbours), options);
    return nullptr;
  };
  try {
    run_solve(arguments, session);
    if (!serving) throw Error(Fault::input, "it was not told to solve");
  } catch (const Error& error) {
    if (serving) throw;
    post.send(0, message::Failure{0, error.fault(), error.what()});
  }
}

}  // namespace
}  // namespace loyd

int main(int argc, char** argv) {
  using namespace loyd;
  std::optional<MpiTransport> transport;
  std::optional<Post> post;
  bool followed = false;
  const int exit = run_program([&](Session& session) {
    post.emplace(transport.emplace());
    if (post->rank() > 0) {
      follow({argv, argv + argc}, session, *post, transport->neighbours());
      followed = true;
      return;
    }
    session.hire = [&](const Resources& resources, const SolveOptions& options) {
      return std::make_unique<Cluster>(*post, share_of(resources, options, transport->neighbours()),
                                       options);
    };
    run_solve({argv, argv + argc}, session);
  });
  // A rank that has failed leaves without a word, and the launcher then ends the job.
  if (!post || (post->rank() > 0 && !followed)) return exit;
  if (!followed) Cluster::dismiss(*post);
  transport->close();
  if (followed) return 0;
  die_if_interrupted();
  return exit;
}
