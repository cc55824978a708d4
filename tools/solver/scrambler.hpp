// Internal, exported. Makes random boards.
#pragma once

#include <cstdint>
#include <map>
#include <random>
#include <vector>

#include "tools/solver/solver.hpp"

namespace loyd {

/// The boards depend only on the seed, the size, the goal, the lock, the metric and the calls made:
/// not on the platform, the threads or the tables. Releases must keep that so.
class Scrambler {
 public:
  /// The time for each board at a distance, where a user gives no limit.
  static constexpr double kUsualSeconds = 60;

  /// Uses the goal, the lock and the metric of `options`. Throws Fault::input.
  Scrambler(Size size, std::uint64_t seed, SolveOptions options = {});

  /// Each board that can reach the goal is equally likely. Where a goal takes any tile, it is first
  /// filled in with the smallest numbers that it lacks, and with the blank last.
  [[nodiscard]] Board uniform();

  /// A board whose optimal solution has `distance` moves; up to 10 cells, each is equally likely.
  /// Throws Fault::input if there is known to be none, and Fault::stopped if the limits of the
  /// options end the search.
  [[nodiscard]] Board at_distance(int distance, Solver& solver);

 private:
  /// Returns a uniform random number from 0 to `count` - 1.
  std::size_t random_below(std::size_t count);
  Board solvable(std::vector<Tile> tiles) const;
  Board sample_layer(int distance, const Limits& limits);
  Board hill_climb(int distance, Solver& solver, const Limits& limits);
  Board shorten_long_walk(int distance, Solver& solver, const Limits& limits);
  Solution solve_exactly(const Board& board, Solver& solver, const Limits& limits, int distance,
                         int farthest) const;
  Board walk(Board board, int moves, const Limits& limits);
  Board swap_tiles(const Board& board);
  [[nodiscard]] int displacement(const Board& board) const;

  SolveOptions options_;
  Board goal_;
  std::vector<int> goal_cell_;  // Indexed by tile.
  std::mt19937_64 random_;      // The standard fixes its output, unlike that of the distributions.
  std::map<int, std::vector<std::uint64_t>> layers_;  // The states at each distance asked for.
};

}  // namespace loyd
