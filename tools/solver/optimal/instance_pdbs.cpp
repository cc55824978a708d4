#include "tools/solver/optimal/instance_pdbs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <numeric>
#include <random>
#include <utility>
#include <vector>

#include "engine/base/parallel/chunks.hpp"
#include "heuristics/selection/proposal.hpp"
#include "heuristics/selection/selection.hpp"
#include "pdb/stm/builder.hpp"

namespace loyd::solver {
namespace {

/// Builds the catalogue's PDBs that are not `known`, in parallel and without files.
pdb::PdbMap build_missing(const pdb::Catalogue& catalogue, const pdb::PdbMap& known,
                          const Control& control) {
  std::vector<pdb::Pattern> missing = catalogue.tables();
  std::erase_if(missing, [&](const pdb::Pattern& pattern) { return known.contains(pattern); });
  pdb::PdbMap built;
  for (const pdb::Pattern& pattern : missing) built[pattern] = nullptr;
  for_each_index(control, missing.size(), [&](std::size_t i) {
    built.at(missing[i]) =
        std::make_shared<const pdb::PatternDatabase>(pdb::build_pdb(missing[i], control));
  });
  return built;
}

/// Each round samples the search tree under the best catalogue so far, builds the PDBs of one
/// partition that is likely to prune that tree, and selects the catalogue again. All times are
/// predictions for one core.
class InstancePdbSelector {
 public:
  InstancePdbSelector(const StmTables& current, const StmTables& base,
                      const SelectionRequest& request, const Control& control)
      : request_(request),
        control_(control),
        quiet_(control),
        automaton_(*current.automaton()),
        base_(base.tables()),
        pinned_(current.tables()),
        catalogue_{current.catalogue().puzzle, current.catalogue().additive_sums(), false},
        random_(request.bound) {
    quiet_.on_progress = {};
    pinned_.insert(base_.begin(), base_.end());
    available_ = pinned_;
    expected_saving_.fill(kInitialExpectedSaving);
  }

  /// Returns whether the catalogue has changed.
  bool run() {
    constexpr std::size_t kPilotSampleSize = 256;
    bool changed = false;
    predict_seconds(take_sample(kPilotSampleSize).tree_size());
    while (const int max_tiles = choose_size()) {
      if (control_.on_progress) {
        control_.on_progress({.task = fmt::format("tables for bound {}", request_.bound)});
      }
      const double saving = run_round(max_tiles);
      changed = changed || saving > 0;
      expected_saving_[max_tiles] = std::midpoint(expected_saving_[max_tiles], saving);
      for (int fewer = 0; fewer < max_tiles; ++fewer) {
        expected_saving_[fewer] =
            std::min(expected_saving_[fewer], expected_saving_[max_tiles] / 2);
      }
    }
    return changed;
  }

  [[nodiscard]] const pdb::Catalogue& catalogue() const { return catalogue_; }
  [[nodiscard]] pdb::PdbSource source() const {
    return [this](const pdb::Pattern& pattern) { return available_.at(pattern); };
  }

 private:
  static constexpr double kInitialExpectedSaving = 0.15;
  static constexpr int kFewestTiles = 4;
  static constexpr double kSecondsPerSample = 20e-6;
  /// Measuring every triple takes about this long, so only much longer rounds do it.
  static constexpr double kSecondsOfTriples = 0.25;

  void predict_seconds(double nodes) { seconds_ = nodes * selection::seconds_per_node(catalogue_); }

  [[nodiscard]] std::size_t sample_size() const {
    return static_cast<std::size_t>(std::clamp(seconds_ * 400, 2048.0, 32768.0));
  }

  /// Predicts the time to build a whole partition into patterns of this many tiles.
  [[nodiscard]] double build_seconds(int tiles) const {
    const Size size = catalogue_.puzzle.size;
    return pdb::build_cost(size, tiles).seconds * (size.cells() - 1) / tiles;
  }

  /// Returns the largest pattern size for which a round is expected to save time, or 0 if there is
  /// none.
  int choose_size() {
    int max_tiles = 0;
    for (int tiles = kFewestTiles; tiles <= pdb::kMaxPatternTiles; ++tiles) {
      const double cost =
          build_seconds(tiles) + (static_cast<double>(sample_size()) * kSecondsPerSample);
      if (cost > seconds_ || !make_room(tiles)) break;
      if (cost < expected_saving_[tiles] * seconds_) max_tiles = tiles;
    }
    return max_tiles;
  }

