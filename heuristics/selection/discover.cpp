#include <fmt/core.h>

#include <algorithm>
#include <new>
#include <random>

#include "engine/base/error.hpp"
#include "engine/base/memory.hpp"
#include "engine/base/process_memory.hpp"
#include "heuristics/pdb/presets.hpp"
#include "heuristics/selection/proposal.hpp"
#include "heuristics/selection/selection.hpp"
#include "pdb/stm/builder.hpp"

namespace loyd::selection {
namespace {

// Bytes for each board of the sample. The sample holds the board's ancestors, and `improve` holds
// the board's gain under each of its candidates.
constexpr std::size_t kSampleBytesPerBoard = 1500;
constexpr std::size_t kCandidateBytesPerBoard = 1600;
/// Drawing the sample needs a pruning automaton and, for each thread, a search tree.
constexpr std::size_t kSamplingBytes = std::size_t{8} << 20;

/// The sample takes at most a third of the memory, with the candidates that are scored on it.
std::size_t sample_size(double seconds, std::size_t memory) {
  constexpr std::size_t kLeast = 512;
  constexpr std::size_t kBytes = 3 * (kSampleBytesPerBoard + kCandidateBytesPerBoard);
  if (const std::size_t needed = kSamplingBytes + (kLeast * kBytes); needed > memory) {
    throw Error(Fault::limit,
                fmt::format("discovery needs {} of memory, and the limit leaves {}; raise "
                            "--memory-limit, and give the size of the tables with --table-size",
                            format_bytes(needed), format_bytes(memory)));
  }
  return std::min<std::size_t>(seconds < 30 ? 4096 : 24576, memory / kBytes);
}

/// Returns the largest banded partition that fits the budget and is quick to build.
Catalogue first_catalogue(const Puzzle& puzzle, std::uint64_t budget, double seconds) {
  for (double bytes = std::min(2e7, 1 + (seconds * 1e6));; bytes /= 2) {
    Catalogue catalogue = pdb::banded_catalogue(puzzle, bytes);
    if (catalogue.table_bytes() <= budget) return catalogue;
    if (bytes < 1)
      throw Error(Fault::limit, fmt::format("no tables fit in {}", format_bytes(budget)));
  }
}

/// Alternates between measuring proposed patterns and improving the catalogue with them.
class CatalogueOptimizer {
 public:
  CatalogueOptimizer(const Catalogue& first, std::uint64_t budget, std::uint64_t seed,
                     double seconds, const Control& control)
      : budget_(budget),
        seconds_(seconds),
        control_(control),
        quiet_{control.limits, control.crew, {}},
        random_(seed),
        sample_(Sample::of_random_boards(first, sample_size(seconds, control.limits.memory), seed,
                                         quiet_)),
        pool_(sample_) {
    for (const CellSet tiles : first.partitions.front()) pool_.add(tiles, quiet_);
    first_ = best_ = score(first, pool_, budget);
    while (most_ < std::min(pdb::kMaxPatternTiles, first.puzzle.size.cells() - 1) &&
           affordable(most_ + 1))
      ++most_;
  }

  Discovery run() {
    // Each measuring phase ends at one of these shares of the time. The rest of the time is for the
    // final selection.
    for (const double share : {0.1, 0.25, 0.45, 0.65, 0.8, 0.93}) {
      measure_until(share);
      if (control_.limits.reached()) break;
      best_ = improve(best_, pool_, budget_, random_, quiet_);
    }
    return {.catalogue = best_.catalogue,
            .relative_nodes = best_.nodes / first_.nodes,
            .relative_time = best_.time / first_.time,
            .tables_tried = pool_.tables()};
  }

 private:
  [[nodiscard]] double share_used() const {
    return 1 - (seconds_until(control_.limits.deadline) / seconds_);
  }

