// Solves sliding-tile boards on one rank of a cluster.
#include <fmt/core.h>

#include <string>
#include <tuple>
#include <vector>

#include "tools/cluster/rank_solver.hpp"
#include "tools/solver/optimal/tile_ida_plan.hpp"
#include "tools/solver/option_rules.hpp"
#include "tools/solver/partial/partial_solver.hpp"
#include "tools/solver/solver_context.hpp"

namespace loyd::cluster {
namespace {

struct SerializedBoard {
  Size size;
  std::vector<Tile> numbers;
  std::string goal;
  std::vector<Tile> lock;
  Metric metric = Metric::stm;
  bool fast = false;
  std::optional<std::vector<Tile>> known_tiles;

  friend void serialize(auto& archive, SerializedBoard& it) {
    archive(it.size.width, it.size.height, it.numbers, it.goal, it.lock, it.metric, it.fast,
            it.known_tiles);
  }

  [[nodiscard]] Board board() const { return Board::with_identical_tiles({size, numbers}); }

  [[nodiscard]] SolveOptions applied_to(SolveOptions options) const {
    options.goal = Goal::parse(goal);
    options.lock = lock;
    options.metric = metric;
    options.fast = fast;
    options.known_tiles = known_tiles;
    return options;
  }
};

solver::IdaPurpose purpose_of(const solver::SearchKey& key) {
  if (key.length == 0) return solver::IdaPurpose::solve;
  return key.counts_all ? solver::IdaPurpose::count_all_of_length
                        : solver::IdaPurpose::find_one_of_length;
}

class TileRankSolver final : public RankSolver {
 public:
  using RankSolver::RankSolver;

  [[nodiscard]] Bytes encode(const solver::Problem& problem,
                             const SolveOptions& options) const override {
    const auto& board = std::get<Board>(problem);
    std::ignore = options.goal.arrangement(board.size());  // It refuses a goal of another size.
    return to_bytes(SerializedBoard{.size = board.size(),
                                    .numbers = board.arrangement().numbers,
                                    .goal = options.goal.to_string(),
                                    .lock = options.lock,
                                    .metric = options.metric,
                                    .fast = options.fast,
                                    .known_tiles = options.known_tiles});
  }

  [[nodiscard]] std::string state_space(const solver::Problem& problem,
                                        const SolveOptions& options) const override {
    const auto& board = std::get<Board>(problem);
    if (solver::is_partial(options)) {
      const auto whole = partial::Problem::of(board, options.goal, options.lock);
      return std::to_string(partial::Instance(whole, options.metric).puzzle.digest());
    }
    return fmt::format("{} {} {}", board.size().to_string(), options.goal.to_string(),
                       metric_name(options.metric));
  }

  Solution solve(const Bytes& bytes, const JobControl& control,
                 solver::Checkpointer& checkpointer) override {
    const auto problem = from_bytes<SerializedBoard>(bytes);
    return solver_.solve(problem.board(), problem.applied_to(options_under(control)),
                         &checkpointer);
  }

  void with_search(const Bytes& bytes, const solver::SearchSpec& spec, const std::stop_token& stop,
                   const SearchUser& use) override {
    const auto problem = from_bytes<SerializedBoard>(bytes);
    const Board board = problem.board();
    const SolveOptions options = problem.applied_to(options_);
    if (!solver::is_partial(options)) return with_complete_search(board, options, spec, stop, use);
    const solver::PartialSolver partial(solver_, board, options);
    if (const auto sub = partial.complete_subproblem()) {
      return with_complete_search(sub->board, sub->options, spec, stop, use);
    }
    partial.tables()->with_search(options, spec, stop, use);
  }

 private:
  void with_complete_search(const Board& board, const SolveOptions& problem,
                            const solver::SearchSpec& spec, const std::stop_token& stop,
                            const SearchUser& use) {
    const bool backward = options_.direction == SearchDirection::backward;
    const tiles::Relabelling labels(backward ? board : problem.goal.board(board.size()));
    Control control = context_.control_for({});
    control.limits.stop = stop;
    solver::HeuristicChoice choice(spec.heuristic.names, labels);
    choice.reflections = options_.reflections;
    const solver::TileHeuristic heuristic = solver::load_heuristic(
        context_.tables, choice, labels, problem.metric, control, &spec.heuristic.definition);
    last_pdbs_ = heuristic.stm_tables;
    const solver::SearchKey& key = spec.key;
    const solver::TileSearchRequest task{{board.size(), labels.goal().blank(), problem.metric},
                                         key.start,
                                         solver::method_of(options_)};
    solver::TileIdaPlan plan(task, heuristic, options_, purpose_of(key));
    if (const auto& automaton = plan.missing_automaton()) {
      plan.set_automaton(context_.tables.get(pdb::table_recipe(*automaton), control));
    }
    ida::SolutionCounter counter(key.keep, key.counts_all);
    const ida::SearchOptions options{key.length, key.length == 0 ? nullptr : &counter};
    use(*plan.start(task, heuristic, options, control), heuristic.digest());
  }

  // A rank is asked for much the same instance PDBs again and again, so it holds the latest.
  std::shared_ptr<const solver::StmTables> last_pdbs_;
};

}  // namespace

std::unique_ptr<RankSolver> make_tile_rank_solver(Solver& solver, const SolveOptions& options) {
  return std::make_unique<TileRankSolver>(solver, options, std::nullopt);
}

}  // namespace loyd::cluster
