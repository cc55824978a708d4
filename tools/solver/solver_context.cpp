#include "tools/solver/solver_context.hpp"

#include "tools/solver/checkpoint/checkpointer.hpp"

namespace loyd::solver {

Solution SolverContext::run_solve(const Checkpointer* checkpointer,
                                  const std::function<Solution()>& solve) {
  Solution solution;
  const auto run = [&] {
    const ActiveSolves::Scope scope(active);
    solution = solve();
  };
  // A distributed search mostly waits for other processes, and must not occupy a thread of the
  // pool.
  if (checkpointer != nullptr && checkpointer->is_distributed()) {
    run();
  } else {
    pool.isolate(run);
  }
  background.deliver_notes();
  return solution;
}

Solution SolverContext::unsolvable_solution(std::string reason) const {
  Solution solution;
  solution.status = Status::unsolvable;
  solution.reason = std::move(reason);
  solution.threads = pool.size();
  return solution;
}

}  // namespace loyd::solver
