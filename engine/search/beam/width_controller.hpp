// Internal. How wide a beam may be, if it is to arrive within the limits.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "engine/base/control.hpp"

namespace loyd {

/// A beam that is stopped has nothing to show. So one whose depth is known in advance shares the
/// time and the nodes that are left among the layers that are left.
class WidthController {
 public:
  WidthController(std::size_t width, std::optional<int> depth, const Limits& limits)
      : width_(width), depth_(depth), limits_(limits) {}

  /// For the layer after `depth`, by when so many nodes have been expanded. 0 at the node limit.
  [[nodiscard]] std::size_t width(int depth, std::uint64_t expanded) {
    const std::uint64_t nodes = limits_.nodes - std::min(limits_.nodes, expanded);
    const auto allowed = std::min<std::uint64_t>(width_, nodes);
    if (!depth_ || allowed <= kNarrowest) return allowed;
    auto affordable = static_cast<double>(nodes);
    if (limits_.deadline != Clock::time_point::max()) {
      affordable = std::min(affordable, nodes_in_time(expanded));
    }
    const double share = affordable * part_of_next(std::max(*depth_ - depth, 0));
    return static_cast<std::size_t>(std::clamp<double>(share, kNarrowest, allowed));
  }

 private:
  static constexpr std::size_t kNarrowest = 64;
  static constexpr int kSpareLayers = 2;
  static constexpr double kMemory = 0.9;  // Of the speed, from one layer to the next.
  static constexpr double kLeastSeconds = 1e-3;

  /// Near the goal an estimate seldom errs, so the last layers narrow as the square of what is
  /// left.
  [[nodiscard]] double part_of_next(double left) const {
    constexpr double kTail = 0.4;  // Of the depth.
    constexpr double kFloor = 0.05;
    const double tail = kTail * *depth_;
    const double in_tail = std::min(left, tail);
    const double taper = (in_tail / tail) * (in_tail / tail);
    const double all = (left - in_tail) + (taper * in_tail / 3) + (kFloor * left);
    return (taper + kFloor) / (all + (kSpareLayers * (taper + kFloor)));
  }

  /// Narrow layers are slow for their size, so the speed counts only once it has been seen a while.
  double nodes_in_time(std::uint64_t expanded) {
    const Clock::time_point now = Clock::now();
    recent_nodes_ = (recent_nodes_ * kMemory) + static_cast<double>(expanded - expanded_);
    recent_seconds_ =
        (recent_seconds_ * kMemory) + std::chrono::duration<double>(now - then_).count();
    expanded_ = expanded;
    then_ = now;
    if (seconds_since(start_) < kLeastSeconds) return static_cast<double>(limits_.nodes);
    return -seconds_since(limits_.deadline) * recent_nodes_ / recent_seconds_;
  }

  std::size_t width_;
  std::optional<int> depth_;
  const Limits& limits_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point then_ = start_;
  std::uint64_t expanded_ = 0;
  double recent_nodes_ = 0;
  double recent_seconds_ = 1e-9;
};

}  // namespace loyd
