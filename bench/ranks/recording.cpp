#include "recording.hpp"

#include <algorithm>
#include <optional>
#include <variant>

#include "engine/domains/tiles/stm/batched_ida_search.hpp"

namespace loyd {
namespace {

/// A rank ends its batch within this many expansions of a recall.
constexpr std::uint32_t kPieceNodes = 8192;

/// The tables' heuristic, which also keeps each node's piece in its slot.
struct Recorder {
  using Tables = pdb::PdbHeuristic<pdb::WideLayout>;
  using Value = Tables::Value;
  static constexpr int kLanes = Tables::kLanes;

  const Tables& tables;
  Recording* recording = nullptr;

  [[nodiscard]] Value evaluate(const tiles::CellOfTile<kLanes>& board) const {
    return tables.evaluate(board);
  }
  static int estimate(const Value& value) { return Tables::estimate(value); }
  static void set_bound(Value& value, int budget) { Tables::set_bound(value, budget); }

  std::size_t evaluate_and_prune(const Tables::Node* parents, const tiles::MoveList& moves,
                                 Tables::Node* children, std::uint16_t* kept,
                                 Counters& counters) const {
    const std::size_t alive = tables.evaluate_and_prune(parents, moves, children, kept, counters);
    for (std::size_t i = 0; recording != nullptr && i < alive; ++i) {
      std::uint32_t& piece = children[i].slot;
      if (recording->size[piece] < kPieceNodes) {
        ++recording->size[piece];
        continue;
      }
      recording->sibling.push_back(std::exchange(recording->child[piece], recording->size.size()));
      piece = recording->size.size();
      recording->size.push_back(1);
      recording->child.push_back(0);
    }
    return alive;
  }
};

using RecordingKernel = tiles::BatchKernel<Recorder>;

/// Runs the real driver's iterations with room for a slot for each piece.
class RecordingDriver : public ida::Driver<RecordingKernel> {
 public:
  using Driver::Driver;

  /// Returns nothing if the iteration finds a solution.
  std::optional<Recording> record_iteration(Recorder& recorder) {
    begin_iteration();
    const std::span<std::uint32_t> known = frontier_.max_depths();
    Recording recording{.bound = iteration_.bound,
                        .serial = node_budget_.iteration_counters().expanded,
                        .expanded = 0,
                        .units = iteration_.slots,
                        .size = std::vector<std::uint32_t>(known.size(), 1),
                        .child = std::vector<std::uint32_t>(known.size()),
                        .sibling = std::vector<std::uint32_t>(known.size())};
    // Room for any number of pieces, of which only what is used is ever in memory.
    MappedBuffer buffer = MappedBuffer::allocate(std::size_t{4} << 30);
    const std::span depths(reinterpret_cast<std::uint32_t*>(buffer.bytes().data()),
                           std::size_t{1} << 30);
    recorder.recording = &recording;
    if (!iteration_.done) {
      ida::WorkQueue<RecordingKernel>(iteration_, frontier_.nodes(), depths, node_budget_, {},
                                      false)
          .run(kernel_, Executor::sequential());
    }
    recorder.recording = nullptr;
    if (iteration_.goal) return std::nullopt;

    for (std::size_t piece = recording.size.size(); piece-- > 0;) {
      for (std::uint32_t next = recording.child[piece]; next != 0; next = recording.sibling[next]) {
        depths[piece] = std::max(depths[piece], depths[next]);
      }
      if (piece < known.size()) known[piece] = std::max(known[piece], depths[piece]);
    }
    recording.expanded = node_budget_.iteration_counters().expanded - recording.serial;
    end_iteration();
    return recording;
  }
};

}  // namespace

void record_search(const tiles::Puzzle& puzzle, const solver::StmTables& tables,
                   const tiles::Automaton& automaton, const tiles::TileAtCell& board,
                   std::uint64_t nodes, const std::function<void(const Recording&)>& visit) {
  Recorder recorder{std::get<Recorder::Tables>(tables.heuristic())};
  const RecordingKernel kernel(puzzle, recorder, automaton, tiles::kExpansionBatch);
  const Control control;
  RecordingDriver driver(kernel, kernel.root(tiles::CellOfTile<Recorder::kLanes>::of(board)), 0,
                         tiles::kBatchFrontierSize, control);
  while (const std::optional<Recording> recording = driver.record_iteration(recorder)) {
    visit(*recording);
    if (recording->expanded >= nodes) return;
  }
}

}  // namespace loyd
