// The part of StagedSearch that chooses and loads heuristics: a preset for each stage, and PDBs
// that are selected for one hard board.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <utility>

#include "engine/base/limit_reason.hpp"
#include "engine/base/serialization.hpp"
#include "engine/base/within_memory.hpp"
#include "tools/solver/heuristic/heuristic_name.hpp"
#include "tools/solver/optimal/instance_pdbs.hpp"
#include "tools/solver/optimal/staged_search.hpp"
#include "tools/solver/tuning.hpp"

namespace loyd::solver {
namespace {

/// Restoring a saved search cannot be interrupted, and saving it again takes no longer.
double seconds_to_restore(const ResumeState& state) {
  std::size_t nodes = 0;
  for (const SavedSearch& search : state.searches) {
    nodes += search.snapshot.frontier.size() + search.snapshot.partial_units.size();
  }
  return tuning::kSecondsToRestoreNode * static_cast<double>(nodes);
}

}  // namespace

StagedSearch::Stage StagedSearch::choose_stage() {
  if (const std::vector<std::string> names = fixed_heuristic(); !names.empty()) {
    Stage stage = load_stage_in_turn({names, task_.labels});
    stage.budget = control_.limits.nodes;
    return stage;
  }
  if (checkpointer_ != nullptr && checkpointer_->resuming()) return resume_auto_stage();
  const PdbUpgrader::Offer offer =
      context_.upgrader(task_.puzzle).offer(solution_.counters.expanded * node_weight(), control_);
  solution_.setup_seconds += offer.setup_seconds;
  Stage stage = load_stage(choice_of(offer.tier.preset), /*is_resident=*/true);
  stage.tier = offer.tier;
  stage.budget = std::max(offer.tier.nodes / node_weight(),
                          runs_ida() ? std::uint64_t{1} : tuning::kMinStoredNodes);
  if (offer.superseded) {
    stage.superseded = std::make_unique<EitherStop>(control_.limits.stop, *offer.superseded);
  }
  return stage;
}

HeuristicChoice StagedSearch::choice_of(std::optional<pdb::Preset> preset) const {
  if (preset) return HeuristicChoice(*preset);
  return {std::array{std::string(tableless_name(task_.puzzle.metric))}, task_.labels};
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

/// Resumes with the saved stage's tables. An upgrade discards the saved iteration, so the stage
/// ends only for better tables that this run has the time to use. If those are already earned, the
/// stage still runs to twice the saved work, which is the most that the upgrade could waste.
StagedSearch::Stage StagedSearch::resume_auto_stage() {
  const ResumeState& saved = checkpointer_->state;
  const PdbUpgradePolicy::Tier tier{table_preset(saved.heuristic.names.front())};
  Stage stage = load_stage_in_turn(choice_of(tier.preset));
  stage.tier = tier;
  stage.resumed = saved.expanded();
  PdbUpgrader& upgrader = context_.upgrader(task_.puzzle);
  if (tier.preset) upgrader.policy().set_current(*tier.preset, stage.heuristic.base_tables());
  upgrader.policy().record_work(tier, stage.resumed * node_weight());
  const PdbUpgradePolicy::Decision outlook =
      upgrader.outlook((solution_.counters.expanded + stage.resumed) * node_weight(), control_);
  stage.budget = outlook.upgrade || outlook.ready.preset != tier.preset
                     ? std::min(saved.budget, 2 * stage.resumed)
                     : stage.resumed + (outlook.ready.nodes / node_weight()) + 1;
  return stage;
}

std::uint64_t StagedSearch::node_weight() const {
  return (runs_ida() ? 1 : tuning::kStoredNodeWeight) *
         (task_.puzzle.metric == Metric::mtm ? tuning::kMtmNodeWeight : 1);
}

StagedSearch::Stage StagedSearch::load_stage(HeuristicChoice choice, bool is_resident) {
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
  const TimedLoader::Request request{choice, task_.labels, task_.puzzle.metric, saved_pdbs};
  if (!named_heuristics_.empty()) {
    const double seconds = context_.loader.build_named(request, control_);
    move_deadline(control_.limits, seconds);
    untimed_seconds_ += seconds;
  }
  // A run that has no time to restore and save the search leaves the saved state as it is.
  const double restore_seconds =
      saved_pdbs == nullptr ? 0 : seconds_to_restore(checkpointer_->state);
  move_deadline(control_.limits, -2 * restore_seconds);
  TileHeuristic heuristic = is_resident ? load_heuristic(context_.tables, choice, task_.labels,
                                                         task_.puzzle.metric, control_)
                                        : context_.loader.load(request, control_);
  if (saved_pdbs != nullptr) throw_if_reached(control_.limits);
  move_deadline(control_.limits, restore_seconds);
  if (heuristic.has_pdbs() || heuristic.classic.choice().walking) {
    solution_.setup_seconds += seconds_since(start);
  }
  const auto base_preset = allows_instance_pdbs ? choice.sole_preset() : std::nullopt;
  return {.names = std::move(choice.names),
          .heuristic = std::move(heuristic),
          .base_preset = base_preset,
          .selected_for_bound = choice.instance_pdbs ? choice.instance_pdbs->bound : 0};
}

/// If other boards are using the memory that the tables need, this waits for those boards.
StagedSearch::Stage StagedSearch::load_stage_in_turn(const HeuristicChoice& choice) {
  for (;;) {
    const std::uint64_t ended = context_.active.ended();
    try {
      return load_stage(choice);
    } catch (const pdb::MemoryInUse&) {
      if (context_.active.wait_for_an_end(ended, control_.limits)) continue;
      throw_if_reached(control_.limits);
      throw;
    }
  }
}

HeuristicSpec StagedSearch::spec_of(const Stage& stage) {
  return {stage.names, stage.heuristic.digest(), to_bytes(stage.heuristic.spec)};
}

/// A second search with the new PDBs resumes from a snapshot of the first search.
void StagedSearch::replace_with_instance_pdbs(Stage& stage) {
  const int bound = stage.selected_for_bound = stage.ida->lower_bound();
  const StmTables& base = *stage.heuristic.base_stm_tables;
  if (!stage.instance_pdb_memory) {
    const std::uint64_t wanted = std::min<std::uint64_t>(
        context_.max_instance_pdb_bytes,
        pdb::preset_byte_limit(stage.base_preset.value_or(pdb::Preset::small), task_.puzzle.size));
    stage.instance_pdb_memory =
        reserve_instance_pdbs(context_.tables, wanted, *stage.heuristic.stm_tables, base);
  }
  std::shared_ptr<const StmTables> selected;
  try {
    run_if_it_fits([&] {
      selected = build_instance_pdbs(*stage.heuristic.stm_tables, base,
                                     {task_.relabelled, bound, stage.instance_pdb_memory->bytes()},
                                     control_);
    });
  } catch (const Error& error) {
    if (error.fault() != Fault::stopped) throw;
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
