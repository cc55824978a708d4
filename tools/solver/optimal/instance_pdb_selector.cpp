#include "tools/solver/optimal/instance_pdb_selector.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "heuristics/selection/proposal.hpp"
#include "heuristics/selection/selection.hpp"
#include "pdb/stm/builder.hpp"

namespace loyd::solver {
namespace {

/// The time for each board of a sample: to draw it and measure the patterns on it, and for a round.
constexpr double kSecondsToSampleBoard = 30e-6;
constexpr double kRoundSecondsPerBoard = 10e-6;
/// A round finds about this saving even if it is only in the sample, and not in the tree.
constexpr double kSpuriousSaving = 0.02;
/// The first sample only says whether the tree is worth any round.
constexpr std::size_t kPilotSampleSize = 256;
/// A round's sample has this many boards for each second that is at stake, within a range.
constexpr double kSampledBoardsPerSecond = 500;
constexpr std::size_t kMinSampleSize = 512;
constexpr double kMaxSampleSize = 32768;
/// A tree that has shrunk to this share is no longer well represented by its sample.
constexpr double kShareThatNeedsSample = 0.5;
/// Measuring every triple of tiles pays only in a round whose builds take this long.
constexpr double kSecondsWorthTriples = 4;
/// A first round is expected to save kLateSaving of the time, and kEarlySaving more if the
/// catalogue has no instance-specific PDBs yet.
constexpr double kLateSaving = 0.12;
constexpr double kEarlySaving = 0.2;

/// The memory for each board of a sample, with its ancestors and all that is measured on it.
constexpr std::uint64_t kBytesPerSampledBoard = 4096;

}  // namespace

InstancePdbSelector::InstancePdbSelector(const pdb::Catalogue& catalogue, tiles::TileAtCell board,
                                         int bound, InstancePdbStore& store,
                                         const tiles::Automaton& automaton, const Control& control)
    : catalogue_{catalogue.puzzle, catalogue.additive_sums(), false},
      board_(std::move(board)),
      bound_(bound),
      store_(store),
      automaton_(automaton),
      control_(control),
      random_(bound),
      patterns_(pdb::distinct_patterns(catalogue_.partitions)) {
  expected_saving_.fill(kLateSaving + (kEarlySaving * 2 / (instance_pdb_count() + 2)));
  take_sample(kPilotSampleSize);
}

/// Counts the catalogue's large PDBs that are not the preset's.
int InstancePdbSelector::instance_pdb_count() const {
  constexpr int kLargePattern = 6;
  return static_cast<int>(std::ranges::count_if(catalogue_.tables(), [&](const auto& pattern) {
    return pattern.count() >= kLargePattern && !store_.is_in_preset(pattern);
  }));
}

double InstancePdbSelector::attainable_seconds() const {
  const int count = instance_pdb_count();
  return seconds_ * (count + 2) / (count + 6);
}

std::size_t InstancePdbSelector::sample_size(double at_stake) const {
  const std::size_t fitting =
      store_.bytes_for_samples() / (2 * kBytesPerSampledBoard);  // Two ends.
  const auto wanted =
      static_cast<std::size_t>(std::min(at_stake * kSampledBoardsPerSecond, kMaxSampleSize));
  return std::max(kMinSampleSize, std::min(wanted, fitting));
}

/// Predicts the time to build a whole partition into patterns of this many tiles.
double InstancePdbSelector::build_seconds(int tiles) const {
  const Size size = catalogue_.puzzle.size;
  return pdb::build_cost(size, tiles).seconds * (size.cells() - 1) / tiles;
}

double InstancePdbSelector::round_seconds(int tiles, double at_stake) const {
  const double per_board =
      kRoundSecondsPerBoard + (needs_sample(at_stake) ? kSecondsToSampleBoard : 0);
  return build_seconds(tiles) + (static_cast<double>(sample_size(at_stake)) * per_board);
}

std::uint64_t InstancePdbSelector::round_bytes(int tiles) const {
  const Size size = catalogue_.puzzle.size;
  return pdb::build_cost(size, tiles).peak_bytes * ((size.cells() + tiles - 2) / tiles);
}

bool InstancePdbSelector::needs_sample(double at_stake) const {
  return sampled_share_ < kShareThatNeedsSample || 2 * sample_->size() < sample_size(at_stake);
}

void InstancePdbSelector::take_sample(std::size_t size) {
  pool_.reset();
  interactions_.reset();
  const pdb::PdbHeuristic<pdb::WideLayout> heuristic(catalogue_, store_.source());
  sample_ = selection::Sample::of_one_board({catalogue_.puzzle, heuristic, automaton_}, board_,
                                            bound_, size, random_(), control_);
  sampled_share_ = 1;
  seconds_ = sample_->tree_size() * selection::seconds_per_node(catalogue_);
}

void InstancePdbSelector::measure(double at_stake) { take_sample(sample_size(at_stake)); }

/// The pool gets every image of the preset's patterns, because those cost no build.
void InstancePdbSelector::fill_pool() {
  const auto was_dropped = [&](tiles::CellSet tiles) {
    return !store_.contains(pdb::Pattern::of(catalogue_.puzzle, tiles).canonical());
  };
  if (std::erase_if(patterns_, was_dropped) == 0 && pool_) return;
  pool_.emplace(*sample_).add(store_.preset(), control_);
  pool_->add(patterns_, store_.source(), control_);
}

void InstancePdbSelector::run_round(int tiles, double at_stake) {
  if (needs_sample(at_stake)) measure(at_stake);
  fill_pool();
  const bool triples = build_seconds(tiles) > kSecondsWorthTriples;
  if (!interactions_ || (triples && !has_triples_)) {
    has_triples_ = triples;
    interactions_.emplace(
        sample_->thinned(triples ? 512 : 256), triples ? 3 : 2,
        [&](const pdb::Pattern& pattern) { return store_.small_pdb(pattern); }, control_);
  }
  const pdb::Partition proposal =
      selection::propose_for_board(*pool_, *interactions_, tiles, random_);
  store_.build_missing({catalogue_.puzzle, {proposal}}, control_);
  pool_->add(proposal, store_.source(), control_);
  patterns_ = pdb::distinct_patterns({patterns_, proposal});

  const selection::ScoredCatalogue before =
      selection::score(catalogue_, *pool_, selection::kAnyBudget);
  const selection::ScoredCatalogue after = selection::refine(before, proposal, *pool_, control_);
  catalogue_ = after.catalogue;
  sampled_share_ = after.nodes;
  seconds_ = sample_->tree_size() * after.nodes * selection::seconds_per_node(catalogue_);

  const double saving = 1 - (after.time / before.time);
  changed_ = changed_ || saving > 0;
  expected_saving_[tiles] = std::midpoint(expected_saving_[tiles], saving - kSpuriousSaving);
  for (int fewer = 0; fewer < tiles; ++fewer) {
    expected_saving_[fewer] = std::min(expected_saving_[fewer], expected_saving_[tiles] / 2);
  }
}

}  // namespace loyd::solver
