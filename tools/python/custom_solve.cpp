#include "tools/python/custom_solve.hpp"

#include <fmt/core.h>

#include <stdexcept>
#include <string_view>
#include <utility>

#include "engine/domains/tiles/blank_path.hpp"
#include "engine/domains/tiles/mtm/mtm_domain.hpp"
#include "engine/domains/tiles/partial/problem.hpp"
#include "engine/domains/tiles/relabelling.hpp"
#include "engine/search/search.hpp"
#include "tools/solver/moves.hpp"
#include "tools/solver/option_rules.hpp"
#include "tools/solver/solver_context.hpp"

namespace loyd::python {
namespace {

/// The tiles that slide when the blank makes these moves.
std::vector<Tile> tiles_slid(Board board, const std::vector<tiles::TileMove>& path) {
  std::vector<Tile> slid;
  for (const tiles::TileMove& move : path) {
    const int step = tiles::step_towards(board.size(), move.to, move.from);
    while (board.blank() != move.from) {
      slid.push_back(board.tiles()[board.blank() + step]);
      board.slide(slid.back());
    }
  }
  return slid;
}

struct CustomSolve {
  const Board& board;
  const tiles::Relabelling& labels;
  const SolveOptions& options;
  const CustomHeuristic& function;
  Admissible promise;
  Method method;
  Control control;

  template <class D>
  [[nodiscard]] Solution run(const D& domain) const {
    const Clock::time_point begun = Clock::now();
    const auto board_of = [&](const D::State& state) {
      return labels.board(state.board.unpack(domain.size.cells()));
    };
    const FunctionHeuristic heuristic(
        domain, [&](const D::State& state) { return function(board_of(state)); }, promise);
    Tracer<D> trace;
    if (options.on_expansion) {
      trace = [&](const auto& step) {
        options.on_expansion(step.template as<Board, int>(board_of));
      };
    }
    const auto start = domain.state(labels.relabel(board));
    ResultOf<D> found = search(domain, heuristic, start, method, control, trace);
    if (found.status == Status::feasible && options.on_warning) {
      if (const auto state = find_overestimate(domain, heuristic, start, found)) {
        options.on_warning(fmt::format("the heuristic {} is not admissible: it is too high for {}",
                                       function.name(), board_of(*state).to_string()));
      }
    }
    Solution solution = solution_of(std::move(found));
    solution.seconds = seconds_since(begun);
    return solution;
  }

  [[nodiscard]] Solution solution_of(Result<tiles::TileMove, int> found) const {
    Solution solution;
    solution.status = found.status;
    solution.length = found.cost;
    solution.lower_bound = found.lower_bound;
    solution.tiles = tiles_slid(board, found.path);
    solution.algorithm = algorithm_name(method.algorithm);
    solution.heuristic = function.name();
    solution.counters = found.counters;
    solution.iterations = std::move(found.iterations);
    solution.stored = found.stored;
    solution.stored_bytes = found.stored_bytes;
    solution.techniques.move_pruning = MovePruning::inverse;
    if (solution.solved()) {
      if (solver::after(board, solution.tiles) == labels.goal()) return solution;
      throw std::logic_error("a solution failed its replay, which is a bug in loyd");
    }
    const StopReason limit = stop_reason(control.limits, found.counters.expanded);
    if (found.too_narrow) {
      solution.set_stop_reason(StopReason::beam_too_narrow, too_narrow_reason(method));
    } else if (limit == StopReason::memory_limit && is_memory_bounded(method.algorithm)) {
      solution.set_stop_reason(limit, "no solution fits in --max-nodes and the memory limit");
    } else {
      solution.set_stop_reason(limit);
    }
    return solution;
  }
};

Method custom_method(SolveOptions options) {
  if (options.algorithm == "auto") options.algorithm = algorithm_name(Algorithm::astar);
  return solver::method_of(options);
}

}  // namespace

void check_custom_options(const SolveOptions& options) {
  const auto refuse = [](bool given, std::string_view option) {
    if (!given) return;
    throw Error(
        Fault::input,
        fmt::format("{} needs a built-in heuristic, and cannot go with a function", option));
  };
  refuse(options.fast, "--fast");
  refuse(options.all || options.count, options.all ? "--all" : "--count");
  refuse(options.prove_at_least.has_value(), "--prove-at-least");
  refuse(options.known_tiles.has_value(), "known_tiles");
  refuse(options.direction == SearchDirection::backward, "--direction backward");
  refuse(options.move_pruning != MovePruning::automatic &&
             options.move_pruning != MovePruning::inverse,
         fmt::format("--move-pruning {}", move_pruning_name(options.move_pruning)));
  if (custom_method(options).algorithm == Algorithm::bae) {
    throw Error(Fault::input,
                "bae also needs a heuristic toward the start, which loyd cannot derive from a "
                "function");
  }
}

Solution solve_with_custom_heuristic(Solver& solver, const Board& board,
                                     const SolveOptions& options, const CustomHeuristic& heuristic,
                                     Admissible promise) {
  check_custom_options(options);
  if (partial::is_partial(options.goal, options.lock)) {
    throw Error(Fault::input,
                "a function as the heuristic needs a complete goal and no locked tile");
  }
  tiles::check_metric(board.size(), options.metric);
  const tiles::Relabelling labels(options.goal.board(board.size()));
  if (!board.can_reach(labels.goal())) {
    SolveOptions goal_only;
    goal_only.goal = options.goal;
    return solver.solve(board, goal_only);  // The solver gives the reason without a search.
  }

  solver::SolverContext& context = context_of(solver);
  Control control = context.control_for(options);
  control.crew = &Executor::sequential();
  control.limits.memory = context.tables.room_for_search(context.tables.room() / 2);
  if (options.node_limit) control.limits.nodes = *options.node_limit;
  const CustomSolve solve{board,  labels, options, heuristic, promise, custom_method(options),
                          control};
  // The calls of the function take most of the time, so one domain serves boards of every size.
  return options.metric == Metric::mtm
             ? solve.run(tiles::MtmDomain(labels.puzzle()))
             : solve.run(tiles::TileDomain<tiles::kMaxCells>(labels.puzzle()));
}

}  // namespace loyd::python
