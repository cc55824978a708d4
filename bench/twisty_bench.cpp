// Deriving, building and searching the tables of the Rubik's cube. Nothing is read from a file.
#include <benchmark/benchmark.h>

#include <memory>
#include <vector>

#include "engine/base/random.hpp"
#include "engine/domains/twisty/twisty_puzzle.hpp"
#include "heuristics/twisty/twisty_search.hpp"

namespace loyd {
namespace {

std::shared_ptr<const twisty::DerivedPuzzle> derive_cube() {
  return std::make_shared<twisty::DerivedPuzzle>(*TwistyPuzzle::load("cube3").structure());
}

twisty::TwistyHeuristic build_cube_tables(double megabytes) {
  const auto cube = derive_cube();
  const twisty::Plan plan = twisty::select_tables(*cube, megabytes * 1e6, {});
  std::vector<std::shared_ptr<const twisty::TwistyTable>> tables;
  for (const twisty::PlannedTable& table : plan) {
    const auto recipe = twisty::TwistyTable::recipe(cube, table.abstraction);
    tables.push_back(std::make_shared<twisty::TwistyTable>(recipe.build({})));
  }
  return twisty::TwistyHeuristic(cube, plan, std::move(tables));
}

void twisty_derive(benchmark::State& state) {
  while (state.KeepRunning()) benchmark::DoNotOptimize(derive_cube());
}
BENCHMARK(twisty_derive)->Unit(benchmark::kMillisecond);

/// The argument is the size of the tables in megabytes.
void twisty_build(benchmark::State& state) {
  while (state.KeepRunning()) benchmark::DoNotOptimize(build_cube_tables(state.range(0)));
}
BENCHMARK(twisty_build)->Arg(1)->Arg(64)->Unit(benchmark::kMillisecond);

/// Proves that random cubes need more than 14 moves.
void twisty_search(benchmark::State& state) {
  const twisty::TwistyHeuristic heuristic = build_cube_tables(state.range(0));
  const twisty::DerivedPuzzle& cube = heuristic.derived();
  Control control;
  control.limits.bound = 15;
  Random random(1);
  twisty::State start = cube.puzzle.goal();
  std::uint64_t generated = 0;
  while (state.KeepRunning()) {
    for (int i = 0; i < 100; ++i) {
      start =
          twisty::permuted(start, cube.puzzle.moves()[random.below(cube.puzzle.moves().size())]);
    }
    generated += twisty::make_twisty_search(heuristic, cube.automaton, start, {}, control)
                     ->run()
                     .counters.generated;
  }
  state.counters["generated"] = {static_cast<double>(generated), benchmark::Counter::kIsRate};
}
BENCHMARK(twisty_search)->Arg(64)->Iterations(20)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace loyd
