// Internal. Holds the PDBs from which those for one board are selected, within a memory budget.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "heuristics/pdb/pdb_heuristic.hpp"
#include "pdb/stm/shape_graph.hpp"

namespace loyd::solver {

/// A PDB serves every image of its pattern, so the searches in both directions share one store.
class InstancePdbStore {
 public:
  /// The caller holds the PDBs of `base`, which are a preset's, and of `current`. All PDBs but
  /// those of `base` count against `bytes`, of which a share is left for samples.
  InstancePdbStore(pdb::PdbMap base, pdb::PdbMap current, std::uint64_t bytes);

  [[nodiscard]] const pdb::PdbMap& preset() const { return base_; }
  [[nodiscard]] bool contains(const pdb::Pattern& pattern) const {
    return tables_.contains(pattern);
  }
  [[nodiscard]] std::uint64_t bytes_for_samples() const { return bytes_ / 8; }
  [[nodiscard]] pdb::PdbSource source() const;
  [[nodiscard]] bool is_in_preset(const pdb::Pattern& pattern) const {
    return base_.contains(pattern);
  }

  /// Returns whether `needed` more bytes fit. To make them fit, it may drop the PDBs that are not
  /// `in_use`.
  bool make_room(std::uint64_t needed, const std::vector<pdb::Pattern>& in_use);

  /// Builds the catalogue's missing PDBs, in parallel and without files.
  void build_missing(const pdb::Catalogue& catalogue, const Control& control);

  /// Returns the PDB of a pair or triple of tiles, which is not offered for selection. Threads may
  /// call this function at once.
  [[nodiscard]] std::shared_ptr<const pdb::PatternDatabase> small_pdb(const pdb::Pattern& pattern);

 private:
  pdb::PdbMap base_;
  pdb::PdbMap held_;  // The caller holds these PDBs, so dropping them would free nothing.
  pdb::PdbMap tables_;
  std::uint64_t bytes_;
  // The builds of one pattern size share a graph for as long as it is held here.
  std::map<int, std::shared_ptr<const pdb::ShapeGraph>> graphs_;
  std::mutex mutex_;
  pdb::PdbMap small_pdbs_;
};

}  // namespace loyd::solver