  /// The memory that is free for a trial PDB, or for the candidates of `improve`.
  [[nodiscard]] std::size_t free_memory() const {
    constexpr std::size_t kBytesPerMember = 256;
    const std::size_t held = (sample_.size() * kSampleBytesPerBoard) +
                             (pool_.members().size() * (sample_.size() + kBytesPerMember));
    return std::min(control_.limits.memory - std::min(control_.limits.memory, held),
                    process_memory::available());
  }

  /// The pool grows as patterns are measured. It gives up the largest patterns when their PDBs no
  /// longer fit beside it, and stops growing before it leaves `improve` too little.
  bool make_room() {
    const std::size_t free = free_memory();
    while (most_ > 1 && pdb::build_cost(pool_.puzzle().size, most_).peak_bytes > free) --most_;
    return free > 2 * sample_.size() * kCandidateBytesPerBoard;
  }

  /// Whether PDBs of this many tiles fit in memory, and there is time to try several of them.
  [[nodiscard]] bool affordable(int tiles) const {
    const Size size = pool_.puzzle().size;
    if (pdb::ShapeIndex::count_sets(size, tiles) * pdb::block_bytes(tiles) > budget_) return false;
    const pdb::BuildCost cost = pdb::build_cost(size, tiles);
    return cost.table_bytes < budget_ && cost.peak_bytes <= free_memory() &&
           cost.seconds / control_.crew->size() < seconds_ / 5;
  }

  /// The largest PDBs take many times as long to build as the next size, so they get a fixed share
  /// of the time.
  void measure_until(double share) {
    constexpr int kPatience = 100;
    constexpr double kShareOfLargest = 0.6;
    try {
      for (int stale = 0; stale < kPatience && share_used() < share && !control_.limits.reached() &&
                          make_room();) {
        const bool largest =
            on_largest_ <= kShareOfLargest * on_all_ ? stale % 2 == 0 : stale % 20 == 19;
        const int most = largest ? most_ : std::max(1, most_ - 1);
        const std::size_t before = pool_.tables();
        const Clock::time_point start = Clock::now();
        for (const CellSet tiles : propose_partition(best_.catalogue, pool_, most, random_)) {
          if (share_used() < share + 0.03) pool_.add(tiles, quiet_);
        }
        on_all_ += seconds_since(start);
        if (largest) on_largest_ += seconds_since(start);
        stale = pool_.tables() == before ? stale + 1 : 0;
        report();
      }
    } catch (const Error& error) {
      if (error.fault() != Fault::stopped) throw;
    } catch (const std::bad_alloc&) {
      most_ = std::max(1, most_ - 1);
    }
  }

  void report() const {
    if (!control_.on_progress) return;
    control_.on_progress({.task = fmt::format("{} tables tried, best {:.2f} times as fast",
                                              pool_.tables(), first_.time / best_.time),
                          .share = share_used()});
  }

  std::uint64_t budget_;
  double seconds_;
  const Control& control_;
  Control quiet_;
  std::mt19937_64 random_;
  Sample sample_;
  PatternPool pool_;
  ScoredCatalogue first_;
  ScoredCatalogue best_;
  int most_ = 1;  // The most tiles in a pattern.
  double on_all_ = 0;
  double on_largest_ = 0;
};

}  // namespace

Discovery discover(const Puzzle& puzzle, std::uint64_t budget, std::uint64_t seed,
                   const Control& control) {
  pdb::require_table_size(puzzle.size);
  const double seconds = std::max(0.0, seconds_until(control.limits.deadline));
  // The first catalogue is held whole while the sample is drawn.
  const Catalogue first =
      first_catalogue(puzzle, std::min<std::uint64_t>(budget, control.limits.memory / 8), seconds);
  // A single pattern of all the tiles is a perfect heuristic.
  if (first.partitions.front().size() == 1) return {.catalogue = first};
  try {
    return CatalogueOptimizer(first, budget, seed, seconds, control).run();
  } catch (const Error& error) {
    if (error.fault() != Fault::stopped) throw;
    return {.catalogue = first};
  }
}

}  // namespace loyd::selection
