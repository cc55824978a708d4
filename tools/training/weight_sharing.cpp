#include "tools/training/weight_sharing.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <utility>

namespace loyd {
namespace {

using Way = Features::Offset;
using Trait = std::array<int, 7>;  // A kind of likeness, and what the members have in common.

enum Likeness : std::uint8_t {
  kLoner,
  kSameSteps,
  kSameShape,
  kSameStepsAndHome,
  kAnyConflict,
  kSameTurned,
  kSameDifference,
  kSameWithBlank,
};

/// The least of the forms that flips and turns give to three offsets.
Trait upright(Likeness likeness, std::array<Way, 3> ways) {
  Trait least{likeness + 1};
  for (int turn = 0; turn < 8; ++turn) {
    Trait trait{likeness};
    for (std::size_t i = 0; i < ways.size(); ++i) {
      const int rows = (turn & 1) != 0 ? -ways[i].rows : ways[i].rows;
      const int columns = (turn & 2) != 0 ? -ways[i].columns : ways[i].columns;
      trait[1 + (2 * i)] = (turn & 4) != 0 ? columns : rows;
      trait[2 + (2 * i)] = (turn & 4) != 0 ? rows : columns;
    }
    least = std::min(least, trait);
  }
  return least;
}

std::array<Trait, Kinship::kFamiliesEach> traits_of_pair(Way step, int first, int second) {
  const Way back{-step.rows, -step.columns};
  const Way a = Features::way_of(first);
  const Way b = Features::way_of(second);
  if (first == Features::kBlankErrand) return {upright(kSameWithBlank, {step, b})};
  if (second == Features::kBlankErrand) return {upright(kSameWithBlank, {back, a})};
  return {std::min(upright(kSameTurned, {step, a, b}), upright(kSameTurned, {back, b, a})),
          upright(kSameDifference, {step, Way{b.rows - a.rows, b.columns - a.columns}})};
}

}  // namespace

Kinship::Kinship(const Features& features) : family(features.count() * kFamiliesEach) {
  std::map<Trait, int> numbers{{{kLoner}, 0}};
  const auto enter = [&](int feature, const std::array<Trait, kFamiliesEach>& traits) {
    for (std::size_t i = 0; i < kFamiliesEach; ++i) {
      family[(feature * kFamiliesEach) + i] =
          numbers.emplace(traits[i], numbers.size()).first->second;
    }
  };
  const Puzzle& puzzle = features.puzzle();
  for (int tile = 0; tile < features.cells(); ++tile) {
    for (int cell = 0; tile != puzzle.blank_home && cell < features.cells(); ++cell) {
      const int steps = puzzle.size.distance(cell, tile);
      enter(features.place(cell, tile),
            {Trait{kSameSteps, steps}, upright(kSameShape, {features.way(cell, tile)}),
             Trait{kSameStepsAndHome, steps, puzzle.size.distance(tile, puzzle.blank_home)}});
    }
  }
  for (int line = 0; line < puzzle.size.width + puzzle.size.height; ++line) {
    enter(features.conflict(Axis::row, 0) + line, {Trait{kAnyConflict}});
  }
  for (std::size_t pairing = 0; pairing < Features::kPairings.size(); ++pairing) {
    for (int first = 0; first < Features::kErrands; ++first) {
      for (int second = 0; second < Features::kErrands; ++second) {
        enter(features.pair(pairing, first, second),
              traits_of_pair(Features::kPairings[pairing], first, second));
      }
    }
  }
  families = numbers.size();
}

}  // namespace loyd
