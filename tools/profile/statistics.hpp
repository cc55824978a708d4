// Internal. The arithmetic of a profile. A figure that does not exist is NaN.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <vector>

namespace loyd::profile {

inline constexpr double kNoFigure = std::numeric_limits<double>::quiet_NaN();

[[nodiscard]] double quotient(auto numerator, auto denominator) {
  return denominator == 0 ? kNoFigure
                          : static_cast<double>(numerator) / static_cast<double>(denominator);
}

/// Ignores NaN.
[[nodiscard]] inline double median(std::vector<double> values) {
  std::erase_if(values, [](double value) { return std::isnan(value); });
  if (values.empty()) return kNoFigure;
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

/// A running mean, which ignores NaN.
struct Mean {
  double sum = 0;
  std::size_t count = 0;

  void add(auto value) {
    if (std::isnan(value)) return;
    sum += static_cast<double>(value);
    ++count;
  }
  [[nodiscard]] double value() const { return quotient(sum, count); }
};

/// Russell and Norvig's b*: the b for which b + b^2 + ... + b^depth is `generated`.
[[nodiscard]] inline double effective_branching_factor(double generated, int depth) {
  if (depth <= 0 || generated <= 0) return kNoFigure;
  double low = 0;
  double high = std::pow(generated, 1.0 / depth);
  for (int step = 0; step < 40; ++step) {
    const double b = (low + high) / 2;
    const double nodes = b == 1 ? depth : b * std::expm1(depth * std::log(b)) / (b - 1);
    (nodes < generated ? low : high) = b;
  }
  return high;
}

}  // namespace loyd::profile
