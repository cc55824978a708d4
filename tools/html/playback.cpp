#include "tools/html/playback.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>

namespace loyd::html {

Playback::Playback(const io::Record& record)
    : board_(*record.entry.board),
      goal_(record.goal.board(board_.size())),
      tiles_(record.solution->tiles),
      letters_(format_moves(board_, tiles_, Notation::tile)) {
  for (std::size_t end = 1; end <= letters_.size(); ++end) {
    const bool goes_on = end < letters_.size() && letters_[end] == letters_[end - 1];
    if (record.metric == Metric::stm || !goes_on) ends_.push_back(end);
  }
}

// Sliding a tile a second time takes its move back.
void Playback::seek(std::ptrdiff_t position) {
  std::size_t slid = ends_[position_];
  position_ = std::clamp<std::ptrdiff_t>(position, 0, length());
  while (slid < ends_[position_]) board_.slide(tiles_[slid++]);
  while (slid > ends_[position_]) board_.slide(tiles_[--slid]);
}

std::span<const Tile> Playback::just_moved() const {
  return tiles_.first(ends_[position_]).subspan(position_ == 0 ? 0 : ends_[position_ - 1]);
}

std::string Playback::caption() const {
  if (position_ == 0) return "start";
  const std::size_t way = std::string_view("UDLR").find(letters_[ends_[position_] - 1]);
  return fmt::format("move {} of {}: {} {}", position_, length(), fmt::join(just_moved(), " "),
                     std::array{"up", "down", "left", "right"}[way]);
}

int Playback::digits() const { return std::ssize(std::to_string(board_.size().cells() - 1)); }

std::string Playback::plain() const {
  const int width = digits();
  std::string text;
  for (int cell = 0; const Tile tile : board_.tiles()) {
    if (board_.size().column(cell++) == 0) text += '\n';
    text += fmt::format(" {:>{}}", tile == 0 ? "." : std::to_string(tile), width);
  }
  return text.substr(1);
}

std::string Playback::face(int cell, bool colour) const {
  const Tile tile = board_.tiles()[cell];
  std::string text = fmt::format(" {:>{}} ", tile == 0 ? "" : std::to_string(tile), digits());
  if (!colour || tile == 0) return text;
  if (std::ranges::count(just_moved(), tile) > 0) return "\x1b[1;7m" + text + "\x1b[m";
  return tile == goal_.tiles()[cell] ? "\x1b[1;32m" + text + "\x1b[m" : text;
}

std::vector<std::string> Playback::boxed(int columns, int rows, bool colour) const {
  const Size size = board_.size();
  const int across = std::clamp((columns - 1) / (digits() + 3), 1, size.width);
  const int down = std::clamp((rows - 1) / 2, 1, size.height);
  // The window moves by half its size at a time, so that mostly it is the tiles that move.
  const auto first = [](int blank, int shown, int all) {
    const int stride = std::max(shown / 2, 1);
    return std::clamp((blank / stride * stride) - ((shown - stride) / 2), 0, all - shown);
  };
  const int left = first(size.column(board_.blank()), across, size.width);
  const int top = first(size.row(board_.blank()), down, size.height);

  std::string rule = "+";
  for (int column = 0; column < across; ++column) rule += std::string(digits() + 2, '-') + '+';
  std::vector<std::string> lines{rule};
  for (int row = top; row < top + down; ++row) {
    std::string& line = lines.emplace_back("|");
    for (int column = left; column < left + across; ++column) {
      line += face((row * size.width) + column, colour) + '|';
    }
    lines.push_back(rule);
  }
  if (across < size.width || down < size.height) {
    lines.push_back(fmt::format("rows {}-{} and columns {}-{} of {}", top + 1, top + down, left + 1,
                                left + across, size.to_string()));
  }
  return lines;
}

}  // namespace loyd::html
