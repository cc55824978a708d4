// Internal. Improves the catalogue for one iteration of one search tree.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <random>
#include <vector>

#include "heuristics/selection/proposal.hpp"
#include "tools/solver/optimal/instance_pdb_store.hpp"

namespace loyd::solver {

/// Each round builds the PDBs of one partition that is likely to prune a sample of the search tree,
/// and selects the catalogue again. Rounds share a sample until the tree has shrunk much. All times
/// are predictions for one core.
class InstancePdbSelector {
 public:
  /// The fewest tiles that a round's largest patterns may have.
  static constexpr int kFewestTiles = 4;

  /// The store must have the catalogue's PDBs. The selector refers to the store, the automaton and
  /// the control.
  InstancePdbSelector(const pdb::Catalogue& catalogue, tiles::TileAtCell board, int bound,
                      InstancePdbStore& store, const tiles::Automaton& automaton,
                      const Control& control);

  [[nodiscard]] const pdb::Catalogue& catalogue() const { return catalogue_; }
  [[nodiscard]] bool has_changed() const { return changed_; }
  /// The time of the iteration with the catalogue.
  [[nodiscard]] double seconds() const { return seconds_; }
  /// The time that can be hoped for after further rounds. A catalogue with fewer instance-specific
  /// PDBs gains more.
  [[nodiscard]] double attainable_seconds() const;

  // These three functions describe a round whose patterns have at most `tiles` tiles. A round for
  // which more seconds are `at_stake` takes a larger sample.
  [[nodiscard]] double round_seconds(int tiles, double at_stake) const;
  [[nodiscard]] std::uint64_t round_bytes(int tiles) const;
  /// The share of the search time that the round is expected to save.
  [[nodiscard]] double expected_saving(int tiles) const { return expected_saving_[tiles]; }

  /// Throws Fault::stopped.
  void run_round(int tiles, double at_stake);
  /// Predicts `seconds()` again, from a sample to which the catalogue was not fitted.
  void measure(double at_stake);

 private:
  [[nodiscard]] std::size_t sample_size(double at_stake) const;
  void take_sample(std::size_t size);
  [[nodiscard]] bool needs_sample(double at_stake) const;
  void fill_pool();
  [[nodiscard]] double build_seconds(int tiles) const;
  [[nodiscard]] int instance_pdb_count() const;

  pdb::Catalogue catalogue_;
  tiles::TileAtCell board_;
  int bound_;
  InstancePdbStore& store_;
  const tiles::Automaton& automaton_;
  const Control& control_;
  std::mt19937_64 random_;
  std::vector<tiles::CellSet> patterns_;  // Those of the first catalogue and of all proposals.
  std::optional<selection::Sample> sample_;
  // These two refer to the sample, and are empty until a round uses it.
  std::optional<selection::PatternPool> pool_;
  std::optional<selection::TileInteractions> interactions_;
  bool has_triples_ = false;
  double sampled_share_ = 1;  // The catalogue's tree, as a share of the tree that was sampled.
  bool changed_ = false;
  double seconds_ = 0;
  std::array<double, pdb::kMaxPatternTiles + 1> expected_saving_{};  // Indexed by pattern size.
};

}  // namespace loyd::solver
