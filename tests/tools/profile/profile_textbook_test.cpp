// The two experiments of docs/teaching.md. Plain searches that count as the books do, on the same
// boards, check the manual's reasons for the differences.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "tests/support/profiles.hpp"

namespace loyd::test {
namespace {

enum class BookEstimate : std::uint8_t { zero, misplaced, manhattan };

struct BookBoard {
  std::array<char, 9> tiles{};
  int blank = 0;

  explicit BookBoard(const std::string& text) {
    for (int cell = 0; cell < 9; ++cell) tiles[cell] = text[2 * cell] - '0';
    blank = std::ranges::find(tiles, 0) - tiles.begin();
  }

  [[nodiscard]] bool solved() const { return tiles == std::array<char, 9>{1, 2, 3, 4, 5, 6, 7, 8}; }

  [[nodiscard]] int estimate(BookEstimate kind) const {
    int sum = 0;
    for (int cell = 0; cell < 9 && kind != BookEstimate::zero; ++cell) {
      const int home = tiles[cell] - 1;
      if (home < 0 || home == cell) continue;
      const int steps = std::abs((cell / 3) - (home / 3)) + std::abs((cell % 3) - (home % 3));
      sum += kind == BookEstimate::manhattan ? steps : 1;
    }
    return sum;
  }

  /// Stops, and returns true, when `visit` does.
  [[nodiscard]] bool any_child(auto visit) const {
    const std::array cells{blank - 3, blank % 3 > 0 ? blank - 1 : -1,
                           blank % 3 < 2 ? blank + 1 : -1, blank + 3};
    for (const int cell : cells) {
      if (cell < 0 || cell > 8) continue;
      BookBoard child = *this;
      std::swap(child.tiles[blank], child.tiles[cell]);
      child.blank = cell;
      if (visit(child)) return true;
    }
    return false;
  }
};

struct BookDeepening {
  BookEstimate kind;
  bool as_in_books;  // It takes moves back, and expands no node at its depth limit.
  double visited = 0;
  double expanded = 0;
  int least_excess = 0;

  void solve(const BookBoard& board) {
    for (int bound = board.estimate(kind);; bound += least_excess) {
      least_excess = 2;
      if (within(bound, board, -1)) return;
    }
  }

  bool within(int moves, const BookBoard& board, int before) {
    ++visited;
    const int excess = std::max(board.estimate(kind), as_in_books ? 1 : 0) - moves;
    if (moves >= 0 && board.solved()) return true;
    if (excess > 0) {
      least_excess = std::min(least_excess, excess);
      return false;
    }
    ++expanded;
    return board.any_child([&](const BookBoard& child) {
      return (as_in_books || child.blank != before) && within(moves - 1, child, board.blank);
    });
  }
};

/// The children that A* makes when, among nodes of equal f, it takes the oldest.
double generated_oldest_first(const BookBoard& start, BookEstimate kind) {
  std::multimap<int, std::tuple<BookBoard, int, int>> open{{0, {start, 0, -1}}};
  std::set<std::array<char, 9>> closed;
  for (double generated = 0;; open.erase(open.begin())) {
    const BookBoard board = std::get<0>(open.begin()->second);
    const int g = std::get<1>(open.begin()->second) + 1;
    const int before = std::get<2>(open.begin()->second);
    if (board.solved()) return generated;
    if (!closed.insert(board.tiles).second) continue;
    std::ignore = board.any_child([&](const BookBoard& child) {
      if (child.blank == before) return false;
      ++generated;
      open.insert({g + child.estimate(kind), {child, g, board.blank}});
      return false;
    });
  }
}

nlohmann::json book_row(const Outcome& profile, const char* algorithm, const char* heuristic,
                        int depth) {
  for (const nlohmann::json& row : profile_records(profile, "depth")) {
    if (row["algorithm"] == algorithm && row["heuristic"] == heuristic && row["depth"] == depth) {
      return row;
    }
  }
  return {};
}

std::vector<BookBoard> book_boards(int depth) {
  std::vector<BookBoard> boards;
  for (const auto& record : run_loyd({"scramble", "--size", "3x3", "--count", "100", "--seed", "1",
                                      "--distance", std::to_string(depth), "--json"})
                                .records()) {
    boards.emplace_back(record["board"].get<std::string>());
  }
  return boards;
}

/// Prints the figure for the manual.
void expect_like_book(const char* what, double figure, double book, double tolerance) {
  std::printf("%s: %.1f, and in the book %.1f\n", what, figure, book);
  EXPECT_NEAR(figure / book, 1, tolerance) << what;
}

TEST(ProfileTextbook, SlowErtel) {
  using enum BookEstimate;
  const Outcome profile = quick_profile(
      "--size 3x3 --distance 12,14 --algorithm iddfs,astar,idastar --heuristic "
      "misplaced,manhattan");
  const std::map<int, std::vector<BookBoard>> boards{{12, book_boards(12)}, {14, book_boards(14)}};
  for (const auto& [algorithm, heuristic, kind, depth, book] :
       {std::tuple{"iddfs", "zero", zero, 12, 486'751.0},
        std::tuple{"idastar", "misplaced", misplaced, 14, 10'079.2},
        std::tuple{"idastar", "manhattan", manhattan, 14, 855.6}}) {
    BookDeepening pruned{kind, false};
    BookDeepening plain{kind, true};
    for (const BookBoard& board : boards.at(depth)) {
      pruned.solve(board);
      plain.solve(board);
    }
    EXPECT_EQ(book_row(profile, algorithm, heuristic, depth)["mean_expanded"],
              pruned.expanded / 100);
    std::printf("%s: %.1f expanded, %.1f visited\n", heuristic, plain.expanded / 100,
                plain.visited / 100);
    if (kind == zero) {
      expect_like_book(heuristic, plain.visited / 100, book, 0.25);
    } else {
      EXPECT_LT(plain.expanded / 100, book);
      EXPECT_GT(plain.visited / 100, book);
    }
  }
  for (const auto& [kind, book] : {std::pair{misplaced, 162.2}, std::pair{manhattan, 56.0}}) {
    double generated = 0;
    for (const BookBoard& board : boards.at(12)) generated += generated_oldest_first(board, kind);
    expect_like_book("A*", generated / 100, book, 0.1);
  }
}

TEST(ProfileTextbook, SlowRussellAndNorvig) {
  const Outcome profile = quick_profile(
      "--size 3x3 --distance 12,14,20 --algorithm astar --heuristic misplaced,manhattan");
  for (const auto& [heuristic, depth, book] :
       {std::tuple{"misplaced", 12, 227}, std::tuple{"manhattan", 12, 73},
        std::tuple{"misplaced", 14, 539}, std::tuple{"manhattan", 14, 113},
        std::tuple{"misplaced", 20, 7276}, std::tuple{"manhattan", 20, 676}}) {
    // Each expansion but the root's has one more child: the move straight back.
    const nlohmann::json row = book_row(profile, "astar", heuristic, depth);
    const double all = row["mean_generated"].get<double>() + row["mean_expanded"].get<double>() - 1;
    expect_like_book(heuristic, all, book, 0.2);
  }
}

}  // namespace
}  // namespace loyd::test
