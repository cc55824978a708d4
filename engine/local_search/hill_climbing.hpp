// Internal, exported. Steepest and first-choice hill climbing. Both minimise the cost.
#pragma once

#include <cstdint>

#include "engine/local_search/restarts.hpp"

namespace loyd {

struct ClimbOptions {
  std::uint64_t sideways = 0;     ///< The most moves in a row that leave the cost as it is.
  std::uint64_t patience = 1000;  ///< First-choice ends a run when so many moves in a row fail.
};

/// Each step evaluates every move, and takes one of the best. A run ends at a local minimum.
template <HasMoveList P>
[[nodiscard]] LocalResultOf<P> steepest_climb(const P& problem, const RunOptions& runs = {},
                                              const ClimbOptions& options = {},
                                              const Control& control = {}) {
  return with_restarts(problem, runs, control, 0, [&](LocalSearchRun<P>& walk) {
    for (std::uint64_t sideways = 0; walk.next_step();) {
      BestMoveSelector<typename P::Move, typename P::Cost> best;
      walk.problem().for_each_move(
          [&](const P::Move& move) { best.offer(move, walk.evaluate_move(move), walk.random()); });
      if (!best.found() || best.delta() > 0) return;
      sideways = best.delta() == 0 ? sideways + 1 : 0;
      if (sideways > options.sideways) return;
      walk.take(best.move(), best.delta());
    }
  });
}

/// Each step draws moves until one lowers the cost. This suits states that have very many moves.
template <LocalSearchProblem P>
[[nodiscard]] LocalResultOf<P> first_choice_climb(const P& problem, const RunOptions& runs = {},
                                                  const ClimbOptions& options = {},
                                                  const Control& control = {}) {
  return with_restarts(problem, runs, control, 0, [&](LocalSearchRun<P>& walk) {
    for (std::uint64_t sideways = 0; walk.next_step();) {
      for (std::uint64_t failures = 0;; ++failures) {
        if (failures == options.patience) return;
        const auto move = walk.problem().random_move(walk.random());
        const auto delta = walk.evaluate_move(move);
        if (delta > 0 || (delta == 0 && sideways == options.sideways)) continue;
        sideways = delta == 0 ? sideways + 1 : 0;
        walk.take(move, delta);
        break;
      }
    }
  });
}

}  // namespace loyd
