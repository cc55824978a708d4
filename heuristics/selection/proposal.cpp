#include "heuristics/selection/proposal.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>
#include <vector>

#include "engine/base/parallel/chunks.hpp"

namespace loyd::selection {
namespace {

// The weights are least-squares fits to six-tile patterns in a 5x5 search.
constexpr float kOfCloseness = 0.04F;
constexpr float kOfPair = 0.85F;
constexpr float kOfTriple = 0.6F;

/// Two neighbours of the blank's home count as adjacent, since one of them makes the last move.
float closeness(const Puzzle& puzzle, int first, int second) {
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
std::vector<std::vector<int>> small_sets(const Puzzle& puzzle, int most) {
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

/// Divides `count` tiles into pattern sizes of `most` or `most` - 1, and a remainder.
std::vector<int> pattern_sizes(int count, int most, std::mt19937_64& random) {
  std::vector<int> sizes;
  for (; count > 0; count -= sizes.back()) {
    const bool shorter = most > 1 && count > most && random() % 4 == 0;
    sizes.push_back(std::min(count, most - (shorter ? 1 : 0)));
  }
  return sizes;
}

/// Adds up to `wanted` disjoint patterns from `candidates` to the partition, in order. Returns the
/// tiles that remain.
CellSet take_disjoint(const std::vector<CellSet>& candidates, std::size_t wanted,
                      const Puzzle& puzzle, Partition& partition) {
  CellSet left = all_cells(puzzle.size) ^ only(puzzle.blank_home);
  for (const CellSet tiles : candidates) {
    if (partition.size() == wanted || (tiles & ~left) != 0) continue;
    partition.push_back(tiles);
    left ^= tiles;
  }
  return left;
}

}  // namespace

TileInteractions::TileInteractions(const Puzzle& puzzle) : start_temperature_(kOfCloseness * 1.25) {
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
    CellSet set = 0;
    for (const int tile : sets[i]) set |= only(tile);
    const auto table = source(Pattern::of(sample.puzzle(), set).canonical());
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

float TileInteractions::marginal_gain(int tile, CellSet others) const {
  float sum = 0;
  for (; others != 0; others &= others - 1) {
    const int other = std::countr_zero(others);
    sum += pairs_[tile][other];
    if (triples_.empty()) continue;
    for_each_cell(others & (others - 1), [&](int third) { sum += triples_[tile][other][third]; });
  }
  return sum;
}

double TileInteractions::gain(CellSet tiles) const {
  double sum = 0;
  for_each_cell(tiles, [&](int tile) { sum += marginal_gain(tile, tiles & (only(tile) - 1)); });
  return sum;
}

Partition TileInteractions::cut(CellSet tiles, const std::vector<int>& sizes,
                                std::mt19937_64& random) const {
  struct PatternSlot {
    std::size_t pattern;
    CellSet tile;  // The empty set if the slot is vacant.
  };
  Partition partition(sizes.size());
  std::vector<PatternSlot> slots;
  for (std::size_t pattern = 0; pattern < sizes.size(); ++pattern) {
    for (int i = 0; i < sizes[pattern]; ++i, tiles &= tiles - 1) {
      partition[pattern] |= slots.emplace_back(PatternSlot{pattern, tiles & -tiles}).tile;
    }
  }
  const auto change = [&](const PatternSlot& slot, CellSet replacement) {
    const CellSet others = partition[slot.pattern] ^ slot.tile;
    const auto gain_of = [&](CellSet tile) {
      return tile == 0 ? 0 : marginal_gain(std::countr_zero(tile), others);
    };
    return gain_of(replacement) - gain_of(slot.tile);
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

Partition propose_partition(const Catalogue& best, const PatternPool& pool, int most,
                            std::mt19937_64& random) {
  const Puzzle& puzzle = pool.puzzle();
  std::vector<CellSet> candidates = best.partitions[random() % best.partitions.size()];
  const std::size_t wanted = random() % candidates.size();
  if (random() % 2 == 0) {
    // Offer the symmetric images of a PDB in use, or sometimes those of a large unused PDB.
    CellSet largest = 0;
    for (int i = 0; i < 20; ++i) {
      const CellSet tiles = std::next(pool.members().begin(),
                                      static_cast<std::ptrdiff_t>(random() % pool.members().size()))
                                ->first;
      if (std::popcount(tiles) > std::popcount(largest)) largest = tiles;
    }
    const CellSet used =
        std::ranges::max(candidates, {}, [](CellSet tiles) { return std::popcount(tiles); });
    candidates =
        Pattern::of(puzzle, random() % 2 == 0 ? used : largest).canonical().served_in(puzzle);
  }
  std::ranges::shuffle(candidates, random);

  Partition partition;
  const CellSet left = take_disjoint(candidates, wanted, puzzle, partition);
  const std::vector<int> sizes = pattern_sizes(std::popcount(left), most, random);
  std::ranges::copy(TileInteractions(puzzle).cut(left, sizes, random),
                    std::back_inserter(partition));
  return partition;
}

Partition propose_for_board(const PatternPool& pool, const TileInteractions& interactions, int most,
                            std::mt19937_64& random) {
  constexpr int kTries = 24;
  std::vector<std::pair<double, CellSet>> known;
  for (const auto& [tiles, member] : pool.members()) {
    if (std::popcount(tiles) >= most) known.emplace_back(member.mean_gain, tiles);
  }
  std::pair<double, Partition> best{-1, {}};
  for (int i = 0; i < kTries; ++i) {
    // A measured pattern with a greater gain is more likely to be kept.
    std::vector<std::pair<double, CellSet>> ranked = known;
    for (auto& [gain, tiles] : ranked) gain *= std::uniform_real_distribution<double>()(random);
    std::ranges::sort(ranked, std::greater{});
    std::vector<CellSet> candidates(ranked.size());
    std::ranges::transform(ranked, candidates.begin(), &std::pair<double, CellSet>::second);

    Partition partition;
    const CellSet left = take_disjoint(candidates, i % 4, pool.puzzle(), partition);
    const std::vector<int> sizes((std::popcount(left) + most - 1) / most, most);
    std::ranges::copy(interactions.cut(left, sizes, random), std::back_inserter(partition));
    double gain = 0;
    bool fresh = false;
    for (const CellSet tiles : partition) {
      const auto member = pool.members().find(tiles);
      fresh = fresh || member == pool.members().end();
      gain += member == pool.members().end() ? interactions.gain(tiles) : member->second.mean_gain;
    }
    if (fresh || best.second.empty()) best = std::max(best, {fresh ? gain : 0, partition});
  }
  return best.second;
}

}  // namespace loyd::selection
