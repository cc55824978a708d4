// The part of Anytime that serves `fast`: it shares the time between shorter solutions and a proof.
#include <algorithm>
#include <cmath>

#include "loyd/engine/limit_reason.hpp"
#include "loyd/tools/solver/anytime.hpp"

namespace loyd {
namespace {

constexpr double kFastSeconds = 1;

}  // namespace

void Anytime::run_fast(Solution& solution) {
  begin();
  Incumbent& best = *best_;
  // However short the time, a board gets a solution if that is quick. With none given, any does.
  Control first = control_;
  first.limits.deadline = std::max(first.limits.deadline, deadline_in(0.06));
  if (!options_.time_limit) control_.limits.deadline = deadline_in(kFastSeconds);
  improver_->start(first);
  control_.limits.deadline -= std::chrono::duration_cast<Clock::duration>(
      std::chrono::duration<double>(kSecondsToWriteAMove * best.trail().size()));

  outlook_->probe(30'000, best.part(control_, 0.1));
  improver_->search(200 * board_.size().cells(), control_);
  if (options_.metric == Metric::stm && board_.size().cells() > 16) {
    improver_->search(4'000 * board_.size().cells(), best.part(control_, 0.05));
    if (improver_->near_home()) improver_->improve(best.part(control_, 0.4));
  }
  if (proof_in_reach()) {
    seek_proof(best.part(control_, 0.7), solution);
  } else if (!proving_.empty()) {
    Control glance = control_;
    glance.limits.nodes = std::min(glance.limits.nodes, best.counters.expanded + 1);
    seek_proof(glance, solution);
  }
  improver_->improve(control_);
  if (-seconds_since(control_.limits.deadline) > 0.05) seek_proof(control_, solution);

  adopt(solution);
  solution.counters = best.counters;
  solution.seconds = seconds_since(start_) - solution.setup_seconds;
  if (!best.found()) {
    solution.algorithm = "reduction";
    solution.heuristic = "none";
    solution.reason = limit_reason({first.limits.deadline, Limits{}.nodes, 0, options_.stop}, 0);
  } else if (!best.optimal() && options_.stop.stop_requested()) {
    solution.reason = limit_reason(control_.limits, 0);
    solution.cut_short = true;
  }
}

/// Whether IDA* can be expected to end in the time that is left, with the heuristic that it can
/// get in that time.
bool Anytime::proof_in_reach() const {
  constexpr double kNodesASecond = 2e7;
  constexpr double kSecondsForTables = 4;
  const int cells = board_.size().cells();
  if (cells <= 16) return true;
  const double seconds = -seconds_since(control_.limits.deadline);
  const double nodes = std::min(seconds * kNodesASecond * workshop_.pool.size(),
                                static_cast<double>(best_->rest(control_).limits.nodes));
  // The orders of magnitude that the heuristic saves over Manhattan distance.
  double saved = 1;
  if (cells <= kMaxSetCells) saved = cells <= 20 || seconds > kSecondsForTables ? 5 : 2;
  return nodes >= 1 && outlook_->magnitude() - saved < std::log10(nodes);
}

void Anytime::seek_proof(const Control& control, Solution& solution) {
  Incumbent& best = *best_;
  if (!best.found() || best.settled(control)) return;
  const int cells = board_.size().cells();
  if (cells > BeamSolver::kMostCells && proving_.empty()) {
    return outlook_->probe(Limits{}.nodes, control);
  }
  SolveOptions options = options_;
  options.fast = false;
  options.heuristic = proving_;
  options.prove_at_least = best.length();
  options.time_limit = std::max(0.0, -seconds_since(control.limits.deadline));
  options.node_limit = best.rest(control).limits.nodes;
  if (cells > kMaxSetCells && proving_.empty()) options.heuristic = {"linear-conflict"};
  Solution proof;
  search_(options, proof, {});
  best.counters += proof.counters;
  best.prove(proof.lower_bound);
  if (proof.solved()) {
    offer(proof.tiles, proof.algorithm, proof.heuristic);
  }
  solution.iterations = std::move(proof.iterations);
  solution.setup_seconds += proof.setup_seconds;
  if (!proving_.empty() && control_.limits.deadline < deadline_in(1e8)) {
    control_.limits.deadline += std::chrono::duration_cast<Clock::duration>(
        std::chrono::duration<double>(proof.setup_seconds));
  }
}

}  // namespace loyd
