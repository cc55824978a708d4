#include "tools/solver/partial/partial_solve.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "engine/base/limit_checker.hpp"
#include "engine/base/within_memory.hpp"
#include "engine/domains/tiles/partial/by_reduction.hpp"
#include "engine/domains/tiles/partial/tile_by_tile.hpp"
#include "heuristics/partial/partial_search.hpp"
#include "tools/solver/derived/derived_solve.hpp"
#include "tools/solver/heuristic/heuristic_name.hpp"
#include "tools/solver/known_solution.hpp"
#include "tools/solver/moves.hpp"
#include "tools/solver/partial/partial_stages.hpp"
#include "tools/solver/solve_task.hpp"

namespace loyd::solver {
namespace {

class PartialSolve final : private KnownSolutions {
 public:
  explicit PartialSolve(PartialTask task) : task_(std::move(task)) {
    set_search_limits(control_.limits, options_, max_length_ + 1);
    solution_.algorithm = "idastar";
    solution_.heuristic = tableless_name(options_.metric);
    solution_.threads = task_.context.pool.size();
    if (options_.known_tiles) offer(*options_.known_tiles, "known", "none");
    if (Checkpointer* const checkpointer = task_.checkpointer) {
      // Until the board is solved, the checkpoint keeps the best solution of earlier runs.
      const Solution& earlier = checkpointer->state.earlier;
      if (!earlier.solved()) offer(earlier.tiles, "known", "none");
    }
  }

  Solution run() && {
    const Limits limits = control_.limits;
    std::optional<std::string> failure;
    if (task_.tables) failure = memory_failure_of([&] { search(); });
    if (solution_.solved()) {
      take_paths();
    } else {
      run_if_it_fits([&] { fall_back(limits); });
    }
    const process_memory::NoRefusal reporting;
    if (solution_.status == Status::optimal && !solution_.cut_short) return std::move(solution_);
    // Apart from `fast`, it is the optimal search whose limits explain why there is no proof.
    explain_stop(solution_, options_, options_.fast ? limits : control_.limits, failure,
                 stages_ ? max_length_ : INT32_MAX);
    const bool has_given_up = !options_.fast && (!task_.tables || (stages_ && stages_->gave_up()));
    if (has_given_up && solution_.cut_short) solution_.set_stop_reason(StopReason::out_of_reach);
    return std::move(solution_);
  }

 private:
  struct BestSolution {
    std::vector<Tile> tiles;
    int length;
    std::string algorithm;
    std::string heuristic;
  };

  /// The optimal search leaves a part of the time limit for the fallback solution.
  void search() {
    if (options_.fast) find_first_solution();
    Limits& limits = control_.limits;
    move_deadline(limits, options_.fast
                              ? -seconds_until(limits.deadline) * tuning::kPartialBeamShareOfFast
                              : -fallback_seconds(limits));
    if (options_.fast && options_.node_limit) limits.nodes /= 2;
    const Clock::time_point deadline = limits.deadline;
    stages_.emplace(
        DerivedStages::Task{task_.context, *task_.tables, options_, task_.instance.start, control_,
                            options_.fast ? nullptr : task_.checkpointer,
                            partial_table_size(options_)},
        solution_, static_cast<KnownSolutions&>(*this));
    until_stopped([&] { stages_->run(); });
    untimed_seconds_ = std::chrono::duration<double>(limits.deadline - deadline).count();
  }

  /// Answers with the best solution that can be had in the time that is left.
  void fall_back(Limits limits) {
    solution_.tiles.clear();
    solution_.lower_bound =
        std::max(solution_.lower_bound,
                 partial::Manhattan(task_.instance.puzzle).lower_bound(task_.instance.start));
    const bool has_requested_bound =
        solution_.lower_bound >= options_.prove_at_least.value_or(INT32_MAX);
    move_deadline(limits, untimed_seconds_);
    if (!has_requested_bound) find_first_solution();
    if (!has_requested_bound && stages_) {
      if (!options_.fast) limits.nodes = Limits{}.nodes;
      const Counters counted = solution_.counters;
      run_if_it_fits([&] {
        stages_->run_beams(options_.fast ? limits.nodes : tuning::kPartialFallbackNodes, limits);
      });
      if (!options_.fast) solution_.counters = counted;
    }
    if (!best_) return;
    take_known_solution(solution_, best_->tiles, best_->length, options_);
    if (options_.fast || !task_.tables) {
      solution_.algorithm = best_->algorithm;
      solution_.heuristic = best_->heuristic;
    }
    if (task_.checkpointer != nullptr) task_.checkpointer->state.earlier.tiles = best_->tiles;
  }

