// Solves a board under the option `fast`, dividing the time between shorter solutions and a proof.
#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "engine/domains/tiles/mtm/mtm_domain.hpp"
#include "tools/solver/fast/bound_search.hpp"
#include "tools/solver/fast/slide_beam.hpp"
#include "tools/solver/heuristic/heuristic_name.hpp"
#include "tools/solver/optimal/staged_search.hpp"
#include "tools/solver/tuning.hpp"

namespace loyd::solver {
namespace {

/// A search that is finished as soon as `gives_up` returns true between two of its steps.
class AbandonableSearch : public StagedSearch {
 public:
  using StagedSearch::StagedSearch;

  std::function<bool(const SearchProgress&)> gives_up;

  [[nodiscard]] bool finished() const {
    return StagedSearch::finished() || (gives_up && gives_up(state()));
  }
};

class FastSolve final : private UpperBoundSource {
 public:
  explicit FastSolve(const SolveTask& task) : task_(task), bounds_(task) {
    std::ranges::remove_copy_if(task.parsed.heuristics, std::back_inserter(proof_heuristics_),
                                names_evaluator);
  }

  Solution run() {
    const Control first = control_;
    if (!task_.options.time_limit) control_.limits.deadline = deadline_in(tuning::kFastSeconds);
    fallback_seconds_ = fallback_seconds(control_.limits);
    const StopReason first_stop = bounds_.find_first_solution(first);
    move_deadline(control_.limits, -bounds_.output_seconds());

    if (task_.puzzle.metric == Metric::mtm && cells_ > tiles::kMaxMtmCells) {
      shorten_slides();
    } else {
      shorten_and_prove();
    }

    Solution solution = bounds_.best_solution();
    solution.iterations = std::move(proof_iterations_);
    solution.direction = proof_direction_;
    solution.techniques |= proof_techniques_;
    solution.setup_seconds = setup_seconds_;
    solution.seconds -= setup_seconds_;
    if (!best_.found()) {
      solution.algorithm = "reduction";
      solution.heuristic = "none";
      const bool late = first_stop == StopReason::time_limit;
      solution.set_stop_reason(first_stop, late ? kNoTimeForFirstSolution : "");
      if (solution.stop_reason == StopReason::memory_limit) {
        solution.reason += ": a solution needs more than " + format_bytes(first.limits.memory);
      }
    } else if (!best_.optimal() && task_.options.stop.stop_requested()) {
      solution.set_stop_reason(StopReason::interrupted);
      solution.cut_short = true;
    }
    return solution;
  }

 private:
  [[nodiscard]] double seconds_left() const { return seconds_until(control_.limits.deadline); }

  void shorten_and_prove() {
    run_first_beams();
    if (may_prove()) {
      seek_proof(proof_control(), /*may_give_up=*/is_undecided());
    } else if (!proof_heuristics_.empty()) {
      // One node is enough to get the named heuristic's lower bound.
      Control one_node = best_.share_of(control_, tuning::kNamedBoundShare);
      one_node.limits.nodes = std::min(control_.limits.nodes, best_.counters.expanded + 1);
      seek_proof(one_node);
    }
    if (best_.algorithm() == "reduction") bounds_.run_narrow_beam(control_);
    bounds_.suboptimal.improve(control_);
    if (seconds_left() > tuning::kMinProofSeconds) seek_proof(control_);
  }

  /// The multi-tile metric has no optimal search on so large a board. A solution with few
  /// single-tile steps also has few slides, and a beam that counts slides may then find fewer.
  void shorten_slides() {
    const bool has_slide_beam = cells_ <= learned::kMaxSlideBeamCells;
    bounds_.probe(tuning::kFirstProbeNodes, best_.share_of(control_, tuning::kFastProbeShare));
    bounds_.suboptimal.improve(
        has_slide_beam ? best_.share_of(control_, tuning::kSingleTileShareOfSlides) : control_);
    if (has_slide_beam) bounds_.suboptimal.run_slide_beams(control_);
  }

  void run_first_beams() {
    if (cells_ <= tuning::kMaxCellsOfQuickProof && !task_.options.on_solution) return;
    bounds_.probe(tuning::kFirstProbeNodes, best_.share_of(control_, tuning::kFastProbeShare));
    bounds_.suboptimal.run_beams(tuning::kFirstBeamNodesPerCell * cells_, control_);
    if (cells_ <= tuning::kMaxCellsOfQuickProof) return;
    has_good_bound_ = seconds_left() * tuning::kSecondBeamShare >= tuning::kMinSecondBeamSeconds;
    if (has_good_bound_ || !is_undecided()) {
      bounds_.suboptimal.run_beams(tuning::kSecondBeamNodesPerCell * cells_,
                                   best_.share_of(control_, tuning::kSecondBeamShare));
    }
    if (bounds_.suboptimal.lightly_scrambled()) {
      bounds_.suboptimal.improve(best_.share_of(control_, tuning::kLightScrambleShare));
    }
  }

  /// Whether only the search itself can show if a proof fits the time. That is so on a board that
  /// PDBs may or may not solve quickly, because Manhattan distance predicts their effort poorly.
  [[nodiscard]] bool is_undecided() const {
    return cells_ > tuning::kMaxCellsOfQuickProof && cells_ <= tiles::kMaxSetCells &&
           !task_.options.node_limit;
  }

