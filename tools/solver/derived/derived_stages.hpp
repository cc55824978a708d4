// Internal. The optimal search of one position, in stages with ever larger derived tables.
// Partial goals, twisty puzzles and rule sets each have a derived class.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "tools/solver/derived/derived_tables.hpp"

namespace loyd::solver {

/// Adds its lifetime to a total.
struct TimeAdder {
  double& total;
  Clock::time_point start = Clock::now();
  ~TimeAdder() { total += seconds_since(start); }
};

/// Writes its progress into a Solution, which is therefore right even after an exception.
class DerivedStages {
 public:
  struct Task {
    SolverContext& context;
    DerivedTables& tables;
    const SolveOptions& options;
    std::vector<std::uint16_t> start;
    Control& control;
    Checkpointer* checkpointer = nullptr;
    std::optional<std::uint64_t> named_size;  ///< It is empty for the heuristic `auto`.
  };

  DerivedStages(Task task, Solution& solution) : task_(std::move(task)), solution_(solution) {}
  virtual ~DerivedStages() = default;

  /// Searches until it has a solution, a proof that there is none, or the limit's bound. It then
  /// counts or lists the solutions, if the options ask for that. Throws Fault::stopped at a limit.
  void run();

 protected:
  /// Searches with the tables that are loaded. Returns whether the search goes on in another stage.
  virtual bool run_stage();
  /// It is called before an iteration that is predicted to take one core so long. Returns whether
  /// the stage must end.
  virtual bool prepare_iteration(int /*bound*/, double seconds) { return upgrade(seconds); }
  virtual void search_other_solutions();

  /// Loads the named tables, or for `auto` takes the largest that are in memory.
  void load_first_tables();
  void load(std::uint64_t size);
  /// Loads larger tables if they repay their cost on work of so many seconds, and says if it has.
  bool upgrade(double seconds);
  /// How much faster the search would be with the largest tables that it may yet load.
  [[nodiscard]] double speedup_of_largest_tables() const;
  /// The task's control, less the nodes that have been expanded.
  [[nodiscard]] Control remaining_control() const;
  /// How many solutions a search for all of them should keep.
  [[nodiscard]] std::size_t solutions_to_keep() const;
  /// Takes the solutions that were kept, in order, and the exact number of all of them.
  void take_solutions(std::vector<ida::MovePath> kept, std::uint64_t count);

  Task task_;
  Solution& solution_;
  DerivedTables::Loaded loaded_;

 private:
  void resume();
  [[nodiscard]] SearchFactory begin_stage(bool keeps_ties);
  /// Returns whether `prepare_iteration` has ended the stage.
  bool run_iterations(ida::Search& search, const SearchFactory& factory);
  [[nodiscard]] std::size_t bytes_per_solution() const;

  std::size_t refused_size_ = SIZE_MAX;  // Tables of this size did not fit.
};

}  // namespace loyd::solver
