#include "tools/solver/fast/tile_beam.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <new>
#include <utility>

#include "engine/base/limit_reason.hpp"
#include "engine/base/parallel/chunks.hpp"
#include "engine/search/beam/width_controller.hpp"
#include "tools/solver/fast/beam_stages.hpp"
#include "tools/solver/fast/rank_threshold.hpp"

namespace loyd::learned {
namespace {

/// Duplicates have the blank in the same cell. The blank's cell therefore selects a shard of the
/// duplicate table, and one thread filters a whole shard without locks.
constexpr std::size_t kShards = 16;
// The size of one shard. The minimum lets a narrow beam remember many layers.
constexpr std::size_t kMinSlots = 4096;

constexpr std::size_t duplicate_table_slots(std::size_t width) { return kMinSlots + (width / 2); }

class TileBeam {
 public:
  TileBeam(const Evaluator& evaluator, const TileBeamOptions& options, const Control& control)
      : evaluator_(evaluator),
        options_(options),
        control_(control),
        shape_(evaluator.model()),
        stages_(BeamStages::choose(options.isa, evaluator.model())),
        budget_(control.limits.memory),
        width_(std::min(options.width, TileBeamOptions::kWidest)),
        groups_(evaluator.features().cells()) {
    sequential_.limits = control.limits;
  }

  Result<tiles::TileMove, int> run(const tiles::TileAtCell& start) {
    const tiles::Puzzle& puzzle = evaluator_.puzzle();
    for (int cell = 0; cell < puzzle.size.cells(); ++cell) {
      if (start[cell] == puzzle.blank_home) continue;
      result_.lower_bound += puzzle.size.distance(cell, start[cell]);
    }
    if (result_.lower_bound >= options_.shorter_than) return result_;
    try {
      if (result_.lower_bound == 0) {
        result_.status = Status::feasible;
      } else if (const std::optional<tiles::BlankPath> blank_path = search(start)) {
        tiles::TileAtCell board = start;
        result_.path = tiles::follow(puzzle, board, *blank_path);
        result_.cost = result_.path.size();
        result_.status = Status::feasible;
      }
      result_.too_narrow = dropped_ && result_.counters.expanded < control_.limits.nodes;
    } catch (const Error& error) {
      if (error.fault() != Fault::limit && error.fault() != Fault::stopped) throw;
    } catch (const std::bad_alloc&) {
      result_.status = Status::limit;
    }
    result_.stored_bytes = budget_.peak();
    return std::move(result_);
  }

 private:
  // A layer with fewer nodes is faster on one thread.
  static constexpr std::size_t kMinParallelNodes = 2048;
  static constexpr std::uint32_t kChunkWords = ExpansionTask::kMostWords;

  struct Group {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  std::optional<tiles::BlankPath> search(const tiles::TileAtCell& start) {
    const auto goal = static_cast<std::uint16_t>(evaluator_.puzzle().blank_home);
    const bool bounded = options_.shorter_than != TileBeamOptions::kAnyLength;
    if (width_ == 0 || control_.limits.reached()) return std::nullopt;
    add_root(start);
    if (result_.lower_bound == 1) return tiles::BlankPath{goal};
    WidthController width_controller(
        width_, bounded ? std::optional(options_.shorter_than) : std::nullopt, control_.limits);
    for (int depth = 1; depth + 1 < options_.shorter_than; ++depth) {
      const std::size_t width = width_controller.width(depth, result_.counters.expanded);
      if (width == 0 || !select(width) || has_stagnated(depth)) break;
      const std::uint64_t node = expand(options_.shorter_than - depth - 1);
      if (node != ExpansionTask::kNoGoal) {
        tiles::BlankPath blank_path = blank_path_to(parent_indexes_, node);
        blank_path.push_back(goal);
        return blank_path;
      }
      if (options_.on_layer)
        options_.on_layer({layer_.node(0) + shape_.board, shape_.bytes, size_});
      report(depth);
    }
    return std::nullopt;
  }

  /// Makes the start the only node of the layer, and ranks its children from scratch.
  void add_root(const tiles::TileAtCell& start) {
    layer_ = BeamLayer(shape_, 1, budget_);
    std::uint8_t* const board = layer_.node(0) + shape_.board;
    std::ranges::copy(start, board);
    for (std::size_t cell = 0; cell < start.size(); ++cell) {
      layer_.node(0)[shape_.displacements + cell] =
          evaluator_.features().displacement(cell, start[cell]);
    }
    shape_.set_distance(layer_.node(0), result_.lower_bound);
    if (evaluator_.model().has_hidden_layer()) {
      std::memcpy(layer_.node(0), evaluator_.sums(board).values.data(), sizeof(HiddenUnits));
    }
    const int blank = std::ranges::find(start, evaluator_.puzzle().blank_home) - start.begin();
    for (const tiles::Direction direction : tiles::kDirections) {
      const Evaluator::Step& step = evaluator_.step(blank, direction);
      if (step.target < 0) continue;
      std::swap(board[blank], board[step.target]);
      *layer_.ranks(direction) =
          rank_of(evaluator_.score(board),
                  hash_of(evaluator_.effects(blank, direction)[board[blank]].rank));
      std::swap(board[blank], board[step.target]);
      ++result_.counters.generated;
    }
    groups_[blank] = {0, 1};
    result_.stored = result_.counters.expanded = size_ = 1;
  }

