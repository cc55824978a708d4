// Internal. A twisty puzzle with what every search and table of it needs.
#pragma once

#include <cstddef>
#include <utility>

#include "engine/domains/twisty/move_automaton.hpp"
#include "engine/domains/twisty/puzzle.hpp"
#include "engine/domains/twisty/symmetry_group.hpp"

namespace loyd::twisty {

struct DerivedPuzzle {
  explicit DerivedPuzzle(Puzzle structure)
      : puzzle(std::move(structure)),
        symmetries(puzzle),
        automaton(puzzle, /*keeps_ties=*/false),
        cliques(puzzle.cliques()) {}

  [[nodiscard]] std::size_t bytes() const {
    return (sizeof(Point) * puzzle.points() * (puzzle.moves().size() + symmetries.size())) +
           (symmetries.size() * kMaxSymmetries) + automaton.bytes();
  }

  Puzzle puzzle;
  SymmetryGroup symmetries;
  MoveAutomaton automaton;
  MoveList cliques;
};

}  // namespace loyd::twisty
