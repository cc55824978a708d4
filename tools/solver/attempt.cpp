#include "loyd/tools/solver/attempt.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>

#include "loyd/engine/limit_reason.hpp"
#include "loyd/tools/solver/beam_task.hpp"
#include "loyd/tools/solver/fitted_name.hpp"
#include "loyd/tools/solver/heuristic_name.hpp"
#include "loyd/tools/solver/option_rules.hpp"
#include "loyd/tools/solver/slide_task.hpp"

namespace loyd {
namespace {

bool stores_nodes(Algorithm algorithm) {
  return is_best_first(algorithm) || algorithm == Algorithm::smastar ||
         algorithm == Algorithm::beam;
}

}  // namespace

Attempt::Attempt(const Board& board, const Relabelling& labels, const SolveOptions& options,
                 Workshop& workshop, Solution& solution, Custody* custody)
    : labels_(labels),
      options_(options),
      workshop_(workshop),
      solution_(solution),
      custody_(custody),
      task_{.puzzle = labels.puzzle(), .homes = labels.homes(board), .method = method_of(options)},
      control_(workshop.control_for(options)) {
  task_.puzzle.metric = options.metric;
  if (options.node_limit) control_.limits.nodes = *options.node_limit;
  if (options.prove_at_least) control_.limits.bound = *options.prove_at_least;
  if (!options.on_expansion) return;
  task_.trace = [this](const Expansion<Homes, int>& step) {
    options_.on_expansion(
        step.as<Board, int>([&](const Homes& homes) { return labels_.board(homes); }));
  };
}

void Attempt::run(const InHand& in_hand) {
  if (custody_ == nullptr || custody_->team == nullptr) in_hand_ = in_hand;
  const Algorithm algorithm = task_.method.algorithm;
  solution_.algorithm = algorithm_name(algorithm);
  if ((stores_nodes(algorithm) && algorithm != Algorithm::beam) || task_.trace)
    solution_.threads = 1;
  if (custody_ != nullptr) {
    // Limits count anew in each run.
    std::uint64_t& nodes = control_.limits.nodes;
    nodes += std::min(custody_->resume(options_.metric, solution_, trail_), Limits{}.nodes - nodes);
  }
  try {
    choose_and_search();
  } catch (const Error& error) {
    if (error.fault() != Fault::limit && error.fault() != Fault::stopped) throw;
    if (error.fault() == Fault::limit) solution_.reason = error.what();
  }
  if ((solution_.solved() && !solution_.cut_short) || !solution_.reason.empty()) return;
  const std::uint64_t expanded = solution_.counters.expanded;
  solution_.reason = limit_reason(control_.limits, expanded);
  if (!solution_.solved() && solution_.lower_bound >= control_.limits.bound) {
    solution_.reason = kBoundProved;
  } else if (algorithm == Algorithm::smastar && !control_.limits.reached(expanded) &&
             static_cast<std::size_t>(solution_.lower_bound) >= task_.method.max_nodes) {
    solution_.reason = fmt::format("no solution fits in {} nodes; raise --max-nodes above {}",
                                   task_.method.max_nodes, solution_.lower_bound);
  } else if (!control_.limits.reached(expanded)) {
    solution_.reason += "; raise --memory-limit, or use idastar, which stores no nodes";
  }
}

void Attempt::choose_and_search() {
  const auto with = [&](std::string_view name) { with_named(std::array{std::string(name)}); };
  const Algorithm algorithm = task_.method.algorithm;
  if (!uses_heuristic(algorithm)) return with("zero");
  if (names_heuristic(options_)) return with_named(options_.heuristic);
  const bool slides = options_.metric == Metric::mtm;
  if (algorithm == Algorithm::beam) return with(beam_heuristic(task_.puzzle));
  // What these find depends on the heuristic, so it must not depend on the tables at hand.
  if (algorithm == Algorithm::wastar || algorithm == Algorithm::greedy ||
      (algorithm == Algorithm::smastar && options_.deterministic)) {
    return with(slides ? "pdb:small" : "linear-conflict");
  }
  if (task_.trace || task_.puzzle.size.cells() > kMaxSetCells)
    return with(tableless_name(options_.metric));
  with_ladder(workshop_.ladder(task_.puzzle));
}

/// Tables that the user named are built whatever the time limit.
void Attempt::with_named(std::span<const std::string> names) {
  Control patient = control_;
  patient.limits.deadline = Clock::time_point::max();
  const Clock::time_point start = Clock::now();
  TileEstimate estimate = prepare(names, patient);
  excuse(start);
  search(std::move(estimate), control_.limits.nodes);
}

void Attempt::with_ladder(Ladder& ladder) {
  // The ladder counts in nodes of IDA*, and a node that is stored costs several of those. Such a
  // search also loses all its work when it starts again, so it gets enough for any 8-puzzle. A
  // multi-tile node has more children to look up.
  const bool storing = stores_nodes(task_.method.algorithm);
  const std::uint64_t dearer = (storing ? 8 : 1) * (options_.metric == Metric::mtm ? 3 : 1);
  const std::uint64_t fewest = storing ? 65'536 : 1;
  for (bool spent = true; spent;) {
    const bool pinned = custody_ != nullptr && custody_->resuming();
    const Ladder::Rung rung =
        pinned ? pinned_rung(ladder) : ladder.choose([&](Preset preset) { return price(preset); });
    const std::array name{rung.preset ? fmt::format("pdb:{}", preset_name(*rung.preset))
                                      : std::string(tableless_name(options_.metric))};
    TileEstimate estimate = prepare(name, control_);
    if (rung.preset) ladder.stand_on(*rung.preset);
    const std::uint64_t before = solution_.counters.expanded;
    const std::uint64_t nodes = pinned ? rung.nodes : std::max(rung.nodes / dearer, fewest);
    const std::uint64_t resumed = pinned ? custody_->bookmark.expanded() : 0;
    search(std::move(estimate), nodes);
    const std::uint64_t expanded = solution_.counters.expanded - before;
    ladder.spend(rung, (expanded - std::min(expanded, resumed)) * dearer);
    const bool unanswered = solution_.status == Status::limit || solution_.cut_short;
    spent = unanswered && solution_.reason.empty() && expanded >= nodes &&
            !control_.limits.reached(solution_.counters.expanded) &&
            (solution_.solved() || solution_.lower_bound < control_.limits.bound);
  }
}

/// The bookmark's tables serve for as long as they would have in an unbroken run. But that run may
/// have had no time to build better ones, and so have set no end. Then they are given up when they
/// have done as much again as the bookmark holds, which is all that could be lost with them.
Ladder::Rung Attempt::pinned_rung(Ladder& ladder) const {
  const Bookmark& bookmark = custody_->bookmark;
  Ladder::Rung rung{table_preset(bookmark.heuristics.front()), bookmark.nodes};
  const std::uint64_t done = bookmark.expanded();
  if (rung.preset) ladder.stand_on(*rung.preset);
  ladder.spend(rung, done);
  const Ladder::Rung fresh = ladder.choose([&](Preset preset) { return price(preset); });
  rung.nodes = std::min(rung.nodes, (2 * done) + (fresh.preset == rung.preset ? fresh.nodes : 0));
  return rung;
}

double Attempt::price(Preset preset) const {
  constexpr double kLoadBytesASecond = 8e9;
  constexpr double kUnnoticed = 0.15;
  // The large presets gain less over the standard ones than the other steps do.
  constexpr double kLargeMarkup = 4;
  // A build must leave time to search, and one that is cut short is wasted.
  const double affordable = -seconds_since(control_.limits.deadline) / 2 * workshop_.pool.size();
  const auto price_of = [&](const auto& plan, std::size_t room, double markup) {
    const double load = static_cast<double>(plan.table_bytes) / kLoadBytesASecond;
    if (plan.solve_bytes > room || plan.build_seconds > affordable) {
      return std::numeric_limits<double>::infinity();
    }
    return std::max(0.0, load - kUnnoticed) + (plan.build_seconds * markup);
  };
  if (options_.metric == Metric::mtm) {
    const SlidePlan plan = workshop_.estimates.slides().plan(preset, task_.puzzle);
    return price_of(plan, plan.room, 1);
  }
  const Shelf& shelf = workshop_.shelf;
  const Plan plan(preset_catalogue(preset, labels_.puzzle()), shelf.store());
  return price_of(plan, shelf.room_for(plan), preset == Preset::large ? kLargeMarkup : 1);
}

TileEstimate Attempt::prepare(std::span<const std::string> names, const Control& control) {
  names_.assign(names.begin(), names.end());
  solution_.heuristic = fmt::format("{}", fmt::join(names, " "));
  const PdbSpec* saved = nullptr;
  if (custody_ != nullptr && custody_->resuming()) {
    saved = &custody_->bookmark.pdbs;
    const std::string& last = custody_->bookmark.heuristics.back();
    if (FittedName::parse(last, labels_)) names_.push_back(last);
  }
  const Clock::time_point start = Clock::now();
  TileEstimate estimate =
      workshop_.estimates.named(names_, labels_, control, options_.metric, saved);
  if (estimate.tables || estimate.slides || estimate.classic.choice().walking) {
    solution_.setup_seconds += seconds_since(start);
  }
  return estimate;
}

void Attempt::search(TileEstimate estimate, std::uint64_t nodes) {
  Control control = control_;
  if (estimate.tables) control.in_hand = in_hand_;
  if (custody_ != nullptr && !task_.trace) {
    custody_->begin_stint(labels_.goal(), names_, estimate.pdbs, estimate.digest(), nodes,
                          solution_, trail_);
    custody_->begin_search({task_.homes});
    control.relay = custody_;
  }
  const std::uint64_t limit = control_.limits.nodes;
  control.limits.nodes = nodes =
      std::min(nodes, limit - std::min(limit, solution_.counters.expanded));
  if (!solution_.solved()) {
    // Without a proof there is no smallest solution to look for; one thread finds the same one.
    if (options_.deterministic && options_.metric == Metric::mtm &&
        estimate.counts_single_tiles()) {
      control.crew = &Crew::solo();
      solution_.threads = 1;
    }
    task_.proved = solution_.lower_bound;
    const Clock::time_point start = Clock::now();
    const TileResult result = stores_nodes(task_.method.algorithm)
                                  ? search_storing(estimate, control)
                              : fits_tables() ? search_fitting(estimate, control)
                                              : search_once(estimate, control);
    absorb(result);
    solution_.seconds += seconds_since(start);
    control.limits = control_.limits;
    control.limits.nodes = nodes - std::min(nodes, result.counters.expanded);
  }
  if (wants_more()) look_further(estimate, control);
}

TileResult Attempt::search_once(const TileEstimate& estimate, const Control& control) const {
  if (options_.metric == Metric::mtm) return search_slides(task_, estimate, control);
  return task_.method.algorithm == Algorithm::beam ? beam_tiles(task_, estimate, control)
                                                   : search_tiles(task_, estimate, control);
}

/// Boards that are solved at the same time share the memory. One search may have most of it, and
/// the others have a little each; one that outgrows that waits its turn, and starts again. So
/// whether a board fits does not depend on what else is being solved.
TileResult Attempt::search_storing(const TileEstimate& estimate, Control control) {
  constexpr std::size_t kProgramBytes = std::size_t{8} << 20;
  const std::size_t whole = workshop_.estimates.room();
  const std::size_t room = whole - std::min(whole / 4, kProgramBytes);
  const std::size_t threads = workshop_.pool.size();
  const std::size_t little = room / (8 * threads);
  std::unique_lock turn(workshop_.large_search, std::try_to_lock);
  if (!turn) {
    const Clock::time_point start = Clock::now();
    // SMA* would make do with a little, and a trace cannot start again.
    if (task_.method.algorithm != Algorithm::smastar && !task_.trace) {
      control.limits.memory = little;
      TileResult result = search_once(estimate, control);
      if (result.solved() || control.limits.reached(result.counters.expanded)) return result;
    }
    turn.lock();
    excuse(start);
    solution_.seconds -= seconds_since(start);
    control.limits.deadline = control_.limits.deadline;
  }
  control.limits.memory = room - (little * (threads - 1));
  return search_once(estimate, control);
}

void Attempt::absorb(const TileResult& result) {
  solution_.status = result.status;
  solution_.length = result.cost;
  if (result.too_narrow && !result.solved()) {
    solution_.reason = fmt::format("{}, or use --fast", too_narrow_reason(task_.method));
  }
  solution_.lower_bound = std::max(solution_.lower_bound, result.lower_bound);
  trail_ = trail_of(result.path);
  solution_.tiles = tiles_of(trail_);
  solution_.counters += result.counters;
  solution_.stored = std::max(solution_.stored, result.stored);
  solution_.stored_bytes = std::max(solution_.stored_bytes, result.stored_bytes);
  for (const Iteration<int>& iteration : result.iterations) {
    auto& all = solution_.iterations;
    const auto same = std::ranges::find(all, iteration.bound, &Iteration<int>::bound);
    if (same == all.end()) {
      all.push_back(iteration);
    } else {
      same->counters += iteration.counters;
    }
  }
}

void Attempt::excuse(Clock::time_point since) {
  Clock::time_point& deadline = control_.limits.deadline;
  if (deadline != Clock::time_point::max()) deadline += Clock::now() - since;
}

}  // namespace loyd