  /// Returns whether a whole partition can be built at once. It drops unused PDBs if that is
  /// necessary.
  bool make_room(int tiles) {
    const Size size = catalogue_.puzzle.size;
    const std::uint64_t needed =
        pdb::build_cost(size, tiles).peak_bytes * ((size.cells() + tiles - 2) / tiles);
    const auto fits = [&] {
      std::uint64_t bytes = needed;
      for (const auto& [pattern, table] : available_) {
        if (!base_.contains(pattern)) bytes += table->bytes().size();
      }
      return bytes <= request_.bytes;
    };
    if (needed > request_.bytes || fits()) return fits();
    const std::vector<pdb::Pattern> used = catalogue_.tables();
    std::erase_if(available_, [&](const auto& entry) {
      return !pinned_.contains(entry.first) && std::ranges::count(used, entry.first) == 0;
    });
    return fits();
  }

  selection::Sample take_sample(std::size_t count) {
    const pdb::PdbHeuristic<pdb::WideLayout> heuristic(catalogue_, source());
    return selection::Sample::of_one_board({catalogue_.puzzle, heuristic, automaton_},
                                           request_.board, request_.bound, count, random_(),
                                           quiet_);
  }

  /// Runs one round, and returns the share of the search time that the round saves.
  double run_round(int max_tiles) {
    const selection::Sample sample = take_sample(sample_size());
    selection::PatternPool pool(sample);
    pool.add(available_, quiet_);
    const bool triples = build_seconds(max_tiles) > 4 * kSecondsOfTriples;
    const selection::TileInteractions interactions(
        sample.thinned(triples ? 512 : 256), triples ? 3 : 2,
        [&](const pdb::Pattern& pattern) { return small_pdb(pattern); }, quiet_);
    const pdb::Partition proposal =
        selection::propose_for_board(pool, interactions, max_tiles, random_);
    pdb::PdbMap built = build_missing({catalogue_.puzzle, {proposal}}, available_, quiet_);
    pool.add(built, quiet_);
    available_.merge(built);
    const selection::ScoredCatalogue before =
        selection::score(catalogue_, pool, selection::kAnyBudget);
    const selection::ScoredCatalogue after = selection::refine(before, proposal, pool, quiet_);
    catalogue_ = after.catalogue;
    predict_seconds(sample.tree_size() * after.nodes);
    return 1 - (after.time / before.time);
  }

  std::shared_ptr<const pdb::PatternDatabase> small_pdb(const pdb::Pattern& pattern) {
    {
      const std::scoped_lock lock(mutex_);
      if (small_pdbs_.contains(pattern)) return small_pdbs_.at(pattern);
    }
    auto table = std::make_shared<const pdb::PatternDatabase>(pdb::build_pdb(pattern));
    const std::scoped_lock lock(mutex_);
    return small_pdbs_[pattern] = std::move(table);
  }

  const SelectionRequest& request_;
  const Control& control_;
  Control quiet_;
  const tiles::Automaton& automaton_;
  pdb::PdbMap base_;
  pdb::PdbMap pinned_;  // The caller holds these PDBs, so dropping them would free nothing.
  pdb::PdbMap available_;
  std::mutex mutex_;
  pdb::PdbMap small_pdbs_;  // The PDBs of pairs and triples.
  pdb::Catalogue catalogue_;
  std::mt19937_64 random_;
  double seconds_ = 0;  // The predicted time of the iteration.
  /// For each pattern size, the share of the search time that the next round is expected to save.
  std::array<double, pdb::kMaxPatternTiles + 1> expected_saving_{};
};

}  // namespace

std::shared_ptr<const StmTables> build_instance_pdbs(const StmTables& current,
                                                     const StmTables& base,
                                                     const SelectionRequest& request,
                                                     const Control& control) {
  InstancePdbSelector selector(current, base, request, control);
  if (!selector.run()) return nullptr;
  return std::make_shared<const StmTables>(selector.catalogue(), selector.source(),
                                           current.automaton());
}

}  // namespace loyd::solver
