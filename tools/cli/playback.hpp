// Internal. Steps back and forth through a solution, and draws its boards as text.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/io/records/record.hpp"

namespace loyd::cli {

/// Positions count moves in the record's metric.
class Playback {
 public:
  /// `record` has a solution, and must outlive the Playback.
  explicit Playback(const io::Record& record)
      : board_(*record.entry.board),
        goal_(record.goal.arrangement(board_.size()).numbers),
        tiles_(record.solution->tiles),
        letters_(format_moves(board_, tiles_, Notation::tile)) {
    if (record.metric == Metric::stm) return;
    ends_.push_back(0);
    for (std::size_t end = 1; end <= letters_.size(); ++end) {
      const bool goes_on = end < letters_.size() && letters_[end] == letters_[end - 1];
      if (!goes_on) ends_.push_back(end);
    }
  }

  [[nodiscard]] std::ptrdiff_t length() const {
    return ends_.empty() ? std::ssize(tiles_) : std::ssize(ends_) - 1;
  }
  [[nodiscard]] std::ptrdiff_t position() const { return position_; }
  /// Stops at either end.
  void seek(std::ptrdiff_t position) {
    // Sliding a tile a second time takes its move back.
    std::size_t slid = steps_before(position_);
    position_ = std::clamp<std::ptrdiff_t>(position, 0, length());
    while (slid < steps_before(position_)) board_.slide(tiles_[slid++]);
    while (slid > steps_before(position_)) board_.slide(tiles_[--slid]);
  }

  /// "move 3 of 52: 7 left".
  [[nodiscard]] std::string caption() const {
    if (position_ == 0) return "start";
    const std::size_t direction =
        std::string_view("UDLR").find(letters_[steps_before(position_) - 1]);
    assert(direction != std::string_view::npos);
    return fmt::format("move {} of {}: {} {}", position_, length(),
                       fmt::join(board_.numbers_of(just_moved()), " "),
                       std::array{"up", "down", "left", "right"}[direction]);
  }

  /// A line for each row.
  [[nodiscard]] std::string plain() const {
    std::string text;
    for (int cell = 0; const Tile tile : board_.tiles()) {
      if (board_.size().column(cell++) == 0) text += '\n';
      text +=
          fmt::format(" {:>{}}", tile == 0 ? "." : std::to_string(board_.number(tile)), digits_);
    }
    return text.substr(1);
  }

  /// The part around the blank that fits in `columns` by `rows` characters, each tile in a box.
  /// With `colour`, the tiles that have just moved and those in their goal cells stand out.
  [[nodiscard]] std::vector<std::string> boxed(int columns, int rows, bool colour) const {
    const Size size = board_.size();
    const int across = std::clamp((columns - 1) / (digits_ + 3), 1, size.width);
    const int down = std::clamp((rows - 1) / 2, 1, size.height);
    // The window moves by half its size at a time, so that it stays still during most moves.
    const auto first = [](int blank, int shown, int all) {
      const int stride = std::max(shown / 2, 1);
      return std::clamp((blank / stride * stride) - ((shown - stride) / 2), 0, all - shown);
    };
    const int left = first(size.column(board_.blank()), across, size.width);
    const int top = first(size.row(board_.blank()), down, size.height);

    std::string rule = "+";
    for (int column = 0; column < across; ++column) rule += std::string(digits_ + 2, '-') + '+';
    std::vector<std::string> lines{rule};
    for (int row = top; row < top + down; ++row) {
      std::string& line = lines.emplace_back("|");
      for (int column = left; column < left + across; ++column) {
        line += tile_text((row * size.width) + column, colour) + '|';
      }
      lines.push_back(rule);
    }
    if (across < size.width || down < size.height) {
      lines.push_back(fmt::format("rows {}-{} and columns {}-{} of {}", top + 1, top + down,
                                  left + 1, left + across, size.to_string()));
    }
    return lines;
  }

 private:
  [[nodiscard]] std::size_t steps_before(std::ptrdiff_t position) const {
    return ends_.empty() ? static_cast<std::size_t>(position) : ends_[position];
  }

  [[nodiscard]] std::span<const Tile> just_moved() const {
    return tiles_.first(steps_before(position_))
        .subspan(position_ == 0 ? 0 : steps_before(position_ - 1));
  }

  [[nodiscard]] std::string tile_text(int cell, bool colour) const {
    const Tile tile = board_.tiles()[cell];
    std::string text =
        fmt::format(" {:>{}} ", tile == 0 ? "" : std::to_string(board_.number(tile)), digits_);
    if (!colour || tile == 0) return text;
    if (std::ranges::count(just_moved(), tile) > 0) return "\x1b[1;7m" + text + "\x1b[m";
    return board_.number(tile) == goal_[cell] ? "\x1b[1;32m" + text + "\x1b[m" : text;
  }

  Board board_;
  int digits_ = std::ssize(std::to_string(std::ranges::max(board_.arrangement().numbers)));
  std::vector<Tile> goal_;
  std::span<const Tile> tiles_;
  std::string letters_;  // The direction of each step.
  // How many tiles have slid at each position. It is empty if every move is one step.
  std::vector<std::size_t> ends_;
  std::ptrdiff_t position_ = 0;
};

}  // namespace loyd::cli
