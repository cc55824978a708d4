#include "engine/domains/twisty/definition/goal.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <tuple>

#include "engine/domains/twisty/definition/words.hpp"

namespace loyd::twisty {
namespace {

/// The pieces of one set that have one number in the goal.
struct PieceKind {
  Point colour = 0;
  bool is_oriented = true;
  int count = 0;
};

using PieceKinds = std::map<std::uint16_t, PieceKind>;

PieceKinds kinds_of(const Definition& definition, const Arrangement& goal, const PieceSet& set) {
  PieceKinds kinds;
  for (std::size_t slot = set.first_slot; slot < set.first_slot + set.size; ++slot) {
    const PieceKind own = {definition.slots[slot].first, goal[slot].orientation != Piece::kAny};
    PieceKind& kind = kinds.try_emplace(goal[slot].number, own).first->second;
    ++kind.count;
    if (kind.is_oriented != own.is_oriented) {
      refuse("loyd cannot ignore the orientations of only some of the {} pieces of {}",
             goal[slot].number == Piece::kAny ? "ignored" : "identical", set.name);
    }
  }
  return kinds;
}

/// Returns null for an unknown piece. A piece of the definition that the goal lacks is an ignored
/// one.
PieceKind* kind_of(const Definition& definition, const PieceSet& set, PieceKinds& kinds,
                   std::uint16_t number) {
  if (const auto kind = kinds.find(number); kind != kinds.end()) return &kind->second;
  const std::span<const Piece> solved = part_of(definition.solved, set);
  if (std::ranges::find(solved, number, &Piece::number) == solved.end()) return nullptr;
  return &kinds.at(Piece::kAny);
}

}  // namespace

Arrangement goal_of(const Definition& definition, const std::vector<Ignored>& ignored) {
  Arrangement goal = definition.solved;
  for (const PieceSet& set : definition.sets) {
    const std::size_t end = set.first_slot + set.size;
    for (std::size_t slot = set.first_slot; slot < end; ++slot) {
      if (set.has_wildcards && ignored[slot] != Ignored{}) {
        refuse("the set {} has a ? in the solved position, so Ignore cannot name it", set.name);
      }
      if (ignored[slot].piece) goal[slot].number = Piece::kAny;
      if (ignored[slot].orientation) goal[slot].orientation = Piece::kAny;
    }
    const PieceKinds kinds = kinds_of(definition, goal, set);
    for (std::size_t slot = set.first_slot; slot < end; ++slot) {
      if (ignored[slot].piece && kinds.contains(definition.solved[slot].number)) {
        refuse("loyd cannot ignore only some of the identical pieces of {}", set.name);
      }
    }
  }
  return goal;
}

void check_goal(const Definition& definition, const std::vector<Ignored>& ignored) {
  std::ignore = illegal_stickers(definition, goal_of(definition, ignored));
}

Stickers stickers_of(const Definition& definition, const Arrangement& goal,
                     const Arrangement& pieces) {
  Stickers stickers;
  for (const PieceSet& set : definition.sets) {
    PieceKinds kinds = kinds_of(definition, goal, set);
    for (const Piece& piece : part_of(pieces, set)) {
      const std::size_t place = &piece - &pieces[set.first_slot] + 1;
      PieceKind* kind = kind_of(definition, set, kinds, piece.number);
      if (kind == nullptr)
        refuse("entry {} of {} is not a piece of the solved position", place, set.name);
      if (--kind->count < 0) {
        refuse("entry {} of {} repeats a piece more often than the solved position has it", place,
               set.name);
      }
      if (kind->is_oriented && piece.orientation == Piece::kAny) {
        refuse("entry {} of {} has the orientation ?, but the solved position demands one", place,
               set.name);
      }
      for (int side = 0; side < set.orientations; ++side) {
        const int shown = kind->is_oriented ? (side + piece.orientation) % set.orientations : 0;
        stickers.push_back(kind->colour + shown);
      }
    }
  }
  return stickers;
}

std::vector<IllegalSticker> illegal_stickers(const Definition& definition,
                                             const Arrangement& goal) {
  std::vector<IllegalSticker> stickers;
  auto rule = definition.illegal.begin();
  for (const PieceSet& set : definition.sets) {
    const PieceKinds kinds = kinds_of(definition, goal, set);
    for (; rule != definition.illegal.end() && rule->slot < set.first_slot + set.size; ++rule) {
      const auto kind = kinds.find(rule->number);
      if (kind == kinds.end()) {
        refuse("loyd cannot ignore a piece of {} that Illegal names", set.name);
      }
      const int colours = kind->second.is_oriented ? set.orientations : 1;
      for (int pair = 0; pair < set.orientations * colours; ++pair) {
        stickers.push_back({static_cast<Point>(definition.slots[rule->slot].first + pair / colours),
                            static_cast<std::uint16_t>(kind->second.colour + pair % colours)});
      }
    }
  }
  return stickers;
}

}  // namespace loyd::twisty
