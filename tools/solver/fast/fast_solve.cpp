// Solves a board under the option `fast`, dividing the time between shorter solutions and a proof.
#include <algorithm>
#include <cmath>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "tools/solver/fast/bound_search.hpp"
#include "tools/solver/heuristic/heuristic_name.hpp"
#include "tools/solver/optimal/staged_search.hpp"
#include "tools/solver/tuning.hpp"

namespace loyd::solver {
namespace {

class FastSolve {
 public:
  explicit FastSolve(const SolveTask& task) : task_(task), bounds_(task) {
    std::ranges::remove_copy_if(task.parsed.heuristics, std::back_inserter(proof_heuristics_),
                                names_evaluator);
  }

  Solution run() {
    Control first = control_;
    first.limits.deadline =
        std::max(first.limits.deadline, deadline_in(tuning::kFirstSolutionSeconds));
    if (!task_.options.time_limit) control_.limits.deadline = deadline_in(tuning::kFastSeconds);
    bounds_.suboptimal.find_first_solution(first);
    move_deadline(control_.limits, -bounds_.output_seconds());

    run_first_beams();
    if (proof_in_reach()) {
      seek_proof(best_.share_of(control_, tuning::kProofShare));
    } else if (!proof_heuristics_.empty()) {
      // One node is enough to get the named heuristic's lower bound.
      Control one_node = control_;
      one_node.limits.nodes = std::min(one_node.limits.nodes, best_.counters.expanded + 1);
      seek_proof(one_node);
    }
    bounds_.suboptimal.improve(control_);
    if (seconds_left() > tuning::kMinProofSeconds) seek_proof(control_);

    Solution solution = bounds_.best_solution();
    solution.iterations = std::move(proof_iterations_);
    solution.setup_seconds = setup_seconds_;
    solution.seconds -= setup_seconds_;
    if (!best_.found()) {
      solution.algorithm = "reduction";
      solution.heuristic = "none";
      first.limits.nodes = Limits{}.nodes;
      solution.set_stop_reason(stop_reason(first.limits, 0));
    } else if (!best_.optimal() && task_.options.stop.stop_requested()) {
      solution.set_stop_reason(StopReason::interrupted);
      solution.cut_short = true;
    }
    return solution;
  }

 private:
  [[nodiscard]] double seconds_left() const { return -seconds_since(control_.limits.deadline); }

  void run_first_beams() {
    bounds_.probe(tuning::kFirstProbeNodes, best_.share_of(control_, tuning::kFastProbeShare));
    bounds_.suboptimal.run_beams(tuning::kFirstBeamNodesPerCell * cells_, control_);
    if (cells_ <= tuning::kMaxCellsOfQuickProof) return;
    bounds_.suboptimal.run_beams(tuning::kSecondBeamNodesPerCell * cells_,
                                 best_.share_of(control_, tuning::kSecondBeamShare));
    if (bounds_.suboptimal.lightly_scrambled()) {
      bounds_.suboptimal.improve(best_.share_of(control_, tuning::kLightScrambleShare));
    }
  }

  /// Whether IDA* can be expected to finish in the remaining time, with the heuristic that it can
  /// get in that time.
  [[nodiscard]] bool proof_in_reach() const {
    if (cells_ <= tuning::kMaxCellsOfQuickProof) return true;
    const double seconds = seconds_left();
    const double nodes =
        std::min(seconds * tuning::kProofNodesPerSecond * task_.context.pool.size(),
                 static_cast<double>(best_.remaining(control_).limits.nodes));
    double saving = tuning::kSavingOfLinearConflict;
    if (cells_ <= tiles::kMaxSetCells) {
      const bool in_time =
          cells_ <= tuning::kMaxCellsWithoutPrediction || seconds > tuning::kSecondsToBuildPdbs;
      saving = in_time ? tuning::kSavingOfPdbs : tuning::kSavingOfLatePdbs;
    }
    return nodes >= 1 && bounds_.log10_proof_nodes() - saving < std::log10(nodes);
  }

  /// Runs IDA* until it finds a shorter solution, or proves that there is none.
  void seek_proof(const Control& allowed) {
    if (!best_.found() || best_.should_stop(allowed)) return;
    if (cells_ > BeamSolver::kMostCells && proof_heuristics_.empty()) {
      return bounds_.probe(Limits{}.nodes, allowed);
    }
    std::vector<std::string> heuristics = proof_heuristics_;
    if (cells_ > tiles::kMaxSetCells && heuristics.empty()) heuristics = {"linear-conflict"};
    Control control = best_.remaining(allowed);
    control.limits.memory = task_.control.limits.memory;
    control.limits.bound = best_.length();
    StagedSearch search(task_, {.algorithm = Algorithm::idastar}, heuristics, control, nullptr);
    SolvePolicy(search).run();
    Solution proof = search.take_solution();

    best_.counters += proof.counters;
    best_.raise_lower_bound(proof.lower_bound);
    if (proof.solved()) bounds_.offer(proof.tiles, proof.algorithm, proof.heuristic);
    proof_iterations_ = std::move(proof.iterations);
    setup_seconds_ += proof.setup_seconds;
    if (!proof_heuristics_.empty()) move_deadline(control_.limits, proof.setup_seconds);
  }

  const SolveTask& task_;
  BoundSearch bounds_;
  Incumbent& best_ = bounds_.best;
  Control& control_ = bounds_.control;
  int cells_ = task_.puzzle.size.cells();
  std::vector<std::string> proof_heuristics_;  // The named heuristics, without any evaluator.
  std::vector<Iteration<int>> proof_iterations_;
  double setup_seconds_ = 0;
};

}  // namespace

Solution solve_fast(const SolveTask& task) { return FastSolve(task).run(); }

}  // namespace loyd::solver
