// Internal. Solves many problems side by side. The command line, Python, MPI and `solve_many` all
// schedule their problems through this class.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/parallel/ordered_jobs.hpp"
#include "tools/solver/problem.hpp"
#include "tools/solver/solver.hpp"

namespace loyd::solver {

class Checkpoint;

/// How the work on one problem ended. Neither member is set if the run was cancelled before the
/// work began.
struct JobResult {
  std::optional<Solution> solution = {};
  std::exception_ptr failure = {};
};

/// Lets a Solver hand the problems of a batch to other processes.
class Backend {
 public:
  virtual ~Backend() = default;

  /// The threads of all its processes together.
  [[nodiscard]] virtual std::size_t threads() const = 0;
  /// Returns at once, and later calls `done` once, from any thread. `checkpointer` must live until
  /// then.
  virtual void solve(const Problem& problem, const SolveOptions& options,
                     Checkpointer& checkpointer, std::function<void(JobResult)> done) = 0;
};

/// Each problem has its own options. A free thread starts a waiting problem if there is one, and
/// otherwise joins a search that is under way. Only one thread may call the members.
class SolveBatch {
 public:
  enum class Source : std::uint8_t {
    stream,  ///< The caller reads problems as it submits them, so its thread never solves one.
    list,    ///< The caller has all the problems. A solver with one thread works on the caller's.
  };

  /// Both members are empty if the run was cancelled before the problem was begun.
  struct Outcome {
    std::optional<Solution> solution;
    std::optional<std::string> input_error;  ///< Why the options do not fit the problem.
  };
  /// Work, such as printing, that is done one at a time and in the order of submission.
  using Delivery = OrderedJobs::Delivery;
  /// It is called on any thread as soon as its problem is done. The delivery may be empty.
  using OnOutcome = std::function<Delivery(Outcome)>;

  /// With a checkpoint, submit the problems in the order of the checkpoint's digest.
  SolveBatch(Solver& solver, Source source, Checkpoint* checkpoint = nullptr);

  /// Blocks while too many problems are undelivered. An error other than Fault::input ends the
  /// batch, and is thrown by a later call of any member.
  void submit(Problem problem, SolveOptions options, OnOutcome on_outcome);
  /// Adds a delivery that needs no solving, such as the report of a malformed board.
  void submit(Delivery delivery);
  /// Waits for every delivery.
  void finish() { jobs_.finish(); }

 private:
  struct Job;

  void start(const std::shared_ptr<Job>& job, const OrderedJobs::Finish& end_job);
  [[nodiscard]] Delivery conclude(Job& job, JobResult result);

  Solver& solver_;
  Backend* backend_;
  Checkpoint* checkpoint_;
  std::size_t submitted_ = 0;
  bool last_was_fast_ = false;
  OrderedJobs jobs_;  // Its destructor waits for the jobs, which use the other members.
};

/// Solves `problem(0)` to `problem(count - 1)` in one batch, as `Solver::solve_many` describes.
std::vector<Solution> solve_list(Solver& solver, std::size_t count,
                                 const std::function<Problem(std::size_t)>& problem,
                                 const SolveOptions& options);

}  // namespace loyd::solver
