#include "heuristics/partial/pattern_choice.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <tuple>
#include <utility>

#include "engine/domains/tiles/symmetry.hpp"
#include "pdb/partial/partial_table.hpp"

namespace loyd::partial {
namespace {

/// A class of a pattern, with the tiles of the puzzle that belong to it.
struct Member {
  std::vector<Cell> homes;
  std::vector<std::uint8_t> tiles;

  auto operator<=>(const Member&) const = default;
};

using Group = std::vector<Member>;

class PatternChooser {
 public:
  explicit PatternChooser(const Puzzle& puzzle) : puzzle_(puzzle) {
    for (int first = 0; const auto& [homes, count] : puzzle.classes) {
      Member& member = all_.emplace_back(Member{homes, std::vector<std::uint8_t>(count)});
      std::iota(member.tiles.begin(), member.tiles.end(), std::exchange(first, first + count));
    }
  }

  [[nodiscard]] Plan choose(std::uint64_t bytes) const {
    const auto total = static_cast<double>(bytes);
    if (const Group exact = exact_group(); bytes_of(exact) <= total) {
      Plan plan = plan_of({exact});
      plan.is_exact = true;
      return plan;
    }
    std::vector<Group> first;
    if (const Group merged = merged_group(); !is_filled() && bytes_of(merged) <= total / 2)
      first = {merged};
    const double rest = total - (first.empty() ? 0 : bytes_of(first.front()));
    for (std::size_t tables = 1;; ++tables) {
      Plan plan = plan_of(groups_within(rest / static_cast<double>(tables), first));
      std::uint64_t taken = 0;
      for (const Puzzle& pattern : plan.patterns) taken += table_cost(pattern).table_bytes;
      if (taken <= bytes || tables == kMaxViews) return plan;
    }
  }

 private:
  [[nodiscard]] bool is_filled() const { return puzzle_.tiles() + 1 == puzzle_.region.cells(); }

  /// If every tile has a home, the largest class is home once the others and the blank are.
  [[nodiscard]] Group exact_group() const {
    Group group = all_;
    if (is_filled() && puzzle_.blank_homes.size() == 1 && !group.empty()) {
      group.erase(
          std::ranges::max_element(group, {}, [](const Member& it) { return it.tiles.size(); }));
    }
    return group;
  }

  /// All the tiles as one class. Only this pattern sees the whole work of gathering them.
  [[nodiscard]] Group merged_group() const {
    Member merged;
    for (const auto& [homes, tiles] : all_) {
      merged.homes.insert(merged.homes.end(), homes.begin(), homes.end());
      merged.tiles.insert(merged.tiles.end(), tiles.begin(), tiles.end());
    }
    return {merged};
  }

  /// It is infinite for a group that no table can hold.
  [[nodiscard]] double bytes_of(std::span<const Member> group) const {
    std::vector<TileClass> classes;
    int tiles = 0;
    for (const Member& member : group) {
      tiles += classes.emplace_back(TileClass{{}, static_cast<int>(member.tiles.size())}).count;
    }
    const double ranks = count_ranks(puzzle_.region.cells(), classes);
    return tiles <= kMaxPatternTiles && ranks < UINT32_MAX ? ranks * puzzle_.region.cells() / 4
                                                           : HUGE_VAL;
  }

  /// Cuts an order of classes into groups. The last group is filled up with the classes before it.
  [[nodiscard]] std::vector<Group> cut(Group order, double bytes) const {
    std::erase_if(order, [&](const Member& member) { return bytes_of({&member, 1}) > bytes; });
    std::vector<Group> groups;
    for (auto first = order.begin(), end = first; first != order.end(); first = end) {
      while (end != order.end() && bytes_of({first, end + 1}) <= bytes) ++end;
      while (first != order.begin() && bytes_of({first - 1, end}) <= bytes) --first;
      std::ranges::sort(groups.emplace_back(first, end));
    }
    return groups;
  }

  /// The classes by rows; from the corners inwards; and by columns. The last two kinds of order
  /// start once from the left and once from the right.
  [[nodiscard]] std::vector<Group> orders() const {
    const Size box = puzzle_.region.box;
    std::vector<Group> all{all_};
    for (const bool from_corners : {true, false}) {
      for (const int sign : {1, -1}) {
        std::ranges::sort(all.emplace_back(all_), {}, [&](const Member& member) {
          const int place = puzzle_.region.places[member.homes.front()];
          const int from_centre = std::abs((2 * box.row(place)) + 1 - box.height) +
                                  std::abs((2 * box.column(place)) + 1 - box.width);
          return std::tuple(from_corners ? -from_centre : sign * box.column(place), box.row(place),
                            sign * box.column(place));
        });
      }
    }
    return all;
  }

  /// Adds the first group of each order to `groups`, then the second of each, and so on.
  [[nodiscard]] std::vector<Group> groups_within(double bytes, std::vector<Group> groups) const {
    std::vector<std::vector<Group>> cuts;
    for (Group& order : orders()) cuts.push_back(cut(std::move(order), bytes));
    for (std::size_t turn = 0; turn < kMaxViews; ++turn) {
      for (const std::vector<Group>& pieces : cuts) {
        if (turn < pieces.size() && groups.size() < kMaxViews &&
            std::ranges::count(groups, pieces[turn]) == 0) {
          groups.push_back(pieces[turn]);
        }
      }
    }
    return groups;
  }

  /// The image of a group under a symmetry of the region's rectangle, and the view that reads it.
  [[nodiscard]] std::pair<Puzzle, View> image_of(Group group,
                                                 const tiles::Symmetry& symmetry) const {
    std::vector<std::uint16_t> places = puzzle_.region.places;
    for (std::uint16_t& place : places) place = symmetry.cell(place);
    std::vector<std::uint16_t> sorted = places;
    std::ranges::sort(sorted);
    Puzzle pattern{{symmetry.to(), std::move(sorted)}, puzzle_.metric, {}, puzzle_.blank_homes};
    View view;
    for (const int place : places) view.cells.push_back(pattern.region.cell_at(place));
    const auto map = [&](std::vector<Cell>& cells) {
      for (Cell& cell : cells) cell = view.cells[cell];
      std::ranges::sort(cells);
    };
    map(pattern.blank_homes);
    for (Member& member : group) map(member.homes);
    std::ranges::sort(group);
    for (const auto& [homes, tiles] : group) {
      pattern.classes.push_back({homes, static_cast<int>(tiles.size())});
      view.tiles.insert(view.tiles.end(), tiles.begin(), tiles.end());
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
      view.pattern = std::ranges::find(plan.patterns, pattern.digest(), &Puzzle::digest) -
                     plan.patterns.begin();
      if (view.pattern == plan.patterns.size()) plan.patterns.push_back(std::move(pattern));
      plan.views.push_back(std::move(view));
    }
    return plan;
  }

  const Puzzle& puzzle_;
  Group all_;
};

}  // namespace

Plan choose_patterns(const Puzzle& puzzle, std::uint64_t bytes) {
  return bytes == 0 ? Plan() : PatternChooser(puzzle).choose(bytes);
}

}  // namespace loyd::partial
