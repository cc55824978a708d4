#include "engine/search/ida/node_budget.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <chrono>
#include <cmath>
#include <utility>

namespace loyd::ida {
namespace {

constexpr std::uint64_t kMaxAllowance = 8192;
constexpr std::uint64_t kMinTimedAllowance = 128;
constexpr double kSecondsBetweenChecks = 0.5e-3;
constexpr std::chrono::milliseconds kProgressInterval{100};
constexpr double kMaxShareDone = 0.99;

}  // namespace

NodeBudget::NodeBudget(const Control& control)
    : control_(control), next_report_(start_ + kProgressInterval) {}

std::uint64_t NodeBudget::charge(Counters& counters) {
  const std::scoped_lock lock(mutex_);
  add_counts(counters, 0);
  return allowance();
}

std::uint64_t NodeBudget::renew(Counters& counters, std::uint64_t held) {
  std::unique_lock lock(mutex_);
  add_counts(counters, held);
  allowance_returned_.wait(lock, [&] { return held_ == 0 || nodes_left() > held_; });
  std::uint64_t allowed = allowance();
  // A node can take anything from nanoseconds to tens of microseconds, so under a deadline the
  // allowance follows the speed so far.
  if (control_.limits.deadline != Clock::time_point::max()) {
    const double per_thread =
        static_cast<double>(total_.expanded - restored_) / control_.crew->size();
    const double timely = per_thread * kSecondsBetweenChecks / (seconds_since(start_) + 1e-9);
    allowed = std::min(allowed, std::max(kMinTimedAllowance, static_cast<std::uint64_t>(timely)));
  }
  held_ += allowed;
  return allowed;
}

void NodeBudget::release(Counters& counters, std::uint64_t held) {
  const std::scoped_lock lock(mutex_);
  add_counts(counters, held);
}

void NodeBudget::add_counts(Counters& counters, std::uint64_t held) {
  total_ += counters;
  iteration_counters_ += std::exchange(counters, {});
  assert(held <= held_);
  held_ -= held;
  allowance_returned_.notify_all();
}

std::uint64_t NodeBudget::allowance() const {
  if (spent() || (pause_at_ != Clock::time_point::max() && Clock::now() >= pause_at_)) return 0;
  const std::uint64_t share = (nodes_left() - held_) / control_.crew->size();
  return std::clamp<std::uint64_t>(share, 1, kMaxAllowance);
}

std::uint64_t NodeBudget::nodes_left() const {
  return control_.limits.nodes - std::min(control_.limits.nodes, total_.expanded);
}

void NodeBudget::report(std::size_t waiting) {
  if (!control_.on_progress) return;
  const std::scoped_lock lock(mutex_);
  const Clock::time_point now = Clock::now();
  if (now < next_report_) return;
  next_report_ = now + kProgressInterval;
  Progress progress{
      .task = fmt::format("bound {:g}", bound_),
      .share = share_done(waiting),
      .expanded = total_.expanded,
      .nodes_a_second = static_cast<double>(total_.expanded - restored_) / seconds_since(start_)};
  // Once an iteration has exceeded its forecast, nothing predicts when it will end.
  if (progress.share > 0 && progress.share < kMaxShareDone && progress.nodes_a_second > 0) {
    progress.seconds_left = static_cast<double>(iteration_counters_.expanded) *
                            (1 / progress.share - 1) / progress.nodes_a_second;
  }
  control_.on_progress(progress);
}

/// The first units are by far the largest, so the fraction of units begun is a poor estimate. It is
/// used until the growth of the iterations is known, and as a minimum after that.
double NodeBudget::share_done(std::size_t waiting) const {
  const double begun =
      units_ > 1
          ? 1 - (static_cast<double>(std::min(waiting + 1, units_)) / static_cast<double>(units_))
          : 0;
  const double searched =
      expected_ > 0 ? static_cast<double>(iteration_counters_.expanded) / expected_ : 0;
  return std::min(std::max(begun, searched), kMaxShareDone);
}

void NodeBudget::restore(const Counters& counters) {
  total_ += counters;
  iteration_counters_ += counters;
  restored_ += counters.expanded;
}

void NodeBudget::describe(double bound, std::size_t units) {
  bound_ = bound;
  units_ = units;
}

/// The growth factor falls towards a limit, so the forecast assumes half of its last fall again.
Counters NodeBudget::end_iteration() {
  const auto expanded = static_cast<double>(iteration_counters_.expanded);
  const double growth = previous_expanded_ > 0 ? expanded / previous_expanded_ : 0;
  expected_ = expanded * growth * (growth < growth_ ? std::sqrt(growth / growth_) : 1);
  growth_ = growth;
  previous_expanded_ = expanded;
  return std::exchange(iteration_counters_, {});
}

}  // namespace loyd::ida
