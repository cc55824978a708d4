#include "tests/support/mtm_truth.hpp"

#include <algorithm>
#include <cstdlib>
#include <queue>
#include <utility>

namespace loyd::test {

std::vector<PlainMove> plain_moves(Size size, const Tiles& board, Metric metric) {
  const int blank = static_cast<int>(std::ranges::find(board, 0) - board.begin());
  std::vector<PlainMove> moves;
  for (int cell = 0; cell < size.cells(); ++cell) {
    const int down = size.row(cell) - size.row(blank);
    const int right = size.column(cell) - size.column(blank);
    const int steps = std::abs(down + right);
    if ((down == 0) == (right == 0) || (metric == Metric::stm && steps > 1)) continue;
    PlainMove& move = moves.emplace_back(PlainMove{board, {}});
    const int step = (cell - blank) / steps;
    for (int at = blank; at != cell; at += step) {
      move.slid.push_back(move.board[at + step]);
      std::swap(move.board[at], move.board[at + step]);
    }
  }
  return moves;
}

Exhaustive::Exhaustive(const Board& goal, Metric metric, int depth)
    : size_(goal.size()), metric_(metric) {
  std::queue<Tiles> queue;
  boards[queue.emplace(goal.tiles().begin(), goal.tiles().end())] = {0, 1};
  for (; !queue.empty(); queue.pop()) {
    furthest_ = queue.front();
    const Known here = boards.at(furthest_);
    if (here.distance == depth) continue;
    for (const PlainMove& move : plain_moves(size_, furthest_, metric)) {
      const auto [there, fresh] = boards.try_emplace(move.board, Known{here.distance + 1, 0});
      if (fresh) queue.push(move.board);
      if (there->second.distance > here.distance) there->second.solutions += here.solutions;
    }
  }
}

std::vector<Tiles> Exhaustive::solutions(const Tiles& board) const {
  const int distance = boards.at(board).distance;
  if (distance == 0) return {{}};
  std::vector<Tiles> all;
  for (const PlainMove& move : plain_moves(size_, board, metric_)) {
    const auto next = boards.find(move.board);
    if (next == boards.end() || next->second.distance >= distance) continue;
    for (Tiles& rest : solutions(move.board)) {
      rest.insert(rest.begin(), move.slid.begin(), move.slid.end());
      all.push_back(std::move(rest));
    }
  }
  return all;
}

std::vector<Tiles> Exhaustive::sample(std::size_t count) const {
  std::vector<Tiles> chosen{furthest_};
  const std::size_t stride = (boards.size() / count) | 1;
  for (std::size_t index = 0; const auto& [board, known] : boards) {
    if (index++ % stride == 0) chosen.push_back(board);
  }
  return chosen;
}

int count_slides(Board board, const Tiles& tiles) {
  int slides = 0;
  for (int last_step = 0; const Tile tile : tiles) {
    const int before = board.blank();
    board.slide(tile);
    slides += std::exchange(last_step, board.blank() - before) != board.blank() - before ? 1 : 0;
  }
  return slides;
}

}  // namespace loyd::test
