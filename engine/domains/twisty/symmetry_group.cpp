#include "engine/domains/twisty/symmetry_group.hpp"

#include <algorithm>
#include <bitset>
#include <functional>
#include <optional>
#include <set>
#include <unordered_set>
#include <utility>

#include "engine/domains/twisty/automorphisms.hpp"

namespace loyd::twisty {
namespace {

/// The search for automorphisms cannot be interrupted, so a puzzle with a larger graph or with more
/// orbits than these is treated as having no symmetries.
constexpr std::size_t kMaxGraphVertices = 200'000;
constexpr std::size_t kMaxSymmetricOrbits = 256;

/// The first vertices are the points, and the moves follow them. A path of two further vertices
/// joins each point that a move changes to the point that feeds it.
std::optional<ColouredGraph> graph_of(const Puzzle& puzzle) {
  enum Colour : std::uint8_t { kPoint, kMove, kSlot, kGoalColour, kTail, kHead, kFirstFixedPoint };
  const std::size_t points = puzzle.points();
  std::vector<std::size_t> orbit_size(points);
  for (const Point orbit : puzzle.orbits()) ++orbit_size[orbit];
  const auto orbits = std::ranges::count_if(orbit_size, [](std::size_t size) { return size > 1; });
  if (std::cmp_greater(orbits, kMaxSymmetricOrbits)) return std::nullopt;

  ColouredGraph graph;
  for (std::size_t x = 0; x < points; ++x) {
    graph.add_vertex(orbit_size[x] == 1 ? kFirstFixedPoint + x : std::size_t{kPoint});
  }
  for (std::size_t move = 0; move < puzzle.moves().size(); ++move) graph.add_vertex(kMove);
  const auto add_classes = [&](const Colouring& colouring, Colour colour) {
    std::vector<int> vertex(points);
    for (std::size_t x = 0; x < points; ++x) {
      if (colouring[x] == x) vertex[x] = graph.add_vertex(colour);
      graph.add_edge(vertex[colouring[x]], x);
    }
  };
  add_classes(puzzle.slot_of(), kSlot);
  add_classes(puzzle.goal(), kGoalColour);
  for (int vertex = points; const Permutation& move : puzzle.moves()) {
    for (std::size_t x = 0; x < points; ++x) {
      if (move[x] == x) continue;
      const int tail = graph.add_vertex(kTail);
      const int head = graph.add_vertex(kHead);
      graph.add_edge(vertex, tail);
      graph.add_edge(x, tail);
      graph.add_edge(tail, head);
      graph.add_edge(head, move[x]);
    }
    if (graph.colours.size() > kMaxGraphVertices) return std::nullopt;
    ++vertex;
  }
  return graph;
}

Permutation moves_after(const Symmetry& first, const Symmetry& second) {
  return permuted(second.move, first.move);
}

/// The group that the generators make with the identity, unless it is too large.
std::optional<std::vector<Symmetry>> closure_of(const Symmetry& unit,
                                                const std::vector<Symmetry>& generators) {
  std::vector<Symmetry> group{unit};
  std::set<Permutation> seen{unit.move};
  for (std::size_t i = 0; i < group.size(); ++i) {
    for (const Symmetry& generator : generators) {
      Permutation moves = moves_after(group[i], generator);
      if (!seen.insert(moves).second) continue;
      if (group.size() == kMaxSymmetries) return std::nullopt;
      group.push_back({permuted(generator.image, group[i].image), std::move(moves)});
    }
  }
  return group;
}

}  // namespace

SymmetryGroup::SymmetryGroup(const Puzzle& puzzle) {
  const std::size_t points = puzzle.points();
  const Symmetry unit{identity(points), identity(puzzle.moves().size())};
  symmetries_ = {unit};
  if (const std::optional<ColouredGraph> graph = graph_of(puzzle)) {
    std::vector<Symmetry> generators;
    for (const std::vector<int>& found : automorphisms(*graph, points + unit.move.size())) {
      Symmetry symmetry{Permutation(found.begin(), found.begin() + points), {}};
      for (std::size_t i = points; i < found.size(); ++i)
        symmetry.move.push_back(found[i] - points);
      if (std::ranges::count(symmetries_, symmetry.move, &Symmetry::move) > 0) continue;
      generators.push_back(std::move(symmetry));
      if (auto group = closure_of(unit, generators)) {
        symmetries_ = std::move(*group);
      } else {
        generators.pop_back();
      }
    }
  }
  std::ranges::sort(symmetries_, {}, &Symmetry::move);
  for (const Symmetry& first : symmetries_) {
    for (const Symmetry& second : symmetries_) {
      const auto found =
          std::ranges::lower_bound(symmetries_, moves_after(first, second), {}, &Symmetry::move);
      products_.push_back(found - symmetries_.begin());
    }
  }
}

std::uint8_t SymmetryGroup::inverse(std::size_t index) const {
  std::uint8_t other = 0;
  while (product(index, other) != 0) ++other;
  return other;
}

Subgroup SymmetryGroup::generated_by(const std::vector<std::uint8_t>& generators) const {
  Subgroup members{0};
  std::bitset<kMaxSymmetries> seen = 1;
  for (std::size_t i = 0; i < members.size(); ++i) {
    for (const std::uint8_t generator : generators) {
      const std::uint8_t member = product(members[i], generator);
      if (!seen[member]) members.push_back(member);
      seen.set(member);
    }
  }
  std::ranges::sort(members);
  return members;
}

std::bitset<kMaxSymmetries> SymmetryGroup::conjugate(const Subgroup& subgroup,
                                                     std::size_t by) const {
  std::bitset<kMaxSymmetries> members;
  const std::uint8_t undo = inverse(by);
  for (const std::uint8_t member : subgroup) members.set(product(product(undo, member), by));
  return members;
}

/// Every subgroup is a smaller subgroup with one more generator.
std::vector<Subgroup> SymmetryGroup::subgroups() const {
  constexpr std::size_t kMaxClasses = 64;
  std::vector<Subgroup> classes{{0}};
  std::vector<std::vector<std::uint8_t>> generators{{}};
  std::unordered_set<std::bitset<kMaxSymmetries>> seen{1};  // The members of each subgroup.
  for (std::size_t i = 0; i < classes.size(); ++i) {
    for (std::size_t added = 1; added < size() && classes.size() < kMaxClasses; ++added) {
      std::vector<std::uint8_t> more = generators[i];
      more.push_back(added);
      const Subgroup subgroup = generated_by(more);
      if (seen.contains(conjugate(subgroup, 0))) continue;
      classes.push_back(subgroup);
      generators.push_back(std::move(more));
      for (std::size_t by = 0; by < size(); ++by) seen.insert(conjugate(subgroup, by));
    }
  }
  std::ranges::stable_sort(classes, std::greater{}, &Subgroup::size);
  return classes;
}

}  // namespace loyd::twisty
