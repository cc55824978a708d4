// Plain answers about partial goals, identical tiles and locked tiles, by breadth-first search over
// whole boards. They share no code with the engine.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <random>
#include <vector>

#include "tests/support/mtm_truth.hpp"
#include "tools/solver/solver.hpp"

namespace loyd::test {

struct PartialCase {
  Arrangement board;
  Arrangement goal;
  std::vector<Tile> lock;
  Metric metric = Metric::stm;

  struct Truth {
    int length = 0;
    std::uint64_t solutions = 0;
  };

  /// Some tiles are identical, some cells take any tile, and up to two tiles are locked.
  static PartialCase random(Size size, std::mt19937& random) {
    const auto below = [&](int count) { return static_cast<int>(random() % count); };
    PartialCase made{{size, {0}}, {}, {}, below(3) == 0 ? Metric::mtm : Metric::stm};
    std::vector<Tile>& numbers = made.board.numbers;
    const int locked = below(3);
    // Above six free cells, distinct tiles would make the plain search slow.
    const int colours = size.cells() - locked > 6 ? 1 + below(3) : 1 + below(12);
    const bool are_distinct = colours > 5;
    for (int tile = 1; tile < size.cells(); ++tile) {
      if (tile <= locked) made.lock.push_back(100 + tile);
      numbers.push_back(tile <= locked ? 100 + tile : (are_distinct ? tile : 1 + below(colours)));
    }
    std::ranges::shuffle(numbers, random);
    made.goal = made.board;
    const int stars = below(4);
    for (int i = 0; i < 4 * size.cells(); ++i) {
      Tile& one = made.goal.numbers[below(size.cells())];
      Tile& other = made.goal.numbers[below(size.cells())];
      if (one < 100 && other < 100) std::swap(one, other);
    }
    for (Tile& number : made.goal.numbers) number = below(5) < stars ? kAnyTile : number;
    return made;
  }

  [[nodiscard]] SolveOptions options() const {
    SolveOptions made;
    made.goal = Goal(goal);
    made.lock = lock;
    made.metric = metric;
    return made;
  }

  [[nodiscard]] bool is_goal(const Tiles& numbers) const {
    return std::ranges::equal(goal.numbers, numbers, [](Tile wanted, Tile number) {
      return wanted == kAnyTile || wanted == number;
    });
  }

  /// Returns nothing if the board is unsolvable.
  [[nodiscard]] std::optional<Truth> truth() const {
    std::map<Tiles, std::uint64_t> seen;
    std::map<Tiles, std::uint64_t> layer{{board.numbers, 1}};
    for (Truth found; !layer.empty(); ++found.length) {
      for (const auto& [numbers, ways] : layer) found.solutions += is_goal(numbers) ? ways : 0;
      if (found.solutions > 0) return found;
      seen.insert(layer.begin(), layer.end());
      for (const auto& [numbers, ways] : std::exchange(layer, {})) {
        for (const PlainMove& move : plain_moves(board.size, numbers, metric)) {
          const bool is_legal = std::ranges::find_first_of(move.slid, lock) == move.slid.end();
          if (is_legal && !seen.contains(move.board)) layer[move.board] += ways;
        }
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::string text() const {
    return board.to_string() + " to " + goal.to_string() + " in " +
           std::string(metric_name(metric));
  }
};

}  // namespace loyd::test
