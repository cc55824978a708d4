#include "engine/domains/twisty/definition/scramble_writer.hpp"

#include <cassert>

#include "engine/domains/twisty/definition/words.hpp"

namespace loyd::twisty {

/// A colour is a point of a slot in which the goal has the piece. A `?` before a number marks the
/// slot as ignored, as in ksolve, and a bare `?` stands for one in the solved position.
std::string scramble_block(const NamedPuzzle& named, const Stickers& stickers,
                           std::string_view id) {
  const Definition& definition = *named.definition;
  assert(stickers.size() == definition.points);
  std::string block = fmt::format("Scramble {}\n", printable(id));
  for (const PieceSet& set : definition.sets) {
    std::string pieces;
    std::string orientations;
    const Point first = definition.slots[set.first_slot].first;
    for (std::size_t slot = set.first_slot; slot < set.first_slot + set.size; ++slot) {
      const int colour = stickers[definition.slots[slot].first] - first;
      const Piece piece = definition.solved[set.first_slot + colour / set.orientations];
      const auto append = [&](std::string& row, bool is_ignored, bool is_wildcard, int value) {
        row += row.empty() ? "" : " ";
        row += is_wildcard ? "?" : fmt::format("{}{}", is_ignored ? "?" : "", value);
      };
      append(pieces, named.ignored[slot].piece, piece.number == Piece::kAny, piece.number + 1);
      append(orientations, named.ignored[slot].orientation, piece.orientation == Piece::kAny,
             colour % set.orientations);
    }
    block += fmt::format("{}\n{}\n", set.name, pieces);
    if (set.orientations > 1) block += orientations + '\n';
  }
  return block + "End\n";
}

}  // namespace loyd::twisty
