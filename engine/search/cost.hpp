// Internal. Arithmetic on costs that may be integers or real.
#pragma once

#include <algorithm>
#include <limits>
#include <type_traits>

namespace loyd {

/// Above every cost.
template <class Cost>
inline constexpr Cost kInfiniteCost =
    std::numeric_limits<Cost>::has_infinity ? std::numeric_limits<Cost>::infinity()
                                            : std::numeric_limits<Cost>::max();

/// Whether `a` is less than `b`, which is not negative, by more than rounding explains. The same
/// real costs, added in another order, must not pass for a cheaper path.
template <class Cost>
[[nodiscard]] constexpr bool cheaper(Cost a, Cost b) {
  if constexpr (std::is_integral_v<Cost>) {
    return a < b;
  } else {
    return a < b * static_cast<Cost>(sizeof(Cost) > 4 ? 1 - 1e-13 : 1 - 1e-6);
  }
}

/// A heuristic's estimate as a cost. No cost is negative, so 0 is always as good a bound.
template <class Cost, class H>
[[nodiscard]] Cost estimate_as(const H& heuristic, const typename H::Value& value) {
  return std::max(Cost{}, static_cast<Cost>(heuristic.estimate(value)));
}

}  // namespace loyd
