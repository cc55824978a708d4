// Building a large table just to try it would take too long, so its distances are modelled. A
// sample is a random scramble that is followed by a random branch of the search. If `e` of those
// moves have changed an abstract state, the state is taken to be a random one within `e` moves of
// the abstract goal. A short breadth-first search shows how quickly such balls grow, and so gives
// the chance that the table lets the branch go on. The tree's size follows as in Korf, Reid and
// Edelkamp (2001).
#include "heuristics/twisty/table_selection.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <utility>

#include "engine/base/parallel/chunks.hpp"
#include "engine/domains/twisty/state_set.hpp"
#include "heuristics/twisty/partial_colourings.hpp"
#include "heuristics/twisty/proposals.hpp"
#include "pdb/twisty/projection.hpp"

namespace loyd::twisty {
namespace {

constexpr std::size_t kSampledBranches = 32;
/// The scrambles are this much deeper than the largest table can see, up to kMaxSampledDepth.
constexpr double kSampledExtraNodes = 1e6;
constexpr double kMaxSampledDepth = 40;
/// The time of a view, as a share of the time of a node with one view.
constexpr double kCostOfView = 0.1;
/// The share of the nodes that remain if the estimate is 1 higher whenever the views agree.
constexpr double kShareLeftByCover = 0.75;
/// A further table must save at least this share of the time.
constexpr double kMinSavingOfTable = 0.1;

/// Symmetries under which the abstraction shows different things.
std::vector<std::uint8_t> distinct_views(const DerivedPuzzle& derived, const Abstraction& table) {
  const Colouring colouring = table.colouring();
  std::vector<bool> covered(derived.symmetries.size());
  std::set<Colouring> seen;
  std::vector<std::uint8_t> views;
  for (std::size_t view = 0; view < covered.size(); ++view) {
    if (covered[view]) continue;
    for (const std::uint8_t by : table.fold) covered[derived.symmetries.product(view, by)] = true;
    const std::vector<Point> labels = permuted(colouring, derived.symmetries[view].image);
    if (seen.insert(meet(labels, labels)).second) views.push_back(view);
  }
  return views;
}

/// The abstract states as the two projections of a table see them together.
class JointProjection {
 public:
  JointProjection(const DerivedPuzzle& derived, const Abstraction& table)
      : rows_(derived, table.row_colouring), columns_(derived, table.column_colouring) {}

  [[nodiscard]] std::vector<std::uint8_t> goal() const {
    std::vector<std::uint8_t> both = rows_.goal();
    both.insert(both.end(), columns_.goal().begin(), columns_.goal().end());
    return both;
  }
  void apply(Projection::Input state, std::size_t move, Projection::Output child) const {
    rows_.apply(state, move, child.first(rows_.width()));
    columns_.apply(state.subspan(rows_.width()), move, child.subspan(rows_.width()));
  }

 private:
  Projection rows_;
  Projection columns_;
};

/// The logarithm of the number of abstract states within each distance, up to `max_distance`.
std::vector<double> log_ball_sizes(const JointProjection& projection, std::size_t moves,
                                   double states, std::size_t max_distance) {
  constexpr std::size_t kMaxGenerated = 8000;
  std::vector<std::uint8_t> child = projection.goal();
  StateSet seen(child.size());
  seen.insert(child);
  std::vector<double> balls{1};
  double layer = 1;
  double growth = 1;
  for (std::size_t expanded = 0; balls.size() <= max_distance;) {
    const std::size_t end = seen.size();
    if (end * moves > kMaxGenerated && balls.size() > 2) break;
    for (; expanded < end; ++expanded) {
      for (std::size_t move = 0; move < moves; ++move) {
        projection.apply(seen[expanded], move, child);
        seen.insert(child);
      }
    }
    growth = static_cast<double>(seen.size() - end) / std::max(layer, 1.0);
    layer = static_cast<double>(seen.size() - end);
    balls.push_back(static_cast<double>(seen.size()));
  }
  // Further layers grow at the last rate, but fall more and more on states that are known.
  while (balls.size() <= max_distance) {
    layer = std::max(states - balls.back(), 0.0) * -std::expm1(-growth * layer / states);
    balls.push_back(balls.back() + layer);
  }
  for (double& size : balls) size = std::log(size);
  return balls;
}

class TreeSample {
 public:
  /// For each branch and each depth, the squared logarithm of the chance that the node is within
  /// the bound. Adding squares allows for the correlation of views: n equal views count as much as
  /// the square root of n independent ones.
  using Chances = std::vector<double>;

