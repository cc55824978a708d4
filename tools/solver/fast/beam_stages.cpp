#include "tools/solver/fast/beam_stages.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>

#include "heuristics/learned/ops_avx2.hpp"
#include "heuristics/learned/vector_ops.hpp"

namespace loyd::learned {
namespace {

/// Prefetches all the table slots of a batch before it reads any of them.
template <class Ops>
std::size_t filter_ranks(const FilterTask& job) {
  constexpr std::size_t kBatch = 256;
  const Rank* const ranks = job.ranks.data();
  std::uint32_t* const seen = job.seen.data();
  const std::uint64_t slots = job.seen.size();
  const auto slot_of = [&](Rank rank) { return seen + ((hash_of(rank) * slots) >> kHashBits); };
  std::size_t kept = 0;
  std::array<std::uint64_t, kBatch / 64> passed;
  for (std::size_t first = 0; first < job.ranks.size(); first += kBatch) {
    const std::size_t end = std::min(first + kBatch, job.ranks.size());
    for (std::size_t at = first; at < end; at += 64) {
      std::uint64_t bits =
          Ops::within(ranks + at, std::min<std::size_t>(64, end - at), job.low, job.high);
      passed[(at - first) / 64] = bits;
      for (; bits != 0; bits &= bits - 1) {
        __builtin_prefetch(slot_of(ranks[at + std::countr_zero(bits)]), 1);
      }
    }
    for (std::size_t at = first; at < end; at += 64) {
      std::uint64_t fresh = 0;
      for (std::uint64_t bits = passed[(at - first) / 64]; bits != 0; bits &= bits - 1) {
        const Rank rank = ranks[at + std::countr_zero(bits)];
        const std::uint32_t fingerprint =
            (static_cast<std::uint64_t>(rank) * 0x9E3779B97F4A7C15) >> 32;
        std::uint32_t* const slot = slot_of(rank);
        fresh |= std::uint64_t{*slot != fingerprint} << std::countr_zero(bits);
        *slot = fingerprint;
      }
      job.kept[at / 64] |= fresh;
      kept += std::popcount(fresh);
    }
  }
  return kept;
}

/// All the children of a group have the blank in the same cell. The branches of the loops are
/// therefore predictable, and the weights that they read stay in the L1 cache.
template <class Ops, bool Hidden>
class Expander {
 public:
  Expander(ExpansionTask& job, const ChildGroup& child_group)
      : job_(job),
        evaluator_(job.evaluator),
        shape_(job.evaluator.model()),
        child_group_(child_group) {}

  void run(const std::uint64_t* kept) {
    assert(child_group_.words() <= ExpansionTask::kMostWords);
    std::array<std::uint32_t, (ExpansionTask::kMostWords * 64) + kBatch> parents;
    int total = 0;
    for (std::uint32_t word = 0; word < child_group_.words(); ++word) {
      for (std::uint64_t bits = kept[child_group_.first_word + word]; bits != 0; bits &= bits - 1) {
        parents[total++] = child_group_.first_parent + (word * 64) + std::countr_zero(bits);
      }
    }
    std::fill_n(&parents[total], kBatch, child_group_.first_parent);
    for (int done = 0; done < total; done += kBatch) {
      first_ = child_group_.first_child + done;
      count_ = std::min(kBatch, total - done);
      make(&parents[done]);
      for (const tiles::Direction direction : tiles::kDirections) {
        if (evaluator_.step(child_group_.target, direction).target < 0) continue;
        Rank* const ranks = job_.children.ranks(direction) + first_;
        if (direction == tiles::opposite(child_group_.direction)) {
          std::fill_n(ranks, count_, kNoRank);
        } else {
          rank_children(direction, ranks);
        }
      }
    }
  }

 private:
  static constexpr int kBatch = 32;

  static std::int16_t* sums_of(std::uint8_t* node) { return reinterpret_cast<std::int16_t*>(node); }

