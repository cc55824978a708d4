// Internal. Lets a Solver hand the boards of a batch to other processes.
#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <optional>

#include "tools/solver/solver.hpp"

namespace loyd::solver {

/// How the work on one problem ended. Neither member is set if the run was cancelled before the
/// work began.
struct JobResult {
  std::optional<Solution> solution = {};
  std::exception_ptr failure = {};
};

class Backend {
 public:
  virtual ~Backend() = default;

  /// The threads of all its processes together.
  [[nodiscard]] virtual std::size_t threads() const = 0;
  /// Returns at once, and later calls `done` once, from any thread. `checkpointer` must live until
  /// then.
  virtual void solve(const Board& board, const SolveOptions& options, Checkpointer& checkpointer,
                     std::function<void(JobResult)> done) = 0;
};

}  // namespace loyd::solver
