#include "heuristics/selection/pattern_pool.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <utility>

#include "engine/base/limit_checker.hpp"
#include "engine/base/parallel/chunks.hpp"
#include "pdb/stm/builder.hpp"

namespace loyd::selection {
namespace {

/// A branch-and-bound search for the exact covers with the greatest gain. Its bound gives each
/// uncovered tile the best per-tile gain of any pattern that holds the tile.
class ExactCover {
 public:
  ExactCover(const PatternPool& pool, std::size_t count, std::uint64_t budget, const Limits& limits)
      : pool_(pool), count_(count), budget_(budget), checker_(limits) {
    for (const auto& [tiles, member] : pool.members()) {
      by_first_tile_[std::countr_zero(tiles)].emplace_back(member.mean_gain, tiles);
      const double share = member.mean_gain / std::popcount(tiles);
      for_each_cell(tiles,
                    [&](int tile) { best_share_[tile] = std::max(best_share_[tile], share); });
    }
    for (auto& patterns : by_first_tile_) std::ranges::sort(patterns, std::greater{});
    extend(all_cells(pool.puzzle().size) ^ only(pool.puzzle().blank_home), 0);
  }

  std::multimap<double, Partition, std::greater<>> found;

 private:
  static constexpr std::uint64_t kMostSteps = 2'000'000;

  void extend(CellSet left, double gain) {
    checker_.spend(32);
    double gain_bound = gain;
    for_each_cell(left, [&](int tile) { gain_bound += best_share_[tile]; });
    if (++steps_ > kMostSteps || (found.size() == count_ && gain_bound <= found.rbegin()->first))
      return;
    if (left == 0) {
      if (pool_.table_bytes(chosen_) <= budget_) found.emplace(gain, chosen_);
      if (found.size() > count_) found.erase(std::prev(found.end()));
      return;
    }
    for (const auto& [more, tiles] : by_first_tile_[std::countr_zero(left)]) {
      if ((tiles & ~left) != 0) continue;
      chosen_.push_back(tiles);
      extend(left ^ tiles, gain + more);
      chosen_.pop_back();
    }
  }

  const PatternPool& pool_;
  std::size_t count_;
  std::uint64_t budget_;
  LimitChecker checker_;
  std::array<std::vector<std::pair<double, CellSet>>, tiles::kMaxSetCells> by_first_tile_;
  std::array<double, tiles::kMaxSetCells> best_share_{};
  Partition chosen_;
  std::uint64_t steps_ = 0;
};

}  // namespace

void PatternPool::add(const pdb::PdbMap& tables, const Control& control) {
  std::vector<Entry> entries;
  for (std::size_t number = tables_; const auto& [pattern, table] : tables) {
    for (const CellSet tiles : pattern.served_in(puzzle_)) {
      entries.push_back({tiles, table.get(), {{}, 0, number, table->bytes().size()}});
    }
    ++number;
  }
  measure(std::move(entries), control);
  tables_ += tables.size();
}

void PatternPool::add(const std::vector<CellSet>& patterns, const pdb::PdbSource& source,
                      const Control& control) {
  std::vector<Entry> entries;
  for (const CellSet tiles : patterns) {
    if (members_.contains(tiles)) continue;
    const PatternDatabase* const table = source(Pattern::of(puzzle_, tiles).canonical()).get();
    entries.push_back({tiles, table, {{}, 0, tables_++, table->bytes().size()}});
  }
  measure(std::move(entries), control);
}

void PatternPool::measure(std::vector<Entry> entries, const Control& control) {
  for_each_index(control, entries.size(), [&](std::size_t i) {
    Member& member = entries[i].member;
    member.gains = sample_.gains(entries[i].tiles, *entries[i].table);
    member.mean_gain = mean_of(member.gains);
  });
  for (Entry& entry : entries) members_[entry.tiles] = std::move(entry.member);
}

void PatternPool::add(CellSet tiles, const Control& control) {
  if (members_.contains(tiles)) return;
  const Pattern pattern = Pattern::of(puzzle_, tiles).canonical();
  add({{pattern, std::make_shared<const PatternDatabase>(pdb::build_pdb(pattern, control))}},
      control);
}

std::uint64_t PatternPool::table_bytes(const std::vector<CellSet>& patterns) const {
  std::vector<std::size_t> counted;
  std::uint64_t bytes = 0;
  for (const CellSet tiles : patterns) {
    const Member& member = members_.at(tiles);
    if (std::ranges::count(counted, member.table) > 0) continue;
    counted.push_back(member.table);
    bytes += member.table_bytes;
  }
  return bytes;
}

std::vector<Partition> PatternPool::best_partitions(std::size_t count, std::uint64_t budget,
                                                    const Limits& limits) const {
  ExactCover exact_cover(*this, count, budget, limits);
  std::vector<Partition> partitions;
  partitions.reserve(exact_cover.found.size());
  for (auto& [gain, partition] : exact_cover.found) partitions.push_back(std::move(partition));
  return partitions;
}

}  // namespace loyd::selection
