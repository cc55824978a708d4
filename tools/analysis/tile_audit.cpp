// Audits a tile heuristic.
#include <algorithm>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <utility>
#include <variant>

#include "engine/base/limit_checker.hpp"
#include "engine/domains/tiles/blank_path.hpp"
#include "engine/search/function_heuristic.hpp"
#include "heuristics/generic/maximum.hpp"
#include "tools/analysis/audit.hpp"
#include "tools/analysis/random_walker.hpp"
#include "tools/solver/heuristic/tile_heuristic.hpp"
#include "tools/solver/optimal/tile_ida_plan.hpp"

namespace loyd::analysis {
namespace {

constexpr int kMaxExhaustiveCells = 10;  // 1.8 million boards; the next size has 240 million.

template <class H>
struct Weighted {
  using Value = H::Value;
  const H& plain;
  double weight;

  [[nodiscard]] Value evaluate(const auto& state) const { return plain.evaluate(state); }
  [[nodiscard]] Value update(const Value& parent, const auto& child, const auto& move) const {
    return plain.update(parent, child, move);
  }
  [[nodiscard]] int estimate(const Value& value) const {
    return static_cast<int>(std::min(weight * plain.estimate(value), 1e9));
  }
  [[nodiscard]] static bool admissible(const auto& /*domain*/) { return false; }
};

/// Calls `use` with an object that models the Heuristic concept.
template <class Use>
auto with_heuristic(const tiles::MtmDomain& domain, const solver::TileHeuristic& estimate,
                    Use use) {
  return use(solver::MtmCombinedHeuristic(domain, estimate));
}

template <int Capacity, class Use>
auto with_heuristic(const tiles::TileDomain<Capacity>& /*domain*/,
                    const solver::TileHeuristic& estimate, Use use) {
  if (!estimate.stm_tables) return use(estimate.classic);
  return std::visit([&](const auto& tables) { return use(Maximum(tables, estimate.classic)); },
                    estimate.stm_tables->heuristic());
}

/// Gives the boards along shortest solutions of ever longer scrambles, while those are quick to
/// find. The search uses Manhattan distance, so the distances do not depend on the audited
/// heuristic.
template <class D>
Survey<D> survey_solved(const D& domain, std::uint64_t seed, Control control) {
  constexpr int kScrambles = 200;
  constexpr int kFailures = 12;
  Survey<D> survey{.domain = domain};
  const solver::TileHeuristic manhattan{{domain, solver::ClassicSelection::only("manhattan")}};
  control.crew = &Executor::sequential();
  control.on_progress = {};
  control.limits.nodes = 20'000'000 / std::max(domain.size.cells(), 16);
  for (int i = 0, failures = 0; i < kScrambles && failures < kFailures; ++i) {
    auto state = RandomWalker(domain, seed + i + 1).walk(20 + (i / 4));
    const solver::TileSearchRequest task{
        domain, state.board.unpack(domain.size.cells()), {Algorithm::idastar}};
    const solver::TileResult result = tiles::with_tile_moves(
        domain, task.start, solver::make_generic_tile_ida(task, manhattan, {}, control)->run());
    throw_if_reached(control.limits);
    failures += result.solved() ? 0 : 1;
    int distance = result.cost;
    for (const tiles::TileMove& move : result.path) {
      survey.add(state, distance--);
      state = domain.apply(std::move(state), move);
    }
  }
  return survey;
}

/// Calls `check` with one survey after another, so that the random boards are never all in memory.
/// Returns whether the surveys covered every board.
template <class D>
bool for_each_survey(const D& domain, const AuditRequest& request, const Control& control,
                     const std::function<void(const Survey<D>&)>& check) {
  constexpr std::size_t kCellsInBatch = 1 << 18;
  const std::size_t cells = domain.size.cells();
  const std::size_t samples = std::max<std::size_t>(request.samples / (1 + (cells / 64)), 1);
  const std::size_t nearest =
      cells <= kMaxExhaustiveCells ? std::numeric_limits<std::size_t>::max() : samples;
  std::size_t visited = 0;
  const auto check_and_count = [&](const Survey<D>& survey) {
    check(survey);
    visited += survey.states.size();
    return survey.exhaustive;
  };
  if (check_and_count(survey_around(domain, domain.goal(), nearest, control))) return true;
  if constexpr (!std::same_as<D, tiles::MtmDomain>) {
    check_and_count(survey_solved(domain, request.seed, control));
  }
  RandomWalker walker(domain, request.seed);
  LimitChecker checker(control.limits);
  for (std::size_t left = samples; left > 0;) {
    throw_if_reached(control.limits, visited);
    Survey<D> batch{.domain = domain};
    for (; left > 0 && batch.states.size() * cells < kCellsInBatch; --left) {
      checker.spend((4 * std::size_t{kStepsBetweenSamples}) + cells);
      batch.add(walker.walk(kStepsBetweenSamples));
    }
    check_and_count(batch);
  }
  return false;
}

using AuditedHeuristic = std::variant<solver::TileHeuristic, BoardFunction>;

template <class D>
AuditReport audit_domain(const D& domain, const AuditRequest& request,
                         const tiles::Relabelling& labels,
                         std::span<const AuditedHeuristic> estimates, const Control& control) {
  using State = D::State;
  const auto board_of = [&](const State& state) {
    return labels.board(state.board.unpack(domain.size.cells()));
  };
  const auto name = [&](const State& state) { return board_of(state).to_string(); };
  const auto with_audited = [&](const AuditedHeuristic& audited, const auto& use) {
    if (const auto* const own = std::get_if<solver::TileHeuristic>(&audited)) {
      return with_heuristic(domain, *own, use);
    }
    const auto read = [&](const State& state) {
      return std::get<BoardFunction>(audited)(board_of(state));
    };
    return use(FunctionHeuristic(domain, read, Admissible::unknown));
  };
  const auto function = [&](const AuditedHeuristic& estimate, double weight) {
    const std::function<int(const State&)> read = [&, weight](const State& state) {
      return with_audited(estimate, [&]<class H>(const H& heuristic) {
        return Weighted<H>{heuristic, weight}.estimate(heuristic.evaluate(state));
      });
    };
    return FunctionHeuristic(domain, read, Admissible::unknown);
  };
  Audit<State, int> found;
  std::vector<Comparison<State, int>> comparisons(estimates.size() - 1);
  const bool exhaustive =
      for_each_survey<D>(domain, request, control, [&](const Survey<D>& survey) {
        found.add(with_audited(estimates[0], [&]<class H>(const H& heuristic) {
          return audit(survey, Weighted<H>{heuristic, request.weight}, control);
        }));
        for (std::size_t i = 0; i < comparisons.size(); ++i) {
          comparisons[i].add(compare(survey, function(estimates[0], request.weight),
                                     function(estimates[i + 1], 1), control));
        }
      });
  return AuditReport::of(exhaustive, found, comparisons, name);
}

}  // namespace

AuditReport audit_tiles(const AuditRequest& request, const tiles::Relabelling& labels,
                        pdb::TableCache& cache, const Control& control) {
  tiles::check_metric(labels.puzzle().size, request.metric);
  const auto load = [&](std::span<const std::string> names) -> AuditedHeuristic {
    const auto function = request.functions.find(names.front());
    if (function != request.functions.end()) return function->second;
    return solver::load_heuristic(cache, {names, labels}, labels, request.metric, control);
  };
  std::vector all{load(request.heuristics)};
  for (const std::string& other : request.against) all.push_back(load(std::span(&other, 1)));
  Control rest = control;
  rest.limits.memory = cache.make_room(cache.memory().limit());
  const tiles::Puzzle puzzle = labels.puzzle();
  if (request.metric == Metric::mtm) {
    return audit_domain(tiles::MtmDomain(puzzle), request, labels, all, rest);
  }
  if (puzzle.size.cells() <= 16) {
    return audit_domain(tiles::TileDomain<16>(puzzle), request, labels, all, rest);
  }
  return audit_domain(tiles::TileDomain<tiles::kMaxCells>(puzzle), request, labels, all, rest);
}

}  // namespace loyd::analysis
