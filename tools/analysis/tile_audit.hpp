// Internal. Audits a tile heuristic: on every board of a small puzzle, on samples of a larger one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "heuristics/generic/audit.hpp"
#include "tools/solver/heuristic/tile_heuristic.hpp"

namespace loyd::analysis {

struct AuditRequest {
  std::vector<std::string> heuristics;  ///< Their maximum is audited,
  double weight = 1;                    ///< times this, rounded down.
  std::vector<std::string> rivals;      ///< It is compared with each of these.
  std::size_t samples = 100'000;        ///< Boards near the goal, and as many far from it.
  std::uint64_t seed = 0;
  Metric metric = Metric::stm;
};

/// States are named as the user writes them.
struct AuditReport {
  bool exhaustive = false;
  Audit<std::string, double> audit;
  std::vector<Comparison<std::string, double>> comparisons;  ///< One for each rival.
};

/// Throws Fault::input for a heuristic that does not serve the board, and the faults of limits
/// and tables.
[[nodiscard]] AuditReport audit_tiles(const AuditRequest& request, const tiles::Relabelling& labels,
                                      pdb::TableCache& cache, const Control& control);

}  // namespace loyd::analysis