  /// The search's paths have the blank's cells.
  void take_paths() {
    solution_.tiles = tiles_along(solution_.tiles);
    if (solution_.all_tiles) {
      for (std::vector<Tile>& path : *solution_.all_tiles) path = tiles_along(path);
    }
    offer(solution_.tiles, solution_.algorithm, solution_.heuristic);
  }

  [[nodiscard]] std::vector<Tile> tiles_along(ida::MovePath path) const {
    for (std::uint16_t& cell : path) cell = task_.instance.board_cells[cell];
    return tiles_on_path(task_.board, path);
  }

  /// Keeps moves that are a solution, if they are the best yet. A search that proves them optimal
  /// need not find another.
  void offer(const std::vector<Tile>& tiles, std::string_view algorithm,
             std::string_view heuristic) {
    if (!is_solution(task_.board, tiles, options_)) return;
    const int length = count_moves(task_.board, tiles, options_.metric);
    if (best_ && best_->length <= length) return;
    best_ = {tiles, length, std::string(algorithm), std::string(heuristic)};
    if (!needs_last_iteration(options_)) {
      control_.limits.bound = std::min<double>(control_.limits.bound, length);
    }
    if (!options_.fast || !options_.on_solution) return;
    Solution shown = solution_;
    take_known_solution(shown, tiles, length, options_);
    shown.cut_short = false;
    shown.algorithm = algorithm;
    shown.heuristic = heuristic;
    options_.on_solution(shown);
  }

  void offer_path(const ida::MovePath& path, std::string_view heuristic) override {
    offer(tiles_along(path), "beam", heuristic);
  }

  /// The first solution of a small board takes about a millisecond, so it gets a moment even after
  /// the deadline or Ctrl-C. `fast` without a time limit gives it as long as it needs.
  [[nodiscard]] Limits limits_of_first_solution() const {
    Limits limits{.memory = task_.context.tables.room_for_search(0) / 2, .stop = options_.stop};
    const bool is_small = task_.problem.size.cells() <= tuning::kMaxCellsOfInstantSolution;
    const Clock::time_point soon = deadline_in(is_small ? tuning::kFallbackSeconds : 0);
    if (options_.time_limit) limits.deadline = std::max(deadline_, soon);
    if (options_.stop.stop_requested()) {
      limits.deadline = soon;
      limits.stop = {};
    }
    return limits;
  }

  /// On a large board, the reduction comes first, so that there is a solution if the time runs out.
  void find_first_solution() override {
    if (std::exchange(has_tried_first_solution_, true)) return;
    const TimeAdder timer{solution_.seconds};
    Limits limits = limits_of_first_solution();
    const partial::Problem& problem = task_.problem;
    if (problem.size.cells() > tuning::kMaxCellsOfInstantSolution) {
      if (const auto path =
              partial::solve_by_reduction(problem, task_.instance, task_.completion, limits)) {
        offer(tiles_on_path(task_.board, *path), "reduction", "none");
        if (!options_.time_limit)
          limits.deadline =
              std::min({limits.deadline, deadline_, deadline_in(tuning::kMaxImprovementSeconds)});
        move_deadline(limits, -tuning::kSecondsToWriteMove * static_cast<double>(path->size()));
      }
    }
    if (const auto path = partial::solve_tile_by_tile(problem, task_.completion, limits)) {
      offer(tiles_on_path(task_.board, *path), "tile-by-tile", "none");
    }
  }

  [[nodiscard]] std::optional<int> best_length() const override {
    return best_ ? std::optional(best_->length) : std::nullopt;
  }

  PartialTask task_;
  const SolveOptions& options_ = task_.options;
  int max_length_ = partial::max_length(options_.metric);
  Control control_ = task_.context.control_for(options_);
  Clock::time_point deadline_ = control_.limits.deadline;
  // The time of building named tables, which the limit does not count.
  double untimed_seconds_ = 0;
  Solution solution_;
  std::optional<PartialStages> stages_;
  std::optional<BestSolution> best_;
  bool has_tried_first_solution_ = false;
};

}  // namespace

Solution solve_partial(PartialTask task) { return PartialSolve(std::move(task)).run(); }

}  // namespace loyd::solver
