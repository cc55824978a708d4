#include "engine/domains/tiles/suboptimal/tile_mover.hpp"

#include <algorithm>
#include <array>
#include <cassert>

namespace loyd::tiles {
namespace {

/// The cells around a tile, clockwise from the one above it.
constexpr std::array<PaddedCell, 8> kRing{
    -kPaddedRowStride, 1 - kPaddedRowStride, 1,  kPaddedRowStride + 1,
    kPaddedRowStride,  kPaddedRowStride - 1, -1, -kPaddedRowStride - 1};

constexpr int kBlocked = 1 << 24;

bool touches(PaddedCell from, PaddedCell to) {
  return rows_apart(from, to) <= 1 && columns_apart(from, to) <= 1;
}

/// Returns the vertical and the horizontal step towards `to`. A step is 0 if `from` is already in
/// line.
std::array<PaddedCell, 2> steps_to(PaddedCell from, PaddedCell to) {
  const auto sign = [](int value) { return static_cast<int>(value > 0) - (value < 0 ? 1 : 0); };
  return {sign(padded_row(to) - padded_row(from)) * kPaddedRowStride,
          sign(padded_column(to) - padded_column(from))};
}

int ring_index(PaddedCell offset) {
  constexpr std::array kByReadingOrder{7, 0, 1, 6, 0, 2, 5, 4, 3};
  const PaddedCell from_corner = offset + kPaddedRowStride + 1;
  return kByReadingOrder[(3 * (from_corner >> 8)) + (from_corner & 255)];
}

/// The penalty for a tile's position. The squared distance gives solutions 2% shorter than the
/// distance does.
int penalty(PaddedCell at, PaddedCell home) {
  const int rows = padded_row(at) - padded_row(home);
  const int columns = padded_column(at) - padded_column(home);
  return (rows * rows) + (columns * columns);
}

/// Returns the moves that take a tile the rest of the way. Its last step was along the axis on
/// which `along` steps remain.
int transport_cost(int along, int across) {
  const int turns = across > along ? (2 * along) + 1 : 2 * across;
  return (5 * (along + across)) - (2 * turns);
}

}  // namespace

TileMover::TileMover(const Puzzle& puzzle, const TileAtCell& board, int lookahead)
    : size_(puzzle.size),
      lookahead_(lookahead),
      move_score_((puzzle.size.width + puzzle.size.height) / 4 + 1),
      tile_at_(padded_board(size_, board)),
      cell_of_tile_(tile_at_.size()),
      open_(tile_at_.size()) {
  for (int cell = 0; cell < puzzle.size.cells(); ++cell) {
    const PaddedCell at = to_padded_cell(size_, cell);

    cell_of_tile_[tile_at_[at]] = at;
    open_[at] = 1;
  }
  blank_ = find(to_padded_cell(size_, puzzle.blank_home));
}

void TileMover::step(PaddedCell to) {
  assert(steps_apart(blank_, to) == 1 && tile_at_[to] != 0);
  cell_of_tile_[tile_at_[to]] = blank_;
  shift(to);
  blank_path_.push_back(cell_of(size_, to));
}

int TileMover::penalty_of(PaddedCell from, PaddedCell to) const {
  return penalty(to, tile_at_[from]) - penalty(from, tile_at_[from]);
}

int TileMover::shift(PaddedCell to) {
  const int added = penalty_of(to, blank_);
  tile_at_[blank_] = tile_at_[to];
  blank_ = to;
  return added;
}

void TileMover::approach(PaddedCell tile, PaddedCell waypoint) {
  while (!touches(blank_, tile)) step(best_blank_step(blank_, tile, waypoint, lookahead_ + 1).to);
}

/// The blank never revisits a cell on its way, so looking ahead does not need to move any tile.
TileMover::BlankStep TileMover::best_blank_step(PaddedCell from, PaddedCell tile,
                                                PaddedCell waypoint, int depth) const {
  BlankStep best{.score = kBlocked, .to = from + kPaddedRowStride};
  for (const PaddedCell direction : steps_to(from, waypoint)) {
    const PaddedCell to = from + direction;
    if (direction == 0 || open_[to] == 0) continue;
    int score = penalty_of(to, from);
    if (depth > 1 && !touches(to, tile))
      score += best_blank_step(to, tile, waypoint, depth - 1).score;
    if (score < best.score) best = {score, to};
  }
  return best;
}

void TileMover::step_tile_towards(PaddedCell home, PaddedCell target) {
  const PaddedCell tile = find(home);
  if (!touches(blank_, tile)) {
    const auto [down, right] = steps_to(tile, target);
    const bool vertical = rows_apart(tile, target) > columns_apart(tile, target);
    approach(tile, tile + (vertical && open_[tile + down] != 0 ? down : right));
  }
  const Detour detour = best_detour(tile, target, lookahead_);
  for (int i = 0, at = ring_index(blank_ - tile); i < detour.steps; ++i) {
    step(tile + kRing[(at += detour.turn) & 7]);
  }
  step(tile);
}

TileMover::Detour TileMover::best_detour(PaddedCell tile, PaddedCell target, int depth) {
  Detour best{.score = kBlocked};
  const int start = ring_index(blank_ - tile);
  const auto consider = [&](int turn, int steps) {
    for (int i = 1; i <= steps; ++i) {
      if (open_[tile + kRing[(start + (i * turn)) & 7]] == 0) return false;
    }
    Detour detour{0, turn, steps};
    detour.score = try_detour(tile, target, detour, depth);
    if (detour.score < best.score) best = detour;
    return true;
  };
  for (const PaddedCell direction : steps_to(tile, target)) {
    if (direction == 0) continue;
    const int clockwise = (ring_index(direction) - start) & 7;
    const int turn = clockwise <= 4 ? 1 : -1;
    const int steps = std::min(clockwise, 8 - clockwise);
    if (!consider(turn, steps) || steps == 4) consider(-turn, 8 - steps);
  }
  return best;
}

/// Makes the detour, scores it together with the best continuation, and undoes it.
int TileMover::try_detour(PaddedCell tile, PaddedCell target, const Detour& detour, int depth) {
  const int start = ring_index(blank_ - tile);
  const auto around = [&](int i) { return tile + kRing[(start + (i * detour.turn)) & 7]; };
  int score = move_score_ * (detour.steps + 1);
  for (int i = 1; i <= detour.steps; ++i) score += shift(around(i));
  const PaddedCell front = blank_;
  if (depth > 1 && front != target) {
    shift(tile);
    score += best_detour(front, target, depth - 1).score;
    shift(front);
  } else {
    const int rows = rows_apart(front, target);
    const int columns = columns_apart(front, target);
    const bool vertical = rows_apart(front, tile) != 0;
    score +=
        move_score_ * (vertical ? transport_cost(rows, columns) : transport_cost(columns, rows));
  }
  for (int i = detour.steps; i > 0;) shift(around(--i));
  return score;
}

}  // namespace loyd::tiles
