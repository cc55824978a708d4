// Internal. A definition together with the moves that are allowed and the goal that is wanted.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/domains/twisty/definition/definition.hpp"
#include "engine/domains/twisty/puzzle.hpp"
#include "engine/domains/twisty/twisty_puzzle.hpp"

namespace loyd::twisty {

struct NamedPuzzle {
  /// It has the sets with their names and slots, and every named move.
  std::shared_ptr<const Definition> definition;
  TwistyRules rules;
  std::vector<Ignored> ignored;  ///< It has an entry for each slot.
  Arrangement goal;              ///< The solved position, with `Piece::kAny` for what is ignored.
  std::vector<Turn> turns;       ///< The allowed moves, in the order of `Puzzle::moves`.
  std::vector<std::string> move_names;  ///< The names of the allowed moves, in the same order.
  Puzzle puzzle;
};

/// Throws Fault::input for an unknown generator, for too many moves, and for a goal that the
/// colours of stickers cannot express.
[[nodiscard]] std::shared_ptr<const NamedPuzzle> make_named_puzzle(
    std::shared_ptr<const Definition> definition, const TwistyRules& rules,
    const std::vector<Ignored>& ignored);

}  // namespace loyd::twisty
