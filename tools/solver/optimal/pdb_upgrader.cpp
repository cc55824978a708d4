#include "tools/solver/optimal/pdb_upgrader.hpp"

#include <algorithm>
#include <array>
#include <new>
#include <utility>

#include "engine/base/limit_reason.hpp"
#include "engine/base/parallel/stopping.hpp"
#include "engine/base/within_memory.hpp"
#include "tools/solver/heuristic/tile_heuristic.hpp"

namespace loyd::solver {
namespace {

PdbUpgradePolicy::Demand demand_of(std::uint64_t expanded, const Control& control) {
  PdbUpgradePolicy::Demand demand{.expanded = expanded, .threads = control.crew->size()};
  if (has_deadline(control.limits)) demand.seconds_left = seconds_until(control.limits.deadline);
  return demand;
}

/// Presets depend only on the blank's home, so any goal with that home serves.
Board any_goal(const tiles::Puzzle& puzzle) {
  std::vector<Tile> goal = tiles::solved_board(puzzle.size);
  std::swap(goal[0], goal[puzzle.blank_home]);
  return {puzzle.size, std::move(goal)};
}

/// Ends the stage once the board's work has grown enough to repay the iteration that is lost.
void cap_stage_budget(PdbUpgradePolicy::Tier& tier, std::uint64_t expanded) {
  constexpr std::uint64_t kMinNodes = 1'000'000;
  constexpr std::uint64_t kGrowth = 8;
  tier.nodes = std::min(tier.nodes, std::max(kMinNodes, kGrowth * expanded));
}

}  // namespace

PdbUpgrader::PdbUpgrader(const tiles::Puzzle& puzzle, pdb::TableCache& cache,
                         BackgroundJobs& background, std::mutex& long_build)
    : puzzle_(puzzle),
      labels_(any_goal(puzzle)),
      cache_(cache),
      background_(background),
      long_build_(long_build),
      policy_(puzzle.size) {}

PdbUpgrader::Offer PdbUpgrader::offer(std::uint64_t expanded, const Control& control) {
  double setup_seconds = 0;
  // This keeps new tables in memory until the offer holds them.
  BackgroundJob::Value loaded;
  for (;;) {
    const PdbUpgradePolicy::Demand demand = demand_of(expanded, control);
    const Clock::time_point start = Clock::now();
    std::unique_lock lock(mutex_);
    std::shared_ptr<BackgroundJob> job = job_.lock();
    const bool begins = !job || job->has_ended();
    bool waits = false;
    if (begins) {
      PdbUpgradePolicy::Decision decision = choose(demand);
      if (!decision.upgrade) {
        // A board without PDBs asks again, because other boards may free the memory.
        if (!decision.ready.preset && memory_in_use_) cap_stage_budget(decision.ready, expanded);
        return {std::move(decision.ready), std::nullopt, setup_seconds};
      }
      const pdb::Preset preset = *decision.upgrade;
      if (!has_deadline(control.limits)) {
        lock.unlock();
        const bool fitted = run_if_it_fits([&] { loaded = load(preset, control); });
        setup_seconds += seconds_since(start);
        if (fitted) continue;
        policy_.refuse(preset);
        PdbUpgradePolicy::Tier tier = policy_.ready(PdbUpgradePolicy::kNever);
        cap_stage_budget(tier, expanded);
        return {std::move(tier), std::nullopt, setup_seconds};
      }
      const double seconds = job_seconds_ = decision.upgrade_seconds;
      waits = demand.can_wait_for(seconds);
      job_ = job = background_.start(
          [=, this](const Control& own) { return load_in_background(preset, seconds, own); },
          waits);
    } else if (demand.can_wait_for(job_seconds_)) {
      // A board waits for another board's job only once its own search has cost as much.
      PdbUpgradePolicy::Tier tier = policy_.ready(job_seconds_);
      waits = expanded >= tier.nodes;
      tier.nodes -= std::min(tier.nodes, expanded);
      if (!waits) return {std::move(tier), job->ended(), setup_seconds};
    }
    lock.unlock();
    const bool ended = waits && wait(*job, control, begins);
    setup_seconds += seconds_since(start);
    if (!ended) return {policy_.ready(PdbUpgradePolicy::kNever), job->ended(), setup_seconds};
    loaded = job->value();
  }
}

PdbUpgradePolicy::Decision PdbUpgrader::outlook(std::uint64_t expanded, const Control& control) {
  PdbUpgradePolicy::Demand demand = demand_of(expanded, control);
  demand.for_later_boards = false;
  return choose(demand);
}

PdbUpgradePolicy::Decision PdbUpgrader::choose(const PdbUpgradePolicy::Demand& demand) {
  return policy_.choose([this](pdb::Preset preset) { return quote(preset); }, demand);
}

PdbUpgradePolicy::Cost PdbUpgrader::quote(pdb::Preset preset) const {
  const PdbSpec spec = pdb_spec(std::array<PdbChoice, 1>{preset}, labels_, puzzle_.metric);
  const pdb::TablePlan plan = plan_pdbs(cache_, puzzle_, spec);
  if (preset == pdb::kPresets.front()) {
    memory_in_use_ = !plan.fits() && plan.load_bytes <= cache_.memory().limit();
  }
  if (!plan.fits()) return {};
  const double load = static_cast<double>(plan.table_bytes) / tuning::kLoadBytesPerSecond;
  const bool builds_large = preset == pdb::Preset::large && !plan.missing.empty();
  const bool marked_up = builds_large && puzzle_.metric == Metric::stm;
  PdbUpgradePolicy::Cost cost{
      .price = std::max(0.0, load - tuning::kUnnoticedLoadSeconds) +
               (plan.build_seconds * (marked_up ? tuning::kLargePresetMarkup : 1)),
      .seconds = load + plan.build_seconds,
      .for_one_board = builds_large};
  for (const std::size_t index : plan.missing) {
    cost.longest_build = std::max(cost.longest_build, plan.tables[index].cost.seconds);
  }
  return cost;
}

BackgroundJob::Value PdbUpgrader::load(pdb::Preset preset, const Control& control) {
  BackgroundJob::Value tables =
      load_heuristic(cache_, HeuristicChoice(preset), labels_, puzzle_.metric, control)
          .base_tables();
  policy_.set_current(preset, tables);
  return tables;
}

/// If the memory runs out, the boards go on with the tables that they have.
BackgroundJob::Value PdbUpgrader::load_in_background(pdb::Preset preset, double seconds,
                                                     const Control& control) {
  std::unique_lock turn(long_build_, std::defer_lock);
  if (seconds > tuning::kLongBuildSeconds && !lock_within(turn, control.limits)) return nullptr;
  try {
    return load(preset, control);
  } catch (const Error& error) {
    if (error.fault() == Fault::stopped) throw;
    policy_.refuse(preset);
    if (error.fault() != Fault::limit) throw;
  } catch (const std::bad_alloc&) {
    policy_.refuse(preset);
  }
  return nullptr;
}

bool PdbUpgrader::wait(BackgroundJob& job, Control control, bool started_as_awaited) {
  if (Limits& limits = control.limits; has_deadline(limits)) {
    limits.deadline = deadline_in(seconds_until(limits.deadline) * tuning::kWaitShareOfTimeLimit);
  }
  return background_.wait(job, control, started_as_awaited);
}

}  // namespace loyd::solver
