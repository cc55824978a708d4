// Internal. The patterns whose gains on the sample have been measured.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "heuristics/selection/sample.hpp"

namespace loyd::selection {

/// When a PDB is added, it is evaluated on the sample for every pattern that it serves by symmetry.
/// After that, any catalogue of those patterns can be scored without the PDBs.
class PatternPool {
 public:
  struct Member {
    SampleEstimates gains;
    double mean_gain;
    std::size_t table;  ///< Patterns that share a PDB have the same number.
    std::uint64_t table_bytes;
  };

  explicit PatternPool(const Sample& sample) : puzzle_(sample.puzzle()), sample_(sample) {}

  [[nodiscard]] const Puzzle& puzzle() const { return puzzle_; }
  [[nodiscard]] const Sample& sample() const { return sample_; }
  [[nodiscard]] const std::map<CellSet, Member>& members() const { return members_; }
  [[nodiscard]] std::size_t tables() const { return tables_; }

  /// Adds every pattern that the PDBs serve. If it throws Fault::stopped, nothing is added.
  void add(const pdb::PdbMap& tables, const Control& control);
  /// Adds these patterns, but not the others that their PDBs serve. Throws Fault::stopped.
  void add(const std::vector<CellSet>& patterns, const pdb::PdbSource& source,
           const Control& control);
  /// Builds and adds the PDB of `tiles`, unless the pool has that pattern. Throws as `build_pdb`
  /// does.
  void add(CellSet tiles, const Control& control);

  /// Returns the total size of the PDBs that these members need.
  [[nodiscard]] std::uint64_t table_bytes(const std::vector<CellSet>& patterns) const;

  /// Returns up to `count` partitions of all the tiles into members, in falling order of mean gain.
  /// The PDBs of each partition take at most `budget` bytes. Throws Fault::stopped.
  [[nodiscard]] std::vector<Partition> best_partitions(std::size_t count, std::uint64_t budget,
                                                       const Limits& limits = {}) const;

 private:
  struct Entry {
    CellSet tiles;
    const PatternDatabase* table;
    Member member;
  };

  void measure(std::vector<Entry> entries, const Control& control);

  Puzzle puzzle_;
  const Sample& sample_;
  std::map<CellSet, Member> members_;
  std::size_t tables_ = 0;
};

}  // namespace loyd::selection
