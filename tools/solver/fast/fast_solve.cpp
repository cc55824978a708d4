// Solves a board under the option `fast`, dividing the time between shorter solutions and a proof.
#include <algorithm>
#include <cmath>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "tools/solver/fast/upper_bound_search.hpp"
#include "tools/solver/heuristic/heuristic_name.hpp"
#include "tools/solver/optimal/board_search.hpp"
#include "tools/solver/tuning.hpp"

namespace loyd::solver {
namespace {

class FastSolve {
 public:
  explicit FastSolve(const SolveTask& task) : task_(task), upper_(task) {
    std::ranges::remove_copy_if(task.parsed.heuristics, std::back_inserter(proof_heuristics_),
                                names_evaluator);
  }

  Solution run() {
    Control first = control_;
    first.limits.deadline =
        std::max(first.limits.deadline, deadline_in(tuning::kFirstSolutionSeconds));
    if (!task_.options.time_limit) control_.limits.deadline = deadline_in(tuning::kFastSeconds);
    upper_.suboptimal_solver.start(first);
    move_deadline(control_.limits, -upper_.output_seconds());

    run_first_beams();
    if (proof_in_reach()) {
      seek_proof(best_.share_of(control_, tuning::kProofShare));
    } else if (!proof_heuristics_.empty()) {
      // One node is enough to get the named heuristic's lower bound.
      Control one_node = control_;
      one_node.limits.nodes = std::min(one_node.limits.nodes, best_.counters.expanded + 1);
      seek_proof(one_node);
    }
    upper_.suboptimal_solver.improve(control_);
    if (seconds_left() > tuning::kMinProofSeconds) seek_proof(control_);

    upper_.copy_best_to(solution_);
    solution_.counters = best_.counters;
    solution_.threads = task_.context.pool.size();
    solution_.seconds = seconds_since(task_.start) - solution_.setup_seconds;
    if (!best_.found()) {
      solution_.algorithm = "reduction";
      solution_.heuristic = "none";
      first.limits.nodes = Limits{}.nodes;
      solution_.set_stop_reason(stop_reason(first.limits, 0));
    } else if (!best_.optimal() && task_.options.stop.stop_requested()) {
      solution_.set_stop_reason(StopReason::interrupted);
      solution_.cut_short = true;
    }
    return std::move(solution_);
  }

 private:
  [[nodiscard]] double seconds_left() const { return -seconds_since(control_.limits.deadline); }

  void run_first_beams() {
    upper_.predictor.probe(tuning::kFirstProbeNodes,
                           best_.share_of(control_, tuning::kFastProbeShare));
    upper_.suboptimal_solver.search(tuning::kFirstBeamNodesPerCell * cells_, control_);
    if (cells_ <= tuning::kMaxCellsOfQuickProof) return;
    upper_.suboptimal_solver.search(tuning::kSecondBeamNodesPerCell * cells_,
                                    best_.share_of(control_, tuning::kSecondBeamShare));
    if (upper_.suboptimal_solver.near_home()) {
      upper_.suboptimal_solver.improve(best_.share_of(control_, tuning::kLightScrambleShare));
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
    return nodes >= 1 && upper_.predictor.log10_nodes() - saving < std::log10(nodes);
  }

  /// Runs IDA* until it finds a shorter solution, or proves that there is none.
  void seek_proof(const Control& allowed) {
    if (!best_.found() || best_.should_stop(allowed)) return;
    if (cells_ > BeamSolver::kMostCells && proof_heuristics_.empty()) {
      return upper_.predictor.probe(Limits{}.nodes, allowed);
    }
    std::vector<std::string> heuristics = proof_heuristics_;
    if (cells_ > tiles::kMaxSetCells && heuristics.empty()) heuristics = {"linear-conflict"};
    Control control = best_.remaining(allowed);
    control.limits.memory = task_.control.limits.memory;
    control.limits.bound = best_.length();
    BoardSearch search(task_, {.algorithm = Algorithm::idastar}, heuristics, control, nullptr);
    SolvePolicy(search).run();
    Solution proof = search.take_solution();

    best_.counters += proof.counters;
    best_.raise_lower_bound(proof.lower_bound);
    if (proof.solved()) upper_.offer(proof.tiles, proof.algorithm, proof.heuristic);
    solution_.iterations = std::move(proof.iterations);
    solution_.setup_seconds += proof.setup_seconds;
    if (!proof_heuristics_.empty()) move_deadline(control_.limits, proof.setup_seconds);
  }

  const SolveTask& task_;
  UpperBoundSearch upper_;
  Incumbent& best_ = upper_.best;
  Control& control_ = upper_.control;
  int cells_ = task_.puzzle.size.cells();
  std::vector<std::string> proof_heuristics_;  // The named heuristics, without any evaluator.
  Solution solution_;
};

}  // namespace

Solution solve_fast(const SolveTask& task) { return FastSolve(task).run(); }

}  // namespace loyd::solver
