#include "heuristics/selection/selection.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <span>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/parallel/chunks.hpp"

namespace loyd::selection {
namespace {

/// This is a plain loop because `ranges::transform` tests the ends of both ranges, which prevents
/// vectorisation.
void fold_in(std::span<std::uint8_t> into, std::span<const std::uint8_t> other, auto combine) {
  for (std::size_t i = 0; i < into.size(); ++i) into[i] = combine(into[i], other[i]);
}

/// A candidate catalogue, with the lookups that it needs and its gain on each board of the sample.
struct Candidate {
  Catalogue catalogue;
  std::size_t additive_sums = 0;
  std::vector<CellSet> lookups;  // Sorted.
  SampleEstimates gains;

  Candidate(Catalogue given, const PatternPool& pool)
      : catalogue(std::move(given)), gains(pool.sample().size()) {
    const std::vector<Partition> all = catalogue.additive_sums();
    additive_sums = all.size();
    lookups = pdb::distinct_patterns(all);
    std::ranges::sort(lookups);
    for (const Partition& additive_sum : all) {
      SampleEstimates sum(gains.size());
      for (const CellSet tiles : additive_sum)
        fold_in(sum, pool.members().at(tiles).gains, std::plus{});
      raise_to(sum);
    }
  }

  Candidate& operator+=(const Candidate& other) {
    catalogue += other.catalogue;
    additive_sums += other.additive_sums;
    std::vector<CellSet> both;
    std::ranges::set_union(lookups, other.lookups, std::back_inserter(both));
    lookups = std::move(both);
    raise_to(other.gains);
    return *this;
  }

  void raise_to(const SampleEstimates& other) {
    fold_in(gains, other, [](std::uint8_t a, std::uint8_t b) { return std::max(a, b); });
  }
};

/// Predicts the time to generate and evaluate one child. The constants are fitted to the batched
/// search on a Zen 2 core.
double nanoseconds_per_child(const std::vector<CellSet>& lookups, std::size_t additive_sums,
                             const Puzzle& puzzle, std::uint64_t bytes) {
  constexpr double kCacheBytes = 16e6;
  constexpr double kReachesNextStage = 0.65;
  double stages = 0;
  for (const CellSet tiles : lookups) stages += std::popcount(tiles) / (puzzle.size.cells() - 1.0);
  const bool narrow =
      puzzle.size.cells() <= pdb::NarrowLayout::kLanes && additive_sums <= pdb::NarrowLayout::kSums;
  const double missed = static_cast<double>(bytes) / (static_cast<double>(bytes) + kCacheBytes);
  return (narrow ? 8 : 12) + ((1 + (kReachesNextStage * (stages - 1))) * (12 + (4 * missed)));
}

ScoredCatalogue score_candidate(const Candidate& candidate, const PatternPool& pool,
                                std::uint64_t budget) {
  ScoredCatalogue scored{.catalogue = candidate.catalogue};
  const std::uint64_t bytes = pool.table_bytes(candidate.lookups);
  if (bytes > budget || candidate.additive_sums > pdb::kMaxSums ||
      candidate.lookups.size() > pdb::kMaxLookups)
    return scored;
  scored.nodes = pool.sample().relative_nodes(candidate.gains);
  scored.time = scored.nodes * nanoseconds_per_child(candidate.lookups, candidate.additive_sums,
                                                     pool.puzzle(), bytes);
  return scored;
}

class CatalogueHillClimber {
 public:
  /// A step is accepted only if it cuts the time to `margin` of what it was. A smaller improvement
  /// is within the sampling noise.
  CatalogueHillClimber(std::vector<Partition> candidates, bool reflected, double margin,
                       const PatternPool& pool, std::uint64_t budget, const Control& control)
      : pool_(pool), budget_(budget), margin_(margin), control_(control) {
    for (Partition& partition : candidates) {
      if (control.limits.reached()) break;
      candidates_.emplace_back(Catalogue{pool.puzzle(), {std::move(partition)}, reflected}, pool);
    }
  }

  /// Finds the best partition to add to `kept`. If the result beats `best`, it replaces `best`.
  bool extend(const Catalogue& kept, ScoredCatalogue& best) const {
    const Candidate base(kept, pool_);
    std::vector<ScoredCatalogue> scores(candidates_.size());
    for_each_chunk(control_, scores.size(), 16, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i)
        scores[i] = score_candidate(Candidate(base) += candidates_[i], pool_, budget_);
    });
    // `kept` itself goes first, so that it wins a tie with a partition that adds nothing.
    if (!kept.partitions.empty())
      scores.insert(scores.begin(), score_candidate(base, pool_, budget_));
    const auto least = std::ranges::min_element(scores, {}, &ScoredCatalogue::time);
    if (least == scores.end() || !(least->time < best.time * margin_)) return false;
    best = std::move(*least);
    return true;
  }

  void climb(ScoredCatalogue& best) const {
    for (bool better = true; better;) {
      while (extend(best.catalogue, best)) {
      }
      better = false;
      for (std::size_t i = 0; i < best.catalogue.partitions.size(); ++i) {
        Catalogue rest = best.catalogue;
        rest.partitions.erase(rest.partitions.begin() + static_cast<std::ptrdiff_t>(i));
        better = extend(rest, best) || better;
      }
    }
  }

  /// Returns a catalogue of one random partition, with a bias towards the best.
  ScoredCatalogue random_restart(std::mt19937_64& random) const {
    if (candidates_.empty()) return {.catalogue = {pool_.puzzle(), {}}};
    const std::size_t among = std::min(candidates_.size(), std::size_t{4} << (random() % 8));
    return score_candidate(candidates_[random() % among], pool_, budget_);
  }

 private:
  const PatternPool& pool_;
  std::uint64_t budget_;
  double margin_;
  const Control& control_;
  std::vector<Candidate> candidates_;
};

}  // namespace

double seconds_per_node(const Catalogue& catalogue) {
  constexpr double kChildren = 2.1;
  const std::vector<Partition> additive_sums = catalogue.additive_sums();
  return kChildren * 1e-9 *
         nanoseconds_per_child(pdb::distinct_patterns(additive_sums), additive_sums.size(),
                               catalogue.puzzle, catalogue.table_bytes());
}

ScoredCatalogue score(const Catalogue& catalogue, const PatternPool& pool, std::uint64_t budget) {
  return score_candidate(Candidate(catalogue, pool), pool, budget);
}

ScoredCatalogue improve(ScoredCatalogue best, const PatternPool& pool, std::uint64_t budget,
                        std::mt19937_64& random, const Control& control) {
  constexpr int kRestarts = 6;
  try {
    const CatalogueHillClimber climb(pool.best_partitions(1500, budget, control.limits), true,
                                     0.997, pool, budget, control);
    climb.climb(best);
    for (int i = 0; i < kRestarts; ++i) {
      ScoredCatalogue other = climb.random_restart(random);
      climb.climb(other);
      if (other.time < best.time) best = std::move(other);
    }
  } catch (const Error& error) {
    if (error.fault() != Fault::stopped) throw;
  }
  return best;
}

ScoredCatalogue refine(ScoredCatalogue best, const Partition& proposal, const PatternPool& pool,
                       const Control& control) {
  std::vector<Partition> candidates = pool.best_partitions(pool.sample().size() / 32, kAnyBudget);
  candidates.push_back(proposal);
  CatalogueHillClimber(std::move(candidates), false, 0.99, pool, kAnyBudget, control).climb(best);
  return best;
}

}  // namespace loyd::selection
