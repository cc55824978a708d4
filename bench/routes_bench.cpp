// Reading and searching graphs and grids, at sizes ten times apart.
#include <benchmark/benchmark.h>
#include <fmt/os.h>
#include <unistd.h>

#include <cmath>
#include <filesystem>
#include <random>

#include "heuristics/graph/octile.hpp"
#include "tools/routes/route_map.hpp"

namespace loyd {
namespace {

/// A square lattice of streets with random lengths, in a file that lasts as long as this.
struct StreetFile {
  explicit StreetFile(std::int64_t edges) : side(static_cast<int>(std::sqrt(edges / 2))) {
    std::mt19937 random(1);
    auto out = fmt::output_file(files.map);
    for (int at = 0; at < side * side; ++at) {
      if (at % side > 0) out.print("n{},n{},{}\n", at - 1, at, 100 + (random() % 100));
      if (at >= side) out.print("n{},n{},{}\n", at - side, at, 100 + (random() % 100));
    }
  }
  ~StreetFile() { unlink(files.map.c_str()); }

  [[nodiscard]] routes::RouteMap load() const {
    return {files, {}, [](const std::string& /*note*/) {}};
  }

  int side;
  routes::RouteMapFiles files{std::filesystem::temp_directory_path() /
                              fmt::format("loyd-{}.csv", getpid())};
};

void read_streets(benchmark::State& state) {
  const StreetFile file(state.range(0));
  while (state.KeepRunning()) state.counters["bytes"] = static_cast<double>(file.load().bytes());
  state.SetItemsProcessed(state.iterations() * state.range(0));
}

/// Counts expansions as items.
template <class Map>
void time_query(benchmark::State& state, const Map& map, const routes::RouteQuery& query) {
  std::uint64_t expanded = 0;
  while (state.KeepRunning()) {
    const routes::Route route = routes::find_route(map, query);
    if (!route.solved()) state.SkipWithError("there is no route");
    expanded += route.counters.expanded;
  }
  state.SetItemsProcessed(static_cast<std::int64_t>(expanded));
}

void cross_streets(benchmark::State& state) {
  const StreetFile file(state.range(0));
  const routes::RouteMap map = file.load();
  time_query(state, map.graph(), {.from = 0, .to = map.graph().size() - 1});
}

/// A fifth of the cells are blocked, except near the two corners that are joined.
void cross_grid(benchmark::State& state) {
  const int side = static_cast<int>(std::sqrt(state.range(0)));
  std::mt19937 random(1);
  std::vector<Grid::Terrain> terrain;
  for (int at = 0; at < side * side; ++at) {
    const int along = (at / side) + (at % side);
    const bool blocked = random() % 5 == 0 && along > 8 && along < (2 * side) - 10;
    terrain.push_back(blocked ? Grid::Terrain::blocked : Grid::Terrain::land);
  }
  const Grid grid(side, side, terrain);
  const routes::Location goal = grid.cell(side - 1, side - 1);
  const Octile octile(GridDomain(grid, goal));
  time_query(
      state, grid,
      {0, goal, {"octile", [&](routes::Location location) { return octile.evaluate(location); }}});
}

void over_map_sizes(benchmark::internal::Benchmark* suite) {
  suite->Arg(100'000)->Arg(1'000'000)->Unit(benchmark::kMillisecond);
}

BENCHMARK(read_streets)->ArgName("edges")->Apply(over_map_sizes);
BENCHMARK(cross_streets)->ArgName("edges")->Apply(over_map_sizes);
BENCHMARK(cross_grid)->ArgName("cells")->Apply(over_map_sizes);

}  // namespace
}  // namespace loyd
