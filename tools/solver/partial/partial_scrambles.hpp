// Internal. Random boards for a partial goal, or around locked tiles.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "engine/domains/tiles/partial/puzzle.hpp"
#include "tools/solver/solver.hpp"

namespace loyd::solver {

class PartialScrambles {
 public:
  /// It returns a uniform random number that is less than its argument.
  using RandomBelow = std::function<std::size_t(std::size_t)>;

  /// `solved` meets the goal of the options. Throws Fault::input.
  PartialScrambles(const Board& solved, const SolveOptions& options, RandomBelow random_below);

  /// Each board that moves can make of the solved board is equally likely.
  [[nodiscard]] Board uniform() const;

  /// Whether the puzzle is small enough for the next two functions.
  [[nodiscard]] bool can_list_states() const;
  /// Throws Fault::input if there is no state at the distance, and Fault::stopped at a limit.
  [[nodiscard]] std::vector<std::uint64_t> states_at(int distance, const Limits& limits) const;
  /// The tiles that have no home are placed at random.
  [[nodiscard]] Board board_of(std::uint64_t state) const;

 private:
  void shuffle(auto& items) const;

  partial::Problem problem_;
  partial::Instance instance_;
  RandomBelow random_below_;
};

}  // namespace loyd::solver
