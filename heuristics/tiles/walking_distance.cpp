#include "heuristics/tiles/walking_distance.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cassert>
#include <numeric>

#include "engine/base/error.hpp"
#include "engine/base/limit_reason.hpp"
#include "engine/search/containers/state_table.hpp"

namespace loyd::tiles {
namespace {

/// The abstract states as a Domain. A state's code has the blank's line in its low 3 bits. Then
/// comes a count for each line and each home line except the last, whose count follows from the
/// others. A code takes at most 63 bits.
class LineCountDomain {
 public:
  using State = std::uint64_t;
  struct Move {
    int from = 0;  ///< The line that the tile leaves.
    int home = 0;
  };
  using Cost = int;

  LineCountDomain(int lines, int length)
      : lines_(lines), length_(length), bits_(std::bit_width(static_cast<unsigned>(length))) {
    assert(lines <= WalkingTable::kMaxLines && shift(lines, 0) <= 63);
  }

  [[nodiscard]] State code(const WalkingTable::LineCounts& line_counts, int blank_line) const {
    State code = blank_line;
    for (int line = 0; line < lines_; ++line) {
      for (int home = 0; home < lines_; ++home) code += one(line, home) * line_counts[line][home];
    }
    return code;
  }

  [[nodiscard]] static int blank_line(State code) { return static_cast<int>(code % 8); }

  template <class Visit>
  void for_each_move(State code, Visit visit) const {
    for (const int from : {blank_line(code) - 1, blank_line(code) + 1}) {
      if (from < 0 || from == lines_) continue;
      int rest = length_;
      for (int home = 0; home < lines_; ++home) {
        const int count = home == lines_ - 1 ? rest : (code >> shift(from, home)) % (1U << bits_);
        if (count > 0) visit(Move{from, home});
        rest -= count;
      }
    }
  }

  [[nodiscard]] State apply(State code, const Move& move) const {
    const int to = blank_line(code);
    return code - one(move.from, move.home) + one(to, move.home) - to + move.from;
  }
  [[nodiscard]] static Cost cost(State /*code*/, const Move& /*move*/) { return 1; }
  [[nodiscard]] static bool is_goal(State /*code*/) { return false; }

 private:
  [[nodiscard]] int shift(int line, int home) const {
    return 3 + (((line * (lines_ - 1)) + home) * bits_);
  }
  [[nodiscard]] State one(int line, int home) const {
    return home == lines_ - 1 ? 0 : State{1} << shift(line, home);
  }

  int lines_;
  int length_;
  int bits_;
};

}  // namespace

WalkingTable::WalkingTable(int lines, int length, int blank_line, const Limits& limits)
    : lines_(lines), length_(length) {
  const LineCountDomain domain(lines, length);
  LineCounts goal{};
  for (int line = 0; line < lines; ++line) goal[line][line] = length - (line == blank_line ? 1 : 0);
  MemoryBudget budget(limits.memory);
  StateTable<LineCountDomain> seen(domain, budget, limits);
  const auto number = [&](std::uint64_t code, int distance) {
    const auto [id, fresh] = seen.insert(code, seen.hash(code));
    if (fresh) {
      budget.take(sizeof(code) + sizeof(id) + 1 + (sizeof(id) * 2 * lines));
      distances_.push_back(distance);
    }
    return id;
  };
  number(domain.code(goal, blank_line), 0);
  for (NodeId id = 0; id < seen.size(); ++id) {
    const std::uint64_t code = seen[id].key;
    domain.for_each_move(code, [&](const LineCountDomain::Move& move) {
      number(domain.apply(code, move), distances_[id] + 1);
    });
  }
  codes_.resize(seen.size());
  next_.resize(seen.size() * 2 * lines);
  for (NodeId id = 0; id < seen.size(); ++id) {
    const std::uint64_t code = codes_[id] = seen[id].key;
    domain.for_each_move(code, [&](const LineCountDomain::Move& move) {
      const int side = move.from > LineCountDomain::blank_line(code) ? 1 : 0;
      next_[(((std::size_t{id} * 2) + side) * lines) + move.home] =
          number(domain.apply(code, move), 0);
    });
    if (id % 4096 == 0) throw_if_reached(limits);
  }
  by_code_.resize(codes_.size());
  std::iota(by_code_.begin(), by_code_.end(), 0);
  std::ranges::sort(by_code_, {}, [&](std::uint32_t id) { return codes_[id]; });
}

std::uint32_t WalkingTable::index(const LineCounts& line_counts, int blank_line) const {
  const std::uint64_t code = LineCountDomain(lines_, length_).code(line_counts, blank_line);
  return *std::ranges::lower_bound(by_code_, code, {},
                                   [&](std::uint32_t id) { return codes_[id]; });
}

std::size_t WalkingTable::bytes() const {
  return (codes_.size() * (sizeof(codes_[0]) + sizeof(by_code_[0]) + 1)) +
         (next_.size() * sizeof(next_[0]));
}

bool WalkingDistance::serves(Size size) {
  const auto [shorter, longer] = std::minmax(size.width, size.height);
  return longer <= 5 ? shorter <= 4 : longer == 6 && shorter == 2;
}

WalkingDistance::WalkingDistance(const Puzzle& puzzle, const Limits& limits)
    : cells_(puzzle.size.cells()) {
  const Size size = puzzle.size;
  if (!serves(size)) {
    throw Error(Fault::input,
                fmt::format("walking-distance serves boards up to 5x4, and 6x2; its tables for {} "
                            "would be too large, so use linear-conflict or a pdb: heuristic",
                            size.to_string()));
  }
  for (int cell = 0; cell < cells_; ++cell) {
    line_[0][cell] = size.row(cell);
    line_[1][cell] = size.column(cell);
  }
  const int row = size.row(puzzle.blank_home);
  const int column = size.column(puzzle.blank_home);
  tables_[0] = std::make_shared<const WalkingTable>(size.height, size.width, row, limits);
  tables_[1] = size.width == size.height && row == column
                   ? tables_[0]
                   : std::make_shared<const WalkingTable>(size.width, size.height, column, limits);
}

std::size_t WalkingDistance::bytes() const {
  return tables_[0]->bytes() + (tables_[1] == tables_[0] ? 0 : tables_[1]->bytes());
}

}  // namespace loyd::tiles
