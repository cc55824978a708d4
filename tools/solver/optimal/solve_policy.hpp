// Internal. Decides what the search for an optimal solution does next. It depends on no domain.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "tools/solver/tuning.hpp"

namespace loyd::solver {

/// A search runs in stages, each with one heuristic and a budget of nodes. When a stage has spent
/// its budget, larger pattern databases (PDBs) may be worth their cost.
struct SearchProgress {
  bool needs_heuristic = false;  ///< No stage has begun, or the last stage has spent its budget.
  bool uses_pdbs = false;        ///< The stage runs IDA* with single-tile PDBs.
  bool can_select_pdbs = false;  ///< The PDBs can be replaced before the next iteration.
  int lower_bound = 0;           ///< The bound of the next iteration.
  std::uint64_t stage_expanded = 0;
  std::uint64_t total_expanded = 0;
};

/// A quick search for short solutions that proves nothing.
class UpperBoundSource {
 public:
  virtual ~UpperBoundSource() = default;

  /// The length of the shortest known solution, or the largest int if none is known.
  [[nodiscard]] virtual int upper_bound() const = 0;
  virtual void run_beam(std::uint64_t nodes) = 0;
};

/// Steps a search that has the members of StagedSearch. The decisions depend on node counts, and
/// never on the clock.
template <class Search>
class SolvePolicy {
 public:
  /// Without a `beam`, the search runs on its own.
  explicit SolvePolicy(Search& search, UpperBoundSource* beam = nullptr)
      : search_(search), beam_(beam) {}

  /// Returns when the search is finished, or has proved the beam's solution optimal.
  void run() {
    while (!search_.finished()) {
      if (should_upgrade_pdbs()) search_.upgrade_pdbs();
      if (should_run_beam()) beam_->run_beam(beam_nodes());
      if (upper_bound() <= lower_bound()) break;
      if (should_select_instance_pdbs()) search_.select_instance_pdbs();
      search_.run_iteration();
    }
  }

 private:
  [[nodiscard]] bool should_upgrade_pdbs() const { return search_.state().needs_heuristic; }

  [[nodiscard]] bool should_run_beam() const {
    return uses_beam() && beam_nodes() >= tuning::kMinBeamNodes && upper_bound() > lower_bound();
  }

  [[nodiscard]] bool should_select_instance_pdbs() const {
    const SearchProgress state = search_.state();
    return state.can_select_pdbs && state.total_expanded >= tuning::kMinNodesForInstancePdbs;
  }

  /// The beam's share is measured in IDA* nodes with PDBs. Nodes without PDBs are much cheaper.
  [[nodiscard]] bool uses_beam() const { return beam_ != nullptr && search_.state().uses_pdbs; }

  [[nodiscard]] std::uint64_t beam_nodes() const {
    const std::uint64_t expanded = search_.state().stage_expanded;
    return std::min(expanded / tuning::kIdaNodesPerBeamNode,
                    std::max(tuning::kAmpleBeamNodes, expanded / tuning::kIdaNodesPerLateBeamNode));
  }

  [[nodiscard]] int upper_bound() const {
    return uses_beam() ? beam_->upper_bound() : std::numeric_limits<int>::max();
  }
  [[nodiscard]] int lower_bound() const { return search_.state().lower_bound; }

  Search& search_;
  UpperBoundSource* beam_;
};

}  // namespace loyd::solver
