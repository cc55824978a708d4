#include "engine/base/parallel/parallel_runs.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <map>
#include <mutex>
#include <stop_token>
#include <vector>

namespace loyd {
namespace {

class RunScheduler {
 public:
  RunScheduler(std::uint64_t last, std::size_t slots, const Control& control,
               const RunFunction& run)
      : control_(control), run_(run), slots_(slots), last_(last) {}

  void work() {
    const std::size_t index = taken_++;
    if (index >= slots_.size()) return;
    RunSlot* const slot = &slots_[index];
    const std::stop_callback forward_stop(control_.limits.stop,
                                          [slot] { slot->stop.request_stop(); });
    Control own;
    own.limits = control_.limits;
    own.limits.stop = slot->stop.get_token();
    own.limits.memory /= slots_.size();
    if (control_.on_progress)
      own.on_progress = [this](const Progress& now) { report_progress(now); };
    try {
      while (start(*slot, own.limits)) finish(slot->run, run_(slot->run, own));
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      failure_ = std::current_exception();
      for (RunSlot& other : slots_) other.stop.request_stop();
    }
  }

  [[nodiscard]] ParallelRunsReport report() const {
    if (failure_) std::rethrow_exception(failure_);
    return report_;
  }

 private:
  struct RunSlot {
    std::uint64_t run = 0;
    std::stop_source stop;
  };

  bool start(RunSlot& slot, Limits& limits) {
    const std::scoped_lock lock(mutex_);
    const std::uint64_t expanded = report_.counters.expanded;
    if (failure_ || next_ > last_ || (next_ > 0 && control_.limits.reached(expanded))) return false;
    slot.run = next_++;
    if (slots_.size() == 1 && control_.limits.nodes != Limits{}.nodes) {
      limits.nodes = control_.limits.nodes - expanded;
    }
    return true;
  }

  void finish(std::uint64_t run, const RunReport& outcome) {
    {
      const std::scoped_lock lock(mutex_);
      if (outcome.decisive && run < last_) {
        last_ = run;
        for (RunSlot& slot : slots_) {
          if (slot.run > run) slot.stop.request_stop();
        }
      }
      early_.emplace(run, outcome.counters);
      while (report_.runs <= last_ && !early_.empty() && early_.begin()->first == report_.runs) {
        report_.counters += early_.extract(early_.begin()).mapped();
        ++report_.runs;
      }
    }
    if (control_.on_progress && run % 64 == 63) report_progress({"searching"});
  }

  void report_progress(Progress now) {
    const std::scoped_lock lock(mutex_);
    now.expanded += report_.counters.expanded;
    control_.on_progress(now);
  }

  const Control& control_;
  const RunFunction& run_;
  std::mutex mutex_;
  std::vector<RunSlot> slots_;
  std::atomic<std::size_t> taken_ = 0;
  std::uint64_t next_ = 0;
  std::uint64_t last_;
  std::map<std::uint64_t, Counters> early_;  // Runs that finished before an earlier one.
  ParallelRunsReport report_;
  std::exception_ptr failure_;
};

}  // namespace

ParallelRunsReport parallel_runs(std::uint64_t last, std::size_t bytes, const Control& control,
                                 const RunFunction& run) {
  const bool serial = last == 0 || control.limits.nodes != Limits{}.nodes;
  const std::size_t slots = std::min<std::size_t>(
      serial ? 1 : control.crew->size(), control.limits.memory / std::max<std::size_t>(bytes, 1));
  RunScheduler scheduler(last, slots, control, run);
  (slots > 1 ? *control.crew : Executor::sequential()).run([&] { scheduler.work(); });
  return scheduler.report();
}

}  // namespace loyd
