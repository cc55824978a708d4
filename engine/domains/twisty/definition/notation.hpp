// Internal. The powers of moves, and how sequences of them are written.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/domains/twisty/definition/definition.hpp"

namespace loyd::twisty {

/// The longest sequence, once the repeats of its parentheses are written out.
inline constexpr std::size_t kMaxTurns = 100'000;

/// Reads a sequence such as `R U2' (F, D')3`. It needs only the names of the definition's moves.
[[nodiscard]] std::vector<Turn> read_turns(const Definition& definition, std::string_view text);

/// The turn's power as a number from 0 to below the order of its move.
[[nodiscard]] int reduced_power(const Definition& definition, Turn turn);

/// The powers of a move `U` of order five are `U`, `U2`, `U2'` and `U'`.
[[nodiscard]] std::string name_of(const Definition& definition, Turn turn);

[[nodiscard]] Permutation permutation_of(const Definition& definition, Turn turn);

/// Multiplies one `part` of each turn: its permutation, or its rotation.
[[nodiscard]] Permutation product_of(const Definition& definition, std::span<const Turn> turns,
                                     Permutation NamedMove::* part = &NamedMove::permutation);

}  // namespace loyd::twisty
