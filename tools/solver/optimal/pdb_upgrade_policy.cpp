#include "tools/solver/optimal/pdb_upgrade_policy.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace loyd::solver {

PdbUpgradePolicy::Decision PdbUpgradePolicy::choose(const Quote& quote, const Demand& demand) {
  const std::scoped_lock lock(mutex_);
  Tier current = current_tier();
  if (spent_ < requote_at_) {
    if (!costs_) {
      current.nodes = nodes_for(requote_at_ - spent_);
      return {std::move(current)};
    }
    // An upgrade needs a fresh quote.
    if (Decision decision = decide(current, demand); !decision.upgrade) return decision;
  }
  costs_ = std::array<Cost, pdb::kPresets.size()>{};
  for (const pdb::Preset preset : pdb::kPresets) {
    if (preset <= current_) continue;
    Cost& cost = (*costs_)[static_cast<int>(preset)] = quote(preset);
    // Tables that compete for the memory would otherwise be loaded again for every board.
    if (was_evicted_) cost.price = std::max(cost.price, cost.seconds);
  }
  requote_at_ = 2 * spent_;
  return decide(std::move(current), demand);
}

/// Takes the best preset that is earned and worth waiting for. Failing that, it takes the smallest
/// that is earned, for later boards. A stage ends early only for an upgrade that its own board can
/// use, because the stage loses its current iteration.
PdbUpgradePolicy::Decision PdbUpgradePolicy::decide(Tier current, const Demand& demand) const {
  Decision decision{std::move(current)};
  double next_upgrade = kNever;
  const double own_work = static_cast<double>(demand.expanded) * seconds_per_node(current_);
  for (const pdb::Preset preset : std::views::reverse(pdb::kPresets)) {
    if (preset <= current_) break;
    const Cost& cost = (*costs_)[static_cast<int>(preset)];
    if (cost.price == kNever || spent_ < refused_until_[static_cast<int>(preset)]) continue;
    double unpaid = std::max(0.0, cost.price - (cost.for_one_board ? own_work : spent_));
    const bool in_time = demand.can_wait_for(cost.seconds, unpaid);
    if (!in_time && (cost.for_one_board || !demand.for_later_boards)) continue;
    // A process with a short limit may never earn its first tables. If it has the time to finish
    // even one, it begins early, and leaves the finished files to the next process.
    const bool begins_early = !in_time && preset == pdb::kPresets.front() &&
                              cost.longest_build > 0 && cost.longest_build <= demand.seconds_left;
    if (begins_early) {
      const double early = tuning::kEarlyBuildShare * demand.seconds_left;
      unpaid = std::clamp(early - spent_, 0.0, unpaid);
    }
    if (unpaid == 0) {
      decision.upgrade = preset;
      decision.upgrade_seconds = cost.seconds;
      if (in_time) break;
    } else if (in_time || begins_early) {
      next_upgrade = std::min(next_upgrade, unpaid);
    }
  }
  decision.ready.nodes = nodes_for(next_upgrade);
  return decision;
}

PdbUpgradePolicy::Tier PdbUpgradePolicy::ready(double seconds) {
  const std::scoped_lock lock(mutex_);
  Tier tier = current_tier();
  tier.nodes = nodes_for(seconds);
  return tier;
}

/// If the cache has evicted the current preset, every preset must be earned again.
PdbUpgradePolicy::Tier PdbUpgradePolicy::current_tier() {
  std::shared_ptr<const void> tables = tables_.lock();
  if (current_ && !tables) {
    current_.reset();
    costs_.reset();
    was_evicted_ = true;
    spent_ = 0;
    refused_until_ = {};
    requote_at_ = tuning::kSecondsBeforePricing;
  }
  return {.preset = current_, .tables = std::move(tables)};
}

void PdbUpgradePolicy::record_work(const Tier& tier, std::uint64_t expanded) {
  const std::scoped_lock lock(mutex_);
  spent_ += static_cast<double>(expanded) * seconds_per_node(tier.preset);
}

void PdbUpgradePolicy::set_current(pdb::Preset preset, const std::shared_ptr<const void>& tables) {
  const std::scoped_lock lock(mutex_);
  if (preset <= current_ && !tables_.expired()) return;
  current_ = preset;
  tables_ = tables;
  requote_at_ = 0;  // Presets share tables, so the larger ones may have become cheaper.
}

void PdbUpgradePolicy::refuse(pdb::Preset preset) {
  const std::scoped_lock lock(mutex_);
  refused_until_[static_cast<int>(preset)] = (2 * spent_) + tuning::kSecondsBeforePricing;
}

double PdbUpgradePolicy::seconds_per_node(std::optional<pdb::Preset> preset) const {
  if (!preset) return tuning::kSecondsPerPlainNode;
  return size_.cells() <= 16 ? tuning::kSecondsPerSmallPdbNode : tuning::kSecondsPerLargePdbNode;
}

std::uint64_t PdbUpgradePolicy::nodes_for(double seconds) const {
  const double nodes = seconds / seconds_per_node(current_);
  return nodes < static_cast<double>(kUnlimitedNodes) ? static_cast<std::uint64_t>(nodes) + 1
                                                      : kUnlimitedNodes;
}

}  // namespace loyd::solver