  /// Selects the children for the next layer. If many of the best children are duplicates, the next
  /// best replace them. Returns false if no child is left.
  bool select(std::size_t width) {
    list_child_groups();
    if (slots_ < duplicate_table_slots(std::min(width, 4 * size_))) {
      slots_ = duplicate_table_slots(std::min({width_, 2 * width, 32 * size_}));
      duplicate_table_ = {};
      duplicate_table_ = MemoryBlock(kShards * slots_ * sizeof(std::uint32_t), budget_);
    }
    std::size_t kept = 0;
    Rank low = std::numeric_limits<Rank>::min();
    while (low < kNoRank - 1 && kept * 3 < width * 2) {
      const Rank high = threshold_.find(layer_, next_.child_groups, low, width - kept);
      if (kept == 0) least_ = score_of(threshold_.least());
      for_each_chunk(layer_control(), kShards, 1,
                     [&](std::size_t shard, std::size_t) { filter_children(shard, low, high); });
      kept = 0;
      for (const ChildGroup& child_group : next_.child_groups) kept += child_group.children;
      low = high;
    }
    dropped_ = dropped_ || low < kNoRank - 1 || kept > width;
    if (kept > width) trim(kept - width);
    return kept > 0;
  }

  void list_child_groups() {
    next_.child_groups.clear();
    std::uint32_t words = 0;
    for (int target = 0; target < evaluator_.features().cells(); ++target) {
      for (const tiles::Direction back : tiles::kDirections) {
        const int blank = evaluator_.step(target, back).target;
        if (blank < 0 || groups_[blank].count == 0) continue;
        next_.child_groups.push_back({.first_parent = groups_[blank].first,
                                      .parents = groups_[blank].count,
                                      .first_word = words,
                                      .blank = static_cast<std::uint8_t>(blank),
                                      .target = static_cast<std::uint8_t>(target),
                                      .direction = tiles::opposite(back)});
        words += next_.child_groups.back().words();
      }
    }
    next_.kept.assign(words, 0);
    for (auto& shard : shards_) shard.clear();
    const Features& features = evaluator_.features();
    for (ChildGroup& child_group : next_.child_groups) {
      const int row = features.line(tiles::Axis::row, child_group.target);
      const int column = features.line(tiles::Axis::column, child_group.target);
      shards_[((row * 4) + (column / 2) + (row / 4 * 2)) % kShards].push_back(&child_group);
    }
  }

  void filter_children(std::size_t shard, Rank low, Rank high) {
    constexpr std::size_t kBetweenChecks = 1 << 16;
    const std::span seen(duplicate_table_.as<std::uint32_t>() + (shard * slots_), slots_);
    for (ChildGroup* const child_group : shards_[shard]) {
      const Rank* const ranks = layer_.ranks(child_group->direction) + child_group->first_parent;
      for (std::size_t at = 0; at < child_group->parents; at += kBetweenChecks) {
        if (at > 0 && control_.limits.reached()) return;
        const std::size_t count = std::min(kBetweenChecks, child_group->parents - at);
        child_group->children +=
            stages_.filter_children({{ranks + at, count},
                                     low,
                                     high,
                                     seen,
                                     &next_.kept[child_group->first_word + (at / 64)]});
      }
    }
  }

  /// Drops `excess` children. That is seldom needed; see RankThreshold::find.
  void trim(std::size_t excess) {
    for (ChildGroup& child_group : next_.child_groups) {
      for (std::uint64_t& bits :
           std::span(next_.kept).subspan(child_group.first_word, child_group.words())) {
        for (; bits != 0 && excess > 0; --excess, --child_group.children) bits &= bits - 1;
      }
    }
  }

  /// Whether the best score has not improved for far more moves than a detour across the board
  /// takes.
  bool has_stagnated(int depth) {
    if (least_ < best_score_) {
      best_score_ = least_;
      best_score_depth_ = depth;
    }
    const Size size = evaluator_.puzzle().size;
    return depth - best_score_depth_ > 40 * (size.width + size.height);
  }

