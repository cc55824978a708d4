#include "tools/routes/router.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <random>

#include "engine/base/error.hpp"
#include "heuristics/graph/given_estimates.hpp"
#include "heuristics/graph/octile.hpp"
#include "heuristics/graph/straight_line.hpp"

namespace loyd::test {
namespace {

using namespace routes;

/// A small graph with loops, parallel, free and one-way edges, and Floyd and Warshall's distances.
struct RandomRoads {
  static constexpr Vertex kSize = 9;

  explicit RandomRoads(std::mt19937& random) {
    for (Vertex vertex = 0; vertex < kSize; ++vertex) {
      least[vertex].fill(HUGE_VAL);
      least[vertex][vertex] = 0;
    }
    EdgeList edges;
    while (edges.size() < 14) {
      const auto& edge = edges.emplace_back(
          loyd::Edge{static_cast<Vertex>(random() % kSize), static_cast<Vertex>(random() % kSize),
                     static_cast<double>(random() % 40) / 10, random() % 2 == 0});
      shorten(edge.from, edge.to, edge.cost);
      if (edge.two_way) shorten(edge.to, edge.from, edge.cost);
    }
    graph = Graph(kSize, edges);
    for (Vertex via = 0; via < kSize; ++via) {
      for (Vertex from = 0; from < kSize; ++from) {
        for (Vertex to = 0; to < kSize; ++to) shorten(from, to, least[from][via] + least[via][to]);
      }
    }
  }
  void shorten(Vertex from, Vertex to, double cost) {
    least[from][to] = std::min(least[from][to], cost);
  }

  Graph graph;
  std::array<std::array<double, kSize>, kSize> least{};
};

TEST(Router, AgreesWithFloydWarshallWhereverThePointsLie) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> anywhere(-1000, 1000);
  for (int round = 0; round < 100; ++round) {
    const RandomRoads roads(random);
    std::vector<Point> points(RandomRoads::kSize);
    for (Point& point : points) point = {anywhere(random), anywhere(random)};
    const Coordinates coordinates(roads.graph, points);
    const StraightLine line(coordinates, 0);
    const RouteHeuristic heuristic{"coordinates",
                                   [&](Location location) { return line.evaluate(location); }};
    for (Vertex from = 0; from < RandomRoads::kSize; ++from) {
      const double least = roads.least[from][0];
      ASSERT_LE(line.evaluate(from), least);
      for (const Algorithm algorithm :
           {Algorithm::astar, Algorithm::ucs, Algorithm::idastar, Algorithm::smastar}) {
        const Route route = find_route(roads.graph, {from, 0, heuristic, {algorithm}});
        ASSERT_EQ(route.status, std::isinf(least) ? Status::unsolvable : Status::optimal);
        ASSERT_NEAR(route.cost, route.solved() ? least : 0, 1e-12);
      }
    }
  }
}

TEST(Router, BaeAgreesWithFloydWarshall) {
  std::mt19937 random(3);
  std::uniform_real_distribution<double> anywhere(-1000, 1000);
  for (int round = 0; round < 300; ++round) {
    const RandomRoads roads(random);
    const Graph reversed = roads.graph.reversed();
    std::vector<Point> points(RandomRoads::kSize);
    for (Point& point : points) point = {anywhere(random), anywhere(random)};
    const Coordinates coordinates(roads.graph, points);
    const auto toward = [&](Vertex end) {
      return RouteHeuristic{"coordinates",
                            std::bind_front(&Coordinates::least_cost, &coordinates, end)};
    };
    for (Vertex from = 0; from < RandomRoads::kSize; ++from) {
      const double least = roads.least[from][0];
      const RouteQuery query{from, 0, toward(0), {Algorithm::bae}, {}, toward(from)};
      const Route route = find_route(roads.graph, query, {}, &reversed);
      ASSERT_EQ(route.status, std::isinf(least) ? Status::unsolvable : Status::optimal);
      ASSERT_NEAR(route.cost, route.solved() ? least : 0, 1e-12);
    }
  }
}

TEST(Router, BaeAgreesWithDijkstraOnRandomGrids) {
  std::mt19937 random(4);
  for (int round = 0; round < 300; ++round) {
    std::vector<Grid::Terrain> terrain(400);
    for (auto& cell : terrain)
      cell = random() % 4 == 0 ? Grid::Terrain::blocked : Grid::Terrain::land;
    const Grid grid(20, 20, terrain);
    const auto toward = [&](Location end) {
      return RouteHeuristic{"octile",
                            std::bind_front(&Octile::evaluate, Octile(GridDomain(grid, end)))};
    };
    const Location from = random() % 400;
    const Location to = random() % 400;
    const Route truth = find_route(grid, {from, to, {}, {Algorithm::ucs}});
    const Route route =
        find_route(grid, {from, to, toward(to), {Algorithm::bae}, {}, toward(from)});
    ASSERT_EQ(route.status, truth.status);
    ASSERT_EQ(route.cost, truth.cost);
  }
}

TEST(Router, GivenEstimatesAreFaultedExactlyWhenOneIsTooHigh) {
  std::mt19937 random(2);
  int faulted = 0;
  for (int round = 0; round < 300; ++round) {
    const RandomRoads roads(random);
    std::vector<double> values(RandomRoads::kSize);
    bool too_high = false;
    for (Vertex vertex = 0; vertex < RandomRoads::kSize; ++vertex) {
      const double least = roads.least[vertex][0];
      values[vertex] = std::min(least, 99.0) * static_cast<double>(random() % 12) / 10;
      too_high = too_high || values[vertex] > least + 1e-9;
    }
    const GivenEstimates estimates(roads.graph, values);
    ASSERT_EQ(estimates.overestimate(0).has_value(), too_high);
    ASSERT_FALSE(too_high && estimates.admissible(GraphDomain(roads.graph, 0)));
    faulted += too_high ? 1 : 0;
  }
  EXPECT_GT(faulted, 50);
  EXPECT_LT(faulted, 250);
}

TEST(Router, OctileDistanceIsExactOnOpenGround) {
  const Grid grid(60, 40, std::vector(2400, Grid::Terrain::land));
  const Location goal = grid.cell(59, 33);
  const Octile octile(GridDomain(grid, goal));
  const RouteHeuristic heuristic{"octile",
                                 [&](Location location) { return octile.evaluate(location); }};
  const Route route = find_route(grid, {0, goal, heuristic});
  EXPECT_NEAR(route.cost, 26 + (33 * std::sqrt(2)), 1e-12);
  EXPECT_EQ(route.counters.expanded, 59);  // No tie is lost to rounding.
}

TEST(Router, MapsRefuseWhatWouldMisleadASearch) {
  EXPECT_THROW(Graph(2, {{0, 2, 1}}), Error);
  EXPECT_THROW(Graph(2, {{0, 1, -1}}), Error);
  EXPECT_THROW(Graph(2, {{0, 1, NAN}}), Error);
  EXPECT_THROW(Grid(2, 2, {Grid::Terrain::land}), Error);
  const Graph graph(2, {{0, 1, 1}});
  EXPECT_THROW(GivenEstimates(graph, {1}), Error);
  EXPECT_THROW(Coordinates(graph, {{0, 0}, {HUGE_VAL, 0}}), Error);
}

}  // namespace
}  // namespace loyd::test