  TreeSample(const DerivedPuzzle& derived, double most_states) : derived_(derived) {
    const double branching = std::max(derived.automaton.branching_factor(), 1.1);
    depth_ = static_cast<std::size_t>(std::min(
        std::log(most_states * kSampledExtraNodes) / std::log(branching), kMaxSampledDepth));
    Random random(1);
    branches_.resize(kSampledBranches);
    for (MoveList& branch : branches_) {
      for (std::size_t state = 0; branch.size() < 2 * depth_;) {
        if (branch.size() == depth_ || derived.automaton.edges(state).empty()) state = 0;
        const auto edges = derived.automaton.edges(state);
        const MoveAutomaton::Edge edge = edges[random.below(edges.size())];
        branch.push_back(edge.move);
        state = edge.state;
      }
    }
  }

  [[nodiscard]] Chances certain() const { return Chances(kSampledBranches * depth_); }

  /// Entry `i` gives the chances under the table's first `i + 1` views together.
  [[nodiscard]] std::vector<Chances> chances_under(const PlannedTable& table) const {
    const JointProjection projection(derived_, table.abstraction);
    const std::vector<double> balls = log_ball_sizes(projection, derived_.puzzle.moves().size(),
                                                     table.abstraction.states, 2 * depth_);
    const std::vector<std::uint8_t> goal = projection.goal();
    std::vector<std::uint8_t> child = goal;
    std::vector<Chances> by_views;
    Chances chances = certain();
    for (const std::uint8_t view : table.views) {
      for (auto chance = chances.begin(); const MoveList& branch : branches_) {
        std::vector<std::uint8_t> state = goal;
        std::size_t changes = 0;
        for (std::size_t i = 0; i < branch.size(); ++i) {
          projection.apply(state, derived_.symmetries[view].move[branch[i]], child);
          changes += child == state ? 0 : 1;
          std::swap(state, child);
          if (i < depth_) continue;
          const double logarithm = std::min(balls[branch.size() - 1 - i] - balls[changes], 0.0);
          *chance++ += logarithm * logarithm;
        }
      }
      by_views.push_back(chances);
    }
    return by_views;
  }

  /// The time of the search under two sets of tables, in units of a node with no views.
  [[nodiscard]] double cost(const Chances& first, const Chances& second, std::size_t views) const {
    const double growth = std::log(derived_.automaton.branching_factor());
    double nodes = 0;
    for (std::size_t i = 0; i < first.size(); ++i) {
      nodes +=
          std::exp((growth * static_cast<double>(i % depth_)) - std::sqrt(first[i] + second[i]));
    }
    return nodes * (1 + (kCostOfView * static_cast<double>(views)));
  }

