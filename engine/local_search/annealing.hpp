// Internal, exported. Simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983).
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/local_search/restarts.hpp"

namespace loyd {

/// How the temperature falls from the first to the last, over the steps of a run.
enum class Schedule : std::uint8_t {
  geometric,    ///< By the same factor at each step.
  linear,       ///< By the same amount.
  logarithmic,  ///< As 1 / log(step): quickly at first, and then very slowly.
};

struct AnnealOptions {
  Schedule schedule = Schedule::geometric;
  std::optional<double> temperature =
      {};                   ///< The initial value. By default, each run calibrates it.
  double acceptance = 0.5;  ///< The share of uphill moves that a calibrated start accepts.
};

class Cooling {
 public:
  /// `rises` are the deltas of a sample of uphill moves. At the last temperature, the smallest rise
  /// would be accepted about once in all the steps. Throws Fault::input for a bad option.
  Cooling(const AnnealOptions& options, std::span<const double> rises, std::uint64_t steps);

  [[nodiscard]] double temperature(std::uint64_t step) const;

 private:
  Schedule schedule_;
  double steps_;
  double first_;
  double last_;
};

/// Each step draws one move. The move is taken if it does not raise the cost, and otherwise with
/// probability exp(-delta / temperature). A run cools over exactly `runs.steps` steps.
template <LocalSearchProblem P>
[[nodiscard]] LocalResultOf<P> anneal(const P& problem, const RunOptions& runs = {},
                                      const AnnealOptions& options = {},
                                      const Control& control = {}) {
  constexpr int kSample = 256;
  constexpr std::uint64_t kStepsPerTemperature = 32;
  constexpr double kNegligibleExponent = 37;  // exp(-37) is below the least random fraction but 0.
  return with_restarts(problem, runs, control, 0, [&](LocalSearchRun<P>& walk) {
    Random& random = walk.random();
    std::vector<double> rises;
    for (int i = 0; i < kSample && !walk.solved(); ++i) {
      const auto delta =
          static_cast<double>(walk.evaluate_move(walk.problem().random_move(random)));
      if (delta > 0 && std::isfinite(delta)) rises.push_back(delta);
    }
    const Cooling cooling(options, rises, walk.steps_allowed());
    double temperature = 0;
    for (std::uint64_t step = 0; walk.next_step(); ++step) {
      if (step % kStepsPerTemperature == 0) temperature = cooling.temperature(step);
      const auto move = walk.problem().random_move(random);
      const auto delta = walk.evaluate_move(move);
      const double barrier = static_cast<double>(delta) / temperature;
      if (delta <= 0 || (barrier < kNegligibleExponent && random.fraction() < std::exp(-barrier))) {
        walk.take(move, delta);
      }
    }
  });
}

}  // namespace loyd
