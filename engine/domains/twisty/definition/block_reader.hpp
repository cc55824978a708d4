// Internal. Reads the rows of pieces and orientations between a block's heading and its `End`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/domains/twisty/definition/definition.hpp"
#include "engine/domains/twisty/definition/words.hpp"

namespace loyd::twisty {

inline constexpr int kMaxPieceNumber = 65'000;

enum class BlockKind : std::uint8_t { solved, move, ignore, scramble };

/// Returns null if no set has the name.
[[nodiscard]] const PieceSet* find_set(const Definition& definition, std::string_view name);

class BlockReader {
 public:
  /// The text counts pieces from `first_number`. A set that it omits stays as in `defaults`.
  BlockReader(const Definition& definition, BlockKind kind, int first_number, Arrangement defaults);

  /// Takes a line, and returns whether it ends the block. A row may continue on the next line.
  [[nodiscard]] bool feed(Words words, std::size_t line);

  /// A bare `?` is `Piece::kAny`, except that a piece with one orientation always has 0.
  [[nodiscard]] const Arrangement& pieces() const { return pieces_; }
  /// The entries that start with `?`.
  [[nodiscard]] const std::vector<Ignored>& marks() const { return marks_; }

 private:
  void start_set(const PieceSet& set);
  void end_set() const;
  void read_entry(std::string_view word);
  [[nodiscard]] std::uint16_t value_of(std::string_view word, bool is_piece) const;
  void check_permutation() const;
  [[noreturn]] void refuse_row_length(std::size_t entries) const;

  const Definition* definition_;
  BlockKind kind_;
  int first_number_;
  Arrangement pieces_;
  std::vector<Ignored> marks_;
  std::vector<bool> is_given_;  // It has an entry for each set.
  const PieceSet* set_ = nullptr;
  std::size_t entries_ = 0;  // It counts both rows of the current set.
  std::size_t row_line_ = 0;
};

}  // namespace loyd::twisty
