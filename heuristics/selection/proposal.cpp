#include "heuristics/selection/proposal.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

namespace loyd::selection {
namespace {

/// Divides `count` tiles into pattern sizes of `most` or `most` - 1, and a remainder.
std::vector<int> pattern_sizes(int count, int most, std::mt19937_64& random) {
  std::vector<int> sizes;
  for (; count > 0; count -= sizes.back()) {
    const bool shorter = most > 1 && count > most && random() % 4 == 0;
    sizes.push_back(std::min(count, most - (shorter ? 1 : 0)));
  }
  return sizes;
}

/// Adds up to `wanted` disjoint patterns from `offers` to the partition, in order. Returns the
/// tiles that remain.
tiles::CellSet take_disjoint(const std::vector<tiles::CellSet>& offers, std::size_t wanted,
                             const tiles::Puzzle& puzzle, pdb::Partition& partition) {
  tiles::CellSet left = tiles::all_cells(puzzle.size) ^ tiles::only(puzzle.blank_home);
  for (const tiles::CellSet tiles : offers) {
    if (partition.size() == wanted || (tiles & ~left) != 0) continue;
    partition.push_back(tiles);
    left ^= tiles;
  }
  return left;
}

}  // namespace

pdb::Partition propose_partition(const pdb::Catalogue& best, const PatternPool& pool, int most,
                                 std::mt19937_64& random) {
  const tiles::Puzzle& puzzle = pool.puzzle();
  std::vector<tiles::CellSet> offers = best.partitions[random() % best.partitions.size()];
  const std::size_t wanted = random() % offers.size();
  if (random() % 2 == 0) {
    // Offer the symmetric images of a PDB in use, or sometimes those of a large unused PDB.
    tiles::CellSet largest = 0;
    for (int i = 0; i < 20; ++i) {
      const tiles::CellSet tiles =
          std::next(pool.members().begin(),
                    static_cast<std::ptrdiff_t>(random() % pool.members().size()))
              ->first;
      if (std::popcount(tiles) > std::popcount(largest)) largest = tiles;
    }
    const tiles::CellSet used =
        std::ranges::max(offers, {}, [](tiles::CellSet tiles) { return std::popcount(tiles); });
    offers =
        pdb::Pattern::of(puzzle, random() % 2 == 0 ? used : largest).canonical().served_in(puzzle);
  }
  std::ranges::shuffle(offers, random);

  pdb::Partition partition;
  const tiles::CellSet left = take_disjoint(offers, wanted, puzzle, partition);
  const std::vector<int> sizes = pattern_sizes(std::popcount(left), most, random);
  std::ranges::copy(TileInteractions(puzzle).cut(left, sizes, random),
                    std::back_inserter(partition));
  return partition;
}

pdb::Partition propose_for_board(const PatternPool& pool, const TileInteractions& interactions,
                                 int most, std::mt19937_64& random) {
  constexpr int kTries = 24;
  std::vector<std::pair<double, tiles::CellSet>> known;
  for (const auto& [tiles, member] : pool.members()) {
    if (std::popcount(tiles) >= most) known.emplace_back(member.mean_gain, tiles);
  }
  std::pair<double, pdb::Partition> best{-1, {}};
  for (int i = 0; i < kTries; ++i) {
    // A measured pattern with a greater gain is more likely to be kept.
    std::vector<std::pair<double, tiles::CellSet>> ranked = known;
    for (auto& [gain, tiles] : ranked) gain *= std::uniform_real_distribution<double>()(random);
    std::ranges::sort(ranked, std::greater{});
    std::vector<tiles::CellSet> offers(ranked.size());
    std::ranges::transform(ranked, offers.begin(), &std::pair<double, tiles::CellSet>::second);

    pdb::Partition partition;
    const tiles::CellSet left = take_disjoint(offers, i % 4, pool.puzzle(), partition);
    const std::vector<int> sizes((std::popcount(left) + most - 1) / most, most);
    std::ranges::copy(interactions.cut(left, sizes, random), std::back_inserter(partition));
    double gain = 0;
    bool fresh = false;
    for (const tiles::CellSet tiles : partition) {
      const auto member = pool.members().find(tiles);
      fresh = fresh || member == pool.members().end();
      gain += member == pool.members().end() ? interactions.gain(tiles) : member->second.mean_gain;
    }
    if (fresh || best.second.empty()) best = std::max(best, {fresh ? gain : 0, partition});
  }
  return best.second;
}

}  // namespace loyd::selection
