// Internal. The console, the stop token and the exit code of the process.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <stop_token>
#include <string_view>

#include "engine/base/control.hpp"
#include "engine/base/error.hpp"
#include "engine/base/result.hpp"
#include "tools/cli/console.hpp"
#include "tools/io/records/record.hpp"
#include "tools/solver/problem.hpp"

namespace loyd::cli {

/// docs/solve.md says what each code means.
enum class Exit : std::uint8_t {
  ok = 0,
  no_solution = 1,  ///< Or a check found a fault.
  bad_input = 2,
  limit = 3,
  failure = 4,
  interrupted = 130,
};

[[nodiscard]] constexpr Exit exit_for(Fault fault) {
  if (fault == Fault::input) return Exit::bad_input;
  return fault == Fault::limit || fault == Fault::stopped ? Exit::limit : Exit::failure;
}

[[nodiscard]] constexpr Exit exit_for(Status status) {
  if (status == Status::unsolvable) return Exit::no_solution;
  return status == Status::limit ? Exit::limit : Exit::ok;
}

class Session {
 public:
  const Clock::time_point start = Clock::now();  ///< Before the options are read.
  Console console;
  std::stop_token stop;  ///< Set by Ctrl-C.
  /// loyd-mpi sets this function, which makes the solver for `solve`. On a worker rank the function
  /// serves the cluster instead, and then returns null.
  std::function<std::unique_ptr<Solver>(const Resources&, const SolveOptions&,
                                        const solver::DefinedPuzzle&)>
      make_solver;
  /// A host that runs many commands sets this solver, so that they share its tables.
  std::shared_ptr<Solver> shared_solver;
  /// If a host sets this function, `solve --fast` shows it each solution that beats the last.
  std::function<void(const io::Record&)> on_solution;

  /// The shared solver, or else a new one.
  [[nodiscard]] std::shared_ptr<Solver> solver(const Resources& resources) const {
    return shared_solver ? shared_solver : std::make_shared<Solver>(resources);
  }

  /// The process exits with the highest code that was raised. Call from one thread at a time.
  void raise_exit(Exit code) { exit_ = std::max(exit_, code); }
  void fail(std::string_view cause, Exit code) {
    console.error(cause);
    raise_exit(code);
  }
  /// Calls `work`, and reports any exception to the user as a failure.
  void attempt(const std::function<void()>& work);
  [[nodiscard]] Exit exit() const { return stop.stop_requested() ? Exit::interrupted : exit_; }

 private:
  Exit exit_ = Exit::ok;
};

}  // namespace loyd::cli
