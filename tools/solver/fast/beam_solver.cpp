#include "tools/solver/fast/beam_solver.hpp"

#include <fmt/core.h>

#include <array>
#include <cassert>
#include <optional>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/domains/tiles/direction.hpp"
#include "engine/domains/tiles/symmetry.hpp"
#include "engine/search/beam/widening.hpp"
#include "heuristics/learned/model.hpp"
#include "heuristics/learned/model_file.hpp"
#include "tools/solver/fast/slide_beam.hpp"
#include "tools/solver/fast/tile_beam.hpp"

namespace loyd::solver {
namespace {

static_assert(BeamSolver::kMostCells == learned::Features::kMostCells);

std::optional<tiles::Symmetry> symmetry_onto(const tiles::Puzzle& from, const tiles::Puzzle& to) {
  if (from.size != to.size) return std::nullopt;
  for (const tiles::Symmetry& symmetry : tiles::Symmetry::onto_itself(from.size)) {
    if (symmetry.cell(from.blank_home) == to.blank_home) return symmetry;
  }
  return std::nullopt;
}

std::string describe_goal(const tiles::Puzzle& puzzle) {
  return fmt::format("{} with the goal's blank in row {}, column {}", puzzle.size.to_string(),
                     puzzle.size.row(puzzle.blank_home) + 1,
                     puzzle.size.column(puzzle.blank_home) + 1);
}

bool has_built_in(const tiles::Puzzle& puzzle) {
  return !learned::built_in_model(puzzle.size).empty() && symmetry_onto(puzzle, {puzzle.size, 0});
}

}  // namespace

BeamSolver::BeamSolver(const tiles::Puzzle& puzzle)
    : BeamSolver(has_built_in(puzzle) ? built_in(puzzle) : formula(puzzle)) {}

BeamSolver::BeamSolver(const tiles::Puzzle& puzzle, learned::Model model, std::string name)
    : name_(std::move(name)) {
  const std::optional<tiles::Symmetry> symmetry = symmetry_onto(puzzle, model.puzzle);
  if (!symmetry) {
    throw Error(Fault::input,
                fmt::format("the model {} is for {}, and this board is {}; loyd learn makes one "
                            "for any size and goal",
                            name_, describe_goal(model.puzzle), describe_goal(puzzle)));
  }
  from_model_.resize(puzzle.size.cells());
  for (int cell = 0; cell < puzzle.size.cells(); ++cell) {
    from_model_[to_model_.emplace_back(symmetry->cell(cell))] = cell;
  }
  evaluator_ = std::make_shared<learned::Evaluator>(std::move(model));
}

BeamSolver BeamSolver::formula(const tiles::Puzzle& puzzle) {
  return {puzzle, learned::formula_model(puzzle), std::string(kFormulaName)};
}

BeamSolver BeamSolver::built_in(const tiles::Puzzle& puzzle) {
  if (!has_built_in(puzzle)) {
    throw Error(Fault::input, fmt::format("no built-in model serves {}; use formula, or make a "
                                          "model with loyd learn and use learned:FILE",
                                          describe_goal(puzzle)));
  }
  return {puzzle, learned::model_from_image(learned::built_in_model(puzzle.size)),
          std::string(kBuiltInName)};
}

BeamSolver BeamSolver::from_file(const tiles::Puzzle& puzzle, const std::filesystem::path& path) {
  return {puzzle, learned::read_model(path), fmt::format("{}:{}", kBuiltInName, path.string())};
}

std::string_view BeamSolver::default_name(const tiles::Puzzle& puzzle) {
  return has_built_in(puzzle) ? kBuiltInName : kFormulaName;
}

tiles::TileAtCell BeamSolver::as_model_sees(const tiles::TileAtCell& board) const {
  assert(board.size() == to_model_.size());
  tiles::TileAtCell mapped(board.size());
  for (std::size_t cell = 0; cell < board.size(); ++cell) {
    mapped[to_model_[cell]] = to_model_[board[cell]];
  }
  return mapped;
}

Result<std::uint16_t, int> BeamSolver::solve_in_slides(const tiles::TileAtCell& board,
                                                       std::size_t width,
                                                       const Control& control) const {
  const tiles::Puzzle& puzzle = evaluator_->puzzle();
  const tiles::TileAtCell mapped = as_model_sees(board);
  auto result = learned::slide_beam(*evaluator_, mapped, width, control);
  int blank = puzzle.blank_cell(mapped);
  for (const int end : std::exchange(result.path, {})) {
    for (const int step = tiles::step_towards(puzzle.size, blank, end); blank != end;) {
      result.path.push_back(from_model_[blank += step]);
    }
  }
  return result;
}

Result<tiles::TileMove, int> BeamSolver::solve(const tiles::TileAtCell& board, std::size_t width,
                                               int shorter_than, const Control& control) const {
  auto result = learned::tile_beam(*evaluator_, as_model_sees(board),
                                   {.width = width, .shorter_than = shorter_than}, control);
  for (tiles::TileMove& move : result.path) {
    move = {from_model_[move.tile], from_model_[move.from], from_model_[move.to]};
  }
  return result;
}

Result<tiles::TileMove, int> BeamSolver::solve(const tiles::TileAtCell& board,
                                               const Control& control) const {
  const auto once = [&](std::size_t width, int shorter_than, const Control& limited) {
    return solve(board, width, shorter_than, limited);
  };
  auto best = BeamWidening(control.limits).run<tiles::TileMove, int>(once, control);
  if (best.solved()) best.status = Status::feasible;
  return best;
}

std::size_t BeamSolver::widest(std::size_t memory_bytes, int expected_length) const {
  return learned::widest_tile_beam(evaluator_->model(), memory_bytes, expected_length);
}

std::size_t BeamSolver::bytes() const { return evaluator_->bytes(); }

int BeamSolver::estimate(const tiles::TileAtCell& board) const {
  std::array<std::uint8_t, kMostCells> mapped{};
  for (std::size_t cell = 0; cell < board.size(); ++cell) {
    mapped[to_model_[cell]] = to_model_[board[cell]];
  }
  return evaluator_->moves(mapped.data());
}

}  // namespace loyd::solver
