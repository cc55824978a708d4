#include "tools/solver/optimal/solve_policy.hpp"

#include <algorithm>
#include <limits>

#include "tools/solver/tuning.hpp"

namespace loyd::solver {

void SolvePolicy::run() {
  while (!search_.finished()) {
    if (should_upgrade_pdbs()) search_.upgrade_pdbs();
    if (should_run_beam()) beam_->run_beam(beam_nodes());
    if (upper_bound() <= lower_bound()) break;
    if (should_select_instance_pdbs()) search_.select_instance_pdbs();
    search_.run_iteration();
  }
}

bool SolvePolicy::should_upgrade_pdbs() const { return search_.state().needs_heuristic; }

bool SolvePolicy::should_run_beam() const {
  return uses_beam() && beam_nodes() >= tuning::kMinBeamNodes && upper_bound() > lower_bound();
}

bool SolvePolicy::should_select_instance_pdbs() const {
  const SteppedSearch::State state = search_.state();
  return state.can_select_pdbs && state.total_expanded >= tuning::kMinNodesForInstancePdbs;
}

/// The beam's share is measured in IDA* nodes with PDBs. Nodes without PDBs are much cheaper.
bool SolvePolicy::uses_beam() const { return beam_ != nullptr && search_.state().uses_pdbs; }

std::uint64_t SolvePolicy::beam_nodes() const {
  const std::uint64_t expanded = search_.state().stage_expanded;
  return std::min(expanded / tuning::kIdaNodesPerBeamNode,
                  std::max(tuning::kAmpleBeamNodes, expanded / tuning::kIdaNodesPerLateBeamNode));
}

int SolvePolicy::upper_bound() const {
  return uses_beam() ? beam_->upper_bound() : std::numeric_limits<int>::max();
}

}  // namespace loyd::solver
