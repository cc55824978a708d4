// A libFuzzer target for the readers of twisty definitions and starts.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/utf8.hpp"
#include "engine/domains/twisty/definition/scramble_writer.hpp"
#include "engine/domains/twisty/definition/sequences.hpp"
#include "engine/domains/twisty/definition/start_reader.hpp"
#include "engine/domains/twisty/definition/words.hpp"

namespace loyd::twisty {
namespace {

/// The starts of every input are also read for this puzzle, in case the input's own is malformed.
constexpr std::string_view kRing =
    "Set P 4 3\nSet Q 2 2\nSolved\nQ\n1 ?\n0 ?\nEnd\nIllegal P 3 1\nMove R\nP\n4 1 2 3\nEnd\n"
    "Move U\nP\n2 1 3 4\n1 0 0 0\nQ\n2 1\n1 0\nEnd\nMove x\nQ\n2 1\nEnd\nAnyOrientation\n";

void require(bool holds) {
  if (!holds) std::abort();
}

void check_message(const std::string& message) {
  require(is_utf8(message) && printable(message) == message);
}

std::vector<Start> read_starts(const TwistyPuzzle& puzzle, std::string_view text) {
  StartReader reader(puzzle);
  std::vector<Start> starts = reader.feed(text);
  for (Start& start : reader.finish()) starts.push_back(std::move(start));
  return starts;
}

/// A position survives being written and read, and the reverse of its scramble solves it.
void check_start(const TwistyPuzzle& puzzle, const TwistyPosition& position) {
  const NamedPuzzle& named = puzzle.named();
  const std::vector<Start> again =
      read_starts(puzzle, scramble_block(named, position.stickers, "again"));
  require(again.size() == 1 && again[0].error.empty() && !again[0].puzzle);
  require(again[0].position.stickers == position.stickers);
  if (!position.scramble) return;
  const MoveList undoing = named.puzzle.reversed(*position.scramble);
  require(named.puzzle.solves(named.puzzle.state_of(position.stickers).value(), undoing));
  std::string solution;
  for (const std::string& name : puzzle.names_of(undoing)) solution += name + ' ';
  const SolutionCheck check = check_solution(named, position.stickers, solution);
  require(check.solves && check.moves == undoing);
}

void check_starts(const TwistyPuzzle& puzzle, std::string_view text) {
  for (const Start& start : read_starts(puzzle, text)) {
    check_message(start.id + start.error);
    if (start.error.empty()) check_start(start.puzzle.value_or(puzzle), start.position);
  }
}

/// An input is a definition, then `@` and the starts, then `@` and the generators.
void read_input(std::string_view text) {
  const auto take_part = [&] {
    const std::string_view part = text.substr(0, text.find('@'));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    return part;
  };
  TwistyRules rules = {text.size() % 2 == 0 ? TurnMetric::htm : TurnMetric::qtm};
  const std::string_view definition = take_part();
  const std::string_view starts = take_part();
  if (!text.empty()) rules.generators.emplace_back(text);
  static const TwistyPuzzle ring = TwistyPuzzle::parse(kRing, "ring");
  check_starts(ring, starts);
  std::optional<TwistyPuzzle> puzzle;
  try {
    puzzle = TwistyPuzzle::parse(definition, "input", rules);
  } catch (const Error& error) {
    require(error.fault() == Fault::input);
    check_message(error.what());
    return;
  }
  check_start(*puzzle, puzzle->position(""));
  check_starts(*puzzle, starts);
}

}  // namespace
}  // namespace loyd::twisty

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  loyd::twisty::read_input(std::string(data, data + size));
  return 0;
}
