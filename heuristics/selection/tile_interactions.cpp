#include "heuristics/selection/tile_interactions.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "engine/base/parallel/chunks.hpp"

namespace loyd::selection {
namespace {

// The weights are least-squares fits to six-tile patterns in a 5x5 search.
constexpr float kOfCloseness = 0.04F;
constexpr float kOfPair = 0.85F;
constexpr float kOfTriple = 0.6F;

/// Two neighbours of the blank's home count as adjacent, since one of them makes the last move.
float closeness(const tiles::Puzzle& puzzle, int first, int second) {
  const Size size = puzzle.size;
  if (size.distance(first, puzzle.blank_home) + size.distance(second, puzzle.blank_home) == 2)
    return 1;
  const auto distance = static_cast<float>(size.distance(first, second));
  const bool in_line =
      size.row(first) == size.row(second) || size.column(first) == size.column(second);
  return (in_line ? 1 : 0.8F) / (distance * distance);
}

/// Returns every pair of the puzzle's tiles, followed by every triple if `most` is 3. Each set is
/// sorted.
std::vector<std::vector<int>> small_sets(const tiles::Puzzle& puzzle, int most) {
  std::vector<std::vector<int>> sets{{}};
  for (std::size_t i = 0; i < sets.size() && std::ssize(sets[i]) < most; ++i) {
    for (int tile = sets[i].empty() ? 0 : sets[i].back() + 1; tile < puzzle.size.cells(); ++tile) {
      if (tile == puzzle.blank_home) continue;
      std::vector<int> larger = sets[i];
      larger.push_back(tile);
      sets.push_back(std::move(larger));
    }
  }
  std::erase_if(sets, [](const std::vector<int>& set) { return set.size() < 2; });
  return sets;
}

}  // namespace

TileInteractions::TileInteractions(const tiles::Puzzle& puzzle)
    : start_temperature_(kOfCloseness * 1.25) {
  for (const std::vector<int>& set : small_sets(puzzle, 2)) {
    pairs_[set[0]][set[1]] = pairs_[set[1]][set[0]] =
        kOfCloseness * closeness(puzzle, set[0], set[1]);
  }
}

TileInteractions::TileInteractions(const Sample& sample, int tiles, const pdb::PdbSource& source,
                                   const Control& control)
    : TileInteractions(sample.puzzle()) {
  start_temperature_ = 0.15;
  std::vector<std::vector<int>> sets = small_sets(sample.puzzle(), tiles);
  std::vector<float> means(sets.size());
  for_each_index(control, sets.size(), [&](std::size_t i) {
    tiles::CellSet set = 0;
    for (const int tile : sets[i]) set |= tiles::only(tile);
    const auto table = source(pdb::Pattern::of(sample.puzzle(), set).canonical());
    means[i] = static_cast<float>(mean_of(sample.gains(set, *table)));
  });
  std::array<Row, tiles::kMaxSetCells> measured{};
  if (tiles > 2) triples_.resize(tiles::kMaxSetCells);
  for (std::size_t i = 0; std::vector<int>& set : sets) {
    const float mean = means[i++];
    do {
      const int a = set[0];
      const int b = set[1];
      if (set.size() == 2) {
        pairs_[a][b] += kOfPair * (measured[a][b] = mean);
      } else {
        const int c = set[2];
        triples_[a][b][c] = kOfTriple * (mean - measured[a][b] - measured[a][c] - measured[b][c]);
      }
    } while (std::ranges::next_permutation(set).found);
  }
}

float TileInteractions::marginal_gain(int tile, tiles::CellSet others) const {
  float sum = 0;
  for (; others != 0; others &= others - 1) {
    const int other = std::countr_zero(others);
    sum += pairs_[tile][other];
    if (triples_.empty()) continue;
    tiles::for_each_cell(others & (others - 1),
                         [&](int third) { sum += triples_[tile][other][third]; });
  }
  return sum;
}

double TileInteractions::gain(tiles::CellSet tiles) const {
  double sum = 0;
  tiles::for_each_cell(
      tiles, [&](int tile) { sum += marginal_gain(tile, tiles & (tiles::only(tile) - 1)); });
  return sum;
}

pdb::Partition TileInteractions::cut(tiles::CellSet tiles, const std::vector<int>& sizes,
                                     std::mt19937_64& random) const {
  struct PatternSlot {
    std::size_t pattern;
    tiles::CellSet tile;  // The empty set if the slot is vacant.
  };
  pdb::Partition partition(sizes.size());
  std::vector<PatternSlot> slots;
  for (std::size_t pattern = 0; pattern < sizes.size(); ++pattern) {
    for (int i = 0; i < sizes[pattern]; ++i, tiles &= tiles - 1) {
      partition[pattern] |= slots.emplace_back(PatternSlot{pattern, tiles & -tiles}).tile;
    }
  }
  const auto change = [&](const PatternSlot& slot, tiles::CellSet newcomer) {
    const tiles::CellSet others = partition[slot.pattern] ^ slot.tile;
    const auto worth = [&](tiles::CellSet tile) {
      return tile == 0 ? 0 : marginal_gain(std::countr_zero(tile), others);
    };
    return worth(newcomer) - worth(slot.tile);
  };
  std::uniform_real_distribution<double> unit;
  const double coolest = 0.05 + (0.2 * unit(random));
  const std::size_t steps = 4 * slots.size() * slots.size();
  for (std::size_t step = 0; step < steps; ++step) {
    PatternSlot& a = slots[random() % slots.size()];
    PatternSlot& b = slots[random() % slots.size()];
    if (a.pattern == b.pattern) continue;
    const double temperature =
        start_temperature_ *
        std::lerp(1.0, coolest, static_cast<double>(step) / static_cast<double>(steps));
    if (unit(random) > std::exp((change(a, b.tile) + change(b, a.tile)) / temperature)) continue;
    partition[a.pattern] ^= a.tile ^ b.tile;
    partition[b.pattern] ^= a.tile ^ b.tile;
    std::swap(a.tile, b.tile);
  }
  std::erase(partition, 0);
  return partition;
}

}  // namespace loyd::selection
