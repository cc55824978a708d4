#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numeric>
#include <random>
#include <set>

#include "engine/base/hash.hpp"
#include "engine/domains/tiles/relabelling.hpp"
#include "engine/domains/tiles/symmetry.hpp"
#include "heuristics/learned/model.hpp"
#include "heuristics/learned/model_file.hpp"
#include "tests/support/checksummed_files.hpp"
#include "tests/support/faults.hpp"
#include "tests/support/files.hpp"
#include "tests/support/thread_executor.hpp"
#include "tests/support/truth.hpp"
#include "tools/solver/fast/beam_solver.hpp"
#include "tools/solver/fast/tile_beam.hpp"
#include "tools/training/learn.hpp"
#include "tools/training/trainer.hpp"

namespace loyd::test {
namespace {

using namespace learned;
using namespace solver;
using namespace tiles;
using namespace training;

using ByteBoard = std::vector<std::uint8_t>;

Model noisy_model(const Puzzle& puzzle, unsigned seed) {
  std::mt19937 random(seed);
  const std::size_t cells = puzzle.size.cells();
  Model model{.puzzle = puzzle,
              .weights = std::vector<std::int16_t>(Features(puzzle).count()),
              .inputs = std::vector<std::int8_t>(cells * cells * Model::kUnits),
              .outputs = std::vector<std::int8_t>(cells * Model::kUnits)};
  for (auto& weight : model.weights) weight = static_cast<int>(random() % 8001) - 4000;
  for (auto& input : model.inputs) input = static_cast<int>(random() % 255) - 127;
  for (auto& output : model.outputs) output = static_cast<int>(random() % 255) - 127;
  return model;
}

TileAtCell seeded_homes(const Puzzle& puzzle, unsigned seed) {
  std::mt19937_64 random(seed);
  return random_solvable_board(puzzle, random);
}

/// The tiles in order, with the blank put among them.
Board goal_of(const Puzzle& puzzle) {
  Tiles tiles(puzzle.size.cells() - 1);
  std::iota(tiles.begin(), tiles.end(), 1);
  tiles.insert(tiles.begin() + puzzle.blank_home, 0);
  return {puzzle.size, tiles};
}

bool solves(const Puzzle& puzzle, const TileAtCell& tile_at, const Result<TileMove, int>& result) {
  const Relabelling labels(goal_of(puzzle));
  Tiles tiles;
  for (const TileMove& move : result.path) tiles.push_back(labels.tile_of(move.tile));
  return result.status == Status::feasible && std::ssize(tiles) == result.cost &&
         leads_to(labels.board(tile_at), tiles, labels.goal());
}

/// The children that no earlier layer held, by their scores from scratch.
std::multiset<std::pair<int, ByteBoard>> fresh_children(const Evaluator& evaluator,
                                                        const std::set<ByteBoard>& layer,
                                                        const std::set<ByteBoard>& earlier) {
  std::multiset<std::pair<int, ByteBoard>> children;
  for (const ByteBoard& parent : layer) {
    const int blank = std::ranges::find(parent, evaluator.puzzle().blank_home) - parent.begin();
    for (const int cell : cells_around(evaluator.puzzle().size, blank)) {
      ByteBoard child = parent;
      std::swap(child[blank], child[cell]);
      if (!earlier.contains(child)) children.emplace(evaluator.score(child.data()), child);
    }
  }
  return children;
}

// Under random weights, any slip in a move's score changes which children are the best.
TEST(TileBeam, SlowEachLayerIsTheBestOfTheChildrenAsScoredFromScratch) {
  for (const Puzzle& puzzle : {Puzzle{{5, 5}, 12},
                               {{7, 7}, 48},
                               {{2, 9}, 3},
                               {{40, 2}, 0},
                               {{9, 11}, 50},
                               {{13, 12}, 155}}) {
    Model model = noisy_model(puzzle, 1);
    if (puzzle.size.cells() > 100) model.inputs = {};
    const Evaluator evaluator(model);
    // Near the goal, where tiles are in their home lines.
    std::mt19937 random(2);
    const Relabelling labels(goal_of(puzzle));
    const TileAtCell start =
        labels.relabel(random_walk(labels.goal(), 8 * puzzle.size.cells(), random));
    for (const Isa isa : {Isa::portable, best_isa()}) {
      SCOPED_TRACE(puzzle.size.to_string());
      std::set<ByteBoard> layer{{start.begin(), start.end()}};
      std::set<ByteBoard> earlier = layer;
      int layers = 0;
      const auto check = [&](const BeamView& view) {
        const auto children = fresh_children(evaluator, layer, earlier);
        layer.clear();
        int worst = std::numeric_limits<int>::min();
        for (std::size_t i = 0; i < view.count; ++i) {
          layer.emplace(view.board(i), view.board(i) + start.size());
          worst = std::max(worst, evaluator.score(view.board(i)));
        }
        EXPECT_LE(view.count, 30U);
        EXPECT_EQ(layer.size(), view.count);
        for (const auto& [score, child] : children)
          EXPECT_TRUE(score >= worst || layer.contains(child));
        earlier.insert(layer.begin(), layer.end());
        ++layers;
      };
      Control control;
      control.limits.nodes = 600;
      (void)tile_beam(evaluator, start, {.width = 30, .isa = isa, .on_layer = check}, control);
      EXPECT_GE(layers, 20);
    }
  }
}

TEST(TileBeam, SlowAWideEnoughBeamFindsTheShortestSolution) {
  for (const Puzzle& puzzle : {Puzzle{{2, 2}, 1}, {{3, 2}, 4}, {{2, 3}, 0}}) {
    const Relabelling labels(goal_of(puzzle));
    const BeamSolver solver(puzzle);
    for (const auto& [tiles, distance] : distances_from(labels.goal())) {
      const TileAtCell tile_at = labels.relabel(Board(puzzle.size, tiles));
      const auto found = solver.solve(tile_at, 1000, distance + 1, {});
      ASSERT_TRUE(solves(puzzle, tile_at, found));
      ASSERT_EQ(found.cost, distance);
      ASSERT_LE(found.lower_bound, distance);
      ASSERT_EQ(solver.solve(tile_at, 1000, distance, {}).status, Status::limit);
      ASSERT_EQ(solver.estimate(tile_at) == 0, distance == 0);
    }
  }
}

TEST(TileBeam, NeitherThreadsNorVectorsChangeTheResult) {
  const Puzzle puzzle{{4, 4}, 5};
  const Evaluator evaluator(formula_model(puzzle));
  const TileAtCell tile_at = seeded_homes(puzzle, 3);
  ThreadExecutor executor(3);
  const auto plain = tile_beam(evaluator, tile_at, {.width = 8000, .isa = Isa::portable}, {});
  const auto fast = tile_beam(evaluator, tile_at, {.width = 8000}, executor.control());
  EXPECT_TRUE(solves(puzzle, tile_at, plain));
  EXPECT_EQ(fast.path, plain.path);
  EXPECT_EQ(fast.counters, plain.counters);
  EXPECT_LE(fast.stored, 8000U);
  EXPECT_GT(fast.stored, 6000U);
}

TEST(TileBeam, TheWidestBeamFitsItsMemoryAndAWiderOneStops) {
  const Puzzle puzzle{{5, 5}, 0};
  const BeamSolver solver(puzzle);
  const TileAtCell tile_at = seeded_homes(puzzle, 4);
  Control control;
  control.limits.memory = 2 << 20;
  const std::size_t width = solver.widest(control.limits.memory, 140);
  EXPECT_TRUE(
      solves(puzzle, tile_at, solver.solve(tile_at, width, BeamSolver::kAnyLength, control)));
  const auto stopped = solver.solve(tile_at, 2 * width, BeamSolver::kAnyLength, control);
  EXPECT_EQ(stopped.status, Status::limit);
  EXPECT_FALSE(stopped.too_narrow);
  EXPECT_LE(stopped.stored_bytes, control.limits.memory);
  EXPECT_EQ(solver.widest(1000, 140), 0U);
}

TEST(TileBeam, GivenALengthToBeatItNarrowsToArriveWithinTheNodeLimit) {
  const Puzzle puzzle{{5, 5}, 0};
  const BeamSolver solver(puzzle);
  const TileAtCell tile_at = seeded_homes(puzzle, 5);
  Control control;
  control.limits.nodes = 100'000;
  const auto blind = solver.solve(tile_at, 1'000'000, BeamSolver::kAnyLength, control);
  EXPECT_EQ(blind.status, Status::limit);
  EXPECT_EQ(blind.counters.expanded, 100'000U);
  const auto paced = solver.solve(tile_at, 1'000'000, 140, control);
  EXPECT_TRUE(solves(puzzle, tile_at, paced));
  EXPECT_LE(paced.counters.expanded, 100'000U);
}

TEST(BeamSolver, SlowABuiltInModelServesEveryCornerAlikeAndBeatsTheFormula) {
  for (const int side : {5, 6, 7}) {
    const Puzzle first{{side, side}, 0};
    const BeamSolver solver(first);
    const BeamSolver formula = BeamSolver::formula(first);
    ASSERT_EQ(solver.name(), "learned");
    int saved = 0;
    for (unsigned seed = 0; seed < 5; ++seed) {
      const TileAtCell tile_at = seeded_homes(first, seed);
      const int length = solver.solve(tile_at, 100, BeamSolver::kAnyLength, {}).cost;
      saved += length;
      saved -= formula.solve(tile_at, 100, BeamSolver::kAnyLength, {}).cost;
      EXPECT_NEAR(solver.estimate(tile_at), length, 0.5 * length);

      const Symmetry turn = Symmetry::all(first.size)[1 + seed];
      const Puzzle puzzle{first.size, turn.cell(0)};
      TileAtCell turned(tile_at.size());
      for (int cell = 0; cell < side * side; ++cell)
        turned[turn.cell(cell)] = turn.cell(tile_at[cell]);
      const auto found = BeamSolver(puzzle).solve(turned, 100, BeamSolver::kAnyLength, {});
      EXPECT_TRUE(solves(puzzle, turned, found));
      EXPECT_NEAR(found.cost, length, 0.15 * length);
    }
    EXPECT_LT(saved, 0) << side;
  }
}

TEST(BeamSolver, TheFormulaServesOtherSizesAndGoals) {
  for (const Puzzle& puzzle :
       {Puzzle{{5, 5}, 12}, {{6, 6}, 2}, {{8, 8}, 63}, {{3, 12}, 0}, {{10, 2}, 19}}) {
    const BeamSolver solver(puzzle);
    EXPECT_EQ(solver.name(), "formula");
    const TileAtCell tile_at = seeded_homes(puzzle, 6);
    EXPECT_TRUE(solves(puzzle, tile_at, solver.solve(tile_at, 500, BeamSolver::kAnyLength, {})))
        << puzzle.size.to_string();
  }
  EXPECT_THAT([] { return BeamSolver(Puzzle{{17, 16}, 0}); }, Fails(Fault::input, "256 cells"));
}

TEST(FloatModel, IsNotMadeOnceALimitIsReached) {
  const Limits limits{.deadline = Clock::now(), .stop = {}};
  EXPECT_THAT([&] { return FloatModel(formula_model(Puzzle{{4, 3}, 5}), 1, limits); },
              Fails(Fault::stopped));
}

TEST(FloatModel, ScoresAsItsRoundedModelDoes) {
  const Puzzle puzzle{{4, 3}, 5};
  FloatModel network(formula_model(puzzle), 1);
  const Evaluator evaluator(network.rounded());
  FloatModel::ForwardPass pass;
  for (unsigned seed = 0; seed < 20; ++seed) {
    const TileAtCell tile_at = seeded_homes(puzzle, seed);
    const ByteBoard board(tile_at.begin(), tile_at.end());
    network.forward(board.data(), pass);
    EXPECT_NEAR(pass.score, evaluator.score(board.data()) / double{Model::kScoreOne}, 0.1);
  }
}

TEST(Validation, PassesOnlyAModelThatIsNoWorse) {
  constexpr int kFailed = Validation::kFailed;
  EXPECT_TRUE((Validation{{10, 20}, {12, 18}}.passed()));
  EXPECT_FALSE((Validation{{10, 20}, {12, 19}}.passed()));
  EXPECT_FALSE((Validation{{10, 20}, {8, kFailed}}.passed()));
  EXPECT_TRUE((Validation{{10, kFailed}, {12, 30}}.passed()));
  EXPECT_FALSE((Validation{{kFailed, kFailed}, {kFailed, kFailed}}.passed()));
}

TEST(ModelFile, ItsBytesArePinnedAndItReadsBack) {
  const Scratch scratch;
  const Model model = noisy_model({{3, 2}, 4}, 7);
  OutputFile writer(scratch / "m", checksummed_file_type(kModelFormat, "model"));
  write_model(writer, model);
  EXPECT_EQ(read_model(scratch / "m"), model);
  const std::string bytes = read_file(scratch / "m");
  EXPECT_EQ(bytes.size(), 128 + (2 * (36 + 5 + (4 * 56 * 56))) + (36 * 32) + (6 * 32));
  EXPECT_EQ(hash_bytes(std::span(bytes)), 4236556860579366726U);
  EXPECT_THAT(read_header(scratch / "m", kModelFormat).fields,
              testing::ElementsAre(3, 2, 4, 32, 256));
}

TEST(ModelFile, AnIntactFileWithWrongFieldsIsDamaged) {
  const Scratch scratch;
  for (const std::vector<std::uint64_t>& fields : {std::vector<std::uint64_t>{},
                                                   {3, 2, 4, 32, 256},
                                                   {3, 2, 6, 32, 256},
                                                   {1, 2, 0, 32, 256},
                                                   {1ULL << 63, 2, 0, 32, 256}}) {
    forge_checksummed(scratch / "m", kModelFormat, fields, ByteBoard(10));
    EXPECT_THAT([&] { return read_model(scratch / "m"); }, Fails(Fault::damaged, "fields"));
  }
}

TEST(ModelFile, TheBuiltInModelsPassTheirChecksums) {
  for (const char* const size : {"5x5", "6x6", "7x7"}) {
    const Model model = read_model(fs::path(LOYD_SOURCE_DIR) / "heuristics/learned/models" /
                                   (std::string(size) + ".model"));
    EXPECT_EQ(model.puzzle.size.to_string(), size);
    EXPECT_EQ(model, model_from_image(built_in_model(model.puzzle.size)));
  }
}

}  // namespace
}  // namespace loyd::test
