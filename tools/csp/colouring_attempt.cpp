#include "tools/csp/colouring_attempt.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <utility>

#include "engine/csp/assignment.hpp"
#include "engine/csp/backtracking.hpp"
#include "tools/csp/local_search.hpp"

namespace loyd::csp {
namespace {

ColouringOutcome local_search_outcome(LocalResult<Values, std::int64_t> found, std::uint32_t k) {
  return {.status = found.status,
          .k = k,
          .colours = std::move(found.best).value_or(Values()),
          .conflicts = static_cast<std::uint64_t>(found.cost),
          .counters = found.counters,
          .fits = found.runs > 0};
}

/// About so many reads of memory for each search of the round.
std::uint64_t work_allowed(const ColouringAttempt& round) {
  const std::uint64_t least = 100'000 + (20 * round.cores.graph().edge_count());
  return least << std::min(round.effort, 28);
}

/// The steps that this much work buys, if each visits the neighbours of a vertex.
std::uint64_t steps_for(std::uint64_t work, const colouring::SimpleGraph& graph) {
  return work / (16 + (2 * graph.edge_count() / std::max<Vertex>(graph.size(), 1)));
}

/// The same classes, numbered from the largest, so that those past k are the cheapest to lose.
Values by_class_size(std::span<const std::uint32_t> colours) {
  std::vector<std::pair<Vertex, std::uint32_t>> classes(std::ranges::max(colours) + 1);
  for (const std::uint32_t colour : colours) classes[colour] = {classes[colour].first + 1, colour};
  std::ranges::sort(classes, std::greater());
  Values ranks(classes.size());
  for (std::uint32_t rank = classes.size(); rank-- > 0;) ranks[classes[rank].second] = rank;
  Values renamed(colours.size());
  std::ranges::transform(colours, renamed.begin(), [&](auto colour) { return ranks[colour]; });
  return renamed;
}

ColouringOutcome tabu_on_core(const ColouringAttempt& round, std::uint64_t seed, bool from_known,
                              TabuOptions options, const Control& control) {
  LimitChecker checker(control);
  const colouring::SimpleGraph core = round.cores.core(round.k, checker);
  const colouring::ColourConstraints constraints(core, round.k);
  const Values hints = from_known ? by_class_size(round.known.first(core.size())) : Values();
  const std::uint64_t work = work_allowed(round);
  const RunOptions runs{.seed = seed, .steps = steps_for(work, core), .evaluations = 2 * work};
  return local_search_outcome(
      tabu_search(Assignment(constraints, FirstValues::greedy, hints), runs, options, control),
      round.k);
}

/// The connected parts among the first `size` vertices, the smallest first.
std::vector<std::vector<Vertex>> connected_parts(const colouring::SimpleGraph& graph, Vertex size,
                                                 LimitChecker& checker) {
  std::vector<std::vector<Vertex>> parts;
  std::vector<bool> seen(size);
  for (Vertex root = 0; root < size; ++root) {
    if (seen[root]) continue;
    seen[root] = true;
    std::vector<Vertex>& part = parts.emplace_back(1, root);
    for (std::size_t i = 0; i < part.size(); ++i) {
      checker.spend(graph.neighbours(part[i]).size());
      for (const Vertex other : graph.neighbours(part[i])) {
        if (other >= size || seen[other]) continue;
        seen[other] = true;
        part.push_back(other);
      }
    }
  }
  std::ranges::stable_sort(parts, {}, &std::vector<Vertex>::size);
  return parts;
}

/// Part by part, lest a failure in one be met again for every colouring of another. The clique's
/// colours are settled beforehand.
ColouringOutcome backtrack_on_core(const ColouringAttempt& round, std::uint32_t k,
                                   std::uint64_t work, const Control& control) {
  const colouring::SimpleGraph& graph = round.cores.graph();
  ColouringOutcome finding{.status = Status::feasible, .k = k};
  Values colours(round.cores.core_size(k));
  std::vector<Vertex> numbers(graph.size(), UINT32_MAX);
  LimitChecker checker(control);
  for (const std::vector<Vertex>& part : connected_parts(graph, colours.size(), checker)) {
    for (Vertex i = 0; i < part.size(); ++i) numbers[part[i]] = i;
    BacktrackOptions options = round.strategy.backtracking;
    for (const Vertex member : round.clique) {
      if (numbers[member] >= part.size() || part[numbers[member]] != member) continue;
      options.given.push_back({numbers[member], static_cast<std::uint32_t>(options.given.size())});
    }
    const colouring::SimpleGraph piece = graph.among(part, numbers, checker);
    Control capped = control_after(control, finding.counters.expanded);
    capped.limits.nodes = std::min(capped.limits.nodes, piece.size() + steps_for(work, piece));
    const BacktrackResult found =
        backtrack(colouring::ColourConstraints(piece, k), options, capped);
    finding.counters += found.counters;
    if (found.status != Status::feasible) finding.status = found.status;
    if (found.status == Status::unsolvable) break;
    for (Vertex i = 0; i < found.values.size(); ++i) colours[part[i]] = found.values[i];
  }
  if (finding.status == Status::feasible) finding.colours = std::move(colours);
  return finding;
}

constexpr std::uint64_t kPortfolioSize = 5;

ColouringOutcome run_portfolio_member(const ColouringAttempt& round, std::uint64_t solver_index,
                                      const Control& control) {
  const std::uint64_t work = work_allowed(round);
  if (solver_index == 1) return backtrack_on_core(round, round.k, work, control);
  if (solver_index == 3) {
    if (round.lower_bound >= round.k) return {};
    return backtrack_on_core(round, round.lower_bound, work / 2, control);
  }
  // With two colours every choice is forced, so backtracking takes linear time.
  if (round.k <= 2) return {};
  Random random(round.strategy.seed, (round.number * kPortfolioSize) + solver_index);
  // No one tenure suits every graph: those with a colouring hidden in them want a far longer one.
  const std::uint32_t spread = solver_index == 4 ? 40U << (round.number % 6) : 10;
  return tabu_on_core(round, random(), solver_index == 0, {.spread = spread}, control);
}

}  // namespace

Control control_after(Control control, std::uint64_t expanded) {
  if (control.limits.nodes != Limits{}.nodes) control.limits.nodes -= expanded;
  return control;
}

ColouringOutcome colour_by_technique(const ColouringAttempt& round, const Control& control) {
  const colouring::ColourConstraints constraints(round.cores.graph(), round.k);
  if (is_local(round.strategy.technique)) {
    return local_search_outcome(
        search_locally(Assignment(constraints, FirstValues::random), Assignment(constraints),
                       round.strategy, {}, control),
        round.k);
  }
  BacktrackOptions options = round.strategy.backtracking;
  options.seed = round.strategy.seed;
  BacktrackResult found = backtrack(constraints, options, control);
  return {.status = found.status,
          .k = round.k,
          .colours = std::move(found.values),
          .counters = found.counters,
          .fits = found.status != Status::limit || found.counters.expanded > 0};
}

ColouringOutcome colour_by_portfolio(const ColouringAttempt& round, const Control& control) {
  const auto table = [&](std::size_t k) { return round.cores.core_size(k) * ((12 * k) + 64); };
  const std::size_t bytes = (2 * round.cores.graph().bytes()) +
                            std::max(table(round.k), table(std::min(round.lower_bound, round.k)));
  std::array<ColouringOutcome, kPortfolioSize> findings;
  const ParallelRunsReport report = parallel_runs(
      kPortfolioSize - 1, bytes, control, [&](std::uint64_t solver_index, const Control& own) {
        ColouringOutcome& finding = findings[solver_index];
        until_stopped([&] { finding = run_portfolio_member(round, solver_index, own); });
        return RunReport{finding.counters, finding.status != Status::limit};
      });
  const auto rank = [](const ColouringOutcome& finding) -> std::uint64_t {
    if (finding.status != Status::limit) return 0;
    return finding.colours.empty() ? UINT64_MAX : finding.conflicts;
  };
  ColouringOutcome best = std::move(*std::ranges::min_element(findings, {}, rank));
  best.counters = report.counters;
  best.fits = report.runs > 0;
  return best;
}

}  // namespace loyd::csp