  [[nodiscard]] bool may_prove() const {
    if (!is_undecided()) return proof_shortfall() < 0;
    return !has_good_bound_ || proof_shortfall() < tuning::kNearMissOfProof;
  }

  /// The orders of magnitude by which IDA* is predicted to miss a proof in the remaining time. The
  /// result is negative if a proof is within reach.
  [[nodiscard]] double proof_shortfall() const {
    if (cells_ <= tuning::kMaxCellsOfQuickProof) return -1;
    const double nodes =
        std::min(seconds_left() * tuning::kProofNodesPerSecond * task_.context.pool.size(),
                 static_cast<double>(best_.remaining(control_).limits.nodes));
    if (nodes < 1) return std::numeric_limits<double>::infinity();
    const double saving =
        cells_ <= tiles::kMaxSetCells ? tuning::kSavingOfPdbs : tuning::kSavingOfLinearConflict;
    return bounds_.log10_proof_nodes() - saving - std::log10(nodes);
  }

  /// On a board with PDBs, the proof gets as much time as it would without `fast`. The time of the
  /// fallback solution comes after the proof, unless `should_give_up` spends it earlier.
  [[nodiscard]] Control proof_control() const {
    Control control = best_.share_of(control_, tuning::kProofShare);
    if (cells_ > tiles::kMaxSetCells) return control;
    control.limits.deadline = control_.limits.deadline;
    if (!is_undecided()) move_deadline(control.limits, -fallback_seconds_);
    return control;
  }

  /// Once the board has proved not to be easy, beams get the time of a fallback solution. The proof
  /// is given up if their solution is far above any bound that the search can reach in time.
  bool should_give_up(const SearchProgress& search, Clock::time_point begun) {
    const double spent = seconds_since(begun);
    if (search.needs_heuristic || spent < tuning::kEasyProofShare * seconds_left()) return false;
    if (fallback_seconds_ > 0) {
      Control beams = control_;
      beams.limits.deadline =
          std::min(beams.limits.deadline, deadline_in(std::exchange(fallback_seconds_, 0)));
      bounds_.suboptimal.run_beams(tuning::kMaxFallbackNodes, beams);
    }
    if (!search.uses_pdbs) return proof_shortfall() >= 0;
    const double nodes_left =
        seconds_left() * task_.context.pool.size() / tuning::kSecondsPerLargePdbNode;
    const double growth =
        std::max(1.0, nodes_left / static_cast<double>(search.stage_expanded + 1));
    const double iterations = std::log(growth) / std::log(tuning::kLeastIterationGrowth);
    return best_.length() > search.lower_bound + (2 * iterations) + tuning::kMostBeamExcess;
  }

  [[nodiscard]] int upper_bound() const override { return best_.length(); }
  void run_beam(std::uint64_t nodes) override { bounds_.suboptimal.run_beams(nodes, control_); }

  /// Runs IDA* until it finds a shorter solution, or proves that there is none.
  void seek_proof(const Control& allowed, bool may_give_up = false) {
    if (!best_.found() || best_.should_stop(allowed)) return;
    if (cells_ > BeamSolver::kMostCells && proof_heuristics_.empty()) {
      return bounds_.probe(Limits{}.nodes, allowed);
    }
    std::vector<std::string> heuristics = proof_heuristics_;
    if (cells_ > tiles::kMaxSetCells && heuristics.empty()) heuristics = {"linear-conflict"};
    Control control = best_.remaining(allowed);
    control.limits.memory = task_.control.limits.memory;
    control.limits.bound = best_.length();
    AbandonableSearch search(task_, {.algorithm = Algorithm::idastar}, heuristics, control,
                             nullptr);
    if (may_give_up) {
      search.gives_up = [this, begun = Clock::now()](const SearchProgress& progress) {
        return should_give_up(progress, begun);
      };
    }
    // The search counts its own nodes, so beams beside it could pass a node limit.
    const bool uses_beam = cells_ > tuning::kMaxCellsOfQuickProof && !task_.options.node_limit;
    SolvePolicy(search, uses_beam ? this : nullptr).run();
    Solution proof = search.take_solution();

    best_.counters += proof.counters;
    best_.raise_lower_bound(proof.lower_bound);
    if (proof.solved()) bounds_.offer(proof.tiles, proof.algorithm, proof.heuristic);
    proof_iterations_ = std::move(proof.iterations);
    proof_direction_ = proof.direction;
    proof_techniques_ |= proof.techniques;
    setup_seconds_ += proof.setup_seconds;
    move_deadline(control_.limits, search.untimed_seconds());
  }

  const SolveTask& task_;
  BoundSearch bounds_;
  Incumbent& best_ = bounds_.best;
  Control& control_ = bounds_.control;
  int cells_ = task_.puzzle.size.cells();
  std::vector<std::string> proof_heuristics_;  // The named heuristics, without any evaluator.
  std::vector<Iteration<int>> proof_iterations_;
  SearchDirection proof_direction_ = SearchDirection::forward;
  Techniques proof_techniques_;
  double setup_seconds_ = 0;
  double fallback_seconds_ =
      0;  // What a plain solve sets aside for its fallback, until it is used.
  bool has_good_bound_ = false;  // Whether the second beam had the time to come near the optimum.
};

}  // namespace

Solution solve_fast(const SolveTask& task) { return FastSolve(task).run(); }

}  // namespace loyd::solver
