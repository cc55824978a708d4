// Internal, exported. The temperatures of simulated annealing.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

namespace loyd {

/// How the temperature falls from the first to the last, over the steps of a run.
enum class Schedule : std::uint8_t {
  geometric,    ///< By the same factor at each step.
  linear,       ///< By the same amount.
  logarithmic,  ///< As 1 / log(step): quickly at first, and then very slowly.
};

struct AnnealOptions {
  Schedule schedule = Schedule::geometric;
  std::optional<double> temperature = {};  ///< The first. Unless given, each run calibrates it.
  double acceptance = 0.5;  ///< The share of uphill moves that a calibrated start accepts.
};

class Cooling {
 public:
  /// `rises` are the deltas of a sample of uphill moves. At the last temperature, the least of them
  /// would be accepted about once in all the steps. Throws Fault::input for a bad option.
  Cooling(const AnnealOptions& options, std::span<const double> rises, std::uint64_t steps);

  [[nodiscard]] double temperature(std::uint64_t step) const;

 private:
  Schedule schedule_;
  double steps_;
  double first_;
  double last_;
};

}  // namespace loyd
