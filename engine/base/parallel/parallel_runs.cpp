#include "engine/base/parallel/parallel_runs.hpp"

#include <algorithm>
#include <exception>
#include <map>
#include <mutex>
#include <optional>
#include <stop_token>
#include <utility>
#include <vector>

namespace loyd {
namespace {

class RaceCourse {
 public:
  RaceCourse(std::uint64_t last, std::size_t lanes, const Control& control, const RaceRun& run)
      : control_(control), run_(run), lanes_(lanes), last_(last) {}

  void work() {
    Lane* const lane = take_lane();
    if (lane == nullptr) return;
    const std::stop_callback relay(control_.limits.stop, [lane] { lane->stop.request_stop(); });
    Control own;
    own.limits = control_.limits;
    own.limits.stop = lane->stop.get_token();
    own.limits.memory /= lanes_.size();
    if (control_.on_progress) own.on_progress = [this](const Progress& now) { show(now); };
    try {
      while (start(*lane, own.limits)) finish(lane->run, run_(lane->run, own));
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      failure_ = std::current_exception();
      for (Lane& other : lanes_) other.stop.request_stop();
    }
  }

  [[nodiscard]] RaceReport report() const {
    if (failure_) std::rethrow_exception(failure_);
    return report_;
  }

 private:
  struct Lane {
    std::uint64_t run = 0;
    std::stop_source stop;
  };

  Lane* take_lane() {
    const std::scoped_lock lock(mutex_);
    return taken_ < lanes_.size() ? &lanes_[taken_++] : nullptr;
  }

  bool start(Lane& lane, Limits& limits) {
    const std::scoped_lock lock(mutex_);
    const std::uint64_t expanded = report_.counters.expanded;
    if (failure_ || next_ > last_ || (next_ > 0 && control_.limits.reached(expanded))) return false;
    lane.run = next_++;
    if (lanes_.size() == 1 && control_.limits.nodes != Limits{}.nodes) {
      limits.nodes = control_.limits.nodes - expanded;
    }
    return true;
  }

  void finish(std::uint64_t run, const RunReport& outcome) {
    {
      const std::scoped_lock lock(mutex_);
      if (outcome.decisive && run < last_) {
        last_ = run;
        for (Lane& lane : lanes_) {
          if (lane.run > run) lane.stop.request_stop();
        }
      }
      early_.emplace(run, outcome.counters);
      while (report_.runs <= last_ && !early_.empty() && early_.begin()->first == report_.runs) {
        report_.counters += early_.extract(early_.begin()).mapped();
        ++report_.runs;
      }
    }
    if (control_.on_progress && run % 64 == 63) show({"searching"});
  }

  void show(Progress now) {
    const std::scoped_lock lock(mutex_);
    now.expanded += report_.counters.expanded;
    control_.on_progress(now);
  }

  const Control& control_;
  const RaceRun& run_;
  std::mutex mutex_;
  std::vector<Lane> lanes_;
  std::size_t taken_ = 0;
  std::uint64_t next_ = 0;
  std::uint64_t last_;
  std::map<std::uint64_t, Counters> early_;  // Runs that finished before an earlier one.
  RaceReport report_;
  std::exception_ptr failure_;
};

}  // namespace

RaceReport race(std::uint64_t last, std::size_t bytes, const Control& control, const RaceRun& run) {
  const bool serial = last == 0 || control.limits.nodes != Limits{}.nodes;
  const std::size_t lanes = std::min<std::size_t>(
      serial ? 1 : control.crew->size(), control.limits.memory / std::max<std::size_t>(bytes, 1));
  RaceCourse course(last, lanes, control, run);
  (lanes > 1 ? *control.crew : Crew::solo()).run([&] { course.work(); });
  return course.report();
}

}  // namespace loyd
