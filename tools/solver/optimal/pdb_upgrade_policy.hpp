// Internal. Decides when the heuristic `auto` should get larger pattern databases (PDBs).
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <mutex>
#include <optional>

#include "heuristics/pdb/presets.hpp"
#include "tools/solver/tuning.hpp"

namespace loyd::solver {

/// The searches of one puzzle start with Manhattan distance, and move up through the presets. They
/// upgrade when the search so far has cost as much as the better PDBs would. This is the break-even
/// rule for the ski rental problem, which costs at most about twice the best choice in hindsight.
/// Costs come from node counts, not from the clock, and are in seconds of one core. Threads may
/// share a policy.
class PdbUpgradePolicy {
 public:
  static constexpr double kNever = std::numeric_limits<double>::infinity();
  static constexpr std::uint64_t kUnlimitedNodes = 1'000'000'000'000'000'000;

  struct Cost {
    double price = kNever;     ///< The search that earns the preset. kNever if it does not fit.
    double seconds = 0;        ///< The time to load and build its tables.
    double longest_build = 0;  ///< The time to build the slowest of its missing tables.
    /// Whether only the search of the board at hand counts, and not that of earlier boards.
    bool for_one_board = false;
  };
  using Quote = std::function<Cost(pdb::Preset)>;

  /// The board that asks for PDBs.
  struct Demand {
    std::uint64_t expanded = 0;
    double seconds_left = kNever;  ///< On the wall clock.
    int threads = 1;
    /// Whether it may begin an upgrade that only later boards will have the time to use.
    bool for_later_boards = true;

    /// Whether work of `seconds` is worth waiting for, after searching for `searched` more.
    [[nodiscard]] bool can_wait_for(double seconds, double searched = 0) const {
      return seconds <= tuning::kBuildShareOfTimeLimit * ((seconds_left * threads) - searched);
    }
  };

  struct Tier {
    std::optional<pdb::Preset> preset;  ///< No preset means the heuristic that needs no tables.
    std::uint64_t nodes = 0;            ///< Expand at most this many nodes, and then choose again.
    std::shared_ptr<const void> tables = {};  ///< This keeps the preset in memory.
  };

  struct Decision {
    Tier ready;                               ///< The best tier that is in memory.
    std::optional<pdb::Preset> upgrade = {};  ///< A better preset that should be loaded now.
    double upgrade_seconds = 0;
  };

  explicit PdbUpgradePolicy(Size size) : size_(size) {}

  [[nodiscard]] Decision choose(const Quote& quote, const Demand& demand);
  /// The best tier that is in memory, with the nodes that cost `seconds`.
  [[nodiscard]] Tier ready(double seconds);

  void record_work(const Tier& tier, std::uint64_t expanded);
  /// Records that the PDBs of a preset are in memory, for as long as `tables` has an owner.
  void set_current(pdb::Preset preset, const std::shared_ptr<const void>& tables);
  /// Records that a preset could not be loaded. It is not tried again until the work has doubled.
  void refuse(pdb::Preset preset);

 private:
  [[nodiscard]] Tier current_tier();
  [[nodiscard]] Decision decide(Tier current, const Demand& demand) const;
  [[nodiscard]] double seconds_per_node(std::optional<pdb::Preset> preset) const;
  [[nodiscard]] std::uint64_t nodes_for(double seconds) const;

  Size size_;
  std::mutex mutex_;
  std::optional<pdb::Preset> current_;
  std::weak_ptr<const void> tables_;
  bool was_evicted_ = false;
  double spent_ = 0;
  std::optional<std::array<Cost, pdb::kPresets.size()>> costs_;  // Indexed by preset.
  std::array<double, pdb::kPresets.size()> refused_until_ = {};  // In terms of `spent_`.
  // Costs change with the files and the free memory, so they are quoted again at this point.
  double requote_at_ = tuning::kSecondsBeforePricing;
};

}  // namespace loyd::solver
