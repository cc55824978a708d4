#include "tools/solver/optimal/pdb_upgrade_policy.hpp"

#include <algorithm>
#include <limits>
#include <ranges>

namespace loyd::solver {

double PdbUpgradePolicy::seconds_per_node(std::optional<pdb::Preset> preset) const {
  if (!preset) return tuning::kSecondsPerPlainNode;
  return size_.cells() <= 16 ? tuning::kSecondsPerSmallPdbNode : tuning::kSecondsPerLargePdbNode;
}

PdbUpgradePolicy::Tier PdbUpgradePolicy::choose(const Price& price) {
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

void PdbUpgradePolicy::record_work(const Tier& tier, std::uint64_t expanded) {
  const std::scoped_lock lock(mutex_);
  spent_ += static_cast<double>(expanded) * seconds_per_node(tier.preset);
}

void PdbUpgradePolicy::set_current(pdb::Preset preset) {
  const std::scoped_lock lock(mutex_);
  current_ = std::max(current_, std::optional(preset));
}

}  // namespace loyd::solver
