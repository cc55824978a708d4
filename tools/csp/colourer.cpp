#include "tools/csp/colourer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "engine/base/limit_reason.hpp"
#include "engine/domains/colouring/clique.hpp"
#include "tools/csp/colouring_attempt.hpp"

namespace loyd::csp {
namespace {

/// Renames the colours to 0, 1, ... as they are first met, and returns how many there are.
std::uint32_t tidy_colours(Values& colours) {
  Values names(std::ranges::max(colours) + 1, UINT32_MAX);
  std::uint32_t count = 0;
  for (std::uint32_t& colour : colours) {
    if (names[colour] == UINT32_MAX) names[colour] = count++;
    colour = names[colour];
  }
  return count;
}

/// Closes the gap between a greedy colouring and a clique. Vertices have the numbers of the cores.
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
    for (std::uint64_t number = 0; !settled() && !stopped(); ++number) {
      const std::uint32_t k = allowed_ ? std::min(*allowed_, plenty()) : upper_ - 1;
      const ColouringAttempt round{cores_, strategy_, k, clique_, best_, allowed_ ? k : lower_,
                                   number, effort_};
      const bool racing = strategy_.technique == CspAlgorithm::automatic;
      ColouringOutcome finding =
          (racing ? colour_by_portfolio : colour_by_technique)(round, control_for(k));
      counters_ += finding.counters;
      fits_ = finding.fits;
      const bool undecided = finding.status == Status::limit;
      effort_ = undecided ? effort_ + 1 : std::max(effort_ - 1, 0);
      learn(std::move(finding));
      if (undecided && !racing) return;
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
    if (!settled()) {
      result.reason = stopped()
                          ? limit_reason(control_.limits, counters_.expanded)
                          : "no run found a colouring, which does not show that there is none";
    }
    const Values& colours = coloured() ? best_ : nearest_;
    if (colours.empty()) return result;
    result.colours.resize(colours.size());
    for (Vertex i = 0; i < colours.size(); ++i) result.colours[cores_.original(i)] = colours[i];
    result.count = tidy_colours(result.colours);
    result.conflicts = coloured() ? 0 : fewest_conflicts_;
    if (coloured()) result.status = result.count == lower_ ? Status::optimal : Status::feasible;
    return result;
  }

 private:
  [[nodiscard]] bool coloured() const {
    return !best_.empty() && upper_ <= allowed_.value_or(upper_);
  }
  [[nodiscard]] bool refuted() const { return allowed_ && lower_ > *allowed_; }
  [[nodiscard]] bool settled() const {
    return allowed_ ? coloured() || refuted() : lower_ == upper_;
  }
  [[nodiscard]] bool stopped() const {
    return !fits_ || control_.limits.reached(counters_.expanded);
  }

  /// More colours than this make nothing easier.
  [[nodiscard]] std::uint32_t plenty() const {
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

  /// Whatever the limits, a colouring that has been found is finished.
  [[nodiscard]] Values extended(Values colours) const {
    const Control unlimited;
    LimitChecker checker(unlimited);
    cores_.extend(colours, checker);
    return colours;
  }

  void accept(Values colours) {
    best_ = extended(std::move(colours));
    upper_ = tidy_colours(best_);
  }

  void learn(ColouringOutcome finding) {
    if (finding.status == Status::unsolvable) {
      lower_ = finding.k + 1;
    } else if (finding.status == Status::feasible) {
      accept(std::move(finding.colours));
    } else if (allowed_ && !finding.colours.empty() && finding.conflicts < fewest_conflicts_) {
      nearest_ = extended(std::move(finding.colours));
      fewest_conflicts_ = finding.conflicts;
    }
  }

  std::optional<std::uint32_t> allowed_;
  const CspStrategy& strategy_;
  Control control_;
  LimitChecker checker_;
  colouring::CoreDecomposition cores_;
  std::vector<Vertex> clique_;
  Values best_;  // Proper, with `upper_` colours.
  std::uint32_t upper_ = 0;
  std::uint32_t lower_ = 0;
  Values nearest_;  // With the colours allowed, but not proper.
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
  const bool sound = found.colours.empty()
                         ? found.status == Status::limit || found.status == Status::unsolvable
                         : graph.conflicting_edges(found.colours) == found.conflicts &&
                               found.count <= allowed &&
                               (found.conflicts > 0 || found.count >= found.lower_bound);
  if (!sound || !std::ranges::all_of(found.clique, joined_to_all)) {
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
