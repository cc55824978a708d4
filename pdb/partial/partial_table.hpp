// Internal. The pattern database of one pattern of a partial goal. docs/formats.md gives the layout
// of its file.
#pragma once

#include <cstdint>
#include <utility>

#include "engine/base/mapped_buffer.hpp"
#include "pdb/cache/table_recipe.hpp"
#include "pdb/partial/abstract_space.hpp"

namespace loyd::partial {

inline constexpr FileFormat kTableFormat{"PARTIAL", 1};
enum TableField : std::uint8_t {
  kDigestField,
  kWidthField,
  kHeightField,
  kMetricField,
  kTilesField,
  kTableFields
};

/// An entry has two bits, which hold its distance modulo 3, or this value if it reaches no goal.
inline constexpr unsigned kUnreachedEntry = 3;

[[nodiscard]] inline unsigned residue_of(const std::uint8_t* entries, std::uint64_t entry) {
  return (entries[entry / 4] >> (2 * (entry % 4))) & 3;
}

/// The size and the time of a pattern's table.
[[nodiscard]] pdb::BuildCost table_cost(const Puzzle& pattern);

/// Holds the distance from each abstract state to the nearest of all the abstract goal states. A
/// move changes that distance by at most 1, so a state's entry and a neighbour's distance give the
/// state's distance (Cooperman and Finkelstein, 1992).
class Table {
 public:
  [[nodiscard]] static pdb::TableRecipe<Table> recipe(const Puzzle& pattern);

  [[nodiscard]] const AbstractSpace& space() const { return space_; }
  [[nodiscard]] const MappedBuffer& entries() const { return entries_; }

  /// Walks down to a goal, which the state must be able to reach.
  [[nodiscard]] int distance(AbstractSpace::State state) const;

 private:
  Table(AbstractSpace space, MappedBuffer entries)
      : space_(std::move(space)), entries_(std::move(entries)) {}

  AbstractSpace space_;
  MappedBuffer entries_;
};

}  // namespace loyd::partial
