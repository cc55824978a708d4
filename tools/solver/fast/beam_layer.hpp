// Internal. The nodes of the tile beam search at one depth.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "engine/base/memory_budget.hpp"
#include "heuristics/learned/evaluator.hpp"

namespace loyd::learned {

/// The byte offsets of a node's parts. A node holds the sums of the hidden units if the model has
/// any, then the board, each cell's displacement, and the Manhattan distance. That makes 128 bytes
/// for a 5x5 board, and 192 for a 7x7 board.
struct NodeShape {
  static constexpr std::size_t kChunk = 32;

  std::size_t board;
  std::size_t displacements;
  std::size_t distance;
  std::size_t bytes;

  explicit NodeShape(const Model& model)
      : board(model.has_hidden_layer() ? sizeof(HiddenUnits) : 0),
        displacements(board + model.puzzle.size.cells()),
        distance(displacements + model.puzzle.size.cells()),
        bytes((distance + sizeof(std::uint16_t) + kChunk - 1) / kChunk * kChunk) {}

  [[nodiscard]] int distance_of(const std::uint8_t* node) const {
    std::uint16_t value = 0;
    std::memcpy(&value, node + distance, sizeof(value));
    return value;
  }
  void set_distance(std::uint8_t* node, std::uint16_t value) const {
    std::memcpy(node + distance, &value, sizeof(value));
  }
};

/// Holds the nodes, and for each node the rank of its child in each direction.
class BeamLayer {
 public:
  BeamLayer() = default;
  /// Throws Fault::limit.
  BeamLayer(NodeShape shape, std::size_t capacity, MemoryBudget& budget)
      : capacity_(capacity),
        node_bytes_(shape.bytes),
        node_block_((capacity * shape.bytes) + Crossing::kPart, budget),
        rank_block_(((capacity * tiles::kDirections.size()) + kOverread) * sizeof(Rank), budget),
        nodes_(node_block_.as<std::uint8_t>()),
        ranks_(rank_block_.as<Rank>()) {}

  [[nodiscard]] static std::size_t bytes_per_node(NodeShape shape) {
    return shape.bytes + (tiles::kDirections.size() * sizeof(Rank));
  }

  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  [[nodiscard]] std::uint8_t* node(std::size_t i) const { return nodes_ + (i * node_bytes_); }
  [[nodiscard]] Rank* ranks(tiles::Direction direction) const {
    return ranks_ + (static_cast<int>(direction) * capacity_);
  }

 private:
  static constexpr std::size_t kOverread =
      3;  // Vector code reads past the last rank and the last board.

  std::size_t capacity_ = 0;
  std::size_t node_bytes_ = 0;
  MemoryBlock node_block_;
  MemoryBlock rank_block_;
  std::uint8_t* nodes_ = nullptr;
  Rank* ranks_ = nullptr;
};

}  // namespace loyd::learned
