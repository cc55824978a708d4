// Look-up, expansion and table building. Tables are kept in the usual table folder.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <memory>
#include <random>
#include <vector>

#include "engine/base/parallel/thread_pool.hpp"
#include "engine/domains/tiles/relabelling.hpp"
#include "engine/search/idastar.hpp"
#include "heuristics/pdb/presets.hpp"
#include "heuristics/tiles/manhattan.hpp"
#include "pdb/stm/builder.hpp"
#include "pdb/table_file.hpp"
#include "tools/solver/heuristic/pdb_loader.hpp"

namespace loyd {
namespace {

tiles::Puzzle square(std::int64_t side) {
  return {.size = {static_cast<int>(side), static_cast<int>(side)}};
}

std::vector<tiles::TileAtCell> random_boards(const tiles::Puzzle& puzzle, std::size_t count) {
  const Board goal = Goal(Goal::Standard::blank_first).board(puzzle.size);
  std::mt19937 random(1);
  std::vector<tiles::TileAtCell> boards;
  for (tiles::TileAtCell start(goal.tiles().begin(), goal.tiles().end()); boards.size() < count;) {
    std::ranges::shuffle(start, random);
    if (Board(puzzle.size, start).can_reach(goal)) boards.push_back(start);
  }
  return boards;
}

/// The second argument is the preset, and the third is 1 for the best code and 0 for the portable.
solver::StmTables search_for(const benchmark::State& state) {
  pdb::TableCache cache(pdb::default_table_folder());
  const pdb::Catalogue catalogue =
      pdb::preset_catalogue(static_cast<pdb::Preset>(state.range(1)), square(state.range(0)));
  return {
      catalogue,
      [&](const pdb::Pattern& pattern) { return cache.get(pdb::table_recipe(pattern), {}); },
      solver::load_pdbs(cache, catalogue.puzzle, solver::pdb_spec(catalogue), {}).stm->automaton(),
      state.range(2) == 1 ? best_isa() : Isa::portable};
}

void count_rate(benchmark::State& state, const char* name, std::uint64_t count) {
  state.counters[name] =
      benchmark::Counter(static_cast<double>(count), benchmark::Counter::kIsRate);
}

/// Evaluates batches of unrelated boards, so nearly every read misses the cache.
void look_up(benchmark::State& state) {
  constexpr std::size_t kBatch = 128;
  const solver::StmTables search = search_for(state);
  const tiles::Puzzle puzzle = square(state.range(0));
  const std::vector<tiles::TileAtCell> boards = random_boards(puzzle, kBatch * 4096);
  std::visit(
      [&]<class H>(const H& heuristic) {
        std::vector<tiles::CellOfTile<H::kLanes>> places(boards.size());
        std::ranges::transform(boards, places.begin(), tiles::CellOfTile<H::kLanes>::of);
        typename H::Value value = heuristic.evaluate(places[0]);
        heuristic.set_bound(value, heuristic.estimate(value) + 2);
        std::vector<typename H::Node> nodes(kBatch);
        std::vector<typename H::Node> children(kBatch);
        tiles::MoveList moves;
        moves.size = kBatch;
        std::array<std::uint16_t, kBatch> kept{};
        Counters counters;
        std::size_t next = 0;
        while (state.KeepRunning()) {
          for (std::size_t i = 0; i < kBatch; ++i) {
            nodes[i].board = places[next++ % places.size()];
            nodes[i].value = value;
            moves.parents[i] = i;
            moves.edges[i] = search.automaton()->rows()[nodes[i].board.cell[0]][0];
          }
          benchmark::DoNotOptimize(heuristic.evaluate_and_prune(
              nodes.data(), moves, children.data(), kept.data(), counters));
        }
        count_rate(state, "lookups", counters.lookups);
      },
      search.heuristic());
}

/// Runs `solve` on random boards, for a million nodes at most on each.
template <class Solve>
void expand_boards(benchmark::State& state, Solve solve) {
  const std::vector<tiles::TileAtCell> boards = random_boards(square(state.range(0)), 1000);
  Control control;
  control.limits.nodes = 1'000'000;
  Counters counters;
  for (std::size_t next = 0; state.KeepRunning(); ++next) {
    counters += solve(boards[next % boards.size()], control).counters;
  }
  count_rate(state, "expanded", counters.expanded);
  count_rate(state, "generated", counters.generated);
  count_rate(state, "lookups", counters.lookups);
}

void expand_batched(benchmark::State& state) {
  const solver::StmTables search = search_for(state);
  expand_boards(state, [&](const tiles::TileAtCell& board, const Control& control) {
    return search.solve(board, 0, control);
  });
}

void expand_manhattan(benchmark::State& state) {
  const tiles::TileDomain<16> domain(square(4));
  const tiles::Manhattan manhattan(domain);
  expand_boards(state, [&](const tiles::TileAtCell& board, const Control& control) {
    return idastar(domain, manhattan, domain.state(board), control);
  });
}

/// The table of the last tiles of the board.
void build(benchmark::State& state) {
  const tiles::Puzzle puzzle = square(state.range(0));
  const pdb::Pattern pattern = pdb::Pattern::of(
      puzzle, tiles::all_cells(puzzle.size) & ~(tiles::all_cells(puzzle.size) >> state.range(1)));
  ThreadPool pool(static_cast<int>(state.range(2)));
  Control control;
  control.crew = &pool;
  while (state.KeepRunning()) benchmark::DoNotOptimize(pdb::build_pdb(pattern, control));
  count_rate(state, "entries",
             state.iterations() * pdb::build_cost(puzzle.size, pattern.count()).entries);
}

void over_presets(benchmark::internal::Benchmark* suite) {
  suite->ArgNames({"side", "preset", "vector"})->ArgsProduct({{4, 5}, {0, 1}, {0, 1}});
}

BENCHMARK(look_up)->Apply(over_presets);
BENCHMARK(expand_batched)->Apply(over_presets)->Unit(benchmark::kMillisecond);
BENCHMARK(expand_manhattan)->ArgName("side")->Arg(4)->Unit(benchmark::kMillisecond);
BENCHMARK(build)
    ->ArgNames({"side", "tiles", "threads"})
    ->ArgsProduct({{4}, {6, 7, 8}, {1, 2}})
    ->ArgsProduct({{5}, {6}, {1, 2}})
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();

}  // namespace
}  // namespace loyd