 private:
  const DerivedPuzzle& derived_;
  std::size_t depth_ = 0;
  std::vector<MoveList> branches_;
};

struct Candidate {
  PlannedTable table;
  double bytes = 0;
  bool covers_moves = false;
  std::vector<TreeSample::Chances> by_views = {};
};

/// Adds the table that saves most, again and again. No table may take more than one part in
/// `parts` of the bytes and the views. Returns the plan with its cost.
std::pair<Plan, double> select_greedily(const TreeSample& sample, std::vector<Candidate> candidates,
                                        double bytes, std::size_t parts) {
  std::erase_if(candidates, [&](const Candidate& it) { return it.bytes > bytes / parts; });
  Plan plan;
  bool first_covers_moves = false;
  TreeSample::Chances chances = sample.certain();
  double cost = std::numeric_limits<double>::infinity();
  for (std::size_t views = 0; views < kMaxViews;) {
    const auto views_of = [&](const Candidate& it) {
      return std::min({it.table.views.size(), kMaxViews / parts, kMaxViews - views});
    };
    auto best = candidates.end();
    double least = cost * (1 - kMinSavingOfTable);
    for (auto it = candidates.begin(); it != candidates.end(); ++it) {
      if (it->bytes > bytes) continue;
      const std::size_t added = views_of(*it);
      const bool covers =
          plan.empty() ? it->covers_moves && added == it->table.views.size() : first_covers_moves;
      const double with = sample.cost(chances, it->by_views[added - 1], views + added) *
                          (covers ? kShareLeftByCover : 1);
      if (with >= least) continue;
      least = with;
      best = it;
    }
    if (best == candidates.end()) break;
    const std::size_t added = views_of(*best);
    std::ranges::transform(chances, best->by_views[added - 1], chances.begin(), std::plus{});
    if (plan.empty()) first_covers_moves = best->covers_moves && added == best->table.views.size();
    plan.push_back(best->table);
    plan.back().views.resize(added);
    cost = least;
    views += added;
    bytes -= best->bytes;
    // The model cannot see that a table adds nothing to one that contains it.
    const Colouring chosen = plan.back().abstraction.colouring();
    std::erase_if(candidates, [&](const Candidate& it) {
      const Colouring other = it.table.abstraction.colouring();
      const Colouring both = meet(chosen, other);
      return both == chosen || both == other;
    });
  }
  return {std::move(plan), cost};
}

}  // namespace

bool is_exact(const Puzzle& puzzle, const Plan& plan) {
  return !plan.empty() && plan.front().abstraction.colouring() == puzzle.goal();
}

bool views_cover_moves(const DerivedPuzzle& derived, const Plan& plan) {
  if (plan.empty()) return false;
  const Colouring colouring = plan.front().abstraction.colouring();
  const std::vector<Permutation>& moves = derived.puzzle.moves();
  for (std::size_t move = 0; move < moves.size(); ++move) {
    const auto keeps_goal = [&](std::uint8_t view) {
      return permuted(colouring, moves[derived.symmetries[view].move[move]]) == colouring;
    };
    if (std::ranges::none_of(plan.front().views, keeps_goal)) return false;
  }
  return true;
}

Plan select_tables(const DerivedPuzzle& derived, double bytes, const Control& control) {
  std::vector<Candidate> candidates;
  Plan exact;
  double exact_seconds = std::numeric_limits<double>::infinity();
  double most_states = 1;
  for (Abstraction& abstraction : propose_abstractions(derived, bytes, control)) {
    const TableShape shape = shape_of(derived.puzzle, abstraction);
    if (abstraction.colouring() == derived.puzzle.goal() && shape.seconds() < exact_seconds) {
      exact = {{abstraction, {0}}};
      exact_seconds = shape.seconds();
    }
    most_states = std::max(most_states, abstraction.states);
    candidates.push_back({{std::move(abstraction), {}}, shape.bytes()});
  }
  if (!exact.empty() || candidates.empty()) return exact;

  const TreeSample sample(derived, most_states);
  for_each_index(control, candidates.size(), [&](std::size_t i) {
    PlannedTable& table = candidates[i].table;
    table.views = distinct_views(derived, table.abstraction);
    Random random(1, i);
    shuffle(table.views, random);
    table.views.resize(std::min(table.views.size(), kMaxViews));
    candidates[i].covers_moves = views_cover_moves(derived, {table});
    candidates[i].by_views = sample.chances_under(table);
  });
  Plan best;
  double least = std::numeric_limits<double>::infinity();
  for (const std::size_t parts : {1, 2, 4}) {
    auto [plan, cost] = select_greedily(sample, candidates, bytes, parts);
    if (cost >= least) continue;
    least = cost;
    best = std::move(plan);
  }
  return best;
}

}  // namespace loyd::twisty