  /// Generates a batch of nodes, and prefetches the parents of the next batch.
  void make(const std::uint32_t* parents) {
    const NodeShape shape = shape_;
    const std::size_t blank = child_group_.blank;
    const std::size_t target = child_group_.target;
    const std::uint8_t hole = evaluator_.puzzle().blank_home;
    const Evaluator::Effect* const effects = evaluator_.effects(blank, child_group_.direction);
    const HiddenUnits* const shifts =
        Hidden ? evaluator_.shifts(blank, child_group_.direction) : nullptr;
    const HiddenUnits outputs = Hidden ? evaluator_.outputs(target) : HiddenUnits{};
    const Rank* const ranks = job_.parents.ranks(child_group_.direction);
    std::uint8_t* const old_nodes = job_.parents.node(0);
    std::uint8_t* child = job_.children.node(first_);
    const int farthest = job_.farthest;
    std::uint32_t too_far = 0;
    for (int i = 0, count = count_; i < count; ++i, child += shape.bytes) {
      const std::uint8_t* const later = old_nodes + (parents[i + kBatch] * shape.bytes);
      __builtin_prefetch(later);
      __builtin_prefetch(later + (shape.bytes / 2));
      __builtin_prefetch(later + shape.bytes - 1);
      __builtin_prefetch(ranks + parents[i + kBatch]);

      std::uint8_t* const parent = old_nodes + (parents[i] * shape.bytes);
      const std::uint8_t tile = parent[shape.board + target];
      const int distance = shape.distance_of(parent) + effects[tile].distance;
      for (std::size_t at = shape.board; at < shape.bytes; at += NodeShape::kChunk) {
        Ops::copy_chunk(parent + at, child + at);
      }
      child[shape.board + blank] = tile;
      child[shape.board + target] = hole;
      child[shape.displacements + blank] = effects[tile].displacement;
      child[shape.displacements + target] = Features::kBlankDisplacement;
      shape.set_distance(child, distance);
      too_far |= std::uint32_t{distance > farthest} << i;
      if (distance == 1) [[unlikely]] {
        reach_goal(first_ + i);
      }
      bases_[i] = ranks[parents[i]];
      if constexpr (Hidden) {
        bases_[i] -= rank_of(Ops::output(sums_of(parent), shifts[tile], outputs), 0);
        Ops::shift(sums_of(parent), shifts[tile], sums_of(child));
      }
    }
    too_far_ = too_far;
  }

  void rank_children(tiles::Direction direction, Rank* ranks) {
    const NodeShape shape = shape_;
    const int blank = child_group_.target;
    const Evaluator::Step step = evaluator_.step(blank, direction);
    const Evaluator::Effect* const effects = evaluator_.effects(blank, direction);
    const HiddenUnits* const shifts = Hidden ? evaluator_.shifts(blank, direction) : nullptr;
    const HiddenUnits outputs = Hidden ? evaluator_.outputs(step.target) : HiddenUnits{};
    const Crossing& crossing = evaluator_.crossing(blank, direction);
    const std::int16_t* const pair_changes = evaluator_.pair_changes();
    const int count = count_;
    std::uint8_t* const first = job_.children.node(first_);
    const std::size_t mover = shape.board + step.target;

    // The work is split into two loops, because a single loop would run out of registers.
    std::array<const std::int16_t*, kBatch> rows;
    std::array<int, kBatch> scores;
    std::uint8_t* node = first;
    for (int i = 0; i < count; ++i, node += shape.bytes) {
      const std::uint8_t tile = node[mover];
      const Evaluator::Effect& effect = effects[tile];
      int score = Ops::conflicts(node + shape.board, node + shape.displacements, crossing,
                                 effect.line_change, tile);
      if constexpr (Hidden) score += Ops::output(sums_of(node), shifts[tile], outputs);
      scores[i] = score;
      rows[i] = pair_changes + effect.pair_row;
      ranks[i] = (bases_[i] + effect.rank) & ~kHashCarry;
    }
    node = first + shape.displacements;
    for (int i = 0; i < count; ++i, node += shape.bytes) {
      ranks[i] += rank_of(scores[i] + Evaluator::pair_change(rows[i], node, step), 0);
    }
    for (std::uint32_t rest = too_far_; rest != 0; rest &= rest - 1) {
      ranks[std::countr_zero(rest)] = kNoRank;
    }
  }

  void reach_goal(std::uint64_t node) {
    std::uint64_t least = job_.goal;
    while (node < least && !job_.goal.compare_exchange_weak(least, node)) {
    }
  }

  ExpansionTask& job_;
  const Evaluator& evaluator_;
  NodeShape shape_;
  ChildGroup child_group_;
  // The index of the current batch's first node.
  std::uint32_t first_ = 0;
  int count_ = 0;
  std::uint32_t too_far_ = 0;       // A bit for each node that is too far from the goal.
  std::array<Rank, kBatch> bases_;  // The batch's ranks, without the hidden layer's part.
};

template <bool Hidden>
void expand_portable(ExpansionTask& job, const ChildGroup& child_group, const std::uint64_t* kept) {
  Expander<PortableOps, Hidden>(job, child_group).run(kept);
}

#if LOYD_HAS_AVX2
LOYD_AVX2_ENTRY std::size_t filter_ranks_avx2(const FilterTask& job) {
  return filter_ranks<Avx2Ops>(job);
}

template <bool Hidden>
LOYD_AVX2_ENTRY void expand_avx2(ExpansionTask& job, const ChildGroup& child_group,
                                 const std::uint64_t* kept) {
  Expander<Avx2Ops, Hidden>(job, child_group).run(kept);
}
#endif

}  // namespace

BeamStages BeamStages::choose([[maybe_unused]] Isa isa, const Model& model) {
  const bool hidden = model.has_hidden_layer();
#if LOYD_HAS_AVX2
  if (isa == Isa::avx2) return {filter_ranks_avx2, hidden ? expand_avx2<true> : expand_avx2<false>};
#endif
  return {filter_ranks<PortableOps>, hidden ? expand_portable<true> : expand_portable<false>};
}

}  // namespace loyd::learned
