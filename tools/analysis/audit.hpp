// Internal. Audits a puzzle's heuristic, and writes the report of any audit as JSON and as text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "heuristics/generic/audit.hpp"
#include "tools/io/records/record.hpp"
#include "tools/solver/heuristic/tile_heuristic.hpp"

namespace loyd::analysis {

using BoardFunction = std::function<int(const Board&)>;

/// The steps between two far samples. The number is odd, so that samples have both parities.
inline constexpr int kStepsBetweenSamples = 37;

struct AuditRequest {
  std::vector<std::string> heuristics;  ///< The maximum of these is audited.
  double weight = 1;                    ///< Multiplies the estimate, rounded down.
  std::vector<std::string> against;     ///< The heuristics to compare with.
  std::size_t samples = 100'000;        ///< Boards near the goal, and as many far from it.
  std::uint64_t seed = 0;
  Metric metric = Metric::stm;
  /// The caller's own heuristics for boards, by the names that the two lists use for them.
  std::map<std::string, BoardFunction> functions;
};

/// States are named as the user writes them.
struct AuditReport {
  bool exhaustive = false;
  Audit<std::string, double> audit;
  std::vector<Comparison<std::string, double>> comparisons;  ///< By entry of `against`.

  /// Makes the report of findings about a domain's states. `name(state)` gives a state's name.
  template <class State, class Cost>
  [[nodiscard]] static AuditReport of(bool exhaustive, const Audit<State, Cost>& found,
                                      const std::vector<Comparison<State, Cost>>& compared,
                                      const auto& name) {
    AuditReport report{exhaustive, found.template as<std::string, double>(name), {}};
    for (const Comparison<State, Cost>& comparison : compared) {
      report.comparisons.push_back(comparison.template as<std::string, double>(name));
    }
    return report;
  }
};

/// Checks every board of a small puzzle, or samples of a larger puzzle. Throws Fault::input for a
/// heuristic that does not apply to the board, and the faults of limits and tables.
[[nodiscard]] AuditReport audit_tiles(const AuditRequest& request, const tiles::Relabelling& labels,
                                      pdb::TableCache& cache, const Control& control);

/// Checks the `request.samples` positions nearest to a goal, and unless those are all, as many
/// far from it. The options and the control have the same limits. Throws as `audit_tiles` does.
[[nodiscard]] AuditReport audit_puzzle(const AuditRequest& request, const solver::AnyPuzzle& puzzle,
                                       solver::SolverContext& context, SolveOptions options,
                                       Control control);

/// Adds the findings to `json`. `against` names the report's comparisons.
void add_audit(io::Json& json, const AuditReport& report, std::span<const std::string> against);

/// Several lines, with no newline at the end.
[[nodiscard]] std::string audit_text(const AuditReport& report,
                                     std::span<const std::string> against);

}  // namespace loyd::analysis
