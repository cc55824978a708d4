// The part of StagedSearch that chooses and loads heuristics: a preset for each stage, and PDBs
// that are selected for one hard board.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <memory>
#include <optional>
#include <utility>

#include "engine/base/serialization.hpp"
#include "tools/solver/heuristic/heuristic_name.hpp"
#include "tools/solver/optimal/instance_pdbs.hpp"
#include "tools/solver/optimal/staged_search.hpp"
#include "tools/solver/tuning.hpp"

namespace loyd::solver {

StagedSearch::Stage StagedSearch::choose_stage() {
  if (const std::vector<std::string> names = fixed_heuristic(); !names.empty()) {
    // The tables of a fixed heuristic are built outside the time limit.
    Control untimed = control_;
    untimed.limits.deadline = Clock::time_point::max();
    const Clock::time_point start = Clock::now();
    Stage stage = load_stage({names, task_.labels}, untimed);
    move_deadline(control_.limits, seconds_since(start));
    stage.budget = control_.limits.nodes;
    return stage;
  }
  PdbUpgradePolicy& upgrades = context_.upgrade_policy(task_.puzzle);
  const bool resuming = checkpointer_ != nullptr && checkpointer_->resuming();
  const PdbUpgradePolicy::Tier tier =
      resuming ? resumed_tier(upgrades)
               : upgrades.choose([this](pdb::Preset preset) { return price(preset); });
  const std::array tableless{std::string(tableless_name(task_.puzzle.metric))};
  Stage stage = load_stage(
      tier.preset ? HeuristicChoice(*tier.preset) : HeuristicChoice(tableless, task_.labels),
      control_);
  if (tier.preset) upgrades.set_current(*tier.preset);
  stage.tier = tier;
  stage.resumed = resuming ? checkpointer_->state.expanded() : 0;
  stage.budget = resuming ? tier.nodes
                          : std::max(tier.nodes / node_weight(),
                                     runs_ida() ? std::uint64_t{1} : tuning::kMinStoredNodes);
  return stage;
}

/// Returns no names if the heuristic should be upgraded as the search goes on.
std::vector<std::string> StagedSearch::fixed_heuristic() const {
  const Algorithm algorithm = problem_.method.algorithm;
  const tiles::Puzzle& puzzle = task_.puzzle;
  if (!uses_heuristic(algorithm)) return {"zero"};
  if (!named_heuristics_.empty()) return {named_heuristics_.begin(), named_heuristics_.end()};
  if (algorithm == Algorithm::beam && puzzle.metric == Metric::stm &&
      puzzle.size.cells() <= BeamSolver::kMostCells) {
    return {std::string(BeamSolver::default_name(puzzle))};
  }
  // What these algorithms find depends on the heuristic, so that must not depend on earlier work.
  if (algorithm == Algorithm::beam || algorithm == Algorithm::wastar ||
      algorithm == Algorithm::greedy ||
      (is_memory_bounded(algorithm) && task_.options.deterministic)) {
    return {puzzle.metric == Metric::mtm ? "pdb:small" : "linear-conflict"};
  }
  if (problem_.trace || puzzle.size.cells() > tiles::kMaxSetCells) {
    return {std::string(tableless_name(puzzle.metric))};
  }
  return {};
}

/// Resumes with the saved stage's tables and budget. That budget is unlimited if the earlier run
/// had no time to build larger tables. It is therefore capped at twice the saved work, which is the
/// most that an upgrade could waste, plus the budget that a fresh run would give these tables.
PdbUpgradePolicy::Tier StagedSearch::resumed_tier(PdbUpgradePolicy& upgrades) const {
  const ResumeState& saved = checkpointer_->state;
  PdbUpgradePolicy::Tier tier{table_preset(saved.heuristic.names.front()), saved.budget};
  const std::uint64_t done = saved.expanded();
  if (tier.preset) upgrades.set_current(*tier.preset);
  upgrades.record_work(tier, done);
  const auto fresh = upgrades.choose([this](pdb::Preset preset) { return price(preset); });
  tier.nodes = std::min(tier.nodes, (2 * done) + (fresh.preset == tier.preset ? fresh.nodes : 0));
  return tier;
}

double StagedSearch::price(pdb::Preset preset) const {
  const double seconds_left = -seconds_since(control_.limits.deadline);
  const double affordable = seconds_left * tuning::kBuildShareOfTimeLimit * context_.pool.size();
  const Metric metric = task_.puzzle.metric;
  const PdbSpec spec = pdb_spec(std::array<PdbChoice, 1>{preset}, task_.labels, metric);
  const pdb::TablePlan plan = plan_pdbs(context_.tables, task_.puzzle, spec);
  if (!plan.fits() || plan.build_seconds > affordable)
    return std::numeric_limits<double>::infinity();
  const bool marked_up = metric == Metric::stm && preset == pdb::Preset::large;
  const double load = static_cast<double>(plan.table_bytes) / tuning::kLoadBytesPerSecond;
  return std::max(0.0, load - tuning::kUnnoticedLoadSeconds) +
         (plan.build_seconds * (marked_up ? tuning::kLargePresetMarkup : 1));
}

std::uint64_t StagedSearch::node_weight() const {
  return (runs_ida() ? 1 : tuning::kStoredNodeWeight) *
         (task_.puzzle.metric == Metric::mtm ? tuning::kMtmNodeWeight : 1);
}

StagedSearch::Stage StagedSearch::load_stage(HeuristicChoice choice, const Control& control) {
  solution_.heuristic = fmt::format("{}", fmt::join(choice.names, " "));
  const bool allows_instance_pdbs =
      task_.puzzle.size.cells() > tuning::kMaxCellsWithoutInstancePdbs &&
      problem_.method.algorithm == Algorithm::idastar && !problem_.trace;
  const Bytes* saved_pdbs = nullptr;
  if (checkpointer_ != nullptr && checkpointer_->resuming()) {
    const HeuristicSpec& saved = checkpointer_->state.heuristic;
    saved_pdbs = &saved.definition;
    choice.instance_pdbs = InstancePdbName::parse(saved.names.back(), task_.labels);
    if (choice.instance_pdbs) choice.names.push_back(saved.names.back());
  }
  const Clock::time_point start = Clock::now();
  TileHeuristic heuristic = load_heuristic(context_.tables, choice, task_.labels,
                                           task_.puzzle.metric, control, saved_pdbs);
  if (heuristic.has_pdbs() || heuristic.classic.choice().walking) {
    solution_.setup_seconds += seconds_since(start);
  }
  const auto base_preset = allows_instance_pdbs ? choice.sole_preset() : std::nullopt;
  return {.names = std::move(choice.names),
          .heuristic = std::move(heuristic),
          .base_preset = base_preset,
          .selected_for_bound = choice.instance_pdbs ? choice.instance_pdbs->bound : 0};
}

HeuristicSpec StagedSearch::spec_of(const Stage& stage) {
  return {stage.names, stage.heuristic.digest(), to_bytes(stage.heuristic.spec)};
}

/// A second search with the new PDBs resumes from a snapshot of the first search.
void StagedSearch::replace_with_instance_pdbs(Stage& stage) {
  const int bound = stage.selected_for_bound = stage.ida->lower_bound();
  const StmTables& base = *stage.heuristic.base_stm_tables;
  if (!stage.instance_pdb_memory) {
    const std::uint64_t wanted =
        pdb::preset_byte_limit(stage.base_preset.value_or(pdb::Preset::small), task_.puzzle.size);
    stage.instance_pdb_memory =
        reserve_instance_pdbs(context_.tables, wanted, *stage.heuristic.stm_tables, base);
  }
  std::shared_ptr<const StmTables> selected;
  try {
    selected = build_instance_pdbs(*stage.heuristic.stm_tables, base,
                                   {task_.relabelled, bound, stage.instance_pdb_memory->bytes()},
                                   control_);
  } catch (const Error& error) {
    if (error.fault() != Fault::stopped && error.fault() != Fault::limit) throw;
  }
  if (!selected) return;

  if (checkpointer_ != nullptr) checkpointer_->save(*stage.ida);
  const ida::Snapshot snapshot = stage.ida->snapshot();
  stage.ida.reset();
  stage.names = {stage.names.front(),
                 InstancePdbName{bound, selected->catalogue()}.format(task_.labels)};
  stage.heuristic.stm_tables = std::move(selected);
  stage.ida = make_tile_ida(problem_, stage.heuristic, {}, stage.control);
  stage.ida->resume(snapshot);
  if (checkpointer_ != nullptr) checkpointer_->state.heuristic = spec_of(stage);
}

}  // namespace loyd::solver
