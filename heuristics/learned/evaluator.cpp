#include "heuristics/learned/evaluator.hpp"

#include <algorithm>
#include <cassert>
#include <cstdlib>
#include <numeric>
#include <random>
#include <span>
#include <utility>

#include "heuristics/learned/vector_ops.hpp"

namespace loyd::learned {
namespace {

using Offset = Features::Offset;

/// Displacements are clamped. Along the axis of a move, the displacements before and after it
/// together distinguish one more offset than either does alone.
constexpr int kOffsetsAlong = Features::kSpan + 1;
constexpr int kOffsetsPerDirection = kOffsetsAlong * Features::kSpan;

constexpr Offset minus(Offset a, Offset b) { return {a.rows - b.rows, a.columns - b.columns}; }

/// Returns the offset that lies `along` cells in the blank's direction and `aside` cells across it.
constexpr Offset oriented(Direction direction, int along, int aside) {
  const int sign = direction == Direction::up || direction == Direction::left ? -1 : 1;
  const bool vertical = direction == Direction::up || direction == Direction::down;
  return vertical ? Offset{sign * along, aside} : Offset{aside, sign * along};
}

/// Returns the offset from the blank of surrounding cell `i`.
constexpr Offset cell_around(Direction direction, int i) {
  constexpr std::array<std::array<int, 2>, Evaluator::kAround> kCells{
      {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 1}, {2, -1}, {2, 0}, {2, 1}}};
  return oriented(direction, kCells[i][0], kCells[i][1]);
}

/// `to_home` is the offset from the blank's cell to the moving tile's home.
int pair_row_of(Direction direction, Offset to_home) {
  const auto dot = [&](Offset unit) {
    return (to_home.rows * unit.rows) + (to_home.columns * unit.columns);
  };
  constexpr int kReach = Features::kReach;
  const int along = std::clamp(dot(oriented(direction, 1, 0)), -kReach, kReach + 1) + kReach;
  const int aside = std::clamp(dot(oriented(direction, 0, 1)), -kReach, kReach) + kReach;
  return (static_cast<int>(direction) * kOffsetsPerDirection) + (along * Features::kSpan) + aside;
}

/// The weights of the pair features for two cells that are `offset` apart. Cells that are not
/// adjacent have no such features.
class PairWeights {
 public:
  PairWeights(const Model& model, const Features& features, Offset offset)
      : model_(model), features_(features) {
    for (; pairing_ < Features::kPairings.size(); ++pairing_) {
      is_reversed_ = minus({}, offset) == Features::kPairings[pairing_];
      if (is_reversed_ || offset == Features::kPairings[pairing_]) return;
    }
  }

  /// `here` and `there` are the displacements of the two cells.
  [[nodiscard]] int operator()(int here, int there) const {
    if (pairing_ == Features::kPairings.size()) return 0;
    if (is_reversed_) std::swap(here, there);
    return model_.weights[features_.pair(pairing_, here, there)];
  }

 private:
  const Model& model_;
  const Features& features_;
  std::size_t pairing_ = 0;  // It is past the last pairing if the cells are not adjacent.
  bool is_reversed_ = false;
};

}  // namespace

Evaluator::Evaluator(Model model) : model_(std::move(model)), features_(model_.puzzle) {
  const int cells = features_.cells();
  assert(std::cmp_equal(model_.weights.size(), features_.count()));
  std::mt19937 random(cells);
  Keys keys;
  for (int cell = 0; cell < cells; ++cell) {
    keys.cells.push_back(random());
    keys.tiles.push_back(random());
  }
  pair_changes_.resize(kDirections.size() * kOffsetsPerDirection * kPairRow);
  for (const Direction direction : kDirections) add_pair_rows(direction);
  steps_.resize(cells * kDirections.size());
  effects_.resize(steps_.size() * cells);
  crossings_.resize(steps_.size());
  if (model_.has_hidden_layer()) shifts_.resize(effects_.size());
  for (int cell = 0; cell < cells; ++cell) {
    for (const Direction direction : kDirections) add_step(cell, direction, keys);
    if (!model_.has_hidden_layer()) continue;
    std::copy_n(&model_.outputs[cell * Model::kUnits], Model::kUnits,
                outputs_.emplace_back().values.begin());
  }
  std::vector<std::uint8_t> goal(cells);
  std::iota(goal.begin(), goal.end(), 0);
  goal_score_ = score(goal.data());
}

void Evaluator::add_pair_rows(Direction direction) {
  constexpr int kBlank = Features::kBlankDisplacement;
  const Offset target = oriented(direction, 1, 0);
  for (int index = 0; index < kOffsetsPerDirection; ++index) {
    const Offset to_home = oriented(direction, (index / Features::kSpan) - Features::kReach,
                                    (index % Features::kSpan) - Features::kReach);
    const int before = Features::displacement_of(minus(to_home, target));
    const int after = Features::displacement_of(to_home);
    std::int16_t* const row = &pair_changes_[pair_row_of(direction, to_home) * kPairRow];
    for (int i = 0; i < kAround; ++i) {
      const PairWeights from_blank(model_, features_, cell_around(direction, i));
      const PairWeights from_target(model_, features_, minus(cell_around(direction, i), target));
      for (int other = 0; other < kBlank; ++other) {
        row[(i * Features::kDisplacements) + other] =
            from_blank(after, other) - from_blank(kBlank, other) + from_target(kBlank, other) -
            from_target(before, other);
      }
    }
  }
}

