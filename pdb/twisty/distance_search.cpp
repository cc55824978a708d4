// A move takes all the entries of one row to one other row, and permutes their columns. At each
// depth, a thread therefore takes one row at a time, and reads that row's few neighbours. No other
// thread writes the row, so no locks are needed. A row that is its own image under some symmetry
// needs no special care either, because each of its entries is found from its own neighbours.
//
// If the rows and the columns place pieces of one orbit, many entries are impossible. Every row has
// equally many of them, and a path to the goal's row shows which they are.
#include "pdb/twisty/distance_search.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstring>
#include <mutex>
#include <utility>

#include "engine/base/parallel/chunks.hpp"

namespace loyd::twisty {
namespace {

constexpr std::uint64_t kLowBits = 0x5555'5555'5555'5555;
/// The moves that usually lead from a row to the goal's row.
constexpr std::size_t kUsualStepsToGoal = 4;

/// A thread may read a word while another thread changes other entries of that word.
std::uint64_t load_word(std::uint64_t& word) {
  return std::atomic_ref(word).load(std::memory_order_relaxed);
}

/// The low bit of each entry that equals `residue`.
std::uint64_t entries_equal(std::uint64_t word, unsigned residue) {
  const std::uint64_t difference = word ^ (kLowBits * residue);
  return ~(difference | (difference >> 1)) & kLowBits;
}

/// Packs 32 bytes that are each 0 or 1 into the low bits of 32 entries.
std::uint64_t pack_flags(const std::uint8_t* flags) {
  std::uint64_t packed = 0;
  for (int part = 0; part < 8; ++part) {
    std::uint32_t four = 0;
    std::memcpy(&four, flags + (4 * part), sizeof four);
    packed |= std::uint64_t{(four * 0x0104'1040) >> 24} << (8 * part);
  }
  return packed;
}

class DistanceSearch {
 public:
  DistanceSearch(const DerivedPuzzle& derived, const Subgroup& fold, const TableArrays& table,
                 std::span<const std::uint8_t> possible_columns)
      : puzzle_(derived.puzzle),
        table_(table),
        inverses_(inverses_in(derived.symmetries, fold)),
        columns_after_(table.moves * table.columns),
        possible_columns_(possible_columns),
        possible_(std::ranges::count(possible_columns, 1)),
        towards_goal_(table.rows),
        counts_(table.rows),
        in_layer_(table.rows),
        in_next_layer_(table.rows) {
    for (std::size_t column = 0; column < table.columns; ++column) {
      for (std::size_t move = 0; move < table.moves; ++move) {
        columns_after_[(move * table.columns) + column] =
            table.column_moves[(column * table.moves) + move];
      }
    }
  }

  /// One thread's lists for the row that it is working on.
  struct Scratch {
    explicit Scratch(const TableArrays& table)
        : reached(table.words_per_row * kEntriesPerWord),
          open(reached.size()),
          moved(reached.size()) {}

    std::vector<std::uint8_t> reached;  // 1 for a column with a neighbour in the last layer.
    std::vector<std::uint16_t> open;    // The columns that have no distance yet.
    std::vector<std::uint16_t> moved;   // Where those columns are on the way to the goal's row.
  };

  void start_at(Entry goal) {
    words(goal.row)[goal.column / kEntriesPerWord] &=
        ~(std::uint64_t{3} << (2 * (goal.column % kEntriesPerWord)));
    goal_row_ = goal.row;
    counts_[goal.row][0] = 1;
    in_layer_[goal.row] = 1;
  }

  /// Gives the next distance to the entries of a row that have it, and returns their number.
  std::size_t fill_row(std::size_t row, Scratch& scratch) {
    in_next_layer_[row] = 0;
    const auto& own = counts_[row];
    const std::size_t unreached = possible_ - own[0] - own[1] - own[2];
    if (unreached == 0) return 0;
    std::array<std::uint8_t, kMaxMoves> useful;
    const std::size_t count = list_useful_moves(row, useful);
    if (count == 0) return 0;
    if (unreached == possible_) towards_goal_[row] = useful[0];

    // Early layers are small, and are best mapped into this row. Later it is quicker to look from
    // each open entry for a neighbour, because the first few moves find one for most entries.
    // Mapping costs `sources`. Looking costs, for each open entry, the expected number of tries,
    // which is about count * possible / (sources + possible), after the impossible ones are
    // dropped.
    std::size_t sources = 0;
    for (const std::uint8_t move : std::span(useful).first(count)) {
      sources += counts_[transition(row, move).value()][residue_];
    }
    const std::size_t impossible = table_.columns - possible_;
    const std::size_t dropping = impossible == 0 ? 0 : kUsualStepsToGoal * (impossible + unreached);
    if (sources <= dropping + (unreached * count * possible_ / (sources + possible_))) {
      for (const std::uint8_t move : std::span(useful).first(count)) push(row, move, scratch);
    } else {
      std::size_t open = list_open(row, scratch);
      if (impossible > 0) open = drop_impossible(row, open, scratch);
      for (std::size_t i = 0; i < count && open > 0; ++i)
        open = pull(row, useful[i], open, scratch);
    }
    return store_reached(row, scratch);
  }

  void end_layer() {
    std::swap(in_layer_, in_next_layer_);
    residue_ = (residue_ + 1) % 3;
  }

 private:
  [[nodiscard]] std::uint64_t* words(std::size_t row) const { return table_.residues_of(row); }
  [[nodiscard]] Transition transition(std::size_t row, std::size_t move) const {
    return table_.transitions_of(row)[move];
  }
  [[nodiscard]] const std::uint16_t* after_move(std::size_t move) const {
    return &columns_after_[move * table_.columns];
  }
  [[nodiscard]] const std::uint16_t* after_symmetry(std::size_t symmetry) const {
    return table_.column_images + (symmetry * table_.columns);
  }

  /// Lists the moves that lead to a row with entries in the last layer, and prefetches those rows.
  std::size_t list_useful_moves(std::size_t row, std::span<std::uint8_t> useful) const {
    constexpr std::size_t kMaxPrefetchedWords = 96;
    std::size_t count = 0;
    for (std::size_t move = 0; move < table_.moves; ++move) {
      useful[count] = move;
      count += in_layer_[transition(row, move).value()];
    }
    for (const std::uint8_t move : useful.first(count)) {
      const std::uint64_t* const source = words(transition(row, move).value());
      for (std::size_t i = 0; i < std::min(table_.words_per_row, kMaxPrefetchedWords); i += 8) {
        __builtin_prefetch(source + i);
      }
    }
    return count;
  }

  /// Entries that are three or six layers back match too, but their neighbours are not open.
  void push(std::size_t row, std::size_t move, Scratch& scratch) const {
    const Transition next = transition(row, move);
    std::uint64_t* const source = words(next.value());
    const std::uint16_t* const undo_symmetry = after_symmetry(inverses_[next.symmetry()]);
    const std::uint16_t* const undo_move = after_move(puzzle_.inverse_move(move));
    std::uint8_t* const reached = scratch.reached.data();
    const unsigned residue = residue_;
    for (std::size_t word = 0, end = table_.words_per_row; word < end; ++word) {
      const std::uint16_t* const columns = undo_symmetry + (word * kEntriesPerWord);
      for (auto bits = entries_equal(load_word(source[word]), residue); bits != 0;
           bits &= bits - 1) {
        reached[undo_move[columns[std::countr_zero(bits) / 2]]] = 1;
      }
    }
  }

  std::size_t list_open(std::size_t row, Scratch& scratch) const {
    std::size_t count = 0;
    for (std::size_t word = 0; word < table_.words_per_row; ++word) {
      for (auto bits = entries_equal(words(row)[word], kUnreached); bits != 0; bits &= bits - 1) {
        scratch.open[count++] = (word * kEntriesPerWord) + (std::countr_zero(bits) / 2);
      }
    }
    return count - (scratch.open.size() - table_.columns);  // The padding is never reached.
  }

  /// Returns how many of the first `count` open columns are possible, and keeps only those.
  std::size_t drop_impossible(std::size_t row, std::size_t count, Scratch& scratch) const {
    const std::span columns = std::span(scratch.moved).first(count);
    std::copy_n(scratch.open.begin(), count, columns.begin());
    while (row != goal_row_) {
      const Transition next = transition(row, towards_goal_[row]);
      const std::uint16_t* const moved = after_move(towards_goal_[row]);
      const std::uint16_t* const image = after_symmetry(next.symmetry());
      for (std::uint16_t& column : columns) column = image[moved[column]];
      row = next.value();
    }
    std::size_t left = 0;
    for (std::size_t i = 0; i < count; ++i) {
      scratch.open[left] = scratch.open[i];
      left += possible_columns_[columns[i]];
    }
    return left;
  }

  /// Returns how many of the first `count` open columns stay open.
  std::size_t pull(std::size_t row, std::size_t move, std::size_t count, Scratch& scratch) const {
    const Transition next = transition(row, move);
    std::uint64_t* const source = words(next.value());
    const std::uint16_t* const moved = after_move(move);
    const std::uint16_t* const image = after_symmetry(next.symmetry());
    std::uint16_t* const open = scratch.open.data();
    std::uint8_t* const reached = scratch.reached.data();
    const unsigned residue = residue_;
    std::size_t left = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t column = open[i];
      const std::size_t neighbour = image[moved[column]];
      const std::uint64_t word = load_word(source[neighbour / kEntriesPerWord]);
      const std::uint8_t found = TableArrays::residue_in(word, neighbour) == residue ? 1 : 0;
      reached[column] = found;
      open[left] = column;
      left += 1 - found;
    }
    return left;
  }

  std::size_t store_reached(std::size_t row, Scratch& scratch) {
    const unsigned residue = (residue_ + 1) % 3;
    std::size_t found = 0;
    for (std::size_t i = 0; i < table_.words_per_row; ++i) {
      std::uint64_t& word = words(row)[i];
      const std::uint64_t fresh =
          pack_flags(&scratch.reached[i * kEntriesPerWord]) & entries_equal(word, kUnreached);
      if (fresh == 0) continue;
      found += std::popcount(fresh);
      std::atomic_ref(word).store(word - (fresh * (kUnreached - residue)),
                                  std::memory_order_relaxed);
    }
    std::ranges::fill(scratch.reached, 0);
    counts_[row][residue] += found;
    in_next_layer_[row] = found > 0 ? 1 : 0;
    return found;
  }

  const Puzzle& puzzle_;
  const TableArrays& table_;
  std::vector<std::uint8_t> inverses_;
  std::vector<std::uint16_t> columns_after_;        // Indexed by move and column.
  std::span<const std::uint8_t> possible_columns_;  // Those of the goal's row.
  std::size_t possible_;                            // The possible entries of any one row.
  std::size_t goal_row_ = 0;
  std::vector<std::uint8_t>
      towards_goal_;  // For each row, a move to a row that was reached earlier.
  std::vector<std::array<std::uint16_t, 3>> counts_;  // The entries of each row with each residue.
  std::vector<std::uint8_t> in_layer_;                // 1 for a row with entries in the last layer.
  std::vector<std::uint8_t> in_next_layer_;
  unsigned residue_ = 0;  // The residue of the last layer.
};

}  // namespace

std::vector<std::uint64_t> fill_distances(const DerivedPuzzle& derived,
                                          const Abstraction& abstraction, const TableArrays& table,
                                          Entry goal, std::span<const std::uint16_t> class_sizes,
                                          std::span<const std::uint8_t> possible_columns,
                                          const Control& control) {
  constexpr std::size_t kWordsPerChunk = 4096;
  constexpr std::chrono::milliseconds kReportInterval{100};
  const std::size_t chunk = 1 + (kWordsPerChunk / table.words_per_row);
  DistanceSearch search(derived, abstraction.fold, table, possible_columns);
  search.start_at(goal);

  std::vector<std::uint64_t> layers{1};
  std::mutex mutex;  // It guards `layers` and the next two variables.
  double reached = 1;
  Clock::time_point next_report = Clock::now() + kReportInterval;
  while (layers.back() > 0) {
    layers.push_back(0);
    for_each_chunk(control, table.rows, chunk, [&](std::size_t begin, std::size_t end) {
      DistanceSearch::Scratch scratch(table);
      std::uint64_t states = 0;
      for (std::size_t row = begin; row < end; ++row) {
        states += class_sizes[row] * search.fill_row(row, scratch);
      }
      const std::scoped_lock lock(mutex);
      layers.back() += states;
      reached += static_cast<double>(states);
      if (!control.on_progress || Clock::now() < next_report) return;
      next_report = Clock::now() + kReportInterval;
      control.on_progress(
          {.task = "building a table", .share = std::min(reached / abstraction.states, 1.0)});
    });
    search.end_layer();
  }
  layers.pop_back();
  return layers;
}

}  // namespace loyd::twisty
