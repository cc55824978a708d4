#include "tools/cluster/worker.hpp"

#include <cassert>
#include <chrono>
#include <new>
#include <utility>
#include <variant>

namespace loyd::cluster {

Worker::~Worker() {
  on(message::Join{});
  std::unique_lock lock(mutex_);
  for (auto& [id, task] : tasks_) task.stop.request_stop();
  changed_.wait(lock, [&] { return tasks_.empty(); });
}

void Worker::handle(Message message) {
  std::visit([this](auto& body) { this->on(std::move(body)); }, message);
}

void Worker::report_failure_of(std::uint64_t id, const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    mailbox_.send(0, message::Failure{id, error.fault(), error.what()});
  } catch (const std::bad_alloc&) {
    mailbox_.send(0,
                  message::Failure{id, Fault::limit, "out of memory; give a lower --memory-limit"});
  } catch (const std::exception& error) {
    mailbox_.send(0, message::Failure{id, Fault::system, error.what()});
  }
}

void Worker::on(message::Solve request) {
  const std::scoped_lock lock(mutex_);
  assert(!tasks_.contains(request.id));
  Task& task = tasks_[request.id];
  solver_.pool().enqueue([this, &task, request = std::move(request)]() mutable {
    report_failure_of(request.id, [&] { mailbox_.send(0, solve(request, task)); });
    const std::scoped_lock ending(mutex_);
    tasks_.erase(request.id);
    changed_.notify_all();
  });
}

message::Solved Worker::solve(message::Solve& request, Task& task) {
  JobControl control{request.time_limit, request.node_limit, task.stop.get_token()};
  // Rank 0 shows one problem at a time, so each rank reports less often as the cluster grows.
  const double report_seconds = 0.1 * mailbox_.size();
  control.on_progress = [&, next = Clock::now()](const Progress& progress) mutable {
    if (progress.expanded > 0 && task.halt_when_searching) task.stop.request_stop();
    if (Clock::now() < next) return;
    next = deadline_in(report_seconds);
    mailbox_.send(0, message::Report{request.id, progress});
  };

  solver::Checkpointer checkpointer;
  solver::ResumeState& state = checkpointer.state = std::move(request.state);
  checkpointer.origin = request.origin;
  if (request.first_save) {
    checkpointer.schedule = {deadline_in(*request.first_save),
                             std::chrono::duration_cast<Clock::duration>(
                                 std::chrono::duration<double>(request.save_interval))};
    checkpointer.on_pause = [&](const solver::ResumeState& now) {
      mailbox_.send(0, message::Saved{request.id, now});
    };
  }

  const Clock::time_point start = Clock::now();
  const double earlier_setup = state.earlier.setup_seconds;
  Solution solution = solver_.solve(request.problem, control, checkpointer);
  double seconds = seconds_since(start);
  if (!solver_.time_limit_includes_setup()) seconds -= solution.setup_seconds - earlier_setup;
  if (!solution.stopped()) {
    state.searches.clear();
    state.earlier = {};
  }
  const bool halted = solution.stopped() && task.stop.stop_requested();
  return {request.id, std::move(solution), std::move(state), seconds, halted};
}

void Worker::on(message::Halt halt) {
  const std::scoped_lock lock(mutex_);
  const auto found = tasks_.find(halt.id);
  if (found == tasks_.end()) return;
  found->second.halt_when_searching = true;
  if (!halt.when_searching) found->second.stop.request_stop();
}

void Worker::on(message::Join join) {
  on(message::Recall{});
  batch_thread_ = {};
  next_batch_.reset();
  if (!join.search) return;
  batch_thread_ = std::jthread([this, id = join.id, problem = std::move(join.problem),
                                spec = std::move(*join.search)](const std::stop_token& leave) {
    report_failure_of(id, [&] {
      solver_.with_search(problem, spec, leave, [&](ida::Search& search, std::uint64_t digest) {
        mailbox_.send(0, message::Ready{id, digest});
        search_batches(id, search, leave);
      });
    });
  });
}

void Worker::search_batches(std::uint64_t id, ida::Search& search, const std::stop_token& leave) {
  Control control;
  control.crew = &solver_.pool();
  for (;;) {
    std::unique_lock lock(mutex_);
    if (!changed_.wait(lock, leave, [&] { return next_batch_.has_value(); })) return;
    const ida::WorkBatch batch = *std::exchange(next_batch_, std::nullopt);
    control.limits.stop = recall_.get_token();
    lock.unlock();
    mailbox_.send(0, message::BatchDone{id, search.search_batch(batch, control)});
  }
}

void Worker::on(ida::WorkBatch batch) {
  const std::scoped_lock lock(mutex_);
  assert(!next_batch_);
  next_batch_ = std::move(batch);
  recall_ = {};
  changed_.notify_all();
}

void Worker::on(message::Recall /*recall*/) {
  const std::scoped_lock lock(mutex_);
  recall_.request_stop();
}

void serve(Mailbox& mailbox, ProblemSolver& solver) {
  Worker worker(mailbox, solver);
  mailbox.send(0, message::Hello{solver.settings(), solver.pool().size()});
  for (;;) {
    std::optional<Mailbox::Envelope> envelope = mailbox.receive();
    if (!envelope) continue;
    if (std::holds_alternative<message::Quit>(envelope->message)) return;
    worker.handle(std::move(envelope->message));
  }
}

void shut_down(Mailbox& mailbox) {
  for (int rank = 1; rank < mailbox.size(); ++rank) mailbox.send(rank, message::Quit{});
}

}  // namespace loyd::cluster
