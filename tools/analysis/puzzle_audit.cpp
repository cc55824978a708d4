// Audits the heuristic of a twisty puzzle or a rule set.
#include <algorithm>
#include <string>
#include <vector>

#include "engine/domains/rules/backward_search.hpp"
#include "engine/domains/rules/backward_walker.hpp"
#include "engine/search/function_heuristic.hpp"
#include "tools/analysis/audit.hpp"
#include "tools/analysis/plain_rule_domain.hpp"
#include "tools/analysis/random_walker.hpp"
#include "tools/analysis/twisty_domain.hpp"
#include "tools/io/positions/puzzle_text.hpp"
#include "tools/solver/rules/rule_solver.hpp"
#include "tools/solver/solver_context.hpp"
#include "tools/solver/twisty/twisty_solver.hpp"

namespace loyd::analysis {
namespace {

// Each kind of puzzle has a class that gives the audit its estimates and its states.

class AuditedTwisty {
 public:
  using Domain = TwistyDomain;
  /// The estimate of a state that the tables call unsolvable.
  static constexpr int kBeyondAnyDistance = 1'000'000'000;

  AuditedTwisty(const TwistyPuzzle& puzzle, solver::SolverContext& context, std::uint64_t seed)
      : puzzle_(puzzle),
        domain_(*puzzle.structure()),
        solver_(context, puzzle.structure()),
        walker_(domain_, seed) {}

  [[nodiscard]] const Domain& domain() const { return domain_; }
  [[nodiscard]] auto estimator(const SolveOptions& options) const {
    solver::check_twisty_options(options);
    return solver_.estimator(options);
  }
  [[nodiscard]] Survey<Domain> nearest(std::size_t most, const Control& control) const {
    return survey_around(domain_, domain_.goal(), most, control);
  }
  [[nodiscard]] twisty::State next_sample() { return walker_.walk(kStepsBetweenSamples); }
  [[nodiscard]] std::string name(const twisty::State& state) const {
    return io::position_text(puzzle_, {puzzle_.structure()->stickers_of(state)});
  }

 private:
  const TwistyPuzzle& puzzle_;
  Domain domain_;
  solver::TwistySolver solver_;
  RandomWalker<Domain> walker_;
};

class AuditedRules {
 public:
  using Domain = PlainRuleDomain;
  static constexpr rules::Cost kBeyondAnyDistance = 1'000'000'000'000'000'000;

  AuditedRules(const RulePuzzle& puzzle, solver::SolverContext& context, std::uint64_t seed)
      : puzzle_(puzzle),
        domain_(*puzzle.structure()),
        solver_(context, puzzle),
        walker_(*puzzle.with_starred_tests()),
        random_(seed),
        sample_(walker_.random_goal(random_)) {}

  [[nodiscard]] const Domain& domain() const { return domain_; }
  [[nodiscard]] auto estimator(const SolveOptions& options) const {
    solver::check_rule_options(options, puzzle_);
    return solver_.estimator(options);
  }
  /// Half the memory is for the search, and half for the survey.
  [[nodiscard]] Survey<Domain> nearest(std::size_t most, Control control) const {
    constexpr std::size_t kBytesPerState = 96;
    MemoryBudget budget(control.limits.memory /= 2);
    Survey<Domain> survey{.domain = domain_};
    survey.exhaustive =
        rules::visit_by_distance(*puzzle_.with_starred_tests(), control,
                                 [&](const rules::State& state, rules::Cost distance) {
                                   if (survey.states.size() == most) return false;
                                   budget.take(kBytesPerState + state.size());
                                   survey.add(state, distance);
                                   return true;
                                 });
    return survey;
  }
  /// Where rules cannot be reversed a walk may get stuck, so it starts again from time to time.
  [[nodiscard]] rules::State next_sample() {
    constexpr std::uint32_t kSamplesPerWalk = 1000;
    rules::State next = walker_.walk(sample_, kStepsBetweenSamples, random_);
    if (next == sample_ || random_.below(kSamplesPerWalk) == 0) {
      next = walker_.walk(walker_.random_goal(random_), 1 + random_.below(kStepsBetweenSamples),
                          random_);
    }
    return sample_ = std::move(next);
  }
  [[nodiscard]] std::string name(const rules::State& state) const {
    return puzzle_.state_text(state);
  }

 private:
  const RulePuzzle& puzzle_;
  Domain domain_;
  solver::RuleSolver solver_;
  rules::BackwardWalker walker_;
  Random random_;
  rules::State sample_;
};

template <class Audited>
AuditReport audit_samples(Audited&& audited, const AuditRequest& request,
                          solver::SolverContext& context, SolveOptions& options, Control& control) {
  using Domain = Audited::Domain;
  using State = Domain::State;
  using Cost = Domain::Cost;
  constexpr std::size_t kStatesInBatch = 4096;
  const auto load = [&](const std::vector<std::string>& names, double weight) {
    options.heuristic = names;
    const auto read = [estimate = audited.estimator(options), weight](const State& state) {
      const std::optional<Cost> value = estimate(state);
      if (!value) return Audited::kBeyondAnyDistance;
      return static_cast<Cost>(std::min<double>(weight * *value, Audited::kBeyondAnyDistance));
    };
    return FunctionHeuristic(audited.domain(), read, Admissible::unknown);
  };
  std::vector heuristics(1, load(request.heuristics, request.weight));
  for (const std::string& other : request.against) heuristics.push_back(load({other}, 1));
  control.limits.memory = context.tables.make_room(context.tables.memory().limit());

  Audit<State, Cost> found;
  std::vector<Comparison<State, Cost>> comparisons(request.against.size());
  const auto check = [&](const Survey<Domain>& survey) {
    found.add(audit(survey, heuristics[0], control));
    for (std::size_t i = 0; i < comparisons.size(); ++i) {
      comparisons[i].add(compare(survey, heuristics[0], heuristics[i + 1], control));
    }
    return survey.exhaustive;
  };
  const bool exhaustive = check(audited.nearest(request.samples, control));
  for (std::size_t left = exhaustive ? 0 : request.samples; left > 0;) {
    throw_if_reached(control.limits, found.states);
    Survey<Domain> batch{.domain = audited.domain()};
    for (; left > 0 && batch.states.size() < kStatesInBatch; --left) {
      batch.add(audited.next_sample());
    }
    check(batch);
  }

  const auto name = [&](const State& state) { return audited.name(state); };
  return AuditReport::of(exhaustive, found, comparisons, name);
}

}  // namespace

AuditReport audit_puzzle(const AuditRequest& request, const solver::AnyPuzzle& puzzle,
                         solver::SolverContext& context, SolveOptions options, Control control) {
  if (const TwistyPuzzle* const twisty = puzzle.twisty()) {
    return audit_samples(AuditedTwisty(*twisty, context, request.seed), request, context, options,
                         control);
  }
  return audit_samples(AuditedRules(*puzzle.rule_set(), context, request.seed), request, context,
                       options, control);
}

}  // namespace loyd::analysis
