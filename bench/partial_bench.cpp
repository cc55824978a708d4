// Searches and tables for partial goals. Tables are kept in the usual table folder.
#include <benchmark/benchmark.h>

#include <vector>

#include "engine/base/parallel/thread_pool.hpp"
#include "pdb/partial/partial_table.hpp"
#include "tools/solver/scrambler.hpp"

namespace loyd {
namespace {

void solve_partial_goals(benchmark::State& state, Size size, const char* goal, int count) {
  SolveOptions options;
  options.goal = Goal::parse(goal);
  options.heuristic = {"pdb:standard"};
  Scrambler scrambler(size, 1, options);
  std::vector<Board> boards;
  while (std::ssize(boards) < count) boards.push_back(scrambler.uniform());
  Solver solver;
  solver.estimate(boards.front(), options);  // It loads the tables.
  while (state.KeepRunning()) benchmark::DoNotOptimize(solver.solve_many(boards, options));
  state.SetItemsProcessed(state.iterations() * count);
}
BENCHMARK_CAPTURE(solve_partial_goals, fringe_4x4, {4, 4}, "fringe", 1000)->UseRealTime();
BENCHMARK_CAPTURE(solve_partial_goals, row_5x5, {5, 5}, "row", 1000)->UseRealTime();

void build_partial_table(benchmark::State& state) {
  const Goal goal = Goal::parse("row");
  const auto problem = partial::Problem::of(partial::solved_board(goal, {5, 5}), goal, {});
  const auto recipe = partial::Table::recipe(partial::Instance(problem, Metric::stm).puzzle);
  ThreadPool pool(0);
  Control control;
  control.crew = &pool;
  while (state.KeepRunning()) benchmark::DoNotOptimize(recipe.build(control).entries().checksum());
}
BENCHMARK(build_partial_table)->UseRealTime()->Unit(benchmark::kSecond);

}  // namespace
}  // namespace loyd
