#include "tools/solver/optimal/instance_pdbs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <deque>
#include <utility>
#include <vector>

#include "engine/domains/tiles/reversal.hpp"
#include "tools/solver/optimal/instance_pdb_selector.hpp"

namespace loyd::solver {
namespace {

/// A shorter iteration cannot repay the sampling of the other end's tree.
constexpr double kSecondsWorthOtherEnd = 0.25;
/// The share of an iteration's predicted time that a round's saving applies to. The last iteration
/// ends early, but the PDBs of any other iteration also serve the next one.
constexpr double kShareAtStake = 0.7;

/// Moves a preset's catalogue to another home of the blank. Most of its patterns keep their PDBs.
/// The others are cut into pieces of at most `piece_tiles` tiles, whose PDBs are quickly built.
pdb::Catalogue move_preset(const pdb::Catalogue& preset, const tiles::Puzzle& puzzle,
                           const InstancePdbStore& store, int piece_tiles) {
  pdb::Catalogue moved = preset.moved_to(puzzle);
  for (pdb::Partition& partition : moved.partitions) {
    for (tiles::CellSet pattern : std::exchange(partition, {})) {
      const bool has_pdb = store.is_in_preset(pdb::Pattern::of(puzzle, pattern).canonical());
      while (pattern != 0) {
        tiles::CellSet piece = pattern;
        while (!has_pdb && std::popcount(piece) > piece_tiles) piece &= piece - 1;
        partition.push_back(piece);
        pattern ^= piece;
      }
    }
  }
  while (pdb::distinct_patterns(moved.partitions).size() > pdb::kMaxLookups)
    moved.partitions.pop_back();
  return {puzzle, moved.additive_sums(), false};
}

/// The trees that grow from the two ends often differ in size by a factor of two or more, but which
/// is smaller shows only once both have good PDBs. The ends therefore compete for rounds of
/// selection, and an end gets the fewer rounds, the further it is behind.
class PdbAndDirectionSelector {
 public:
  PdbAndDirectionSelector(const StmTables& current, const StmTables& base,
                          const SelectionRequest& request, const Control& control)
      : request_(request),
        control_(control),
        quiet_(control),
        automaton_(current.automaton()),
        store_(base.tables(), current.tables(), request.bytes) {
    quiet_.on_progress = {};
    ends_.emplace_back(current.catalogue(), request.board, request.bound, store_, *automaton_,
                       quiet_);
    if (request.may_reverse && least_seconds() > kSecondsWorthOtherEnd)
      add_other_end(base.catalogue());
  }

  std::optional<SelectedPdbs> run() {
    while (run_best_round()) {
    }
    const bool reverses = should_reverse();
    const InstancePdbSelector& chosen = reverses ? ends_.back() : ends_.front();
    if (!reverses && !chosen.has_changed()) return std::nullopt;
    return SelectedPdbs{
        std::make_shared<const StmTables>(chosen.catalogue(), store_.source(), automaton_),
        reverses};
  }

 private:
  void add_other_end(const pdb::Catalogue& preset) {
    constexpr int kPieceTiles = 3;
    const tiles::Puzzle puzzle = tiles::reversed(ends_.front().catalogue().puzzle, request_.board);
    const pdb::Catalogue catalogue = move_preset(preset, puzzle, store_, kPieceTiles);
    const auto is_stored = [&](const pdb::Pattern& pattern) { return store_.contains(pattern); };
    if (request_.bytes == 0 && !std::ranges::all_of(catalogue.tables(), is_stored)) return;
    store_.build_missing(catalogue, quiet_);
    InstancePdbSelector& end = ends_.emplace_back(catalogue, tiles::reversed(request_.board),
                                                  request_.bound, store_, *automaton_, quiet_);
    // The pieces make a poor heuristic, so this end's tree says little before two cheap rounds.
    constexpr double kMaxShareForRound = 0.3;
    constexpr double kHopelessRatio = 3;
    const InstancePdbSelector& present = ends_.front();
    for (const int tiles :
         {InstancePdbSelector::kFewestTiles, InstancePdbSelector::kFewestTiles + 1}) {
      if (end.round_seconds(tiles, 0) > kMaxShareForRound * present.seconds() ||
          !make_room(end.round_bytes(tiles)))
        return;
      end.run_round(tiles, 0);
      if (end.attainable_seconds() > kHopelessRatio * present.attainable_seconds()) return;
    }
  }

  [[nodiscard]] double least_seconds() const {
    return std::min(ends_.front().seconds(), ends_.back().seconds());
  }

  bool make_room(std::uint64_t bytes) {
    std::vector<pdb::Pattern> in_use;
    for (const InstancePdbSelector& end : ends_) {
      std::ranges::copy(end.catalogue().tables(), std::back_inserter(in_use));
    }
    return store_.make_room(bytes, in_use);
  }

  /// Returns the largest pattern size for which a round is expected to save time, or 0 if there is
  /// none.
  int choose_size(const InstancePdbSelector& end, double at_stake) {
    int chosen = 0;
    for (int tiles = InstancePdbSelector::kFewestTiles; tiles <= pdb::kMaxPatternTiles; ++tiles) {
      const double cost = end.round_seconds(tiles, at_stake);
      if (cost > at_stake || !make_room(end.round_bytes(tiles))) break;
      if (cost < end.expected_saving(tiles) * at_stake) chosen = tiles;
    }
    return chosen;
  }

  /// Returns false if no round is worth its time.
  bool run_best_round() {
    InstancePdbSelector* leader = &ends_.front();
    InstancePdbSelector* other = &ends_.back();
    if (other->attainable_seconds() < leader->attainable_seconds()) std::swap(leader, other);
    for (InstancePdbSelector* const end : {leader, other}) {
      // A saving counts only if this end wins.
      const double chance = std::pow(leader->attainable_seconds() / end->attainable_seconds(), 2);
      const double at_stake = chance * least_seconds() * kShareAtStake;
      const int tiles = choose_size(*end, at_stake);
      if (tiles == 0) continue;
      if (control_.on_progress) {
        control_.on_progress({.task = fmt::format("tables for bound {}", request_.bound)});
      }
      end->run_round(tiles, at_stake);
      return true;
    }
    return false;
  }

  bool should_reverse() {
    // A search that turns round must grow its frontier again, and a prediction may be wrong.
    constexpr double kMargin = 1.1;
    constexpr double kCloseRatio = 1.6;
    if (ends_.size() == 1) return false;
    const auto ratio = [&] { return ends_.front().seconds() / ends_.back().seconds(); };
    if (std::max(ratio(), 1 / ratio()) < kCloseRatio) {
      const double at_stake = least_seconds();
      for (InstancePdbSelector& end : ends_) end.measure(4 * at_stake);
    }
    return ratio() > kMargin;
  }

  const SelectionRequest& request_;
  const Control& control_;
  Control quiet_;
  std::shared_ptr<const tiles::Automaton> automaton_;
  InstancePdbStore store_;
  std::deque<InstancePdbSelector> ends_;  // The search's present end, and perhaps the other end.
};

}  // namespace

std::optional<SelectedPdbs> select_pdbs(const StmTables& current, const StmTables& base,
                                        const SelectionRequest& request, const Control& control) {
  return PdbAndDirectionSelector(current, base, request, control).run();
}

}  // namespace loyd::solver
