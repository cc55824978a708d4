// Internal, exported. Simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983).
#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "engine/local_search/cooling.hpp"
#include "engine/local_search/restarts.hpp"

namespace loyd {

/// Each step draws one move. It is taken if it does not lead up, and otherwise with probability
/// exp(-delta / temperature). A run cools over exactly `runs.steps` steps.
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
