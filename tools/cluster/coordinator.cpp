#include "tools/cluster/coordinator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <chrono>
#include <cmath>
#include <exception>
#include <variant>

namespace loyd::cluster {
namespace {

/// In seconds. A quicker job takes less time than its messages, so a rank is sent several at once.
constexpr double kQuickJob = 5e-3;
/// The most jobs that may wait for each thread of a rank.
constexpr int kMaxQueuedJobs = 64;
/// In seconds. A younger job is likely to finish before it could be shared.
constexpr double kMinAgeToShare = 50e-3;

double in_seconds(Clock::duration span) { return std::chrono::duration<double>(span).count(); }

/// Subtracts from the job's limits what a rank has used of them, and takes over the rank's state.
void take_over(Job& job, message::Solved& solved) {
  solver::ResumeState& state = job.checkpointer->state;
  JobControl& control = job.control;
  const std::uint64_t resumed = state.earlier.counters.expanded + state.expanded();
  const std::uint64_t total = solved.solution.counters.expanded;
  if (control.node_limit) {
    *control.node_limit -= std::min(*control.node_limit, total - std::min(total, resumed));
  }
  if (control.time_limit) control.time_limit = std::max(0.0, *control.time_limit - solved.seconds);
  state = std::move(solved.state);
}

}  // namespace

Coordinator::Coordinator(Mailbox& mailbox, ProblemSolver& solver, const std::stop_token& stop,
                         std::function<void(const std::string&)> on_note)
    : mailbox_(mailbox),
      solver_(solver),
      on_note_(std::move(on_note)),
      worker_(mailbox, solver),
      group_(mailbox),
      on_interrupt_(stop, [this] { halt_.request_stop(); }),
      ranks_(mailbox.size(), Rank{.threads = solver.pool().size()}) {
  await_ranks();
  for (Rank& rank : ranks_) {
    rank.quota = rank.threads;
    threads_ += rank.threads;
  }
  shared_job_thread_ = std::jthread([this](const std::stop_token& quit) { run_shared_jobs(quit); });
  receiver_ = std::jthread([this](const std::stop_token& quit) { receive_messages(quit); });
}

/// Waits for the Hello of every other rank.
void Coordinator::await_ranks() {
  const std::string settings = solver_.settings();
  for (int missing = mailbox_.size() - 1; missing > 0;) {
    const std::optional<Mailbox::Envelope> envelope = mailbox_.receive();
    if (!envelope) continue;
    if (const auto* const failure = std::get_if<message::Failure>(&envelope->message)) {
      throw Error(failure->fault, fmt::format("rank {}: {}", envelope->from, failure->what));
    }
    const auto& hello = std::get<message::Hello>(envelope->message);
    if (hello.settings != settings) {
      throw Error(Fault::input,
                  fmt::format("the ranks must agree, but rank 0 runs {} and rank {} runs {}",
                              settings, envelope->from, hello.settings));
    }
    ranks_[envelope->from].threads = hello.threads;
    --missing;
  }
}

void Coordinator::receive_messages(const std::stop_token& quit) {
  for (; !quit.stop_requested(); tick()) {
    std::optional<Mailbox::Envelope> envelope = mailbox_.receive();
    if (!envelope) continue;
    std::visit([this, from = envelope->from](auto& body) { this->on(from, std::move(body)); },
               envelope->message);
  }
}

void Coordinator::submit(Job job) {
  assert(job.checkpointer != nullptr && job.done);
  const std::scoped_lock lock(mutex_);
  waiting_.push_back(std::move(job));
  if (!halt_.stop_requested()) assign_waiting_jobs();
}

void Coordinator::tick() {
  group_.tick();
  std::deque<Job> dropped;
  {
    const std::scoped_lock lock(mutex_);
    if (halt_.stop_requested()) {
      dropped.swap(waiting_);
      if (!std::exchange(halt_sent_, true)) {
        for (const auto& [id, running] : running_) mailbox_.send(running.rank, message::Halt{id});
      }
    } else {
      assign_waiting_jobs();
    }
    form_group();
  }
  for (const Job& job : dropped) job.done({});
}

void Coordinator::assign_waiting_jobs() {
  if (shared_job_ && group_threads_ == 0) return;  // The next free rank is for the shared job.
  const auto load = [](const Rank& rank) {
    return rank.in_group || rank.jobs >= rank.quota ? HUGE_VAL : 1.0 * rank.jobs / rank.threads;
  };
  while (!waiting_.empty()) {
    const auto rank = std::ranges::min_element(ranks_, {}, load);
    if (load(*rank) == HUGE_VAL) return;
    ++rank->jobs;
    send_job(std::move(waiting_.front()), static_cast<int>(rank - ranks_.begin()));
    waiting_.pop_front();
  }
}

void Coordinator::send_job(Job job, int rank) {
  const solver::Checkpointer& checkpointer = *job.checkpointer;
  const Clock::time_point now = Clock::now();
  std::optional<double> first_save;
  if (checkpointer.on_pause) first_save = in_seconds(checkpointer.schedule.after(now) - now);
  mailbox_.send(rank, message::Solve{.id = next_id_,
                                     .problem = job.problem,
                                     .time_limit = job.control.time_limit,
                                     .node_limit = job.control.node_limit,
                                     .state = checkpointer.state,
                                     .origin = checkpointer.origin,
                                     .first_save = first_save,
                                     .save_interval = in_seconds(checkpointer.schedule.interval)});
  running_.emplace(next_id_++, RunningJob{std::move(job), rank, now});
}

/// Free ranks join the shared job. If there is no shared job, the oldest job is recalled.
void Coordinator::form_group() {
  const auto is_free = [](const Rank& rank) { return rank.jobs == 0 && !rank.in_group; };
  if (shared_job_) {
    for (int number = 0; Rank& rank : ranks_) {
      if (is_free(rank)) {
        rank.in_group = true;
        group_threads_ += rank.threads;
        group_.add(number, rank.threads);
        changed_.notify_all();
      }
      ++number;
    }
  } else if (!recalled_id_ && std::ranges::any_of(ranks_, is_free)) {
    const auto oldest = std::ranges::find_if(
        running_, [](const auto& entry) { return entry.second.job.divisible; });
    if (oldest == running_.end() || seconds_since(oldest->second.since) < kMinAgeToShare) return;
    recalled_id_ = oldest->first;
    mailbox_.send(oldest->second.rank, message::Halt{oldest->first, /*when_searching=*/true});
  }
}

void Coordinator::run_shared_jobs(const std::stop_token& quit) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, quit, [&] { return group_threads_ > 0; }) && shared_job_) {
    Job job = std::move(*shared_job_);
    lock.unlock();
    solver::JobResult result = solve_with_group(job);
    lock.lock();
    if (result.solution) result.solution->threads = group_threads_;
    group_.disband();
    group_threads_ = 0;
    for (Rank& rank : ranks_) rank.in_group = false;
    shared_job_.reset();
    lock.unlock();
    job.done(std::move(result));
    lock.lock();
  }
}

