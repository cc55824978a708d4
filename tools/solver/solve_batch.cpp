#include "tools/solver/solve_batch.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "tools/solver/checkpoint/checkpoint.hpp"
#include "tools/solver/checkpoint/checkpointer.hpp"
#include "tools/solver/solver_context.hpp"
#include "tools/solver/tuning.hpp"

namespace loyd::solver {
namespace {

/// A process that has forked cannot start oneTBB's threads, so one thread must mean the caller's.
OrderedJobs::Launcher batch_launcher(SolverContext& context, SolveBatch::Source source) {
  if (context.backend || (source == SolveBatch::Source::list && context.pool.size() == 1)) {
    return [](const std::function<void()>& job) { job(); };
  }
  return [&context](std::function<void()> job) { context.pool.enqueue(std::move(job)); };
}

std::size_t batch_window(const SolverContext& context, SolveBatch::Source source) {
  const std::size_t threads = context.backend ? context.backend->threads() : context.pool.size();
  return threads * (source == SolveBatch::Source::stream ? tuning::kStreamWindowPerThread
                                                         : tuning::kListWindowPerThread);
}

/// The problems of a window may hold at most one part in this many of the memory.
constexpr std::size_t kWindowMemoryDivisor = 8;

/// A random board's solution has about as many moves for each cell as the board has rows and
/// columns, and the search for it holds a few copies.
std::size_t working_bytes(const Board& board) {
  constexpr std::size_t kBytesPerMove = 8;
  const Size size = board.size();
  return kBytesPerMove * size.cells() * (size.width + size.height);
}

/// A solution is short, so the copies of the position take the most.
std::size_t working_bytes(const TwistyProblem& problem) {
  constexpr std::size_t kBytesPerSticker = 16;
  return kBytesPerSticker * problem.position.stickers.size();
}

/// A solution may be long, and each of its moves is written by name.
std::size_t working_bytes(const RuleProblem& problem) {
  constexpr std::size_t kBytesPerVariable = 256;
  return kBytesPerVariable * problem.position.size();
}

/// Roughly the most memory that a problem holds from its submission to its delivery, apart from its
/// tables and stored nodes.
std::size_t bytes_in_window(const Problem& problem, const SolveOptions& options) {
  constexpr std::size_t kBytesPerProblem = 2048;
  constexpr std::size_t kBytesPerListedSolution = 256;
  constexpr std::size_t kMaxListed = 100'000;
  const std::size_t own = std::visit([](const auto& it) { return working_bytes(it); }, problem);
  const std::size_t listed = options.all ? std::min(options.max_solutions, kMaxListed) : 0;
  return kBytesPerProblem + own + (kBytesPerListedSolution * listed);
}

}  // namespace

struct SolveBatch::Job {
  Problem problem;
  SolveOptions options;
  OnOutcome on_outcome;
  std::size_t number = 0;  // The problem's index in the checkpoint.
  std::unique_ptr<Checkpointer> checkpointer = {};
};

SolveBatch::SolveBatch(Solver& solver, Source source, Checkpoint* checkpoint)
    : solver_(solver),
      backend_(context_of(solver).backend.get()),
      checkpoint_(checkpoint),
      jobs_(batch_launcher(context_of(solver), source), batch_window(context_of(solver), source),
            context_of(solver).tables.memory().limit() / kWindowMemoryDivisor) {}

void SolveBatch::submit(Problem problem, SolveOptions options, OnOutcome on_outcome) {
  // A fast problem has all the threads for its time, so it runs alone.
  if (std::exchange(last_was_fast_, options.fast) || options.fast) jobs_.finish();
  const std::size_t bytes = bytes_in_window(problem, options);
  auto job = std::make_shared<Job>(
      Job{std::move(problem), std::move(options), std::move(on_outcome), submitted_++});
  jobs_.submit(OrderedJobs::Job(std::bind_front(&SolveBatch::start, this, std::move(job))), bytes);
}

void SolveBatch::submit(Delivery delivery) {
  jobs_.submit([delivery = std::move(delivery)] { return delivery; });
}

void SolveBatch::start(const std::shared_ptr<Job>& job, const OrderedJobs::Finish& end_job) {
  if (checkpoint_ != nullptr) {
    if (std::optional<Solution> saved = checkpoint_->answer(job->number)) {
      return end_job([&] { return conclude(*job, {std::move(saved)}); });
    }
  }
  if (checkpoint_ != nullptr || backend_ != nullptr) {
    job->checkpointer = std::make_unique<Checkpointer>();
  }
  if (checkpoint_ != nullptr) checkpoint_->connect(job->number, *job->checkpointer);
  JobResult result;
  try {
    if (backend_ != nullptr) {
      return backend_->solve(job->problem, job->options, *job->checkpointer,
                             [this, job, end_job](JobResult done) {
                               end_job([&] { return conclude(*job, std::move(done)); });
                             });
    }
    if (!job->options.stop.stop_requested()) {
      result.solution = solve_problem(solver_, job->problem, job->options, job->checkpointer.get());
    }
  } catch (...) {
    result.failure = std::current_exception();
  }
  end_job([&] { return conclude(*job, std::move(result)); });
}

SolveBatch::Delivery SolveBatch::conclude(Job& job, JobResult result) {
  assert(!(result.solution && result.failure));
  Outcome outcome{std::move(result.solution), std::nullopt};
  try {
    if (result.failure) std::rethrow_exception(result.failure);
  } catch (const Error& error) {
    if (error.fault() != Fault::input) throw;
    outcome.input_error = error.what();
  }
  if (checkpoint_ != nullptr && job.checkpointer && outcome.solution) {
    checkpoint_->record(job.number, *outcome.solution, job.checkpointer->state);
  }
  Delivery delivery = job.on_outcome(std::move(outcome));
  return delivery ? std::move(delivery) : [] {};
}

std::vector<Solution> solve_list(Solver& solver, std::size_t count,
                                 const std::function<Problem(std::size_t)>& problem,
                                 const SolveOptions& options) {
  std::vector<Solution> solutions(count);
  SolveBatch batch(solver, SolveBatch::Source::list);
  for (std::size_t i = 0; i < count; ++i) {
    batch.submit(problem(i), options, [&solution = solutions[i]](SolveBatch::Outcome outcome) {
      if (outcome.input_error) throw Error(Fault::input, *outcome.input_error);
      if (outcome.solution) {
        solution = std::move(*outcome.solution);
      } else {
        solution.set_stop_reason(StopReason::interrupted);
      }
      return SolveBatch::Delivery();
    });
  }
  batch.finish();
  return solutions;
}

}  // namespace loyd::solver
