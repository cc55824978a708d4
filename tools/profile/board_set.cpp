#include "tools/profile/board_set.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <string_view>

#include "engine/base/hash.hpp"
#include "tools/solver/scrambler.hpp"
#include "tools/text/text_file.hpp"

namespace loyd::profile {

std::string BoardSet::digest() const {
  std::uint64_t sum = 0;
  for (const ProfileBoard& entry : boards) {
    const std::string text =
        entry.board.to_string() + "|" + entry.goal.board(entry.board.size()).to_string();
    sum += hash_bytes(std::span(text));
  }
  return fmt::format("x{:016x}", sum);
}

std::vector<int> parse_distances(std::span<const std::string> items) {
  constexpr int kFarthest = 10'000;
  std::set<int> distances;
  for (const std::string_view item : items) {
    const std::size_t colon = item.find(':');
    const std::string_view range = item.substr(0, colon);
    const std::size_t dots = range.find("..");
    const auto read = [](std::string_view text) {
      return text::to_number<int>(text::trimmed(text)).value_or(-1);
    };
    const int first = read(range.substr(0, dots));
    const int last = dots == std::string_view::npos ? first : read(range.substr(dots + 2));
    const int step = colon == std::string_view::npos ? 1 : read(item.substr(colon + 1));
    if (first < 0 || last < first || step < 1 || std::max(last, step) > kFarthest) {
      throw Error(Fault::input,
                  fmt::format("--distance: {} is not a number from 0 to {}, or a rising range such "
                              "as 2..24 or 2..24:2",
                              text::in_quotes(item), kFarthest));
    }
    for (int distance = first; distance <= last; distance += step) distances.insert(distance);
  }
  return {distances.begin(), distances.end()};
}

BoardSet SeededSet::generate(const SolveOptions& options, const Resources& resources) const {
  std::vector<std::optional<int>> wanted(distances.rbegin(), distances.rend());
  if (wanted.empty()) wanted.emplace_back();
  if (count > kMaxProfileBoards / wanted.size()) {
    throw Error(Fault::input,
                fmt::format("a profile takes at most {} boards; lower --count", kMaxProfileBoards));
  }
  std::string name = fmt::format("{} random {}", count, size.to_string());
  if (distances.size() == 1) name += fmt::format(" at distance {}", distances.front());
  if (distances.size() > 1) {
    name += fmt::format(" at each of {} distances from {} to {}", distances.size(),
                        distances.front(), distances.back());
  }
  BoardSet set{.name = fmt::format("{}, seed {}", name, seed), .boards = {}};
  Solver solver(resources);
  // The farthest first, so that a distance which no board has is refused at once.
  for (const std::optional<int>& distance : wanted) {
    Scrambler scrambler(size, seed, options);
    for (std::size_t i = 0; i < count; ++i) {
      if (options.stop.stop_requested()) throw Error(Fault::stopped, "stopped while making boards");
      Board board = distance ? scrambler.at_distance(*distance, solver) : scrambler.uniform();
      set.boards.push_back({"", std::move(board), options.goal, distance});
    }
  }
  std::ranges::stable_sort(set.boards, {}, &ProfileBoard::distance);
  for (std::size_t i = 0; i < set.boards.size(); ++i) set.boards[i].id = std::to_string(i + 1);
  return set;
}

}  // namespace loyd::profile
