#include "engine/domains/twisty/definition/scramble_goal.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <span>

namespace loyd::twisty {
namespace {

bool hides_demanded_piece(std::span<const Piece> solved, std::span<const Piece> pieces,
                          std::span<const Ignored> marks) {
  std::set<std::uint16_t> shown;
  for (const Piece& piece : pieces) shown.insert(piece.number);
  if (!shown.contains(Piece::kAny)) return false;
  for (std::size_t slot = 0; slot < solved.size(); ++slot) {
    if (!marks[slot].piece && !shown.contains(solved[slot].number)) return true;
  }
  return false;
}

/// Moves each mark from the slot in which its piece is to the slots in which that piece belongs.
void send_marks_home(const PieceSet& set, std::span<const Piece> solved,
                     std::span<const Piece> pieces, std::span<Ignored> marks) {
  std::map<std::uint16_t, Ignored> mark_of;
  for (std::size_t slot = 0; slot < pieces.size(); ++slot) {
    const std::uint16_t number = marks[slot].piece ? Piece::kAny : pieces[slot].number;
    if (mark_of.try_emplace(number, marks[slot]).first->second != marks[slot]) {
      refuse("loyd cannot ignore the orientations of only some interchangeable pieces of {}",
             set.name);
    }
  }
  for (std::size_t slot = 0; slot < solved.size(); ++slot) {
    const std::uint16_t number = solved[slot].number;
    marks[slot] = mark_of.at(mark_of.contains(number) ? number : Piece::kAny);
  }
}

}  // namespace

ScrambleGoal scramble_goal(const Definition& definition, const BlockReader& block) {
  ScrambleGoal goal = {block.pieces(), block.marks()};
  for (const PieceSet& set : definition.sets) {
    const std::span<const Piece> solved = part_of(definition.solved, set);
    const std::span<Piece> pieces = part_of(goal.pieces, set);
    const std::span<Ignored> marks = part_of(goal.ignored, set);
    if (set.has_wildcards) {
      std::ranges::fill(marks, Ignored{});
      continue;
    }
    if (hides_demanded_piece(solved, pieces, marks)) send_marks_home(set, solved, pieces, marks);
    for (Piece& piece : pieces) {
      if (piece.orientation == Piece::kAny) piece.orientation = 0;
    }
  }
  return goal;
}

}  // namespace loyd::twisty
