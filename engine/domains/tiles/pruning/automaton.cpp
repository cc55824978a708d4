#include "engine/domains/tiles/pruning/automaton.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstring>
#include <numeric>
#include <utility>
#include <vector>

#include "engine/base/hash.hpp"

namespace loyd::tiles {
namespace {

constexpr std::uint32_t kDead = ~0U;
constexpr std::uint32_t kUnset = kDead - 1;

template <Metric M>
struct WordState {
  std::array<std::uint32_t, Alphabet<M>::kLetters> next;  // Indexed by letter.
  std::uint32_t cell;

  bool operator==(const WordState&) const = default;
};

template <Metric M>
using WordStates = std::vector<WordState<M>>;

template <Metric M>
WordState<M> new_state(Alphabet<M> alphabet, int cell) {
  WordState<M> state{.next = {}, .cell = static_cast<std::uint32_t>(cell)};
  for (int d = 0; d < alphabet.kLetters; ++d) {
    state.next[d] = alphabet.target(cell, d) != cell ? kUnset : kDead;
  }
  return state;
}

/// Builds, for each cell, a trie of the proper prefixes of its words. A word's last move leads to
/// kDead.
template <Metric M>
WordStates<M> prefix_trees(Alphabet<M> alphabet, const std::vector<std::vector<MoveWord>>& words) {
  const int cells = alphabet.size.cells();
  WordStates<M> states;
  states.reserve(cells);
  for (int cell = 0; cell < cells; ++cell) states.push_back(new_state(alphabet, cell));
  for (int cell = 0; cell < cells; ++cell) {
    for (const MoveWord word : words[cell]) {
      std::uint32_t at = cell;
      for (int i = 0; i + 1 < alphabet.length(word); ++i) {
        const int d = alphabet.letter(word, i);
        if (states[at].next[d] == kUnset) {
          states[at].next[d] = states.size();
          states.push_back(new_state(alphabet, alphabet.target(states[at].cell, d)));
        }
        at = states[at].next[d];
      }
      states[at].next[alphabet.last(word)] = kDead;
    }
  }
  return states;
}

/// Adds the transitions that leave the tries, as in the Aho-Corasick algorithm: such a move goes
/// where it would go from the longest suffix that is in a trie. Every first move is in a trie,
/// because the move followed by its inverse is a duplicate.
template <Metric M>
void link_suffixes(WordStates<M>& states, int cells) {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> queue;  // A state and its suffix.
  for (int cell = 0; cell < cells; ++cell) {
    for (const std::uint32_t child : states[cell].next) {
      if (child != kDead) queue.emplace_back(child, states[child].cell);
    }
  }
  for (std::size_t i = 0; i < queue.size(); ++i) {
    const auto [state, suffix] = queue[i];
    for (int d = 0; d < Alphabet<M>::kLetters; ++d) {
      std::uint32_t& next = states[state].next[d];
      if (next == kUnset) {
        next = states[suffix].next[d];
      } else if (next != kDead) {
        queue.emplace_back(next, states[suffix].next[d]);
      }
    }
  }
}

/// Merges the states that have the same edges, and keeps the order of the remaining states.
template <Metric M>
void merge_equal(WordStates<M>& states) {
  std::vector<std::uint32_t> slots(std::bit_ceil(2 * states.size()), kUnset);
  std::vector<std::uint32_t> renamed(states.size());
  std::uint32_t kept = 0;
  for (std::size_t i = 0; i < states.size(); ++i) {
    std::size_t at = hash_bytes(std::span(&states[i], 1));
    while (slots[at &= slots.size() - 1] != kUnset && states[slots[at]] != states[i]) ++at;
    if (slots[at] == kUnset) {
      slots[at] = kept;
      states[kept++] = states[i];
    }
    renamed[i] = slots[at];
  }
  states.resize(kept);
  for (WordState<M>& state : states) {
    for (std::uint32_t& next : state.next) next = next == kDead ? kDead : renamed[next];
  }
}

/// Inserts two start states for each cell at the front, each with the moves of only one axis.
void split_starts(WordStates<Metric::mtm>& states, Size size) {
  WordStates<Metric::mtm> starts;
  for (int cell = 0; cell < size.cells(); ++cell) {
    std::ranges::fill(std::span(starts.emplace_back(states[cell]).next).subspan(size.width), kDead);
    std::ranges::fill(std::span(starts.emplace_back(states[cell]).next).first(size.width), kDead);
  }
  states.insert(states.begin(), starts.begin(), starts.end());
  for (auto& state : states) {
    for (std::uint32_t& next : state.next) next += next == kDead ? 0 : starts.size();
  }
}

/// Numbers the states breadth-first from the first `starts` states, which puts the most used states
/// close together in memory. Each state takes `span` rows.
template <Metric M>
std::vector<Automaton::Row> to_rows(const WordStates<M>& states, int starts, std::uint32_t span) {
  constexpr Automaton::Edge kNoEdge{Automaton::Edge::kNone};
  std::vector<std::uint32_t> order(starts);
  std::iota(order.begin(), order.end(), 0);
  std::vector<std::uint32_t> number = order;
  number.resize(states.size(), kUnset);
  std::vector<Automaton::Row> rows;
  for (std::size_t i = 0; i < order.size(); ++i) {
    rows.resize(rows.size() + span, {kNoEdge, kNoEdge, kNoEdge, kNoEdge});
    for (std::uint32_t d = 0, count = 0; d < Alphabet<M>::kLetters; ++d) {
      const std::uint32_t next = states[order[i]].next[d];
      if (next == kDead) continue;
      if (number[next] == kUnset) {
        number[next] = order.size();
        order.push_back(next);
      }
      assert(count < 4 * span && number[next] * span < (1U << 25) - 1);
      rows[(i * span) + (count / 4)][count % 4] = {
          ((number[next] * span) << 7) | (states[next].cell << 2) | (M == Metric::stm ? d : 0)};
      ++count;
    }
  }
  return rows;
}

template <Metric M>
std::vector<Automaton::Row> build_rows(Size size, int depth, const Control& control, Ties ties) {
  auto states = prefix_trees(Alphabet<M>{size}, duplicate_words<M>(size, depth, control, ties));
  link_suffixes(states, size.cells());
  // A state's future depends only on the last few moves, so repeated merging reaches the minimal
  // automaton.
  for (std::size_t before = 0; before != states.size();) {
    before = states.size();
    merge_equal(states);
  }
  if constexpr (M == Metric::stm) {
    return to_rows(states, size.cells(), 1);
  } else {
    split_starts(states, size);
    return to_rows(states, 2 * size.cells(), Automaton::mtm_rows(size));
  }
}

int mtm_depth_for(Size size, double paths) {
  // Counts the sequences that alternate axes, by the axis of their last move.
  double along_row = size.cells();
  double along_column = size.cells();
  for (int depth = 1; depth <= Alphabet<Metric::mtm>::kMaxLength; ++depth) {
    along_column = std::exchange(along_row, along_column * (size.width - 1)) * (size.height - 1);
    if (along_row + along_column > paths) return std::max(depth - 1, 2);
  }
  return Alphabet<Metric::mtm>::kMaxLength;
}

}  // namespace

Automaton Automaton::build(Size size, int depth, const Control& control, Metric metric, Ties ties) {
  const std::vector<Row> rows = metric == Metric::stm
                                    ? build_rows<Metric::stm>(size, depth, control, ties)
                                    : build_rows<Metric::mtm>(size, depth, control, ties);
  MappedBuffer buffer = MappedBuffer::allocate(rows.size() * sizeof(Row));
  std::memcpy(buffer.bytes().data(), rows.data(), buffer.bytes().size());
  return Automaton(std::move(buffer));
}

int Automaton::depth_for(Size size, double paths, Metric metric) {
  if (metric == Metric::mtm) return mtm_depth_for(size, paths);
  // ending[cell][d] counts the sequences that never undo a move and that enter the cell in
  // direction d. The fifth element counts the empty sequence.
  using Ending = std::array<double, 5>;
  std::vector<Ending> ending(size.cells(), {0, 0, 0, 0, 1});
  for (int depth = 1; depth <= Alphabet<Metric::stm>::kMaxLength; ++depth) {
    std::vector<Ending> next(size.cells());
    double total = 0;
    for (int cell = 0; cell < size.cells(); ++cell) {
      const double here = std::accumulate(ending[cell].begin(), ending[cell].end(), 0.0);
      for (int d = 0; d < 4; ++d) {
        if (!can_step(size, cell, kDirections[d])) continue;
        total += next[cell + offset(size, kDirections[d])][d] = here - ending[cell][3 - d];
      }
    }
    if (total > paths) return std::max(depth - 1, 2);
    ending = std::move(next);
  }
  return Alphabet<Metric::stm>::kMaxLength;
}

}  // namespace loyd::tiles
