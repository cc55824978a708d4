#include "tools/training/weight_sharing.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <utility>

namespace loyd::training {
namespace {

using Way = learned::Features::Offset;
// A kind of similarity, followed by the values that the members share.
using SharingKey = std::array<int, 7>;

enum Similarity : std::uint8_t {
  kNoFamily,
  kSameSteps,
  kSameShape,
  kSameStepsAndHome,
  kAnyConflict,
  kSameTurned,
  kSameDifference,
  kSameWithBlank,
};

/// Returns the canonical form of three offsets under reflection and rotation.
SharingKey canonical_key(Similarity similarity, std::array<Way, 3> ways) {
  SharingKey least{similarity + 1};
  for (int turn = 0; turn < 8; ++turn) {
    SharingKey sharing_key{similarity};
    for (std::size_t i = 0; i < ways.size(); ++i) {
      const int rows = (turn & 1) != 0 ? -ways[i].rows : ways[i].rows;
      const int columns = (turn & 2) != 0 ? -ways[i].columns : ways[i].columns;
      sharing_key[1 + (2 * i)] = (turn & 4) != 0 ? columns : rows;
      sharing_key[2 + (2 * i)] = (turn & 4) != 0 ? rows : columns;
    }
    least = std::min(least, sharing_key);
  }
  return least;
}

std::array<SharingKey, WeightSharing::kFamiliesEach> sharing_keys_of_pair(Way step, int first,
                                                                          int second) {
  const Way back{-step.rows, -step.columns};
  const Way a = learned::Features::way_of(first);
  const Way b = learned::Features::way_of(second);
  if (first == learned::Features::kBlankDisplacement)
    return {canonical_key(kSameWithBlank, {step, b})};
  if (second == learned::Features::kBlankDisplacement)
    return {canonical_key(kSameWithBlank, {back, a})};
  return {
      std::min(canonical_key(kSameTurned, {step, a, b}), canonical_key(kSameTurned, {back, b, a})),
      canonical_key(kSameDifference, {step, Way{b.rows - a.rows, b.columns - a.columns}})};
}

}  // namespace

WeightSharing::WeightSharing(const learned::Features& features)
    : family(features.count() * kFamiliesEach) {
  std::map<SharingKey, int> numbers{{{kNoFamily}, 0}};
  const auto enter = [&](int feature, const std::array<SharingKey, kFamiliesEach>& sharing_keys) {
    for (std::size_t i = 0; i < kFamiliesEach; ++i) {
      family[(feature * kFamiliesEach) + i] =
          numbers.emplace(sharing_keys[i], numbers.size()).first->second;
    }
  };
  const tiles::Puzzle& puzzle = features.puzzle();
  for (int tile = 0; tile < features.cells(); ++tile) {
    for (int cell = 0; tile != puzzle.blank_home && cell < features.cells(); ++cell) {
      const int steps = puzzle.size.distance(cell, tile);
      enter(features.place(cell, tile),
            {SharingKey{kSameSteps, steps}, canonical_key(kSameShape, {features.way(cell, tile)}),
             SharingKey{kSameStepsAndHome, steps, puzzle.size.distance(tile, puzzle.blank_home)}});
    }
  }
  for (int line = 0; line < puzzle.size.width + puzzle.size.height; ++line) {
    enter(features.conflict(tiles::Axis::row, 0) + line, {SharingKey{kAnyConflict}});
  }
  for (std::size_t pairing = 0; pairing < learned::Features::kPairings.size(); ++pairing) {
    for (int first = 0; first < learned::Features::kDisplacements; ++first) {
      for (int second = 0; second < learned::Features::kDisplacements; ++second) {
        enter(features.pair(pairing, first, second),
              sharing_keys_of_pair(learned::Features::kPairings[pairing], first, second));
      }
    }
  }
  families = numbers.size();
}

}  // namespace loyd::training
