// Queens and colouring: how min-conflicts scales, and the speed of each kind of search.
#include <benchmark/benchmark.h>

#include "engine/base/random.hpp"
#include "tools/csp/colourer.hpp"
#include "tools/csp/queens_solver.hpp"

namespace loyd {
namespace {

/// Counts queens as items.
void queens_placed(benchmark::State& state) {
  for (std::uint64_t seed = 0; state.KeepRunning(); ++seed) {
    const csp::QueensAnswer answer = csp::place_queens(state.range(0), {.seed = seed});
    if (answer.status != Status::optimal) state.SkipWithError("they were not placed");
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
}

/// Counts expansions as items.
void queens_counted(benchmark::State& state) {
  Counters counters;
  while (state.KeepRunning()) counters += csp::count_queens(state.range(0)).counters;
  state.SetItemsProcessed(static_cast<std::int64_t>(counters.expanded));
}

/// Steps on a random graph of 250 vertices, with too few colours ever to finish.
void colouring_steps(benchmark::State& state, csp::CspAlgorithm technique) {
  constexpr Vertex kSize = 250;
  Random random(1);
  colouring::VertexPairs edges;
  for (Vertex one = 0; one < kSize; ++one) {
    for (Vertex other = 0; other < one; ++other) {
      if (random.below(2) == 0) edges.emplace_back(one, other);
    }
  }
  const colouring::SimpleGraph graph(kSize, edges);
  Control control;
  control.limits.nodes = 200'000;
  Counters counters;
  while (state.KeepRunning())
    counters += csp::colour_graph(graph, 26, {technique}, control).counters;
  state.SetItemsProcessed(static_cast<std::int64_t>(counters.expanded));
}

BENCHMARK(queens_placed)->Arg(1'000'000)->Arg(10'000'000)->Unit(benchmark::kMillisecond);
BENCHMARK(queens_counted)->Arg(12)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(colouring_steps, annealing, csp::CspAlgorithm::annealing)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(colouring_steps, tabu, csp::CspAlgorithm::tabu)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(colouring_steps, backtracking, csp::CspAlgorithm::backtracking)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace loyd
