#include "engine/domains/tiles/pruning/duplicate_words.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstddef>

#include "engine/base/hash.hpp"
#include "engine/base/parallel/chunks.hpp"
#include "engine/domains/tiles/packed_board.hpp"

namespace loyd::tiles {
namespace {

/// A board, and a shortest word that reaches it.
struct VisitedBoard {
  PackedBoard<32> board;
  MoveWord word;
  int blank;
};

/// The boards that a breadth-first search has visited. They are compared exactly, not by hash.
class VisitedSet {
 public:
  std::vector<VisitedBoard> list;

  /// Makes room for `more`, and forgets the boards before index `first`.
  void prepare(std::size_t first, std::size_t more) {
    list.reserve(list.size() + more);
    slots_.assign(std::bit_ceil(list.size() - first + more + 1), kFree);
    for (std::size_t i = first; i < list.size(); ++i) slot_of(list[i].board) = i;
  }

  /// Adds a board, unless a word less than `tie` has already reached it.
  bool add(const VisitedBoard& entry, MoveWord tie) {
    std::uint32_t& slot = slot_of(entry.board);
    if (slot != kFree && list[slot].word < tie) return false;
    slot = list.size();
    list.push_back(entry);
    return true;
  }

 private:
  static constexpr std::uint32_t kFree = ~0U;

  std::uint32_t& slot_of(const PackedBoard<32>& board) {
    for (std::size_t i = hash_bytes(board.words());; ++i) {
      std::uint32_t& slot = slots_[i & (slots_.size() - 1)];
      if (slot == kFree || list[slot].board == board) return slot;
    }
  }

  std::vector<std::uint32_t> slots_;
};

/// Returns, in sorted order, the duplicates from `start` that have no duplicate as a prefix. A word
/// whose last two moves merge is listed only if it has just those two moves.
template <Metric M>
std::vector<MoveWord> duplicates_from(Alphabet<M> alphabet, int start, int depth, Ties ties) {
  const Size size = alphabet.size;
  const std::size_t most_moves = M == Metric::stm ? 3 : size.width + size.height - 2;

  VisitedSet visited;
  visited.list.push_back({PackedBoard<32>(solved_board(size)), kEmptyWord, start});
  std::vector<MoveWord> duplicates;
  std::size_t before = 0;  // Where the previous level starts; no move leads further back.
  std::size_t begin = 0;
  for (int length = 0; length < depth; ++length) {
    const std::size_t end = visited.list.size();
    const MoveWord tie =
        ties == Ties::kept ? kEmptyWord << (alphabet.kBits * (length + 1)) : ~MoveWord{0};
    visited.prepare(before, (most_moves * (end - begin)) + 1);
    for (std::size_t i = begin; i < end; ++i) {
      for (int letter = 0; letter < alphabet.kLetters; ++letter) {
        VisitedBoard next = visited.list[i];
        if (length > 1 && alphabet.merge(alphabet.last(next.word), letter)) continue;
        const int target = alphabet.target(next.blank, letter);
        if (target == next.blank) continue;
        const int step =
            M == Metric::stm ? target - next.blank : step_towards(size, next.blank, target);
        for (; next.blank != target; next.blank += step) {
          next.board.exchange(next.blank, next.blank + step, next.board[next.blank + step] ^ start);
        }
        next.word = (next.word << alphabet.kBits) | static_cast<MoveWord>(letter);
        if (!visited.add(next, tie)) duplicates.push_back(next.word);
      }
    }
    before = begin;
    begin = end;
  }
  return duplicates;
}

}  // namespace

template <Metric M>
std::vector<std::vector<MoveWord>> duplicate_words(Size size, int depth, const Control& control,
                                                   Ties ties) {
  const Alphabet<M> alphabet{size};
  assert(depth <= alphabet.kMaxLength && size.cells() <= (M == Metric::stm ? 32 : 16));
  std::vector<std::vector<MoveWord>> all(size.cells());
  for_each_index(control, all.size(), [&](std::size_t cell) {
    all[cell] = duplicates_from(alphabet, static_cast<int>(cell), depth, ties);
  });
  std::vector<std::vector<MoveWord>> minimal(size.cells());
  for (int cell = 0; cell < size.cells(); ++cell) {
    for (const MoveWord word : all[cell]) {
      const int second_cell = alphabet.target(cell, alphabet.letter(word, 0));
      if (!std::ranges::binary_search(all[second_cell], alphabet.tail(word))) {
        minimal[cell].push_back(word);
      }
    }
  }
  return minimal;
}

template std::vector<std::vector<MoveWord>> duplicate_words<Metric::stm>(Size, int, const Control&,
                                                                         Ties);
template std::vector<std::vector<MoveWord>> duplicate_words<Metric::mtm>(Size, int, const Control&,
                                                                         Ties);

}  // namespace loyd::tiles
