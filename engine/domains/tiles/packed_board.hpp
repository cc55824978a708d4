// Internal. A board in as few bits as its size allows.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "engine/domains/tiles/puzzle.hpp"

namespace loyd::tiles {

inline constexpr int kMaxCells = Size::kMaxSide * Size::kMaxSide;

/// Holds any board of up to `Capacity` cells. Cell c occupies bits [c * kBits, (c + 1) * kBits) of
/// an array of 64-bit words, so a 15-puzzle takes one word and a 24-puzzle takes two. Above 64
/// cells the words are on the heap, and there are only as many as the board needs.
template <int Capacity>
class PackedBoard {
 public:
  static constexpr int kBits = std::bit_width(static_cast<unsigned>(Capacity - 1));

  PackedBoard() = default;
  explicit PackedBoard(const TileAtCell& board) {
    assert(board.size() <= Capacity);
    if constexpr (kOnHeap) words_.resize(words_for(board.size()));
    for (std::size_t cell = 0; cell < board.size(); ++cell) toggle(cell, board[cell]);
  }

  [[nodiscard]] int operator[](unsigned cell) const {
    const auto [word, shift] = locate(cell);
    std::uint64_t bits = words_[word] >> shift;
    if (straddles(shift)) bits |= words_[word + 1] << (64 - shift);
    return static_cast<int>(bits & ((1U << kBits) - 1));
  }

  /// The first cell that holds `tile`, which must be on the board.
  [[nodiscard]] unsigned find(int tile) const {
    if constexpr (Capacity == 16) {
      // The subtraction sets the top bit of the lowest field that is zero.
      constexpr std::uint64_t kOnes = 0x1111'1111'1111'1111;
      const std::uint64_t fields = words_[0] ^ (kOnes * tile);
      return std::countr_zero((fields - kOnes) & ~fields & (kOnes << 3)) / kBits;
    } else {
      unsigned cell = 0;
      while ((*this)[cell] != tile) ++cell;
      return cell;
    }
  }

  /// Exchanges two cells. `difference` is the exclusive or of their contents.
  void exchange(unsigned first, unsigned second, unsigned difference) {
    toggle(first, difference);
    toggle(second, difference);
  }

  [[nodiscard]] TileAtCell unpack(int cells) const {
    TileAtCell board(cells);
    for (int cell = 0; cell < cells; ++cell) board[cell] = (*this)[cell];
    return board;
  }

  [[nodiscard]] std::span<const std::uint64_t> words() const { return words_; }

  /// This is a loop because comparing the arrays can compile to a call of memcmp.
  bool operator==(const PackedBoard& other) const {
    if constexpr (kOnHeap) {
      return words_ == other.words_;
    } else {
      std::uint64_t difference = 0;
      for (std::size_t i = 0; i < words_.size(); ++i) difference |= words_[i] ^ other.words_[i];
      return difference == 0;
    }
  }

 private:
  static constexpr bool kOnHeap = Capacity > 64;
  static constexpr std::size_t words_for(std::size_t cells) { return ((cells * kBits) + 63) / 64; }

  static constexpr std::array<unsigned, 2> locate(unsigned cell) {
    if constexpr (words_for(Capacity) == 1) return {0, cell * kBits};
    return {cell * kBits / 64, cell * kBits % 64};
  }
  static constexpr bool straddles(unsigned shift) { return 64 % kBits != 0 && shift + kBits > 64; }

  void toggle(unsigned cell, std::uint64_t bits) {
    assert(bits >> kBits == 0 && words_for(cell + 1) <= words_.size());
    const auto [word, shift] = locate(cell);
    words_[word] ^= bits << shift;
    if (straddles(shift)) words_[word + 1] ^= bits >> (64 - shift);
  }

  std::conditional_t<kOnHeap, std::vector<std::uint64_t>,
                     std::array<std::uint64_t, words_for(Capacity)>>
      words_{};
};

static_assert(sizeof(PackedBoard<16>) == 8);
static_assert(sizeof(PackedBoard<25>) == 16);

/// Calls `use(capacity)` with the smallest of a few capacities that holds `size`, as a
/// std::integral_constant.
template <class Use>
decltype(auto) with_capacity(Size size, Use use) {
  if (size.cells() <= 16) return use(std::integral_constant<int, 16>{});
  if (size.cells() <= 25) return use(std::integral_constant<int, 25>{});
  if (size.cells() <= 64) return use(std::integral_constant<int, 64>{});
  return use(std::integral_constant<int, kMaxCells>{});
}

}  // namespace loyd::tiles
