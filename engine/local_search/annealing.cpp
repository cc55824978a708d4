#include "engine/local_search/annealing.hpp"

#include <algorithm>
#include <cmath>

#include "engine/base/error.hpp"

namespace loyd {
namespace {

/// The temperature at which this share of the rises is accepted, by bisection.
double calibrated_temperature(std::span<const double> rises, double acceptance) {
  if (rises.empty()) return 1;
  double cold = std::ranges::min(rises) / -std::log(acceptance);
  double hot = std::ranges::max(rises) / -std::log(acceptance);
  for (int round = 0; round < 16; ++round) {
    const double middle = std::sqrt(cold) * std::sqrt(hot);
    double accepted = 0;
    for (const double rise : rises) accepted += std::exp(-rise / middle);
    (accepted < acceptance * static_cast<double>(rises.size()) ? cold : hot) = middle;
  }
  return hot;
}

}  // namespace

Cooling::Cooling(const AnnealOptions& options, std::span<const double> rises, std::uint64_t steps)
    : schedule_(options.schedule), steps_(std::max(static_cast<double>(steps), 2.0)) {
  if (options.acceptance <= 0 || options.acceptance >= 1 || std::isnan(options.acceptance)) {
    throw Error(Fault::input, "the acceptance is a share between 0 and 1");
  }
  if (options.temperature && (*options.temperature <= 0 || !std::isfinite(*options.temperature))) {
    throw Error(Fault::input, "the temperature is a number above 0");
  }
  first_ = options.temperature ? *options.temperature
                               : calibrated_temperature(rises, options.acceptance);
  // Real costs can rise by arbitrarily small amounts, which are not worth cooling for.
  const double typical = calibrated_temperature(rises, 0.5);
  const double least = rises.empty() ? 0 : std::ranges::min(rises);
  last_ = std::min(first_, std::max(least / std::log(steps_), typical / 1e4));
}

double Cooling::temperature(std::uint64_t step) const {
  const double share = static_cast<double>(step) / steps_;
  if (schedule_ == Schedule::geometric) return first_ * std::pow(last_ / first_, share);
  if (schedule_ == Schedule::linear) return (first_ * (1 - share)) + (last_ * share);
  const double log_share = std::log1p(static_cast<double>(step)) / std::log1p(steps_);
  return 1 / (((1 - log_share) / first_) + (log_share / last_));
}

}  // namespace loyd
