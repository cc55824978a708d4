// Internal. Reads the starts of a twisty puzzle: move sequences, or the blocks of a scramble file.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/domains/twisty/twisty_puzzle.hpp"

namespace loyd::twisty {

struct Start {
  /// The block's name, or the number in front of a sequence. It is empty if the text gives none.
  std::string id;
  std::size_t line = 0;  ///< The start's first line, or the line of its error. It counts from 1.
  std::string error;     ///< The cause, without the place. If it is set, there is no position.
  TwistyPosition position;
  /// It is set if the scramble file changes the goal (`?`) or the metric (`QTM`, `HTM`) for this
  /// start. The position and its solution then belong to this puzzle, and not to the reader's.
  std::optional<TwistyPuzzle> puzzle;
  /// What the user should be told, such as that a `Slack` before this start has no effect.
  std::vector<std::string> notes;
};

/// Reads one text. Its first line that is not blank or a comment decides the format. Bad input
/// gives a start with an error, and the reader goes on with the next start.
class StartReader {
 public:
  explicit StartReader(TwistyPuzzle puzzle);
  StartReader(StartReader&&) noexcept;
  StartReader& operator=(StartReader&&) noexcept;
  ~StartReader();

  /// Takes the next line of UTF-8 text without its line feed, and returns the starts that it ends.
  [[nodiscard]] std::vector<Start> feed(std::string_view line);
  /// Ends the text. It returns an error if a block is still open.
  [[nodiscard]] std::vector<Start> finish();

 private:
  class Parser;

  std::unique_ptr<Parser> parser_;
};

}  // namespace loyd::twisty
