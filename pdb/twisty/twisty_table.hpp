// Internal. A pattern database of a twisty puzzle, with the move tables of its coordinates.
// docs/formats.md gives the layout of its file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/base/checksummed_file.hpp"
#include "pdb/cache/table_recipe.hpp"
#include "pdb/twisty/abstraction.hpp"
#include "pdb/twisty/coordinate.hpp"

namespace loyd::twisty {

inline constexpr FileFormat kTwistyTableFormat{"TWISTPDB", 1};

/// The value of an entry that no moves reach.
inline constexpr unsigned kUnreached = 3;

inline constexpr std::size_t kTransitionsPerWord = 2;

/// An entry of a table, and the symmetry of the fold that was applied on the way to it.
struct Entry {
  std::uint32_t row;
  std::uint16_t column;
  std::uint8_t symmetry;
};

/// The parts of a table, which lie in one buffer. Neighbouring entries differ by at most 1, so a
/// search that knows a parent's distance gets a child's from its residue modulo 3 (Cooperman and
/// Finkelstein, 1992). A row's transitions lie just before its residues. A search reads them after
/// one of those residues, and so finds their page in the TLB.
struct TableArrays {
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::size_t moves = 0;
  std::size_t fold = 0;
  std::size_t words_per_row = 0;      ///< The words that a row's residues take.
  std::size_t stride = 0;             ///< The words that a row takes with its transitions.
  std::uint64_t* residues = nullptr;  ///< Those of row 0.
  Transition* row_moves = nullptr;    ///< Those of row 0.
  std::uint64_t* row_hashes = nullptr;
  std::uint64_t* column_hashes = nullptr;
  std::uint16_t* column_moves = nullptr;   ///< Indexed by column and move.
  std::uint16_t* column_images = nullptr;  ///< Indexed by symmetry and column.

  [[nodiscard]] std::uint64_t* residues_of(std::size_t row) const {
    return residues + (row * stride);
  }
  [[nodiscard]] Transition* transitions_of(std::size_t row) const {
    return row_moves + (row * stride * kTransitionsPerWord);
  }
  [[nodiscard]] Entry after(std::size_t row, std::size_t column, std::size_t move) const {
    const Transition next = transitions_of(row)[move];
    const std::size_t moved = column_moves[(column * moves) + move];
    return {next.value(), column_images[(next.symmetry() * columns) + moved],
            static_cast<std::uint8_t>(next.symmetry())};
  }
  [[nodiscard]] const std::uint64_t* word_of(std::size_t row, std::size_t column) const {
    return residues_of(row) + (column / kEntriesPerWord);
  }
  [[nodiscard]] static unsigned residue_in(std::uint64_t word, std::size_t column) {
    return (word >> (2 * (column % kEntriesPerWord))) & 3;
  }
  [[nodiscard]] unsigned residue(const Entry& entry) const {
    return residue_in(*word_of(entry.row, entry.column), entry.column);
  }
};

class TwistyTable {
 public:
  /// The recipe's name depends on the moves and the abstraction, and on no name in the definition.
  [[nodiscard]] static pdb::TableRecipe<TwistyTable> recipe(
      const std::shared_ptr<const DerivedPuzzle>& derived, const Abstraction& abstraction);

  [[nodiscard]] const TableArrays& arrays() const { return arrays_; }
  [[nodiscard]] const MappedBuffer& buffer() const { return buffer_; }
  /// The abstract states at each distance. A table that was read from a file does not know them.
  [[nodiscard]] const std::vector<std::uint64_t>& layers() const { return layers_; }

  /// Returns nothing if no moves lead from the state's abstraction to the goal.
  [[nodiscard]] std::optional<Entry> entry_of(const State& state) const;
  /// Walks down to the goal, which costs some look-ups for each move.
  [[nodiscard]] int distance(Entry entry) const;

 private:
  TwistyTable(const DerivedPuzzle& derived, const Abstraction& abstraction);

  void build(const DerivedPuzzle& derived, const Abstraction& abstraction, const Control& control);
  /// Fills all the arrays, and leaves every entry unreached.
  void copy_coordinates(const Coordinate& rows, const Coordinate& columns, const Control& control);
  /// Points the arrays into the buffer if `assign` is set, and returns the bytes that they take.
  std::size_t lay_out(bool assign);
  [[nodiscard]] std::optional<Entry> find(const State& state) const;

  Projection rows_;
  Projection columns_;
  MappedBuffer buffer_;
  TableArrays arrays_;
  Entry goal_{};
  std::vector<std::uint64_t> layers_;
};

}  // namespace loyd::twisty
