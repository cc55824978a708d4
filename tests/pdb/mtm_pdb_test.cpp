#include "pdb/mtm/mtm_pdb.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <map>
#include <string>
#include <tuple>

#include "engine/base/error.hpp"
#include "pdb/cache/table_cache.hpp"
#include "pdb/table_file.hpp"
#include "tests/support/faults.hpp"
#include "tests/support/files.hpp"
#include "tests/support/mtm_truth.hpp"
#include "tests/support/thread_executor.hpp"

namespace loyd::test {
namespace {

using namespace pdb;
using namespace tiles;

/// The distance of each entry, by a plain search over boards of kinds. A step within a class is
/// free.
std::map<std::uint64_t, int> plain_class_distances(const MtmPattern& pattern) {
  const Size size = pattern.size;
  const MtmIndex index(pattern);
  const auto blank_of = [](const Tiles& board) {
    return static_cast<int>(std::ranges::find(board, 0) - board.begin());
  };
  const auto line_of = [&](const Tiles& board, Axis axis) {
    return axis == Axis::row ? size.row(blank_of(board)) : size.column(blank_of(board));
  };
  Tiles goal(pattern.kinds.begin(), pattern.kinds.end());
  goal.insert(goal.begin() + (pattern.row * size.width), 0);
  std::map<std::uint64_t, int> distances;
  for (std::deque queue{std::tuple{goal, Axis::row, 0}}; !queue.empty(); queue.pop_front()) {
    const auto [board, axis, distance] = queue.front();
    Lanes string{};
    for (std::size_t i = 0; const int cell : string_cells(size, blank_of(board), axis)) {
      string.at(i++) = kind_byte(static_cast<char>(board[cell]));
    }
    if (!distances.emplace(index.entry(axis, line_of(board, axis), string), distance).second)
      continue;
    queue.emplace_back(board, across(axis), distance + 1);
    for (const PlainMove& move : plain_moves(size, board, Metric::mtm)) {
      if (line_of(move.board, axis) != line_of(board, axis)) continue;
      queue.emplace_back(move.board, across(axis), distance + 1);
    }
  }
  return distances;
}

TEST(MtmPdb, SlowAgreesWithAPlainSearch) {
  ThreadExecutor executor(3);
  // The last two have blocks that are wider than one square, and than eight.
  for (const MtmPattern& pattern : {MtmPattern{{2, 2}, 1, "aef"},
                                    {{3, 2}, 0, "gfeba"},
                                    {{2, 4}, 2, "abcefgh"},
                                    {{4, 3}, 1, "aaaaabeeeee"},
                                    {{3, 3}, 2, "abcdeeff"},
                                    {{3, 3}, 1, "aabbcdee"}}) {
    SCOPED_TRACE(file_name(pattern));
    const MtmPdb table = build_mtm_pdb(pattern, executor.control());
    Histogram histogram;
    for (const auto& [entry, distance] : plain_class_distances(pattern)) {
      ASSERT_EQ(table.bit(entry), (distance >> 1) & 1);
      histogram.resize(std::max<std::size_t>(histogram.size(), distance + 1));
      ++histogram[distance];
    }
    EXPECT_EQ(table.histogram, histogram);
  }
}

TEST(MtmPdb, HonoursLimits) {
  const MtmPattern pattern{{4, 4}, 3, "aabbabbeeeffeff"};
  Control cramped;
  cramped.limits.memory = 20'000'000;
  EXPECT_THAT([&] { std::ignore = build_mtm_pdb(pattern, cramped); }, Fails(Fault::limit));
  Control late;
  late.limits.deadline = Clock::now();
  EXPECT_THAT([&] { std::ignore = build_mtm_pdb(pattern, late); }, Fails(Fault::stopped));
}

TEST(MtmPdb, IsStoredAndRebuiltWhenDamaged) {
  const MtmPattern pattern{{3, 3}, 2, "abcdefgh"};
  const Scratch folder;
  std::string notes;
  TableCache cache(folder.path(), Limits{}.memory, [&](const std::string& note) { notes += note; });
  const Histogram histogram = cache.borrow(table_recipe(pattern), {})->histogram;
  const std::string path = folder / "3x3-kinds-abcdefgh-row-2.mtm";
  EXPECT_EQ(read_mtm_pdb_header(path), pattern);
  EXPECT_EQ(table_recipe(pattern).read(path, {}).histogram, histogram);
  EXPECT_THAT([&] { std::ignore = table_recipe(MtmPattern{{3, 3}, 1, "abcdefgh"}).read(path, {}); },
              Fails(Fault::damaged));

  const std::string sound = read_file(path);
  std::string spoiled = sound;
  spoiled[spoiled.size() - 1000] ^= 1;
  write_file(path, spoiled);
  cache.borrow(table_recipe(pattern), {});
  EXPECT_NE(notes.find("rebuilding"), std::string::npos);
  EXPECT_EQ(read_file(path), sound);
}

}  // namespace
}  // namespace loyd::test
