#include "tools/csp/colourer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <span>
#include <stdexcept>
#include <utility>

#include "engine/base/limit_reason.hpp"
#include "engine/csp/assignment.hpp"
#include "engine/csp/backtracking.hpp"
#include "engine/domains/colouring/core_decomposition.hpp"
#include "tools/csp/strategy.hpp"

namespace loyd::csp {
namespace {

/// One attempt to colour the graph with k colours. Vertices are numbered as in `cores`.
struct ColouringAttempt {
  const colouring::CoreDecomposition& cores;
  const CspStrategy& strategy;
  std::uint32_t k = 0;
  std::span<const Vertex> clique;
  std::span<const std::uint32_t> known;  ///< A colouring with more colours.
  std::uint32_t lower_bound = 0;         ///< If it is below k, it is tried too.
  std::uint64_t number = 0;              ///< This selects the random number streams.
  int effort = 0;                        ///< Each step up doubles the work that is allowed.
};

struct ColouringOutcome {
  Status status = Status::limit;  ///< `feasible`, `unsolvable`, or `limit` for neither.
  std::uint32_t k = 0;            ///< The number of colours that `status` refers to.
  Values colours = {};  ///< It covers at least the k-core. After a limit, it may have conflicts.
  std::uint64_t conflicts = 0;
  Counters counters = {};
  bool fits = true;  ///< Whether the search fitted in the memory limit.
};

/// What is left of `control` after so many expansions.
Control control_after(Control control, std::uint64_t expanded) {
  if (control.limits.nodes != Limits{}.nodes) control.limits.nodes -= expanded;
  return control;
}

ColouringOutcome local_search_outcome(LocalResult<Values, std::int64_t> found, std::uint32_t k) {
  return {.status = found.status,
          .k = k,
          .colours = std::move(found.best).value_or(Values()),
          .conflicts = static_cast<std::uint64_t>(found.cost),
          .counters = found.counters,
          .fits = found.runs > 0};
}

/// The approximate number of memory accesses that each search of the attempt may make.
std::uint64_t work_allowed(const ColouringAttempt& attempt) {
  const std::uint64_t least = 100'000 + (20 * attempt.cores.graph().edge_count());
  return least << std::min(attempt.effort, 28);
}

/// The steps that this much work buys, if each visits the neighbours of a vertex.
std::uint64_t steps_for(std::uint64_t work, const colouring::SimpleGraph& graph) {
  return work / (16 + (2 * graph.edge_count() / std::max<Vertex>(graph.size(), 1)));
}

/// Renumbers the colour classes by falling size, so that the classes from k on are the smallest.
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

ColouringOutcome tabu_on_core(const ColouringAttempt& attempt, std::uint64_t seed, bool from_known,
                              TabuOptions options, const Control& control) {
  LimitChecker checker(control);
  const colouring::SimpleGraph core = attempt.cores.core(attempt.k, checker);
  const colouring::ColourConstraints constraints(core, attempt.k);
  const Values hints = from_known ? by_class_size(attempt.known.first(core.size())) : Values();
  const std::uint64_t work = work_allowed(attempt);
  const RunOptions runs{.seed = seed, .steps = steps_for(work, core), .evaluations = 2 * work};
  return local_search_outcome(
      tabu_search(Assignment(constraints, FirstValues::greedy, hints), runs, options, control),
      attempt.k);
}

/// The connected components among the first `size` vertices, the smallest first.
std::vector<std::vector<Vertex>> connected_components(const colouring::SimpleGraph& graph,
                                                      Vertex size, LimitChecker& checker) {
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

/// Searches each component separately, so that a failure in one component is not repeated for every
/// colouring of another. The clique's colours are fixed beforehand.
ColouringOutcome backtrack_on_core(const ColouringAttempt& attempt, std::uint32_t k,
                                   std::uint64_t work, const Control& control) {
  const colouring::SimpleGraph& graph = attempt.cores.graph();
  ColouringOutcome outcome{.status = Status::feasible, .k = k};
  Values colours(attempt.cores.core_size(k));
  std::vector<Vertex> numbers(graph.size(), UINT32_MAX);
  LimitChecker checker(control);
  for (const std::vector<Vertex>& part : connected_components(graph, colours.size(), checker)) {
    for (Vertex i = 0; i < part.size(); ++i) numbers[part[i]] = i;
    BacktrackOptions options = attempt.strategy.backtracking;
    for (const Vertex member : attempt.clique) {
      if (numbers[member] >= part.size() || part[numbers[member]] != member) continue;
      options.given.push_back({numbers[member], static_cast<std::uint32_t>(options.given.size())});
    }
    const colouring::SimpleGraph piece = graph.induced_subgraph(part, numbers, checker);
    Control capped = control_after(control, outcome.counters.expanded);
    capped.limits.nodes = std::min(capped.limits.nodes, piece.size() + steps_for(work, piece));
    const BacktrackResult found =
        backtrack(colouring::ColourConstraints(piece, k), options, capped);
    outcome.counters += found.counters;
    if (found.status != Status::feasible) outcome.status = found.status;
    if (found.status == Status::unsolvable) break;
    for (Vertex i = 0; i < found.values.size(); ++i) colours[part[i]] = found.values[i];
  }
  if (outcome.status == Status::feasible) outcome.colours = std::move(colours);
  return outcome;
}

constexpr std::uint64_t kPortfolioSize = 5;

ColouringOutcome run_portfolio_member(const ColouringAttempt& attempt, std::uint64_t member,
                                      const Control& control) {
  const std::uint64_t work = work_allowed(attempt);
  if (member == 1) return backtrack_on_core(attempt, attempt.k, work, control);
  if (member == 3) {
    if (attempt.lower_bound >= attempt.k) return {};
    return backtrack_on_core(attempt, attempt.lower_bound, work / 2, control);
  }
  // With two colours every choice is forced, so backtracking takes linear time.
  if (attempt.k <= 2) return {};
  Random random(attempt.strategy.seed, (attempt.number * kPortfolioSize) + member);
  // No single tabu tenure suits every graph. Graphs with a planted colouring need a far longer one.
  const std::uint32_t spread = member == 4 ? 40U << (attempt.number % 6) : 10;
  return tabu_on_core(attempt, random(), member == 0, {.spread = spread}, control);
}

/// Runs the strategy's technique on the whole graph, for as long as the strategy allows.
ColouringOutcome colour_by_technique(const ColouringAttempt& attempt, const Control& control) {
  const colouring::ColourConstraints constraints(attempt.cores.graph(), attempt.k);
  if (is_local(attempt.strategy.technique)) {
    return local_search_outcome(
        search_locally(Assignment(constraints, FirstValues::random), Assignment(constraints),
                       attempt.strategy, {}, control),
        attempt.k);
  }
  BacktrackOptions options = attempt.strategy.backtracking;
  options.seed = attempt.strategy.seed;
  BacktrackResult found = backtrack(constraints, options, control);
  return {.status = found.status,
          .k = attempt.k,
          .colours = std::move(found.values),
          .counters = found.counters,
          .fits = found.status != Status::limit || found.counters.expanded > 0};
}

/// Runs tabu searches and backtracking in parallel on the k-core. Their work is counted, not timed,
/// so the outcome does not depend on the threads.
ColouringOutcome colour_by_portfolio(const ColouringAttempt& attempt, const Control& control) {
  const auto table = [&](std::size_t k) { return attempt.cores.core_size(k) * ((12 * k) + 64); };
  const std::size_t bytes =
      (2 * attempt.cores.graph().bytes()) +
      std::max(table(attempt.k), table(std::min(attempt.lower_bound, attempt.k)));
  std::array<ColouringOutcome, kPortfolioSize> outcomes;
  const ParallelRunsReport report = parallel_runs(
      kPortfolioSize - 1, bytes, control, [&](std::uint64_t member, const Control& own) {
        ColouringOutcome& outcome = outcomes[member];
        until_stopped([&] { outcome = run_portfolio_member(attempt, member, own); });
        return RunReport{outcome.counters, outcome.status != Status::limit};
      });
  const auto rank = [](const ColouringOutcome& outcome) -> std::uint64_t {
    if (outcome.status != Status::limit) return 0;
    return outcome.colours.empty() ? UINT64_MAX : outcome.conflicts;
  };
  ColouringOutcome best = std::move(*std::ranges::min_element(outcomes, {}, rank));
  best.counters = report.counters;
  best.fits = report.runs > 0;
  return best;
}

/// Renames the colours to 0, 1, ... as they are first met, and returns how many there are.
std::uint32_t renumber_colours(Values& colours) {
  Values names(std::ranges::max(colours) + 1, UINT32_MAX);
  std::uint32_t count = 0;
  for (std::uint32_t& colour : colours) {
    if (names[colour] == UINT32_MAX) names[colour] = count++;
    colour = names[colour];
  }
  return count;
}

/// Closes the gap between the upper bound from a greedy colouring and the lower bound from a
/// clique. Vertices are numbered as in the core decomposition.
class Colourer {
 public:
  /// Throws Fault::stopped if a limit comes before the first colouring.
  Colourer(const colouring::SimpleGraph& graph, std::optional<std::uint32_t> allowed,
           const CspStrategy& strategy, Control control)
      : allowed_(allowed),
        strategy_(strategy),
        control_(std::move(control)),
        checker_(control_),
        cores_(graph, checker_) {
    accept({});
    clique_ = colouring::find_clique(cores_, allowed ? std::min(upper_ - 1, *allowed) + 1 : upper_,
                                     checker_);
    lower_ = clique_.size();
    // A technique that is asked for by name must find a colouring of its own.
    if (allowed && strategy.technique != CspAlgorithm::automatic) best_.clear();
  }

  void search() {
    for (std::uint64_t number = 0; !finished() && !stopped(); ++number) {
      const std::uint32_t k = allowed_ ? std::min(*allowed_, max_useful_colours()) : upper_ - 1;
      const ColouringAttempt attempt{cores_, strategy_, k, clique_, best_, allowed_ ? k : lower_,
                                     number, effort_};
      const bool use_portfolio = strategy_.technique == CspAlgorithm::automatic;
      ColouringOutcome outcome =
          (use_portfolio ? colour_by_portfolio : colour_by_technique)(attempt, control_for(k));
      counters_ += outcome.counters;
      fits_ = outcome.fits;
      const bool undecided = outcome.status == Status::limit;
      effort_ = undecided ? effort_ + 1 : std::max(effort_ - 1, 0);
      record(std::move(outcome));
      if (undecided && !use_portfolio) return;
    }
  }

  [[nodiscard]] Colouring result() {
    Colouring result;
    result.lower_bound = lower_;
    result.counters = counters_;
    for (const Vertex member : clique_) result.clique.push_back(cores_.original(member));
    std::ranges::sort(result.clique);
    if (refuted()) {
      result.status = Status::unsolvable;
      result.reason = clique_.size() > *allowed_
                          ? fmt::format("{} vertices are all neighbours of each other", lower_)
                          : "backtracking has ruled out every way to colour it";
      return result;
    }
    if (!finished()) {
      result.reason = stopped()
                          ? limit_reason(control_.limits, counters_.expanded)
                          : "no run found a colouring, which does not show that there is none";
    }
    const Values& colours = coloured() ? best_ : least_conflicting_;
    if (colours.empty()) return result;
    result.colours.resize(colours.size());
    for (Vertex i = 0; i < colours.size(); ++i) result.colours[cores_.original(i)] = colours[i];
    result.count = renumber_colours(result.colours);
    result.conflicts = coloured() ? 0 : fewest_conflicts_;
    if (coloured()) result.status = result.count == lower_ ? Status::optimal : Status::feasible;
    return result;
  }

 private:
  [[nodiscard]] bool coloured() const {
    return !best_.empty() && upper_ <= allowed_.value_or(upper_);
  }
  [[nodiscard]] bool refuted() const { return allowed_ && lower_ > *allowed_; }
  [[nodiscard]] bool finished() const {
    return allowed_ ? coloured() || refuted() : lower_ == upper_;
  }
  [[nodiscard]] bool stopped() const {
    return !fits_ || control_.limits.reached(counters_.expanded);
  }

  /// One more colour than the greatest degree always suffices.
  [[nodiscard]] std::uint32_t max_useful_colours() const {
    std::size_t most = 0;
    for (Vertex vertex = 0; vertex < cores_.graph().size(); ++vertex) {
      most = std::max(most, cores_.graph().neighbours(vertex).size());
    }
    return most + 1;
  }

  [[nodiscard]] Control control_for(std::uint32_t k) const {
    Control control = control_after(control_, counters_.expanded);
    if (!control.on_progress) return control;
    control.on_progress = [this, k](const Progress& now) {
      control_.on_progress({fmt::format("trying {} colours; at least {} are needed", k, lower_), 0,
                            counters_.expanded + now.expanded});
    };
    return control;
  }

  /// Extends a colouring of a core to the whole graph, whatever the limits.
  [[nodiscard]] Values extended(Values colours) const {
    const Limits unlimited;
    LimitChecker checker(unlimited);
    cores_.extend(colours, checker);
    return colours;
  }

  void accept(Values colours) {
    best_ = extended(std::move(colours));
    upper_ = renumber_colours(best_);
  }

  void record(ColouringOutcome outcome) {
    if (outcome.status == Status::unsolvable) {
      lower_ = outcome.k + 1;
    } else if (outcome.status == Status::feasible) {
      accept(std::move(outcome.colours));
    } else if (allowed_ && !outcome.colours.empty() && outcome.conflicts < fewest_conflicts_) {
      least_conflicting_ = extended(std::move(outcome.colours));
      fewest_conflicts_ = outcome.conflicts;
    }
  }

  std::optional<std::uint32_t> allowed_;
  const CspStrategy& strategy_;
  Control control_;
  LimitChecker checker_;
  colouring::CoreDecomposition cores_;
  std::vector<Vertex> clique_;
  Values best_;  // A proper colouring with `upper_` colours.
  std::uint32_t upper_ = 0;
  std::uint32_t lower_ = 0;
  Values least_conflicting_;  // The best improper colouring with the allowed colours.
  std::uint64_t fewest_conflicts_ = UINT64_MAX;
  Counters counters_;
  int effort_ = 0;
  bool fits_ = true;
};

void check_colouring(const colouring::SimpleGraph& graph, const Colouring& found,
                     std::uint32_t allowed) {
  const auto joined_to_all = [&](Vertex member) {
    const auto in_clique = [&](Vertex other) {
      return std::ranges::binary_search(found.clique, other);
    };
    return std::ranges::count_if(graph.neighbours(member), in_clique) + 1 ==
           std::ssize(found.clique);
  };
  const bool valid = found.colours.empty()
                         ? found.status == Status::limit || found.status == Status::unsolvable
                         : graph.conflicting_edges(found.colours) == found.conflicts &&
                               found.count <= allowed &&
                               (found.conflicts > 0 || found.count >= found.lower_bound);
  if (!valid || !std::ranges::all_of(found.clique, joined_to_all)) {
    throw std::logic_error("a colouring failed its check; please report this");
  }
}

}  // namespace

Colouring colour_graph(const colouring::SimpleGraph& graph, std::optional<std::uint32_t> allowed,
                       const CspStrategy& strategy, const Control& control) {
  Colouring found;
  if (graph.size() == 0) {
    found.status = Status::optimal;
    return found;
  }
  // The renumbered graph, and a few numbers for each vertex.
  const std::size_t held = graph.bytes() + (std::size_t{24} * graph.size());
  Control rest = control;
  rest.limits.memory -= std::min(held, rest.limits.memory);
  const auto work = [&] {
    Colourer colourer(graph, allowed, strategy, rest);
    colourer.search();
    found = colourer.result();
  };
  if (held > control.limits.memory || !until_stopped(work)) {
    found.reason = limit_reason(control.limits, 0);
  }
  check_colouring(graph, found, allowed.value_or(graph.size()));
  return found;
}

}  // namespace loyd::csp
