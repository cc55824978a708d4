// Multi-tile search and table building. Tables are kept in the usual table folder.
#include <benchmark/benchmark.h>

#include <array>
#include <cstdint>

#include "engine/base/memory.hpp"
#include "engine/base/parallel/thread_pool.hpp"
#include "engine/search/idastar.hpp"
#include "heuristics/pdb/mtm_pdb_heuristic.hpp"
#include "heuristics/pdb/presets.hpp"
#include "tools/solver/heuristic/pdb_loader.hpp"
#include "tools/solver/scrambler.hpp"

namespace loyd {
namespace {

constexpr tiles::Puzzle kFifteenSlides{.size = {4, 4}, .metric = Metric::mtm};

/// Times `solve(search, board, control)` on 100 random boards, with the preset and the threads that
/// the arguments give.
template <class Solve>
void solve_slide_boards(benchmark::State& state, Solve solve) {
  ThreadPool pool(static_cast<int>(state.range(1)));
  Control control;
  control.crew = &pool;
  pdb::TableCache cache(pdb::default_table_folder(), default_memory_limit());
  const tiles::Relabelling labels(Goal(Goal::Standard::blank_first).board(kFifteenSlides.size));
  const std::array<solver::PdbChoice, 1> preset{static_cast<pdb::Preset>(state.range(0))};
  const auto search = solver::load_pdbs(cache, kFifteenSlides,
                                        solver::pdb_spec(preset, labels, Metric::mtm), control)
                          .mtm;
  SolveOptions options;
  options.goal = Goal::Standard::blank_first;  // Each tile's number is then its goal cell.
  std::uint64_t expanded = 0;
  while (state.KeepRunning()) {
    Scrambler scrambler(kFifteenSlides.size, 1, options);
    for (int i = 0; i < 100; ++i) {
      const Board board = scrambler.uniform();
      const tiles::TileAtCell start(board.tiles().begin(), board.tiles().end());
      expanded += solve(*search, start, control).counters.expanded;
    }
  }
  state.counters["expanded"] = {static_cast<double>(expanded), benchmark::Counter::kAvgIterations};
}

void slides_tuned(benchmark::State& state) {
  solve_slide_boards(state, [](const solver::MtmTables& search, const tiles::TileAtCell& board,
                               const Control& control) { return search.solve(board, 0, control); });
}

/// Textbook IDA* with the same tables.
void slides_plain(benchmark::State& state) {
  const tiles::MtmDomain domain(kFifteenSlides);
  solve_slide_boards(state, [&](const solver::MtmTables& search, const tiles::TileAtCell& board,
                                const Control& control) {
    return idastar(domain, pdb::MtmPdbAdapter(domain, search.heuristic()), domain.state(board),
                   control);
  });
}

/// The first table of a preset.
void slides_build(benchmark::State& state) {
  const pdb::MtmPattern pattern =
      pdb::mtm_patterns(static_cast<pdb::Preset>(state.range(0)), kFifteenSlides).front();
  ThreadPool pool(static_cast<int>(state.range(1)));
  Control control;
  control.crew = &pool;
  while (state.KeepRunning()) benchmark::DoNotOptimize(pdb::build_mtm_pdb(pattern, control));
}

void in_real_time(benchmark::internal::Benchmark* suite) {
  suite->ArgNames({"preset", "threads"})->Unit(benchmark::kMillisecond)->UseRealTime();
}

BENCHMARK(slides_tuned)->Apply(in_real_time)->ArgsProduct({{0, 1, 2}, {1, 2}});
BENCHMARK(slides_plain)->Apply(in_real_time)->Args({1, 1});
BENCHMARK(slides_build)->Apply(in_real_time)->ArgsProduct({{0, 2}, {1, 2}});

}  // namespace
}  // namespace loyd
