// Small twisty definitions, and plain ways to see what a reader made of them.
#pragma once

#include <cstddef>
#include <limits>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

#include "engine/domains/twisty/definition/scramble_writer.hpp"
#include "engine/domains/twisty/twisty_puzzle.hpp"

namespace loyd::test {

inline TwistyPuzzle twisty_from(std::string_view text, const TwistyRules& rules = {}) {
  return TwistyPuzzle::parse(text, "text", rules);
}

/// Four pieces with three orientations. `R` turns the ring, `S` swaps the first two pieces and `T`
/// twists the first, so every arrangement is reachable.
inline std::string ring_text(const std::string& goal) {
  return "Set P 4 3\n" + goal +
         "Move R\nP\n4 1 2 3\nEnd\nMove S\nP\n2 1 3 4\nEnd\nMove T\nP\n1 2 3 4\n1 0 0 0\nEnd\n";
}

inline std::string block_after(const TwistyPuzzle& puzzle, std::string_view moves) {
  return twisty::scramble_block(puzzle.named(), puzzle.position(moves).stickers, "s");
}

/// The number of legal states at each distance, by breadth-first search. The puzzle has at most 256
/// points.
inline std::vector<std::size_t> twisty_layers(
    const TwistyPuzzle& named, std::size_t depth = std::numeric_limits<std::size_t>::max()) {
  const twisty::Puzzle& puzzle = named.named().puzzle;
  std::vector<twisty::State> layer = {puzzle.goal()};
  std::unordered_set<std::string> seen = {{layer[0].begin(), layer[0].end()}};
  std::vector<std::size_t> counts = {1};
  while (counts.size() <= depth) {
    for (const twisty::State& state : std::exchange(layer, {})) {
      for (const twisty::Permutation& move : puzzle.moves()) {
        twisty::State next = twisty::permuted(state, move);
        if (puzzle.is_legal(next) && seen.emplace(next.begin(), next.end()).second) {
          layer.push_back(std::move(next));
        }
      }
    }
    if (layer.empty()) break;
    counts.push_back(layer.size());
  }
  return counts;
}

}  // namespace loyd::test
