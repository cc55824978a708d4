#include "heuristics/twisty/partial_colourings.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "pdb/twisty/projection.hpp"

namespace loyd::twisty {
namespace {

/// Merges the colours that the symmetries exchange, and those that share a slot.
Colouring whole_pieces(Colouring colouring, const DerivedPuzzle& derived, const Subgroup& kept) {
  merge_colours(colouring, derived.puzzle.slot_of());
  for (const std::uint8_t symmetry : kept) {
    merge_colours(colouring, derived.symmetries[symmetry].image);
  }
  return colouring;
}

std::size_t colours_in(const Colouring& colouring) {
  std::size_t colours = 0;
  for (std::size_t x = 0; x < colouring.size(); ++x) colours += colouring[x] == x ? 1 : 0;
  return colours;
}

}  // namespace

std::vector<Colouring> subgroup_colourings(const DerivedPuzzle& derived, const Subgroup& symmetries,
                                           std::size_t rounds, Random& random) {
  const Puzzle& puzzle = derived.puzzle;
  std::set<Colouring> distinct;
  for (std::size_t move = 0; move < puzzle.moves().size(); ++move) {
    std::set<std::uint8_t> images;
    for (const std::uint8_t by : symmetries) images.insert(derived.symmetries[by].move[move]);
    if (*images.begin() < move) continue;
    // The best subgroups have half turns, even if the metric does not count those as moves.
    Colouring by_turns = puzzle.goal();
    Colouring by_double_turns = puzzle.goal();
    for (const std::uint8_t image : images) {
      const Permutation& turn = puzzle.moves()[image];
      merge_colours(by_turns, turn);
      merge_colours(by_double_turns, permuted(turn, turn));
    }
    distinct.insert({by_turns, by_double_turns});
  }
  std::vector<Colouring> by_class_of_moves(distinct.begin(), distinct.end());
  for (std::size_t round = 0; round < rounds; ++round) {
    shuffle(by_class_of_moves, random);
    Colouring colouring = puzzle.goal();
    for (const Colouring& added : by_class_of_moves) {
      merge_colours(colouring, added);
      if (colouring == puzzle.orbits()) break;
      distinct.insert(colouring);
    }
  }
  return {distinct.begin(), distinct.end()};
}

std::vector<Component> Component::all(const DerivedPuzzle& derived, const StateCounter& counter,
                                      const Subgroup& symmetries) {
  const Colouring connected = whole_pieces(derived.puzzle.orbits(), derived, symmetries);
  std::vector<Component> components;
  std::map<Point, std::size_t> indexes;
  for (const StateCounter::PieceOrbit& orbit : counter.orbits()) {
    const auto [index, is_new] = indexes.try_emplace(connected[orbit.points[0]], indexes.size());
    if (is_new) components.push_back(Component(derived, symmetries));
    Component& component = components[index->second];
    component.orbits_.push_back(&orbit);
    component.points_.insert(component.points_.end(), orbit.points.begin(), orbit.points.end());
    std::ranges::sort(component.points_);
  }
  return components;
}

Colouring Component::part_of(const std::vector<Point>& labels) const {
  return meet(permuted(derived_->puzzle.orbits(), points_), permuted(labels, points_));
}

void Component::paint(const Colouring& colours, Colouring& whole) const {
  for (std::size_t i = 0; i < points_.size(); ++i) whole[points_[i]] = points_[colours[i]];
}

double Component::count(const Colouring& colours) const {
  scratch_.resize(derived_->puzzle.points());
  paint(colours, scratch_);
  double states = 1;
  for (const auto* orbit : orbits_) states *= StateCounter::count(*orbit, scratch_);
  return states;
}

std::bitset<kMaxMoves> Component::idle_moves(const Colouring& colours) const {
  scratch_.resize(derived_->puzzle.points());
  paint(colours, scratch_);
  std::bitset<kMaxMoves> idle;
  for (std::size_t i = 0; const Permutation& move : derived_->puzzle.moves()) {
    idle[i++] =
        std::ranges::all_of(points_, [&](Point x) { return scratch_[move[x]] == scratch_[x]; });
  }
  return idle;
}

/// Whether the labels tell apart no more than the goal does, and the symmetries keep them.
bool Component::is_usable(const std::vector<Point>& labels) const {
  const Colouring part = part_of(labels);
  const Colouring goal = part_of(derived_->puzzle.goal());
  return meet(part, goal) == goal && std::ranges::all_of(symmetries_, [&](std::uint8_t by) {
           return part_of(permuted(labels, derived_->symmetries[by].image)) == part;
         });
}

/// The pieces that are marked together are the fewest that the goal and the symmetries allow. They
/// are told apart with their orientations, told apart without them, or all given one colour.
std::vector<Colouring> Component::marked_pieces() const {
  const Puzzle& puzzle = derived_->puzzle;
  Colouring unoriented = puzzle.goal();
  merge_colours(unoriented, puzzle.slot_of());
  const Colouring groups = whole_pieces(unoriented, *derived_, symmetries_);
  std::vector<Colouring> marked{part_of(puzzle.goal()), part_of(unoriented)};
  std::vector<Point> labels(puzzle.points());
  for (const Point group : points_) {
    if (groups[group] != group) continue;
    for (const Colouring* detail : {&puzzle.goal(), &std::as_const(unoriented), &groups}) {
      for (const Point x : points_) labels[x] = groups[x] == group ? (*detail)[x] : kMaxPoints;
      marked.push_back(part_of(labels));
    }
  }
  // The orientations alone, as the definition measures them.
  for (const Point x : points_) labels[x] = x - puzzle.slot_of()[x];
  if (is_usable(labels)) marked.push_back(part_of(labels));
  return marked;
}

void Component::find_options(const std::vector<Colouring>& by_subgroups, double max_states,
                             std::size_t rounds, Random& random) {
  constexpr int kMaxRefusalsInRound = 4;
  const Colouring blank = part_of(derived_->puzzle.orbits());
  std::map<Colouring, double> counts{{blank, 1}};
  const auto fits = [&](const Colouring& colours) {
    const auto [entry, is_new] = counts.try_emplace(colours, 2 * max_states);
    if (is_new && colours_in(colours) <= kMaxProjectedColours) entry->second = count(colours);
    return entry->second <= max_states;
  };
  std::vector<Colouring> steps = marked_pieces();
  for (const Colouring& colouring : by_subgroups) steps.push_back(part_of(colouring));
  std::ranges::sort(steps);
  steps.erase(std::ranges::unique(steps).begin(), steps.end());
  std::erase_if(steps, [&](const Colouring& step) { return step == blank || !fits(step); });

  for (std::size_t round = 0; round < rounds; ++round) {
    Colouring colours = blank;
    int refusals = 0;
    for (std::size_t i = 0; i < steps.size() && refusals < kMaxRefusalsInRound; ++i) {
      std::swap(steps[i], steps[i + random.below(steps.size() - i)]);
      if (Colouring finer = meet(colours, steps[i]); fits(finer)) {
        colours = std::move(finer);
      } else {
        ++refusals;
      }
    }
  }
  options_ = {{blank, 1, 0, idle_moves(blank)}};
  for (const auto& [colours, states] : counts) {
    if (states > 1 && states <= max_states)
      options_.push_back({colours, states, colours_in(colours), idle_moves(colours)});
  }
  std::ranges::stable_sort(options_, {}, &Option::states);
}

}  // namespace loyd::twisty
