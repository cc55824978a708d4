#include "tools/solver/optimal/instance_pdbs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <numeric>
#include <random>
#include <utility>
#include <vector>

#include "engine/base/parallel/chunks.hpp"
#include "heuristics/selection/proposal.hpp"
#include "heuristics/selection/selection.hpp"
#include "pdb/stm/builder.hpp"

namespace loyd {
namespace {

/// Builds side by side, and in memory alone, the catalogue's tables that are not `known`.
TableMap build_missing(const Catalogue& catalogue, const TableMap& known, const Control& control) {
  std::vector<Pattern> missing = catalogue.tables();
  std::erase_if(missing, [&](const Pattern& pattern) { return known.contains(pattern); });
  TableMap built;
  for (const Pattern& pattern : missing) built[pattern] = nullptr;
  for_each_index(control, missing.size(), [&](std::size_t i) {
    built.at(missing[i]) = std::make_shared<const Table>(build_table(missing[i], control));
  });
  return built;
}

/// Each round samples the tree under the best catalogue so far, builds the tables of one partition
/// that promises to prune that tree, and chooses the catalogue anew. All seconds are forecasts for
/// one core.
class Tailor {
 public:
  Tailor(const TableSearch& current, const TableSearch& stock, const Fitting& fitting,
         const Control& control)
      : fitting_(fitting),
        control_(control),
        quiet_(control),
        automaton_(*current.automaton()),
        stock_(stock.tables()),
        given_(current.tables()),
        catalogue_{current.catalogue().puzzle, current.catalogue().views(), false},
        random_(fitting.bound) {
    quiet_.on_progress = {};
    given_.insert(stock_.begin(), stock_.end());
    held_ = given_;
    hope_.fill(kFirstHope);
  }

  /// Returns whether the catalogue has changed.
  bool run() {
    constexpr std::size_t kGlance = 256;
    bool changed = false;
    forecast(take_sample(kGlance).tree_size());
    while (const int most = choose_size()) {
      if (control_.on_progress) {
        control_.on_progress({.task = fmt::format("tables for bound {}", fitting_.bound)});
      }
      const double saving = round(most);
      changed = changed || saving > 0;
      hope_[most] = std::midpoint(hope_[most], saving);
      for (int fewer = 0; fewer < most; ++fewer) {
        hope_[fewer] = std::min(hope_[fewer], hope_[most] / 2);
      }
    }
    return changed;
  }

  [[nodiscard]] const Catalogue& catalogue() const { return catalogue_; }
  [[nodiscard]] TableSource source() const {
    return [this](const Pattern& pattern) { return held_.at(pattern); };
  }

 private:
  static constexpr double kFirstHope = 0.15;
  static constexpr int kFewestTiles = 4;
  static constexpr double kSecondsASample = 20e-6;
  /// Measuring every triple takes about this long, so it is for rounds that take longer.
  static constexpr double kSecondsOfTriples = 0.25;

  void forecast(double nodes) { seconds_ = nodes * seconds_a_node(catalogue_); }

  [[nodiscard]] std::size_t sample_size() const {
    return static_cast<std::size_t>(std::clamp(seconds_ * 400, 2048.0, 32768.0));
  }

  /// Of a whole partition.
  [[nodiscard]] double build_seconds(int tiles) const {
    const Size size = catalogue_.puzzle.size;
    return build_cost(size, tiles).seconds * (size.cells() - 1) / tiles;
  }

  /// The most tiles in a pattern for which a round is expected to pay; 0 if none is.
  int choose_size() {
    int most = 0;
    for (int tiles = kFewestTiles; tiles <= kMaxPatternTiles; ++tiles) {
      const double cost =
          build_seconds(tiles) + (static_cast<double>(sample_size()) * kSecondsASample);
      if (cost > seconds_ || !make_room(tiles)) break;
      if (cost < hope_[tiles] * seconds_) most = tiles;
    }
    return most;
  }

  /// Whether a whole partition can be built at once, if need be after dropping unused tables.
  bool make_room(int tiles) {
    const Size size = catalogue_.puzzle.size;
    const std::uint64_t needed =
        build_cost(size, tiles).peak_bytes * ((size.cells() + tiles - 2) / tiles);
    const auto fits = [&] {
      std::uint64_t bytes = needed;
      for (const auto& [pattern, table] : held_) {
        if (!stock_.contains(pattern)) bytes += table->bytes().size();
      }
      return bytes <= fitting_.bytes;
    };
    if (needed > fitting_.bytes || fits()) return fits();
    const std::vector<Pattern> used = catalogue_.tables();
    std::erase_if(held_, [&](const auto& entry) {
      return !given_.contains(entry.first) && std::ranges::count(used, entry.first) == 0;
    });
    return fits();
  }

  Sample take_sample(std::size_t count) {
    const TableHeuristic<WideLayout> heuristic(catalogue_, source());
    return Sample::of_one_board({catalogue_.puzzle, heuristic, automaton_}, fitting_.board,
                                fitting_.bound, count, random_(), quiet_);
  }

  /// Returns the share of the search's time that it saves.
  double round(int most) {
    const Sample sample = take_sample(sample_size());
    PatternPool pool(sample);
    pool.add(held_, quiet_);
    const bool triples = build_seconds(most) > 4 * kSecondsOfTriples;
    const Bonds bonds(
        sample.thinned(triples ? 512 : 256), triples ? 3 : 2,
        [&](const Pattern& pattern) { return tiny_table(pattern); }, quiet_);
    const Partition proposal = propose_for_board(pool, bonds, most, random_);
    TableMap built = build_missing({catalogue_.puzzle, {proposal}}, held_, quiet_);
    pool.add(built, quiet_);
    held_.merge(built);
    const Scored before = score(catalogue_, pool, kAnyBudget);
    const Scored after = refine(before, proposal, pool, quiet_);
    catalogue_ = after.catalogue;
    forecast(sample.tree_size() * after.nodes);
    return 1 - (after.time / before.time);
  }

  std::shared_ptr<const Table> tiny_table(const Pattern& pattern) {
    {
      const std::scoped_lock lock(mutex_);
      if (tiny_.contains(pattern)) return tiny_.at(pattern);
    }
    auto table = std::make_shared<const Table>(build_table(pattern));
    const std::scoped_lock lock(mutex_);
    return tiny_[pattern] = std::move(table);
  }

  const Fitting& fitting_;
  const Control& control_;
  Control quiet_;
  const Automaton& automaton_;
  TableMap stock_;
  TableMap given_;  // The caller holds these, so dropping them would free nothing.
  TableMap held_;
  std::mutex mutex_;
  TableMap tiny_;  // Of pairs and triples.
  Catalogue catalogue_;
  std::mt19937_64 random_;
  double seconds_ = 0;  // That the iteration will take.
  /// By the tiles in a pattern: the share of the time that the next such round is expected to save.
  std::array<double, kMaxPatternTiles + 1> hope_{};
};

}  // namespace

std::shared_ptr<const TableSearch> tailor(const TableSearch& current, const TableSearch& stock,
                                          const Fitting& fitting, const Control& control) {
  Tailor selector(current, stock, fitting, control);
  if (!tailor.run()) return nullptr;
  return std::make_shared<const TableSearch>(tailor.catalogue(), tailor.source(),
                                             current.automaton());
}

}  // namespace loyd
