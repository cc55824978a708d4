// Reading boards from text.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <sstream>
#include <string>

#include "tools/io/boards/board_reader.hpp"
#include "tools/solver/scrambler.hpp"

namespace loyd {
namespace {

/// Reads random 4x4 boards, with `row_end` between their rows.
void read_boards(benchmark::State& state, const char* front, char row_end, const char* back) {
  constexpr int kBoards = 10'000;
  Scrambler scrambler({4, 4}, 1);
  std::string text;
  for (int i = 0; i < kBoards; ++i) {
    std::string board = scrambler.uniform().to_string();
    std::ranges::replace(board, '/', row_end);
    text += front + board + back;
  }
  while (state.KeepRunning()) {
    std::istringstream in(text);
    io::BoardReader reader(in, "boards");
    while (const auto entry = reader.next()) {
      if (!entry->board) return state.SkipWithError(entry->error.c_str());
    }
  }
  state.SetItemsProcessed(state.iterations() * kBoards);
}

BENCHMARK_CAPTURE(read_boards, slashes, "", '/', "\n");
BENCHMARK_CAPTURE(read_boards, numbered, "117  ", ' ', "  52\n");
BENCHMARK_CAPTURE(read_boards, grids, "", '\n', "\n\n");

}  // namespace
}  // namespace loyd
