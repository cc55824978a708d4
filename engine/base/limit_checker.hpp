// Internal. Applies the limits to one thread's work, and reports the progress of that work.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/control.hpp"
#include "engine/base/error.hpp"
#include "engine/base/limit_reason.hpp"
#include "engine/base/result.hpp"

namespace loyd {

/// The node limit is exact. The clock and the stop token are read once for every `kStride` units of
/// work. A unit is about one memory access, so that cheap and costly steps are both checked often
/// enough.
///
/// A search loop that keeps its own counters asks `allows_expansion`. Nested work calls `spend`,
/// `expand` and `generate`, which throw Fault::stopped at a limit, for `until_stopped` to catch.
class LimitChecker {
 public:
  /// The work of an expansion that hashes and stores its children.
  static constexpr std::uint64_t kStoringExpansion = 128;

  /// The checker refers to `limits`, and reports no progress.
  explicit LimitChecker(const Limits& limits) : limits_(limits) {}
  /// The checker refers to `control`.
  explicit LimitChecker(const Control& control)
      : limits_(control.limits), control_(&control), start_(Clock::now()), last_report_(start_) {}

  /// Makes the next step read the clock and the stop token.
  void check_at_next_step() { unchecked_ = kStride; }

  /// Whether a search that has expanded so many nodes, and proved `bound`, may expand another node.
  [[nodiscard]] bool allows_expansion(std::uint64_t expanded, double bound, std::uint64_t work) {
    if (expanded >= limits_.nodes || bound >= limits_.bound) return false;
    unchecked_ += work;
    return unchecked_ < kStride || check(expanded, bound);
  }

  void spend(std::uint64_t work = 1) {
    unchecked_ += work;
    if (unchecked_ >= kStride && !check(counters_.expanded, std::nullopt)) stop();
  }
  /// Call this before each expansion.
  void expand() {
    if (counters_.expanded >= limits_.nodes) stop();
    ++counters_.expanded;
    spend(16);
  }
  void generate(std::uint64_t count = 1) {
    counters_.generated += count;
    spend(count);
  }

  /// Makes `items` hold `count` copies of `value`. Touching fresh pages takes time too.
  template <class T>
  void fill(std::vector<T>& items, std::size_t count, T value = {}) {
    items.clear();
    items.reserve(count);
    while (items.size() < count) {
      const std::size_t more = std::min<std::size_t>(count - items.size(), kStride);
      items.insert(items.end(), more, value);
      spend(more / 4);
    }
  }

  /// What `expand` and `generate` have counted.
  [[nodiscard]] const Counters& counters() const { return counters_; }

 private:
  static constexpr std::uint64_t kStride = 1 << 15;
  static constexpr std::chrono::milliseconds kReportInterval{100};

  [[noreturn]] void stop() const {
    throw Error(Fault::stopped, std::string(limit_reason(limits_, counters_.expanded)));
  }

  /// Returns whether the work may go on.
  [[gnu::noinline]] bool check(std::uint64_t expanded, std::optional<double> bound) {
    unchecked_ = 0;
    if (control_ != nullptr && control_->on_progress &&
        Clock::now() - last_report_ >= kReportInterval) {
      last_report_ = Clock::now();
      Progress progress{.task = "searching", .expanded = expanded};
      if (bound) {
        progress.task = fmt::format("bound {:g}", *bound);
        progress.nodes_a_second = static_cast<double>(expanded) / seconds_since(start_);
      }
      control_->on_progress(progress);
    }
    return !limits_.reached();
  }

  const Limits& limits_;
  const Control* control_ = nullptr;
  Counters counters_;
  std::uint64_t unchecked_ = 0;
  Clock::time_point start_;
  Clock::time_point last_report_;
};

/// Calls `work`. Returns false if a limit stopped the work.
bool until_stopped(auto work) {
  try {
    work();
    return true;
  } catch (const Error& error) {
    if (error.fault() != Fault::stopped) throw;
    return false;
  }
}

}  // namespace loyd
