#include "pdb/stm/shape_graph.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <mutex>
#include <numeric>
#include <utility>

#include "engine/base/dispatch.hpp"
#include "engine/base/parallel/chunks.hpp"

namespace loyd::pdb {
namespace {

/// Finds the edges of batches.
class BatchConnector {
 public:
  BatchConnector(Size size, const ShapeIndex& index, std::span<const Shape> shapes,
                 std::span<const std::uint32_t> slots)
      : flood_(size), index_(index), shapes_(shapes), slots_(slots) {}

  /// `targets` has the numbers of the batch's shapes.
  ShapeGraph::Batch connect(std::span<const std::uint32_t> targets) {
    moves_.clear();
    for (std::uint32_t i = 0; i < targets.size(); ++i) add_moves(shapes_[targets[i]], i);
    ShapeGraph::Batch batch;
    auto& starts = batch.kind_starts;
    for (const Move& move : moves_) ++starts[move.kind + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    batch.edges.resize(moves_.size());
    auto next = starts;
    for (const Move& move : moves_)
      batch.edges[next[move.kind]++] = {.target = move.target, .source = move.source};
    return batch;
  }

 private:
  struct Move {
    std::uint32_t target;
    std::uint32_t source;
    int kind;
  };

  void add_moves(const Shape& shape, std::uint32_t target) {
    const int count = std::popcount(shape.occupied);
    for_each_cell(shape.occupied & flood_.neighbours(shape.region), [&](int from) {
      const CellSet others = shape.occupied ^ only(from);
      const auto position = [&](int cell) { return std::popcount(others & (only(cell) - 1)); };
      for_each_cell(flood_.neighbours(only(from)) & shape.region, [&](int to) {
        const std::uint32_t source = slots_[index_.shape(others | only(to), from)];
        moves_.emplace_back() = {
            .target = target, .source = source, .kind = (position(from) * count) + position(to)};
      });
    });
  }

  FloodFill flood_;
  const ShapeIndex& index_;
  std::span<const Shape> shapes_;
  std::span<const std::uint32_t> slots_;  // Indexed by a shape's number.
  std::vector<Move> moves_;
};

}  // namespace

std::shared_ptr<const ShapeGraph> ShapeGraph::get(Size size, int count, const Control& control) {
  static std::mutex mutex;
  // It is never destroyed, because a background job may use it while the process exits.
  static auto& in_use = *new std::map<std::pair<Size, int>, std::weak_ptr<const ShapeGraph>>;
  std::unique_lock lock(mutex);
  std::weak_ptr<const ShapeGraph>& known = in_use[{size, count}];
  if (auto graph = known.lock()) return graph;
  // No caller waits for another's graph, because each has its own limits and threads.
  lock.unlock();
  auto graph = std::make_shared<const ShapeGraph>(size, count, control);
  lock.lock();
  if (auto earlier = known.lock()) return earlier;
  known = graph;
  return graph;
}

std::size_t ShapeGraph::batch_size(int count) {
  constexpr std::size_t kBatchBytes = 16 << 10;
  return std::clamp<std::size_t>(kBatchBytes / (block_groups(count) * sizeof(Group)), 1,
                                 Edge::kMaxTargets);
}

std::uint64_t ShapeGraph::estimate_edges(Size size, int count) {
  return ShapeIndex::count_shapes(size, count) * count * 5 / 2;
}

std::uint64_t ShapeGraph::estimate_bytes(Size size, int count) {
  const std::uint64_t shapes = ShapeIndex::count_shapes(size, count);
  return (estimate_edges(size, count) * sizeof(Edge)) + (shapes * sizeof(std::uint32_t)) +
         (shapes / batch_size(count) * sizeof(Batch));
}

ShapeGraph::ShapeGraph(Size size, int count, const Control& control)
    : index_(ShapeIndex::get(size, count)) {
  for (int cell = 0; cell < size.cells(); ++cell) {
    if (size.distance(0, cell) % 2 != 0) dark_cells_ |= only(cell);
  }
  const std::vector<Shape> shapes = index_->list();
  std::vector<std::uint32_t> slots(shapes.size());
  for (std::uint32_t i = 0; i < shapes.size(); ++i) {
    std::vector<std::uint32_t>& numbers = sides_[parity(shapes[i].occupied)].shapes;
    slots[i] = numbers.size();
    numbers.push_back(i);
  }
  constexpr std::size_t kBatchesPerChunk = 16;
  const std::size_t step = batch_size(count);
  for (Side& side : sides_) {
    side.batches.resize((side.shapes.size() + step - 1) / step);
    const auto connect = [&](std::size_t begin, std::size_t end) {
      BatchConnector connector(size, *index_, shapes, slots);
      for (std::size_t i = begin; i < end; ++i) {
        const auto rest = std::span(side.shapes).subspan(i * step);
        side.batches[i] = call_with(
            best_isa(), [&] { return connector.connect(rest.first(std::min(step, rest.size()))); });
      }
    };
    for_each_chunk(control, side.batches.size(), kBatchesPerChunk, connect);
  }
}

std::size_t ShapeGraph::parity(CellSet occupied) const {
  return __builtin_parity(occupied & dark_cells_);
}

}  // namespace loyd::pdb
