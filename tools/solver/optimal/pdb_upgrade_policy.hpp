// Internal. Decides when the heuristic `auto` should get larger pattern databases (PDBs).
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <mutex>
#include <optional>
#include <ranges>

#include "heuristics/pdb/presets.hpp"
#include "tools/solver/tuning.hpp"

namespace loyd::solver {

/// The searches of one puzzle start with Manhattan distance, and move up through the presets. They
/// upgrade when the search so far, on all boards, has cost as much as the better PDBs would. This
/// is the break-even rule for the ski rental problem, which costs at most about twice the best
/// choice in hindsight. Costs come from node counts, not from the clock. Threads may share a
/// policy.
class PdbUpgradePolicy {
 public:
  /// The seconds of one core that a preset takes to load or build, or infinity if it does not fit.
  using Price = std::function<double(pdb::Preset)>;

  struct Tier {
    std::optional<pdb::Preset> preset;  ///< No preset means the heuristic that needs no tables.
    std::uint64_t nodes;                ///< Expand at most this many nodes, and then choose again.
  };

  explicit PdbUpgradePolicy(Size size) : size_(size) {}

  [[nodiscard]] Tier choose(const Price& price) {
    const std::scoped_lock lock(mutex_);
    std::optional<pdb::Preset> choice = current_;
    double upgrade_at = upgrade_at_;
    if (spent_ >= std::min(upgrade_at, reprice_at_)) {
      upgrade_at = std::numeric_limits<double>::infinity();
      for (const pdb::Preset preset : std::views::reverse(pdb::kPresets)) {
        if (preset == current_) break;
        const double cost = price(preset);
        if (cost <= spent_) {
          choice = preset;
          break;
        }
        upgrade_at = std::min(upgrade_at, cost);
      }
      if (choice == current_) {
        upgrade_at_ = upgrade_at;
        reprice_at_ = 2 * spent_;
      }
    }
    const double nodes = std::min((upgrade_at - spent_) / seconds_per_node(choice), 1e18);
    return {.preset = choice, .nodes = static_cast<std::uint64_t>(nodes) + 1};
  }

  void record_work(const Tier& tier, std::uint64_t expanded) {
    const std::scoped_lock lock(mutex_);
    spent_ += static_cast<double>(expanded) * seconds_per_node(tier.preset);
  }

  /// Records that the PDBs of a preset are loaded.
  void set_current(pdb::Preset preset) {
    const std::scoped_lock lock(mutex_);
    current_ = std::max(current_, std::optional(preset));
  }

 private:
  [[nodiscard]] double seconds_per_node(std::optional<pdb::Preset> preset) const {
    if (!preset) return tuning::kSecondsPerPlainNode;
    return size_.cells() <= 16 ? tuning::kSecondsPerSmallPdbNode : tuning::kSecondsPerLargePdbNode;
  }

  Size size_;
  std::mutex mutex_;
  std::optional<pdb::Preset> current_;
  double spent_ = 0;  // In seconds of one core, like the two members below.
  double upgrade_at_ = tuning::kSecondsBeforePricing;  // The price of the cheapest upgrade.
  // Prices depend on the time that a board has left, so they are computed again at this point.
  double reprice_at_ = tuning::kSecondsBeforePricing;
};

}  // namespace loyd::solver
