#include "tools/solver/twisty/twisty_solver.hpp"

#include <fmt/core.h>

#include <utility>

#include "heuristics/twisty/state_counter.hpp"
#include "heuristics/twisty/twisty_search.hpp"
#include "heuristics/twisty/two_phase_search.hpp"
#include "tools/solver/option_rules.hpp"
#include "tools/solver/tuning.hpp"
#include "tools/solver/twisty/twisty_solve.hpp"

namespace loyd::solver {
namespace {

std::uint64_t named_or_standard_size(const SolveOptions& options) {
  return twisty_table_size(options).value_or(tuning::kDerivedStandardBytes);
}

/// The walk stays where it is half of the time, and in place of an illegal move. It thus tends to
/// the uniform distribution.
twisty::State after_long_walk(const twisty::Puzzle& puzzle, Random& random) {
  twisty::State state = puzzle.goal();
  const std::size_t moves = puzzle.moves().size();
  for (std::size_t step = 0; step < tuning::kTwistyWalkSteps && moves > 0; ++step) {
    const std::size_t move = random.below(2 * moves);
    if (move >= moves) continue;
    twisty::State next = twisty::permuted(state, puzzle.moves()[move]);
    if (puzzle.is_legal(next)) state = std::move(next);
  }
  return state;
}

}  // namespace

void check_twisty_options(const SolveOptions& options) {
  const auto refuse = [](bool given, std::string_view what) {
    if (given) throw Error(Fault::input, fmt::format("{} is not for twisty puzzles", what));
  };
  refuse(options.algorithm != "auto" && options.algorithm != "idastar",
         fmt::format("--algorithm {:.100}", options.algorithm));
  refuse(options.metric != Metric::stm, "the metric mtm");
  refuse(options.direction == SearchDirection::backward, "--direction backward");
  refuse(options.known_tiles.has_value(), "known_tiles");
  refuse(!options.lock.empty(), "--lock");
  refuse(options.on_expansion != nullptr, "--trace");
  (void)twisty_table_size(options);
  SolveOptions common = options;
  common.heuristic.clear();
  check_options(common);
}

TwistySolver::TwistySolver(SolverContext& context, std::shared_ptr<const twisty::Puzzle> puzzle)
    : context_(context), puzzle_(std::move(puzzle)), tables_(TwistyTables::of(context, *puzzle_)) {}

Solution TwistySolver::solve(const TwistyPosition& position, const SolveOptions& options,
                             Checkpointer* checkpointer) const {
  check_twisty_options(options);
  return solve_twisty(context_, *tables_, *puzzle_, position, options, checkpointer);
}

void TwistySolver::with_search(const SolveOptions& options, const SearchSpec& spec,
                               const std::stop_token& stop,
                               const std::function<void(ida::Search&, std::uint64_t)>& use) const {
  tables_->with_search(options, spec, stop, use);
}

TwistySummary TwistySolver::summarize(const SolveOptions& options) const {
  const twisty::DerivedPuzzle& derived = *tables_->derived();
  const std::uint64_t size = named_or_standard_size(options);
  const Control control = context_.control_for(options);
  const auto plan = tables_->plan(size, control);
  TwistySummary summary{derived.symmetries.size(),
                        derived.automaton.states(),
                        derived.automaton.branching_factor(),
                        {},
                        twisty::views_cover_moves(derived, *plan)};
  const std::vector<pdb::AnyRecipe> recipes = tables_->table_recipes(size, control);
  for (auto recipe = recipes.begin(); const auto& [abstraction, views] : *plan) {
    summary.tables.push_back({abstraction.colouring(), abstraction.states, recipe->cost.entries,
                              recipe->cost.table_bytes, abstraction.fold.size(), views.size(),
                              context_.tables.folder() / recipe->name});
    ++recipe;
  }
  return summary;
}

std::vector<std::filesystem::path> TwistySolver::build_tables(const SolveOptions& options) const {
  return tables_->save(named_or_standard_size(options), context_.control_for(options));
}

std::function<std::optional<int>(const twisty::State&)> TwistySolver::estimator(
    const SolveOptions& options) const {
  const auto heuristic = tables_->heuristic(named_or_standard_size(options),
                                            context_.control_for(options), options.reflections);
  return [heuristic](const twisty::State& state) -> std::optional<int> {
    const auto value = heuristic->evaluate(state);
    return value ? std::optional(heuristic->estimate(*value)) : std::nullopt;
  };
}

std::optional<std::vector<std::uint64_t>> TwistySolver::count_layers(
    const SolveOptions& options) const {
  if (!puzzle_->illegal().empty()) return std::nullopt;
  const twisty::DerivedPuzzle& derived = *tables_->derived();
  const double states = twisty::StateCounter(*puzzle_).count(puzzle_->goal());
  const double least_bytes = states / 4 / static_cast<double>(derived.symmetries.size());
  const Control control = context_.control_for(options);
  for (const std::uint64_t size : tuning::kDerivedTableSizes) {
    const auto bytes = static_cast<double>(size);
    if (bytes < least_bytes) continue;
    const twisty::Plan plan = twisty::select_tables(derived, bytes, control);
    if (!twisty::is_exact(*puzzle_, plan)) continue;
    // The counts come from the build, so the table is neither read from a file nor written.
    const auto recipe = twisty::TwistyTable::recipe(tables_->derived(), plan.front().abstraction);
    if (context_.tables.make_room(recipe.cost.peak_bytes) < recipe.cost.peak_bytes) break;
    const Reservation reserved = context_.tables.memory().reserve(recipe.cost.peak_bytes);
    return recipe.build(control).layers();
  }
  return std::nullopt;
}

TwistyPosition TwistySolver::random_position(std::uint64_t seed, std::uint64_t index,
                                             const SolveOptions& options) const {
  const twisty::Puzzle& puzzle = *puzzle_;
  Control control = context_.control_for(options);
  Random random(seed, index);
  const twisty::State state =
      puzzle.illegal().empty() && puzzle.points() <= twisty::kMaxChainPoints
          ? twisty::permuted(puzzle.goal(), tables_->group(control.limits)->random_element(random))
          : after_long_walk(puzzle, random);
  TwistyPosition position{puzzle.stickers_of(state)};

  // Only node counts and fixed tables decide the scramble, so a seed always gives the same one.
  control.limits.nodes = tuning::kTwistyScrambleNodes;
  const auto keep = [&](const twisty::MoveList& solution) {
    position.scramble = puzzle.reversed(solution);
    return false;
  };
  if (twisty::StateCounter(puzzle).count(puzzle.goal()) <= tuning::kMaxStatesOfOptimalScramble) {
    const auto heuristic = tables_->heuristic(tuning::kTwistyPhaseBytes, control);
    control.crew = &Executor::sequential();
    control.limits.bound = twisty::kMaxSolutionLength + 1;
    const auto search =
        twisty::make_twisty_search(*heuristic, heuristic->derived().automaton, state, {}, control);
    if (const ida::SearchResult result = search->run(); result.solved()) keep(result.path);
  } else if (const auto loaded = tables_->load_phases(control)) {
    twisty::search_in_phases(*tables_->derived(), {loaded->phases, *loaded->first, *loaded->second},
                             state, std::nullopt, control.limits, keep);
  }
  throw_if_reached(control.limits);
  return position;
}

}  // namespace loyd::solver
