// Internal. Decides whether a state of a twisty puzzle can be solved, where that is cheap.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/base/control.hpp"
#include "engine/domains/twisty/puzzle.hpp"
#include "engine/domains/twisty/stabilizer_chain.hpp"

namespace loyd::twisty {

enum class Solvability : std::uint8_t { solvable, unsolvable, unknown };

/// The moves permute the goal's colours in an orbit whose pieces are distinct, whether or not their
/// orientations are ignored. A state must then show a permutation from the group of the moves.
/// Orbits that hold identical pieces are left out, so the test is never wrong, but it may not know.
class MembershipTest {
 public:
  /// Throws Fault::stopped at a limit.
  MembershipTest(const Puzzle& puzzle, const Limits& limits);

  [[nodiscard]] Solvability operator()(const State& state) const;
  [[nodiscard]] std::size_t bytes() const;

 private:
  /// The group's action on some orbits. Each colour is represented by its least point.
  struct Action {
    std::vector<Point> colours;
    StabilizerChain chain;
  };

  void add_action(const Puzzle& puzzle, std::vector<Point> colours, const Limits& limits);

  State goal_;
  std::vector<Point> tested_points_;
  std::vector<Action> actions_;
  bool is_complete_;
};

/// Searches breadth-first from the state, and gives up once it holds `max_states` states. Throws
/// Fault::stopped at a limit.
[[nodiscard]] Solvability solvability_by_search(const Puzzle& puzzle, const State& start,
                                                std::size_t max_states, const Limits& limits);

}  // namespace loyd::twisty
