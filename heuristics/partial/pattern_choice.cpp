#include "heuristics/partial/pattern_choice.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <optional>
#include <sstream>
#include <tuple>
#include <utility>

#include "engine/domains/tiles/symmetry.hpp"
#include "pdb/partial/partial_table.hpp"

namespace loyd::partial {
namespace {

/// Indexes into the puzzle's classes.
using Group = std::vector<std::size_t>;

class PatternChooser {
 public:
  explicit PatternChooser(const Puzzle& puzzle) : puzzle_(puzzle), all_(puzzle.classes.size()) {
    std::iota(all_.begin(), all_.end(), 0);
    for (int first = 0; const TileClass& tile_class : puzzle.classes) {
      first_tiles_.push_back(std::exchange(first, first + tile_class.count));
    }
  }

  [[nodiscard]] Plan choose(std::uint64_t bytes) const {
    if (const Group exact = exact_group(); fits(exact, bytes)) {
      Plan plan = plan_of({exact});
      plan.is_exact = true;
      return plan;
    }
    if (const char* text = std::getenv("GROUPS_")) {  // EXPERIMENT
      std::vector<Group> groups(1);
      for (const char* c = text; *c; ++c) *c == ' ' ? (void)groups.emplace_back() : groups.back().push_back(*c - (*c >= 'a' ? 'a' - 10 : '0'));
      return plan_of(groups);
    }
    for (std::size_t tables = 1;; ++tables) {
      Plan plan = plan_of(groups_within(bytes / tables));
      std::uint64_t total = 0;
      for (const Puzzle& pattern : plan.patterns) total += table_cost(pattern).table_bytes;
      if (total <= bytes || tables == kMaxViews) return plan;
    }
  }

 private:
  /// If the goal takes any tile in no cell, the largest class is home once the others are.
  [[nodiscard]] Group exact_group() const {
    Group group = all_;
    const bool is_filled = puzzle_.tiles() + 1 == puzzle_.region.cells();
    if (is_filled && puzzle_.blank_homes.size() == 1 && !group.empty()) {
      const auto largest = std::ranges::max_element(puzzle_.classes, {}, &TileClass::count);
      if (std::ssize(largest->homes) == largest->count) {
        group.erase(group.begin() + (largest - puzzle_.classes.begin()));
      }
    }
    return group;
  }

  [[nodiscard]] bool fits(const Group& group, std::uint64_t bytes) const {
    std::vector<TileClass> classes;
    int tiles = 0;
    for (const std::size_t index : group) tiles += classes.emplace_back(puzzle_.classes[index]).count;
    const double placements = count_placements(puzzle_.region.cells(), classes);
    return tiles <= kMaxPatternTiles && placements < UINT32_MAX &&
           placements * puzzle_.region.cells() / 4 <= static_cast<double>(bytes);
  }

  /// Cuts an order of classes into groups. The last group is filled up with the classes before it.
  void add_groups(Group order, std::uint64_t bytes, std::vector<Group>& groups) const {
    std::erase_if(order, [&](std::size_t index) { return !fits({index}, bytes); });
    for (auto first = order.begin(), end = first; first != order.end(); first = end) {
      while (end != order.end() && fits({first, end + 1}, bytes)) ++end;
      while (first != order.begin() && fits({first - 1, end}, bytes)) --first;
      Group group(first, end);
      std::ranges::sort(group);
      if (groups.size() < kMaxViews && std::ranges::count(groups, group) == 0) groups.push_back(group);
    }
  }

  [[nodiscard]] std::vector<Group> groups_within(std::uint64_t bytes) const {
    const Region& region = puzzle_.region;
    const auto by_column = [&](bool from_right) {
      Group order = all_;
      std::ranges::stable_sort(order, {}, [&](std::size_t index) {
        const int column = region.box.column(region.places[puzzle_.classes[index].homes.front()]);
        return from_right ? -column : column;
      });
      return order;
    };
    std::vector<Group> groups;
    for (const Group& order : {all_, by_column(false), by_column(true)}) add_groups(order, bytes, groups);
    return groups;
  }

  /// The image of a group under a symmetry of the region's rectangle, and the view that reads it.
  [[nodiscard]] std::pair<Puzzle, View> image_of(Group group, const tiles::Symmetry& symmetry) const {
    std::vector<std::uint16_t> places;
    for (const int place : puzzle_.region.places) places.push_back(symmetry.cell(place));
    std::vector<std::uint16_t> sorted = places;
    std::ranges::sort(sorted);
    Puzzle pattern{{symmetry.to(), std::move(sorted)}, puzzle_.metric, {}, {}};
    View view;
    for (const int place : places) view.cells.push_back(pattern.region.cell_at(place));
    const auto mapped = [&](std::vector<Cell> cells) {
      for (Cell& cell : cells) cell = view.cells[cell];
      std::ranges::sort(cells);
      return cells;
    };
    pattern.blank_homes = mapped(puzzle_.blank_homes);
    std::ranges::sort(group, {}, [&](auto index) { return mapped(puzzle_.classes[index].homes)[0]; });
    for (const std::size_t index : group) {
      const auto& [homes, count] = puzzle_.classes[index];
      pattern.classes.push_back({mapped(homes), count});
      for (int i = 0; i < count; ++i) view.tiles.push_back(first_tiles_[index] + i);
    }
    return {std::move(pattern), std::move(view)};
  }

  /// Of a group's eight images, the one with the least digest is its pattern.
  [[nodiscard]] Plan plan_of(const std::vector<Group>& groups) const {
    Plan plan;
    for (const Group& group : groups) {
      std::vector<std::pair<Puzzle, View>> images;
      for (const tiles::Symmetry& symmetry : tiles::Symmetry::all(puzzle_.region.box)) {
        images.push_back(image_of(group, symmetry));
      }
      auto& [pattern, view] =
          *std::ranges::min_element(images, {}, [](const auto& it) { return it.first.digest(); });
      view.pattern =
          std::ranges::find(plan.patterns, pattern.digest(), &Puzzle::digest) - plan.patterns.begin();
      if (view.pattern == plan.patterns.size()) plan.patterns.push_back(std::move(pattern));
      plan.views.push_back(std::move(view));
    }
    return plan;
  }

  const Puzzle& puzzle_;
  Group all_;
  std::vector<int> first_tiles_;  // The index of each class's first tile.
};

}  // namespace

Plan choose_patterns(const Puzzle& puzzle, std::uint64_t bytes) {
  return bytes == 0 ? Plan() : PatternChooser(puzzle).choose(bytes);
}

}  // namespace loyd::partial
