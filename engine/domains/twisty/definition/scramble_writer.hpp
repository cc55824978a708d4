// Internal. Writes a position as a block of a scramble file.
#pragma once

#include <string>
#include <string_view>

#include "engine/domains/twisty/definition/named_puzzle.hpp"

namespace loyd::twisty {

/// The lines from `Scramble ID` to `End`, each with its newline. A StartReader reads them back.
[[nodiscard]] std::string scramble_block(const NamedPuzzle& named, const Stickers& stickers,
                                         std::string_view id);

}  // namespace loyd::twisty