void Evaluator::add_step(int blank, Direction direction, const Keys& keys) {
  const Offset forward = oriented(direction, 1, 0);
  Step& step = steps_[index(blank, direction)];
  const int target = step.target = features_.cell_at_offset(blank, forward);
  if (target < 0) return;
  crossings_[index(blank, direction)] =
      crossing_of(forward.rows != 0 ? Axis::row : Axis::column, blank, target);
  for (int i = 0; i < kAround; ++i) {
    const int cell = features_.cell_at_offset(blank, cell_around(direction, i));
    step.around[i] = cell < 0 ? blank : cell;
  }

  const int blank_home = puzzle().blank_home;
  const PairWeights with_blank(model_, features_, forward);
  // Adds up `of(feature)` for the two position features that the move creates, and subtracts it for
  // the two that the move removes.
  const auto change = [&](int tile, auto of) {
    return of(features_.position(blank, tile)) + of(features_.position(target, blank_home)) -
           of(features_.position(target, tile)) - of(features_.position(blank, blank_home));
  };
  for (int tile = 0; tile < features_.cells(); ++tile) {
    const Offset before = features_.offset_between(target, tile);
    const Offset after = features_.offset_between(blank, tile);
    const int was = std::abs(forward.rows != 0 ? before.rows : before.columns);
    const int is = std::abs(forward.rows != 0 ? after.rows : after.columns);
    const int score = change(tile, [&](int feature) { return model_.weights[feature]; }) +
                      with_blank(Features::displacement_of(after), Features::kBlankDisplacement) -
                      with_blank(Features::kBlankDisplacement, Features::displacement_of(before));
    // A board's hash is the sum, over its tiles, of the tile's key times the key of its cell.
    const std::uint32_t hash = keys.tiles[tile] * (keys.cells[blank] - keys.cells[target]);
    const std::size_t at = (index(blank, direction) * features_.cells()) + tile;
    effects_[at] = {
        .rank = rank_of(score, hash),
        .pair_row = static_cast<std::uint32_t>(pair_row_of(direction, after) * kPairRow),
        .displacement = static_cast<std::uint8_t>(Features::displacement_of(after)),
        .distance = static_cast<std::int8_t>(is - was),
        .line_change = is == 0 ? LineChange::enters : LineChange::none};
    if (was == 0) effects_[at].line_change = LineChange::leaves;
    if (!model_.has_hidden_layer()) continue;
    HiddenUnits shift;
    for (int i = 0; i < Model::kUnits; ++i) {
      shift.values[i] =
          change(tile, [&](int feature) { return model_.inputs[(feature * Model::kUnits) + i]; });
    }
    shifts_[at] = shift;
  }
}

Crossing Evaluator::crossing_of(Axis axis, int blank, int target) const {
  const Size size = puzzle().size;
  const bool rows = axis == Axis::row;
  const auto first_of_line = [&](int cell) {
    return features_.line(axis, cell) * (rows ? size.width : 1);
  };
  Crossing crossing{.first = first_of_line(std::min(blank, target))};
  crossing.displacement_mask = rows ? 0b111'000 : 0b000'111;
  crossing.displacement_at_home = Features::displacement_of({}) & crossing.displacement_mask;
  for (const LineChange line_change : {LineChange::enters, LineChange::leaves}) {
    const int own = line_change == LineChange::enters ? blank : target;
    Crossing::Line& line = crossing.lines[static_cast<int>(line_change)];
    line.weight = model_.weights[features_.conflict(axis, features_.line(axis, own))] *
                  (line_change == LineChange::enters ? 1 : -1);
    for (int i = 0; i < (rows ? size.width : size.height); ++i) {
      const int cell = first_of_line(own) + (rows ? i : i * size.width);
      const int part = (cell - crossing.first) / Crossing::kPart;
      const std::uint32_t bit = std::uint32_t{1} << ((cell - crossing.first) % Crossing::kPart);
      crossing.parts = std::max(crossing.parts, part + 1);
      if (cell != own) line.parts[part].others |= bit;
      if (cell < own) line.parts[part].earlier |= bit;
    }
  }
  return crossing;
}

HiddenUnits Evaluator::sums(const std::uint8_t* board) const {
  HiddenUnits sums{};
  for (int cell = 0; cell < features_.cells(); ++cell) {
    const std::int8_t* const row =
        &model_.inputs[features_.position(cell, board[cell]) * Model::kUnits];
    for (int i = 0; i < Model::kUnits; ++i) sums.values[i] += row[i];
  }
  return sums;
}

std::size_t Evaluator::bytes() const {
  const auto total = [](const auto&... tables) { return (std::span(tables).size_bytes() + ...); };
  return total(model_.weights, model_.inputs, model_.outputs, steps_, effects_, shifts_, outputs_,
               crossings_, pair_changes_);
}

int Evaluator::score(const std::uint8_t* board) const {
  int total = 0;
  features_.for_each(board, [&](int feature) { total += model_.weights[feature]; });
  if (!model_.has_hidden_layer()) return total;
  const int blank = std::find(board, board + features_.cells(), puzzle().blank_home) - board;
  return total + PortableOps::output(sums(board).values.data(), {}, outputs(blank));
}

int Evaluator::moves(const std::uint8_t* board) const {
  if (std::is_sorted(board, board + features_.cells())) return 0;
  return std::max(1, (score(board) - goal_score_) / model_.score_per_move);
}

}  // namespace loyd::learned
