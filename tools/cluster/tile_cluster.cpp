#include "tools/cluster/tile_cluster.hpp"

#include <fmt/core.h>

#include <fstream>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/base/hash.hpp"
#include "engine/base/input_file.hpp"
#include "tools/cluster/coordinator.hpp"
#include "tools/solver/optimal/tile_search.hpp"
#include "tools/solver/option_rules.hpp"
#include "tools/solver/solver_context.hpp"

namespace loyd::cluster {
namespace {

struct SerializedBoard {
  Size size;
  std::vector<Tile> board;
  std::vector<Tile> goal;
  std::string goal_name;  // It is empty unless the goal is a standard one.
  Metric metric = Metric::stm;
  bool fast = false;
  std::optional<std::vector<Tile>> known_tiles;

  friend void serialize(auto& archive, SerializedBoard& it) {
    archive(it.size.width, it.size.height, it.board, it.goal, it.goal_name, it.metric, it.fast,
            it.known_tiles);
  }
};

class TileProblemSolver final : public ProblemSolver {
 public:
  TileProblemSolver(Solver& solver, SolveOptions options)
      : solver_(solver), context_(context_of(solver)), options_(std::move(options)) {
    context_.tables.map_what_is_built();
  }

  [[nodiscard]] ThreadPool& pool() override { return context_.pool; }

  /// Limits are not included, because rank 0 sends them with each board. The tables themselves are
  /// compared when they are used.
  [[nodiscard]] std::string settings() const override {
    std::string text = fmt::format("loyd {} {}", LOYD_VERSION, solver::settings_of(options_));
    for (const std::string& name : options_.heuristic) {
      constexpr std::string_view kCatalogue = "pdb:@";
      if (!name.starts_with(kCatalogue)) continue;
      std::ifstream in = open_input(name.substr(kCatalogue.size()));
      const std::string file(std::istreambuf_iterator<char>(in), {});
      text += fmt::format(" with the tables {:08x}", hash_bytes(std::span(file)) >> 32);
    }
    if (options_.prove_at_least) {
      text += fmt::format(" --prove-at-least {}", *options_.prove_at_least);
    }
    return text;
  }

  [[nodiscard]] bool time_limit_includes_setup() const override {
    return !solver::names_heuristic(options_);
  }

  Solution solve(const Bytes& bytes, const JobControl& control,
                 solver::Checkpointer& checkpointer) override {
    const auto problem = from_bytes<SerializedBoard>(bytes);
    SolveOptions options = options_;
    options.goal = Goal::named(problem.goal_name).value_or(Board(problem.size, problem.goal));
    options.metric = problem.metric;
    options.fast = problem.fast;
    options.known_tiles = problem.known_tiles;
    options.time_limit = control.time_limit;
    options.node_limit = control.node_limit;
    options.stop = control.stop;
    options.on_progress = control.on_progress;
    options.on_warning = control.on_warning;
    return solver_.solve(Board(problem.size, problem.board), options, &checkpointer);
  }

  void with_search(const Bytes& bytes, const solver::SearchSpec& spec, const std::stop_token& stop,
                   const SearchUser& use) override {
    const auto problem = from_bytes<SerializedBoard>(bytes);
    const bool backward = options_.direction == SearchDirection::backward;
    const tiles::Relabelling labels(Board(problem.size, backward ? problem.board : problem.goal));
    Control control = context_.control_for({});
    control.limits.stop = stop;
    const solver::TileHeuristic heuristic =
        solver::load_heuristic(context_.tables, {spec.heuristic.names, labels}, labels,
                               problem.metric, control, &spec.heuristic.definition);
    last_pdbs_ = heuristic.stm_tables;
    const solver::SearchKey& key = spec.key;
    const solver::TileSearchRequest task{{problem.size, labels.goal().blank(), problem.metric},
                                         key.start,
                                         solver::method_of(options_)};
    const auto tie_preserving_automaton =
        key.counts_all && heuristic.has_pdbs()
            ? solver::load_tie_preserving_automaton(context_.tables, task.puzzle, control)
            : nullptr;
    ida::SolutionCounter counter(key.keep, key.counts_all);
    const ida::SearchOptions options{key.length, key.length == 0 ? nullptr : &counter};
    use(*solver::make_tile_ida(task, heuristic, options, control, tie_preserving_automaton.get()),
        heuristic.digest());
  }

 private:
  Solver& solver_;
  solver::SolverContext& context_;
  SolveOptions options_;
  // A rank is asked for much the same instance PDBs again and again, so it holds the latest.
  std::shared_ptr<const solver::StmTables> last_pdbs_;
};

class ClusterBackend final : public solver::Backend {
 public:
  ClusterBackend(Mailbox& mailbox, Solver& solver, const SolveOptions& options,
                 std::function<void(const std::string&)> on_note)
      : tiles_(solver, options), coordinator_(mailbox, tiles_, options.stop, std::move(on_note)) {}

  [[nodiscard]] std::size_t threads() const override { return coordinator_.threads(); }

  void solve(const Board& board, const SolveOptions& options, solver::Checkpointer& checkpointer,
             std::function<void(solver::JobResult)> done) override {
    coordinator_.submit(
        {.problem = encode_tile_problem(board, options),
         .state_space = fmt::format("{} {} {}", board.size().to_string(), options.goal.to_string(),
                                    metric_name(options.metric)),
         .divisible = solver::is_divisible(options),
         .control = {options.time_limit, options.node_limit, options.stop, options.on_progress,
                     options.on_warning},
         .checkpointer = &checkpointer,
         .done = std::move(done)});
  }

 private:
  TileProblemSolver tiles_;
  Coordinator coordinator_;
};

std::unique_ptr<Solver> make_rank_solver(const RankResources& resources) {
  auto solver = std::make_unique<Solver>(resources.own);
  context_of(*solver).max_instance_pdb_bytes = resources.smallest_memory_share / 2;
  return solver;
}

}  // namespace

Bytes encode_tile_problem(const Board& board, const SolveOptions& options) {
  const Board goal = options.goal.board(board.size());
  return to_bytes(SerializedBoard{.size = board.size(),
                                  .board = {board.tiles().begin(), board.tiles().end()},
                                  .goal = {goal.tiles().begin(), goal.tiles().end()},
                                  .goal_name = options.goal.size() ? "" : options.goal.to_string(),
                                  .metric = options.metric,
                                  .fast = options.fast,
                                  .known_tiles = options.known_tiles});
}

std::unique_ptr<Solver> make_tile_solver(Mailbox& mailbox, RankResources resources,
                                         const SolveOptions& options) {
  auto solver = make_rank_solver(resources);
  context_of(*solver).backend =
      std::make_unique<ClusterBackend>(mailbox, *solver, options, std::move(resources.own.on_note));
  return solver;
}

void serve_tiles(Mailbox& mailbox, RankResources resources, const SolveOptions& options) {
  resources.own.on_note = [&](const std::string& text) { mailbox.send(0, message::Note{text}); };
  const std::unique_ptr<Solver> solver = make_rank_solver(resources);
  TileProblemSolver tiles(*solver, options);
  serve(mailbox, tiles);
}

}  // namespace loyd::cluster
