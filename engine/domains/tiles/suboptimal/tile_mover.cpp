#include "engine/domains/tiles/suboptimal/tile_mover.hpp"

#include <algorithm>
#include <array>

namespace loyd {
namespace {

/// The cells around a tile, clockwise from the one above it.
constexpr std::array<Spot, 8> kRing{-kSpotDown, 1 - kSpotDown, 1,  kSpotDown + 1,
                                    kSpotDown,  kSpotDown - 1, -1, -kSpotDown - 1};

constexpr int kNoWay = 1 << 24;

bool touches(Spot from, Spot to) {
  return rows_apart(from, to) <= 1 && columns_apart(from, to) <= 1;
}

/// The vertical and the horizontal step towards a cell; 0 where there is no way to go.
std::array<Spot, 2> steps_to(Spot from, Spot to) {
  const auto sign = [](int value) { return static_cast<int>(value > 0) - (value < 0 ? 1 : 0); };
  return {sign(spot_row(to) - spot_row(from)) * kSpotDown,
          sign(spot_column(to) - spot_column(from))};
}

int ring_index(Spot offset) {
  constexpr std::array kByReadingOrder{7, 0, 1, 6, 0, 2, 5, 4, 3};
  const Spot from_corner = offset + kSpotDown + 1;
  return kByReadingOrder[(3 * (from_corner >> 8)) + (from_corner & 255)];
}

/// What a tile's place counts for. The square does 2% better than the distance itself.
int toll(Spot at, Spot home) {
  const int rows = spot_row(at) - spot_row(home);
  const int columns = spot_column(at) - spot_column(home);
  return (rows * rows) + (columns * columns);
}

/// The moves that carry a tile on, when its last step was along the axis with `along` steps left.
int carriage(int along, int across) {
  const int turns = across > along ? (2 * along) + 1 : 2 * across;
  return (5 * (along + across)) - (2 * turns);
}

}  // namespace

Porter::Porter(const Puzzle& puzzle, const Homes& homes, int foresight)
    : size_(puzzle.size),
      foresight_(foresight),
      move_score_((puzzle.size.width + puzzle.size.height) / 4 + 1),
      homes_(spot_count(size_)),
      places_(homes_.size()),
      open_(homes_.size()) {
  for (int cell = 0; cell < puzzle.size.cells(); ++cell) {
    const Spot at = spot_of(size_, cell);
    homes_[at] = spot_of(size_, homes[cell]);
    places_[homes_[at]] = at;
    open_[at] = 1;
  }
  blank_ = find(spot_of(size_, puzzle.blank_home));
}

void Porter::step(Spot to) {
  places_[homes_[to]] = blank_;
  shift(to);
  trail_.push_back(cell_of(size_, to));
}

int Porter::toll_of(Spot from, Spot to) const {
  return toll(to, homes_[from]) - toll(from, homes_[from]);
}

int Porter::shift(Spot to) {
  const int added = toll_of(to, blank_);
  homes_[blank_] = homes_[to];
  blank_ = to;
  return added;
}

void Porter::approach(Spot tile, Spot aim) {
  while (!touches(blank_, tile)) step(best_stride(blank_, tile, aim, foresight_ + 1).to);
}

/// The blank never comes back to a cell on its way, so nothing need be moved to look ahead.
Porter::Stride Porter::best_stride(Spot from, Spot tile, Spot aim, int depth) const {
  Stride best{.score = kNoWay, .to = from + kSpotDown};
  for (const Spot way : steps_to(from, aim)) {
    const Spot to = from + way;
    if (way == 0 || open_[to] == 0) continue;
    int score = toll_of(to, from);
    if (depth > 1 && !touches(to, tile)) score += best_stride(to, tile, aim, depth - 1).score;
    if (score < best.score) best = {score, to};
  }
  return best;
}

void Porter::nudge(Spot home, Spot target) {
  const Spot tile = find(home);
  if (!touches(blank_, tile)) {
    const auto [down, right] = steps_to(tile, target);
    const bool upright = rows_apart(tile, target) > columns_apart(tile, target);
    approach(tile, tile + (upright && open_[tile + down] != 0 ? down : right));
  }
  const Circuit circuit = best_circuit(tile, target, foresight_);
  for (int i = 0, at = ring_index(blank_ - tile); i < circuit.steps; ++i) {
    step(tile + kRing[(at += circuit.turn) & 7]);
  }
  step(tile);
}

Porter::Circuit Porter::best_circuit(Spot tile, Spot target, int depth) {
  Circuit best{.score = kNoWay};
  const int start = ring_index(blank_ - tile);
  const auto consider = [&](int turn, int steps) {
    for (int i = 1; i <= steps; ++i) {
      if (open_[tile + kRing[(start + (i * turn)) & 7]] == 0) return false;
    }
    Circuit circuit{0, turn, steps};
    circuit.score = try_circuit(tile, target, circuit, depth);
    if (circuit.score < best.score) best = circuit;
    return true;
  };
  for (const Spot way : steps_to(tile, target)) {
    if (way == 0) continue;
    const int clockwise = (ring_index(way) - start) & 7;
    const int turn = clockwise <= 4 ? 1 : -1;
    const int steps = std::min(clockwise, 8 - clockwise);
    if (!consider(turn, steps) || steps == 4) consider(-turn, 8 - steps);
  }
  return best;
}

/// Makes the circuit, scores it with the best that can follow, and takes it back.
int Porter::try_circuit(Spot tile, Spot target, const Circuit& circuit, int depth) {
  const int start = ring_index(blank_ - tile);
  const auto around = [&](int i) { return tile + kRing[(start + (i * circuit.turn)) & 7]; };
  int score = move_score_ * (circuit.steps + 1);
  for (int i = 1; i <= circuit.steps; ++i) score += shift(around(i));
  const Spot front = blank_;
  if (depth > 1 && front != target) {
    shift(tile);
    score += best_circuit(front, target, depth - 1).score;
    shift(front);
  } else {
    const int rows = rows_apart(front, target);
    const int columns = columns_apart(front, target);
    const bool upright = rows_apart(front, tile) != 0;
    score += move_score_ * (upright ? carriage(rows, columns) : carriage(columns, rows));
  }
  for (int i = circuit.steps; i > 0;) shift(around(--i));
  return score;
}

}  // namespace loyd
