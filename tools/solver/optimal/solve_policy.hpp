// Internal. Decides what the search for an optimal solution does next. It depends on no domain.
#pragma once

#include <cstdint>

namespace loyd::solver {

/// The search that SolvePolicy steps. It runs in stages, each with one heuristic and a budget of
/// nodes. When a stage has spent its budget, larger pattern databases (PDBs) may be worth their
/// cost.
class SteppedSearch {
 public:
  struct State {
    bool needs_heuristic = false;  ///< No stage has begun, or the last stage has spent its budget.
    bool uses_pdbs = false;        ///< The stage runs IDA* with single-tile PDBs.
    bool can_select_pdbs = false;  ///< The PDBs can be replaced before the next iteration.
    int lower_bound = 0;           ///< The bound of the next iteration.
    std::uint64_t stage_expanded = 0;
    std::uint64_t total_expanded = 0;
  };

  virtual ~SteppedSearch() = default;

  /// Whether the search has its answer, or has reached a limit.
  [[nodiscard]] virtual bool finished() const = 0;
  [[nodiscard]] virtual State state() const = 0;

  // Each step does nothing once the search is finished.

  /// Begins a stage with the best heuristic that the work so far has paid for.
  virtual void upgrade_pdbs() = 0;
  /// Replaces the PDBs with ones that are selected for this instance, if those are better.
  virtual void select_instance_pdbs() = 0;
  /// Runs one iteration of IDA*. Any other algorithm runs to the end of the stage.
  virtual void run_iteration() = 0;
};

/// A quick search for short solutions that proves nothing.
class UpperBoundSource {
 public:
  virtual ~UpperBoundSource() = default;

  /// The length of the shortest known solution, or the largest int if none is known.
  [[nodiscard]] virtual int upper_bound() const = 0;
  virtual void run_beam(std::uint64_t nodes) = 0;
};

/// Its decisions depend on node counts, and never on the clock.
class SolvePolicy {
 public:
  /// Without a `beam`, the search runs on its own.
  explicit SolvePolicy(SteppedSearch& search, UpperBoundSource* beam = nullptr)
      : search_(search), beam_(beam) {}

  /// Returns when the search is finished, or has proved the beam's solution optimal.
  void run();

 private:
  [[nodiscard]] bool should_upgrade_pdbs() const;
  [[nodiscard]] bool should_run_beam() const;
  [[nodiscard]] bool should_select_instance_pdbs() const;
  [[nodiscard]] bool uses_beam() const;
  [[nodiscard]] std::uint64_t beam_nodes() const;
  [[nodiscard]] int upper_bound() const;
  [[nodiscard]] int lower_bound() const { return search_.state().lower_bound; }

  SteppedSearch& search_;
  UpperBoundSource* beam_;
};

}  // namespace loyd::solver
