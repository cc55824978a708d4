// Audits the heuristic of a twisty puzzle.
#include <algorithm>
#include <string>
#include <vector>

#include "engine/search/function_heuristic.hpp"
#include "tools/analysis/audit.hpp"
#include "tools/analysis/random_walker.hpp"
#include "tools/analysis/twisty_domain.hpp"
#include "tools/io/positions/twisty_text.hpp"
#include "tools/solver/solver_context.hpp"
#include "tools/solver/twisty/twisty_solver.hpp"

namespace loyd::analysis {
namespace {

/// A state that the tables call unsolvable gets an estimate beyond every distance.
auto weighted_estimate(const TwistyDomain& domain, const solver::TwistySolver& twisty,
                       const SolveOptions& options, double weight) {
  constexpr int kUnsolvable = 1'000'000'000;
  const auto read = [estimate = twisty.estimator(options), weight](const twisty::State& state) {
    const std::optional<int> value = estimate(state);
    return value ? static_cast<int>(weight * *value) : kUnsolvable;
  };
  return FunctionHeuristic(domain, read, Admissible::unknown);
}

}  // namespace

AuditReport audit_twisty(const AuditRequest& request, const TwistyPuzzle& puzzle,
                         solver::SolverContext& context, SolveOptions options, Control control) {
  constexpr int kStride = 37;  // Odd, so that samples have both parities.
  constexpr std::size_t kStatesInBatch = 4096;
  const twisty::Puzzle& structure = *puzzle.structure();
  const TwistyDomain domain(structure);
  const solver::TwistySolver twisty(context, puzzle.structure());
  const auto load = [&](const std::vector<std::string>& names, double weight) {
    options.heuristic = names;
    solver::check_twisty_options(options);
    return weighted_estimate(domain, twisty, options, weight);
  };
  std::vector heuristics(1, load(request.heuristics, request.weight));
  for (const std::string& other : request.against) heuristics.push_back(load({other}, 1));
  control.limits.memory = context.tables.make_room(context.tables.memory().limit());

  Audit<twisty::State, int> found;
  std::vector<Comparison<twisty::State, int>> comparisons(request.against.size());
  const auto check = [&](const Survey<TwistyDomain>& survey) {
    found.add(audit(survey, heuristics[0], control));
    for (std::size_t i = 0; i < comparisons.size(); ++i) {
      comparisons[i].add(compare(survey, heuristics[0], heuristics[i + 1], control));
    }
    return survey.exhaustive;
  };
  const bool exhaustive = check(survey_around(domain, domain.goal(), request.samples, control));
  RandomWalker walker(domain, request.seed);
  for (std::size_t left = exhaustive ? 0 : request.samples; left > 0;) {
    throw_if_reached(control.limits, found.states);
    Survey<TwistyDomain> batch{.domain = domain};
    for (; left > 0 && batch.states.size() < kStatesInBatch; --left)
      batch.add(walker.walk(kStride));
    check(batch);
  }

  const auto name = [&](const twisty::State& state) {
    return io::position_text(puzzle, {structure.stickers_of(state)});
  };
  AuditReport report{exhaustive, found.as<std::string, double>(name), {}};
  for (const auto& comparison : comparisons) {
    report.comparisons.push_back(comparison.as<std::string, double>(name));
  }
  return report;
}

}  // namespace loyd::analysis
