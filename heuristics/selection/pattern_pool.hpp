// Internal. The patterns whose worth has been measured.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "heuristics/selection/sample.hpp"

namespace loyd::selection {

/// A table is read on the sample for every pattern that shares it. After that,
/// any catalogue of those patterns can be scored with no table at all.
class PatternPool {
 public:
  struct Member {
    SampleEstimates gains;
    double mean_gain;
    std::size_t table;  ///< Patterns that share a table have the same number.
    std::uint64_t table_bytes;
  };

  explicit PatternPool(const Sample& sample) : puzzle_(sample.puzzle()), sample_(sample) {}

  [[nodiscard]] const tiles::Puzzle& puzzle() const { return puzzle_; }
  [[nodiscard]] const Sample& sample() const { return sample_; }
  [[nodiscard]] const std::map<tiles::CellSet, Member>& members() const { return members_; }
  [[nodiscard]] std::size_t tables() const { return tables_; }

  /// Adds every pattern that the tables serve. Throws Fault::stopped, and then adds nothing.
  void add(const pdb::PdbMap& tables, const Control& control);
  /// The same for the table of `tiles`, which it builds if they are new. Throws as `build_pdb`
  /// does.
  void add(tiles::CellSet tiles, const Control& control);

  /// The size of the tables that some members need.
  [[nodiscard]] std::uint64_t table_bytes(const std::vector<tiles::CellSet>& patterns) const;

  /// Ways to divide all the tiles among members whose tables take at most `budget`: up to `count`,
  /// those with the greatest mean gain first.
  [[nodiscard]] std::vector<pdb::Partition> best_partitions(std::size_t count,
                                                            std::uint64_t budget) const;

 private:
  tiles::Puzzle puzzle_;
  const Sample& sample_;
  std::map<tiles::CellSet, Member> members_;
  std::size_t tables_ = 0;
};

}  // namespace loyd::selection
