// Internal. Steps back and forth through a solution, and draws its boards as text.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "tools/io/records/record.hpp"

namespace loyd::html {

/// Positions count moves in the record's metric.
class Playback {
 public:
  /// `record` has a solution, and must outlive this.
  explicit Playback(const io::Record& record);

  [[nodiscard]] std::ptrdiff_t length() const { return std::ssize(ends_) - 1; }
  [[nodiscard]] std::ptrdiff_t position() const { return position_; }
  /// Stops at either end.
  void seek(std::ptrdiff_t position);

  /// "move 3 of 52: 7 left".
  [[nodiscard]] std::string caption() const;
  /// A line for each row.
  [[nodiscard]] std::string plain() const;
  /// The part around the blank that fits in so many characters, each tile in a box. With `colour`,
  /// the tiles that have just moved and those that are home stand out.
  [[nodiscard]] std::vector<std::string> boxed(int columns, int rows, bool colour) const;

 private:
  [[nodiscard]] std::span<const Tile> just_moved() const;
  [[nodiscard]] int digits() const;
  [[nodiscard]] std::string face(int cell, bool colour) const;

  Board board_;
  Board goal_;
  std::span<const Tile> tiles_;
  std::string letters_;               // The way each tile goes.
  std::vector<std::size_t> ends_{0};  // How many tiles have slid at each position.
  std::ptrdiff_t position_ = 0;
};

}  // namespace loyd::html