solver::JobResult Coordinator::solve_with_group(Job& job) {
  job.control.stop = halt_.get_token();
  job.checkpointer->distribute = [&](const solver::SearchSpec& search, ida::WorkBatch batch,
                                     ida::NodeBudget& node_budget) {
    return group_.distribute(job.problem, search, std::move(batch), node_budget);
  };
  solver::JobResult result;
  try {
    result.solution = solver_.solve(job.problem, job.control, *job.checkpointer);
  } catch (...) {
    result.failure = std::current_exception();
    halt_.request_stop();
  }
  job.checkpointer->distribute = nullptr;
  return result;
}

Job& Coordinator::running_job(std::uint64_t id) {
  const std::scoped_lock lock(mutex_);
  return running_.at(id).job;
}

void Coordinator::on(int /*rank*/, const message::Saved& saved) {
  running_job(saved.id).checkpointer->on_pause(saved.state);
}

void Coordinator::on(int /*rank*/, const message::Report& report) {
  if (const auto& show = running_job(report.id).control.on_progress) show(report.progress);
}

void Coordinator::on(int rank, const message::Note& note) {
  if (on_note_) on_note_(fmt::format("rank {}: {}", rank, note.text));
}

Job Coordinator::remove_running_job(std::uint64_t id, double seconds) {
  assert(running_.contains(id));
  RunningJob running = std::move(running_.extract(id).mapped());
  Rank& rank = ranks_[running.rank];
  assert(rank.jobs > 0 && !rank.in_group);
  --rank.jobs;
  rank.quota = seconds < kQuickJob ? std::min(rank.quota + 1, kMaxQueuedJobs * rank.threads)
                                   : std::max(rank.quota / 2, rank.threads);
  if (recalled_id_ == id) recalled_id_.reset();
  return std::move(running.job);
}

void Coordinator::check_tables(int rank, const Job& job, const solver::ResumeState& state) {
  if (!state.begun()) return;
  const solver::HeuristicSpec& heuristic = state.heuristic;
  std::string key = fmt::format("{} {}", job.state_space, fmt::join(heuristic.names, " "));
  if (!solver_.names_decide_digest()) {
    key.append(heuristic.definition.begin(), heuristic.definition.end());
  }
  const auto [digest, first] = digests_.try_emplace(key, heuristic.digest, rank).first->second;
  if (digest != heuristic.digest) throw table_mismatch(rank, first, heuristic.names);
}

void Coordinator::on(int rank, message::Solved solved) {
  std::unique_lock lock(mutex_);
  const bool recalled = recalled_id_ == solved.id && solved.halted;
  Job job = remove_running_job(solved.id, solved.seconds);
  solver::JobResult result;
  try {
    check_tables(rank, job, solved.state);
    take_over(job, solved);
    if (recalled && !halt_.stop_requested()) {
      assert(!shared_job_);
      job.checkpointer->origin = fmt::format("rank {}", rank);
      shared_job_ = std::move(job);
      return;
    }
    result.solution = std::move(solved.solution);
  } catch (const Error&) {
    result.failure = std::current_exception();
    halt_.request_stop();
  }
  lock.unlock();
  job.done(std::move(result));
}

/// Bad input spoils only its own job. Any other fault ends the run.
void Coordinator::on(int rank, const message::Failure& failure) {
  const std::exception_ptr error = std::make_exception_ptr(Error(
      failure.fault, rank == 0 ? failure.what : fmt::format("rank {}: {}", rank, failure.what)));
  std::unique_lock lock(mutex_);
  if (!running_.contains(failure.id)) return group_.fail(failure.id, error);
  const Job job = remove_running_job(failure.id, 0);
  lock.unlock();
  if (failure.fault != Fault::input) halt_.request_stop();
  job.done({.failure = error});
}

}  // namespace loyd::cluster
