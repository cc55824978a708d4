// Internal, exported. Heuristics that need no class of their own.
#pragma once

#include <concepts>
#include <utility>

namespace loyd {

/// Estimates 0 for every state of any domain.
struct ZeroHeuristic {
  struct Value {};

  [[nodiscard]] static Value evaluate(const auto& /*state*/) { return {}; }
  [[nodiscard]] static Value update(Value /*parent*/, const auto& /*child*/, const auto& /*move*/) {
    return {};
  }
  [[nodiscard]] static int estimate(Value /*value*/) { return 0; }
  [[nodiscard]] static bool admissible(const auto& /*domain*/) { return true; }
};

/// Whether the caller promises that no estimate is too high.
enum class Admissible : bool { unknown, yes };

/// A heuristic that calls a function of the state for every node.
template <class D, std::invocable<const typename D::State&> Function>
class FunctionHeuristic {
 public:
  using Value = D::Cost;

  FunctionHeuristic(const D& /*domain*/, Function function, Admissible promise)
      : function_(std::move(function)), promise_(promise) {}

  [[nodiscard]] Value evaluate(const D::State& state) const { return function_(state); }
  [[nodiscard]] Value update(Value /*parent*/, const D::State& child,
                             const D::Move& /*move*/) const {
    return function_(child);
  }
  [[nodiscard]] static Value estimate(Value value) { return value; }
  [[nodiscard]] bool admissible(const D& /*domain*/) const { return promise_ == Admissible::yes; }

 private:
  Function function_;
  Admissible promise_;
};

}  // namespace loyd
