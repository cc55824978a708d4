// Internal. The stages of a partial goal's optimal search, with the beams that run between its
// iterations.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>

#include "tools/solver/derived/derived_stages.hpp"
#include "tools/solver/partial/partial_tables.hpp"

namespace loyd::solver {

/// The solutions that are known without a proof.
class KnownSolutions {
 public:
  virtual ~KnownSolutions() = default;

  /// It does nothing after the first call, and it may fail at a limit.
  virtual void find_first_solution() = 0;
  [[nodiscard]] virtual std::optional<int> best_length() const = 0;
  /// `path` has the blank's cell of the region after each move.
  virtual void offer_path(const ida::MovePath& path, std::string_view heuristic) = 0;
};

class PartialStages final : public DerivedStages {
 public:
  PartialStages(Task task, Solution& solution, KnownSolutions& known)
      : DerivedStages(std::move(task), solution), known_(known) {}

  /// Runs ever wider beams with the tables that are loaded, for at most so many nodes.
  void run_beams(std::uint64_t nodes, const Limits& limits);
  /// Whether the search has ended because a proof is out of reach.
  [[nodiscard]] bool gave_up() const { return gave_up_; }

 private:
  bool run_stage() override;
  bool prepare_iteration(int bound, double iteration_seconds) override;
  void warn_if_out_of_reach(int bound, int upper_bound, double iteration_seconds);

  KnownSolutions& known_;
  std::size_t beam_width_ = 0;  // The width of the last beam with the tables that are loaded.
  bool is_finished_ = false;    // No further stage is to run.
  bool warned_ = false;
  bool gave_up_ = false;
};

}  // namespace loyd::solver
