#include "pdb/stm/pattern_database.hpp"

#include <cassert>
#include <utility>

#include "engine/base/error.hpp"

namespace loyd::pdb {

PatternDatabase::PatternDatabase(const Pattern& pattern, std::shared_ptr<const ShapeIndex> index,
                                 MappedBuffer rows, Histogram histogram, std::uint64_t fingerprint)
    : pattern_(pattern),
      count_(pattern.count()),
      flood_(pattern.size),
      index_(std::move(index)),
      bits_(std::move(rows)),
      histogram_(std::move(histogram)),
      fingerprint_(fingerprint) {
  assert(bytes().size() == row_bytes(index_->size()) * kFactorial[count_]);
  goal_.blank = pattern.blank;
  int label = 0;
  for_each_cell(pattern.tiles, [&](int home) {
    for (int cell = 0; cell < pattern.size.cells(); ++cell) {
      for_each_cell(flood_.neighbours(only(cell)), [&](int next) {
        if (pattern.size.distance(next, home) < pattern.size.distance(cell, home)) {
          nearer_cells_[label][cell] |= only(next);
        }
      });
    }
    goal_.cells[label++] = home;
  });
}

CellSet PatternDatabase::occupied(const Placement& placement) const {
  CellSet cells = 0;
  for (int label = 0; label < count_; ++label) cells |= only(placement.cells[label]);
  assert(std::popcount(cells) == count_ && !has(cells, placement.blank));
  return cells;
}

std::uint64_t PatternDatabase::entry(const Placement& placement) const {
  const std::uint64_t shape = index_->shape(occupied(placement), placement.blank);
  return (order_rank(std::span(placement.cells).first(count_)) * row_bits()) + shape;
}

/// Moves to a neighbouring entry that holds `wanted_bit`. Moves towards a tile's home are more
/// likely to do so, and are tried first.
bool PatternDatabase::step_down(Placement& placement, unsigned wanted_bit) const {
  const CellSet region = flood_.region(placement.blank, occupied(placement));
  for (const bool towards_home : {true, false}) {
    for (int label = 0; label < count_; ++label) {
      const std::uint8_t from = placement.cells[label];
      const CellSet nearer = nearer_cells_[label][from];
      CellSet targets = region & (towards_home ? nearer : flood_.neighbours(only(from)) & ~nearer);
      for (; targets != 0; targets &= targets - 1) {
        Placement next = placement;
        next.cells[label] = std::countr_zero(targets);
        next.blank = from;
        if (bit(entry(next)) != wanted_bit) continue;
        placement = next;
        return true;
      }
    }
  }
  return false;
}

int PatternDatabase::distance(Placement placement) const {
  unsigned parity = 0;
  for (int label = 0; label < count_; ++label) {
    parity ^= pattern_.size.distance(placement.cells[label], goal_.cells[label]) & 1;
  }
  const unsigned residue = (2 * bit(entry(placement))) + parity;  // The distance modulo 4.
  unsigned steps = 0;
  while (steps < histogram_.size() && step_down(placement, ((residue - steps - 1) >> 1) & 1)) {
    ++steps;
  }
  if (entry(placement) != entry(goal_)) {
    throw Error(Fault::damaged,
                "a table's distances do not lead to the goal; check the table "
                "folder with `loyd pdb verify --deep`");
  }
  return static_cast<int>(steps);
}

}  // namespace loyd::pdb
