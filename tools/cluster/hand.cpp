#include "loyd/tools/cluster/hand.hpp"

#include <algorithm>
#include <chrono>
#include <new>
#include <utility>

#include "loyd/tools/solver/slide_task.hpp"
#include "loyd/tools/solver/tile_search.hpp"
#include "loyd/tools/solver/tile_sweep.hpp"

namespace loyd {

/// Makes a search hand over its tree, and do nothing of its own.
class Hand::Porter final : public Relay {
 public:
  explicit Porter(std::function<void(Forest&)> use) : use_(std::move(use)) {}

  bool serve(Forest& forest) override {
    use_(forest);
    return true;
  }

 private:
  std::function<void(Forest&)> use_;
};

Hand::Hand(Post& post, Workshop& workshop, SolveOptions options)
    : post_(post), workshop_(workshop), options_(std::move(options)) {}

Hand::~Hand() {
  on(message::Join{});
  std::unique_lock lock(mutex_);
  for (auto& [id, chore] : chores_) chore.stop.request_stop();
  changed_.wait(lock, [&] { return chores_.empty(); });
}

void Hand::guarded(std::uint64_t id, const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    post_.send(0, message::Failure{id, error.fault(), error.what()});
  } catch (const std::bad_alloc&) {
    post_.send(0, message::Failure{id, Fault::limit, "out of memory; give a lower --memory-limit"});
  } catch (const std::exception& error) {
    post_.send(0, message::Failure{id, Fault::system, error.what()});
  }
}

void Hand::on(message::Task task) {
  const std::scoped_lock lock(mutex_);
  Chore& chore = chores_[task.id];
  workshop_.pool.enqueue([this, &chore, task = std::move(task)]() mutable {
    guarded(task.id, [&] { post_.send(0, solve(task, chore)); });
    const std::scoped_lock ending(mutex_);
    chores_.erase(task.id);
    changed_.notify_all();
  });
}

message::Outcome Hand::solve(message::Task& task, Chore& chore) {
  SolveOptions options = options_;
  options.goal = Goal::named(task.goal_name).value_or(Goal(Board(task.size, task.goal)));
  options.time_limit = task.time_limit;
  options.node_limit = task.node_limit;
  options.stop = chore.stop.get_token();
  // Rank 0 shows one board at a time, and must not be swamped with the reports of all.
  const double quiet = 0.1 * post_.size();
  options.on_progress = [&, next = Clock::now()](const Progress& progress) mutable {
    if (progress.expanded > 0 && chore.wanted_back) chore.stop.request_stop();
    if (Clock::now() < next) return;
    next = deadline_in(quiet);
    post_.send(0, message::Report{task.id, progress});
  };

  Custody custody;
  custody.bookmark = std::move(task.bookmark);
  custody.origin = task.origin;
  if (task.first_beat) {
    custody.beat = {deadline_in(*task.first_beat),
                    std::chrono::duration_cast<Clock::duration>(
                        std::chrono::duration<double>(task.beat_interval))};
    custody.on_pause = [&](const Bookmark& now) { post_.send(0, message::Mark{task.id, now}); };
  }

  const Clock::time_point start = Clock::now();
  const double setup_before = custody.bookmark.earlier.setup_seconds;
  Solution solution = workshop_.solve(Board(task.size, task.board), options, &custody);
  const double excused = names_heuristic(options) ? solution.setup_seconds - setup_before : 0;
  if (!solution.stopped()) {
    custody.bookmark.searches.clear();
    custody.bookmark.earlier = {};
  }
  const bool recalled = solution.stopped() && chore.stop.stop_requested();
  return {task.id, std::move(solution), std::move(custody.bookmark), seconds_since(start) - excused,
          recalled};
}

void Hand::on(message::Halt halt) {
  const std::scoped_lock lock(mutex_);
  const auto found = chores_.find(halt.id);
  if (found == chores_.end()) return;
  found->second.wanted_back = true;
  if (!halt.gently) found->second.stop.request_stop();
}

void Hand::on(message::Join join) {
  on(message::Recall{});
  errand_ = {};
  parcel_.reset();
  if (!join.errand) return;
  errand_ = std::jthread([this, join = std::move(join)](const std::stop_token& leave) {
    guarded(join.id, [&] { run_errand(join.id, *join.errand, leave); });
  });
}

/// Starts the very search that the foreman is in, so that the tree is the same.
void Hand::run_errand(std::uint64_t id, const Errand& errand, const std::stop_token& leave) {
  Control control;
  control.crew = &workshop_.pool;
  control.limits.memory = workshop_.memory_limit;
  control.limits.stop = leave;
  const Relabelling labels(Board(errand.size, errand.goal));
  const TileEstimate estimate =
      workshop_.estimates.named(errand.heuristics, labels, control, options_.metric, &errand.pdbs);
  TileTask task{
      .puzzle = labels.puzzle(), .homes = errand.search.board, .method = method_of(options_)};
  task.puzzle.metric = options_.metric;
  const auto tie_keeper = errand.search.ties == Ties::kept && (estimate.tables || estimate.slides)
                              ? workshop_.shelf.tie_keeper(task.puzzle, control)
                              : nullptr;

  Porter porter([&](Forest& forest) {
    post_.send(0, message::Ready{id, estimate.digest()});
    haul_parcels(id, forest, leave);
  });
  control.relay = &porter;
  if (errand.search.length == 0) {
    std::ignore =
        (options_.metric == Metric::stm ? search_tiles : search_slides)(task, estimate, control);
  } else {
    Tally tally(errand.search.keep, errand.search.ties);
    sweeper_for(task.puzzle, estimate, tie_keeper.get())(task.homes, errand.search.length, tally,
                                                         control);
  }
}

void Hand::haul_parcels(std::uint64_t id, Forest& forest, const std::stop_token& leave) {
  Control control;
  control.crew = &workshop_.pool;
  for (;;) {
    std::unique_lock lock(mutex_);
    if (!changed_.wait(lock, leave, [&] { return parcel_.has_value(); })) return;
    const Parcel parcel = *std::exchange(parcel_, std::nullopt);
    control.limits.stop = recall_.get_token();
    lock.unlock();
    post_.send(0, message::Hauled{id, forest.search(parcel, control)});
  }
}

void Hand::on(Parcel parcel) {
  const std::scoped_lock lock(mutex_);
  parcel_ = std::move(parcel);
  recall_ = {};
  changed_.notify_all();
}

void Hand::on(message::Recall /*recall*/) {
  const std::scoped_lock lock(mutex_);
  recall_.request_stop();
}

}  // namespace loyd
