// Internal. Chooses the width of each layer, so that a beam reaches the goal within the limits.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "engine/base/control.hpp"

namespace loyd {

/// A beam that is stopped early has no solution. So if its depth is known in advance, the remaining
/// time and nodes are divided among the remaining layers.
class WidthController {
 public:
  WidthController(std::size_t width, std::optional<int> depth, const Limits& limits)
      : width_(width), depth_(depth), limits_(limits) {}

  /// The width of the layer after `depth`, given the expansions so far. It is 0 at the node limit.
  [[nodiscard]] std::size_t width(int depth, std::uint64_t expanded) {
    const std::uint64_t nodes = limits_.nodes - std::min(limits_.nodes, expanded);
    const auto allowed = std::min<std::uint64_t>(width_, nodes);
    if (!depth_ || allowed <= kNarrowest) return allowed;
    auto affordable = static_cast<double>(nodes);
    if (limits_.deadline != Clock::time_point::max()) {
      affordable = std::min(affordable, nodes_in_time(expanded));
    }
    const double share = affordable * share_of_next_layer(std::max(*depth_ - depth, 0));
    return static_cast<std::size_t>(std::clamp<double>(share, kNarrowest, allowed));
  }

 private:
  static constexpr std::size_t kNarrowest = 64;
  static constexpr int kSpareLayers = 2;
  static constexpr double kDecay = 0.9;  // The weight of earlier layers in the measured speed.
  static constexpr double kLeastSeconds = 1e-3;

  /// Estimates are more accurate near the goal, so the last layers narrow quadratically.
  [[nodiscard]] double share_of_next_layer(double left) const {
    constexpr double kTail = 0.4;  // The fraction of the layers that taper.
    constexpr double kFloor = 0.05;
    const double tail = kTail * *depth_;
    const double in_tail = std::min(left, tail);
    const double taper = (in_tail / tail) * (in_tail / tail);
    const double all = (left - in_tail) + (taper * in_tail / 3) + (kFloor * left);
    return (taper + kFloor) / (all + (kSpareLayers * (taper + kFloor)));
  }

  /// Narrow layers are slow for their size, so the measured speed counts only after kLeastSeconds.
  double nodes_in_time(std::uint64_t expanded) {
    const Clock::time_point now = Clock::now();
    recent_nodes_ = (recent_nodes_ * kDecay) + static_cast<double>(expanded - expanded_);
    recent_seconds_ =
        (recent_seconds_ * kDecay) + std::chrono::duration<double>(now - last_sample_).count();
    expanded_ = expanded;
    last_sample_ = now;
    if (seconds_since(start_) < kLeastSeconds) return static_cast<double>(limits_.nodes);
    return seconds_until(limits_.deadline) * recent_nodes_ / recent_seconds_;
  }

  std::size_t width_;
  std::optional<int> depth_;
  const Limits& limits_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_sample_ = start_;
  std::uint64_t expanded_ = 0;
  double recent_nodes_ = 0;
  double recent_seconds_ = 1e-9;
};

}  // namespace loyd
