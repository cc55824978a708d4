// How the reduction's time grows with the length of its solution.
#include <benchmark/benchmark.h>

#include "engine/domains/tiles/relabelling.hpp"
#include "engine/domains/tiles/suboptimal/reduction.hpp"
#include "tools/solver/scrambler.hpp"

namespace loyd {
namespace {

/// A random square board of the given side. An item is a move of its solution.
void reduce_board(benchmark::State& state) {
  const auto side = static_cast<int>(state.range(0));
  const tiles::Relabelling labels(Goal().board({side, side}));
  const tiles::TileAtCell start = labels.relabel(Scrambler({side, side}, 1).uniform());
  std::int64_t moves = 0;
  while (state.KeepRunning()) moves = tiles::reduce(labels.puzzle(), start)->blank_path.size();
  state.SetItemsProcessed(state.iterations() * moves);
  state.SetComplexityN(moves);
  state.counters["moves"] = static_cast<double>(moves);
}

BENCHMARK(reduce_board)
    ->RangeMultiplier(2)
    ->Range(8, 128)
    ->Unit(benchmark::kMillisecond)
    ->Complexity(benchmark::oN);

}  // namespace
}  // namespace loyd
