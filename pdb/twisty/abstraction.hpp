// Internal. What one table of a twisty puzzle knows, and what that table costs.
#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/domains/twisty/derived_puzzle.hpp"
#include "pdb/cache/table_recipe.hpp"

namespace loyd::twisty {

inline constexpr std::size_t kMaxColumns = 65535;
/// An entry is a distance modulo 3, in two bits.
inline constexpr std::size_t kEntriesPerWord = 32;

/// A table has an entry for each pair of abstract states under two colourings. Symmetric states of
/// the first colouring share a row, and each state of the second has a column.
struct Abstraction {
  Colouring row_colouring;
  Colouring column_colouring;
  Subgroup fold = {0};  ///< Symmetries that keep both colourings.
  // These three numbers are known before the table is built, and the true ones may be smaller.
  double rows = 1;
  double columns = 1;
  double states = 1;  ///< The abstract states under both colourings together.

  [[nodiscard]] Colouring colouring() const { return meet(row_colouring, column_colouring); }

  friend void serialize(auto& archive, Abstraction& it) {
    archive(it.row_colouring, it.column_colouring, it.fold, it.rows, it.columns, it.states);
  }
};

/// The size of a table, from which its cost follows.
struct TableShape {
  double rows = 1;
  double columns = 1;
  std::size_t moves = 0;
  std::size_t fold = 1;
  std::size_t width = 0;  ///< The bytes of a row's abstract state.

  [[nodiscard]] double bytes() const;
  /// A rough estimate of the time that one thread takes to build the table.
  [[nodiscard]] double seconds() const;
  [[nodiscard]] pdb::BuildCost cost() const;
};

[[nodiscard]] TableShape shape_of(const Puzzle& puzzle, const Abstraction& abstraction);

/// The time within which one thread should build tables of this size.
[[nodiscard]] double allowed_build_seconds(double bytes, std::size_t moves);

}  // namespace loyd::twisty