  /// Generates the selected layer. Returns a node that is one move from the goal, or kNoGoal.
  std::uint64_t expand(int farthest) {
    std::erase_if(next_.child_groups,
                  [](const ChildGroup& child_group) { return child_group.children == 0; });
    std::ranges::fill(groups_, Group{});
    chunks_.clear();
    std::uint32_t count = 0;
    std::uint64_t generated = 0;
    for (ChildGroup& child_group : next_.child_groups) {
      Group& group = groups_[child_group.target];
      if (group.count == 0) group.first = count;
      group.count += child_group.children;
      child_group.first_child = count;
      count += child_group.children;
      split_into_chunks(child_group);
      for (const tiles::Direction direction : tiles::kDirections) {
        if (evaluator_.step(child_group.target, direction).target >= 0)
          generated += child_group.children;
      }
    }
    if (next_layer_.capacity() < count) {
      next_layer_ = {};
      next_layer_ = BeamLayer(shape_, std::min(width_, std::size_t{32} * count), budget_);
    }
    size_ = count;
    ExpansionTask job{evaluator_, layer_, next_layer_, farthest};
    const std::size_t chunk = count < kMinParallelNodes ? chunks_.size() : 1;
    for_each_chunk(layer_control(), chunks_.size(), chunk, [&](std::size_t i, std::size_t end) {
      for (; i < end; ++i) stages_.expand(job, chunks_[i], next_.kept.data());
    });
    std::swap(layer_, next_layer_);
    budget_.take(parent_indexes_.emplace_back(next_).bytes());
    result_.counters += {.expanded = count, .generated = generated - count};
    result_.stored = std::max<std::uint64_t>(result_.stored, count);
    return job.goal;
  }

  void split_into_chunks(ChildGroup rest) {
    for (; rest.words() > kChunkWords; rest.parents -= kChunkWords * 64) {
      chunks_.emplace_back(rest).parents = kChunkWords * 64;
      for (std::uint32_t i = 0; i < kChunkWords; ++i) {
        rest.first_child += std::popcount(next_.kept[rest.first_word++]);
      }
      rest.first_parent += kChunkWords * 64;
    }
    chunks_.push_back(rest);
  }

  [[nodiscard]] const Control& layer_control() const {
    return size_ < kMinParallelNodes ? sequential_ : control_;
  }

  void report(int depth) {
    if (!control_.on_progress || Clock::now() < next_report_) return;
    next_report_ = Clock::now() + kReportInterval;
    const int length = std::min(options_.shorter_than, result_.lower_bound * 3 / 2);
    control_.on_progress({fmt::format("beam of {}, depth {}", size_, depth),
                          std::min(1.0, static_cast<double>(depth) / length),
                          result_.counters.expanded});
  }

  static constexpr std::chrono::milliseconds kReportInterval{100};

  const Evaluator& evaluator_;
  const TileBeamOptions& options_;
  const Control& control_;
  Control sequential_;
  NodeShape shape_;
  BeamStages stages_;
  MemoryBudget budget_;
  std::size_t width_;
  Result<tiles::TileMove, int> result_;

  BeamLayer layer_;
  BeamLayer next_layer_;
  std::size_t size_ = 0;
  std::vector<Group> groups_;  // Indexed by the blank's cell.
  std::vector<ParentIndex> parent_indexes_;

  ParentIndex next_;
  std::array<std::vector<ChildGroup*>, kShards> shards_;
  std::vector<ChildGroup> chunks_;
  RankThreshold threshold_;
  MemoryBlock duplicate_table_;
  std::size_t slots_ = 0;

  bool dropped_ = false;
  int least_ = 0;
  int best_score_ = std::numeric_limits<int>::max();
  int best_score_depth_ = 0;
  Clock::time_point next_report_ = Clock::now() + kReportInterval;
};

}  // namespace

Result<tiles::TileMove, int> tile_beam(const Evaluator& evaluator, const tiles::TileAtCell& start,
                                       const TileBeamOptions& options, const Control& control) {
  return TileBeam(evaluator, options, control).run(start);
}

std::size_t widest_tile_beam(const Model& model, std::size_t bytes, int depth) {
  const std::size_t layers = std::max(depth, 1);
  const std::size_t child_groups = std::size_t{2} * (model.puzzle.size.cells() + 1);
  const std::size_t fixed =
      (kShards * duplicate_table_slots(0) * sizeof(std::uint32_t)) + 1024 +
      (layers *
       (sizeof(ParentIndex) + (child_groups * (sizeof(ChildGroup) + sizeof(std::uint64_t)))));
  const std::size_t each = (2 * BeamLayer::bytes_per_node(NodeShape(model))) +
                           (kShards * sizeof(std::uint32_t) / 2) + (layers / 2) + 1;
  return std::min((bytes - std::min(bytes, fixed)) / each, TileBeamOptions::kWidest);
}

}  // namespace loyd::learned
