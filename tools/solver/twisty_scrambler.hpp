// Internal, exported. Makes random positions of a twisty puzzle.
#pragma once

#include <cstdint>

#include "engine/base/random.hpp"
#include "tools/solver/solver.hpp"

namespace loyd {

/// The positions depend only on the seed, the puzzle with its rules, and the calls made.
class TwistyScrambler {
 public:
  /// The limits of `options` hold for each position.
  TwistyScrambler(TwistyPuzzle puzzle, std::uint64_t seed, SolveOptions options = {});

  /// Each position that the allowed moves can solve is equally likely. The position has a scramble
  /// if loyd can find one quickly. Throws Fault::stopped at a limit.
  [[nodiscard]] TwistyPosition uniform(Solver& solver);

  /// The position after this many random moves, which are its scramble. Where it has a choice, the
  /// walk takes no move that merges with the moves before it.
  [[nodiscard]] TwistyPosition walk(int moves);

  /// A position whose optimal solution has `distance` moves, as its scramble has. Throws
  /// Fault::stopped if a limit ends the search, which is how it ends if there is no such position.
  [[nodiscard]] TwistyPosition at_distance(int distance, Solver& solver);

 private:
  void extend(TwistyPosition& position, int moves, const Limits& limits);

  TwistyPuzzle puzzle_;
  SolveOptions options_;
  std::uint64_t seed_;
  std::uint64_t uniform_positions_ = 0;
  Random random_;
};

}  // namespace loyd
