#include "heuristics/partial/manhattan.hpp"

#include <utility>

namespace loyd::partial {
namespace {

std::vector<int> distances_to_blank_homes(const Puzzle& puzzle) {
  std::vector<int> distances(puzzle.region.cells(), -1);
  std::vector<Cell> queue = puzzle.blank_homes;
  for (const Cell home : queue) distances[home] = 0;
  for (std::size_t i = 0; i < queue.size(); ++i) {
    const Cell cell = queue[i];
    for (const Cell next : puzzle.region.neighbours[cell]) {
      if (next == kNoCell || distances[next] >= 0) continue;
      distances[next] = distances[cell] + 1;
      queue.push_back(next);
    }
  }
  return distances;
}

}  // namespace

Manhattan::Manhattan(const Puzzle& puzzle)
    : metric_(puzzle.metric),
      columns_(puzzle.region.box.width),
      boundaries_(columns_ + puzzle.region.box.height),
      blank_distances_(distances_to_blank_homes(puzzle)),
      longest_slide_{std::max(columns_ - 1, 1), std::max(puzzle.region.box.height - 1, 1)} {
  const Size box = puzzle.region.box;
  for (const int place : puzzle.region.places) {
    lines_.push_back({static_cast<std::uint8_t>(box.column(place)),
                      static_cast<std::uint8_t>(columns_ + box.row(place))});
  }
  quotas_.reserve(puzzle.classes.size() * boundaries_);
  for (const auto& [homes, count] : puzzle.classes) {
    class_sizes_.push_back(count);
    const int without_home = count - static_cast<int>(homes.size());
    for (const int needed : counts_before(homes)) {
      quotas_.push_back(
          {static_cast<std::int16_t>(needed), static_cast<std::int16_t>(needed + without_home)});
    }
  }
  const auto colour = [&](Cell cell) { return (lines_[cell][0] + lines_[cell][1]) % 2; };
  fixes_parity_ = metric_ == Metric::stm && std::ranges::all_of(puzzle.blank_homes, [&](Cell home) {
                    return colour(home) == colour(puzzle.blank_homes.front());
                  });
}

std::vector<int> Manhattan::counts_before(std::span<const Cell> cells) const {
  std::vector<int> counts(boundaries_);
  for (const Cell cell : cells) {
    for (const int line : lines_[cell]) ++counts[line];
  }
  for (int line = 0, before = 0; line < boundaries_; ++line) {
    if (line == columns_) before = 0;
    before += std::exchange(counts[line], before);
  }
  return counts;
}

Manhattan::Steps Manhattan::evaluate(const State& state) const {
  Steps steps{};
  auto quota = quotas_.begin();
  for (std::span<const Cell> rest = state; const int count : class_sizes_) {
    for (int boundary = 0; const int before : counts_before(rest.first(count))) {
      steps[boundary++ < columns_ ? 0 : 1] += quota++->crossings(before);
    }
    rest = rest.subspan(count);
  }
  return steps;
}

}  // namespace loyd::partial
