#include <gtest/gtest.h>

#include "engine/search/beam.hpp"
#include "heuristics/learned/model.hpp"
#include "heuristics/tiles/manhattan.hpp"
#include "tests/support/thread_executor.hpp"
#include "tools/solver/fast/beam_solver.hpp"
#include "tools/training/trainer.hpp"

namespace loyd::test {
namespace {

using namespace learned;
using namespace solver;
using namespace tiles;
using namespace training;

TEST(BeamRace, ThreadsShareTheLayersOfBothBeams) {
  const Puzzle puzzle{.size = {4, 4}};
  const TileAtCell board{14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3};
  ThreadExecutor executor(3);
  const TileDomain<16> domain(puzzle);
  EXPECT_TRUE(
      beam(domain, Manhattan(puzzle), domain.state(board), 700, executor.control()).solved());
  EXPECT_TRUE(
      BeamSolver(puzzle).solve(board, 3000, BeamSolver::kAnyLength, executor.control()).solved());
}

TEST(BeamRace, ThreadsShareARoundOfTraining) {
  const Model start = formula_model({.size = {3, 3}});
  Trainer alone(start, 1);
  Trainer together(start, 1);
  ThreadExecutor executor(3);
  alone.round(8, 0, {});
  together.round(8, 0, executor.control());
  EXPECT_EQ(together.model(), alone.model());
}

}  // namespace
}  // namespace loyd::test
