#include "tools/profile/board_set.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <string_view>
#include <utility>

#include "engine/base/hash.hpp"
#include "tools/solver/scrambler.hpp"
#include "tools/text/text_file.hpp"

namespace loyd::profile {

std::optional<ProfileBoard> BoardSet::Reader::next() {
  if (index_ == set_.size()) return std::nullopt;
  const std::size_t kind = packed_.next();
  const Size size = set_.kinds_[kind].first.size();
  std::vector<Tile> tiles(size.cells());
  for (Tile& tile : tiles) tile = packed_.next<Tile>();
  std::string id(packed_.next(), '\0');
  for (char& byte : id) byte = packed_.next<char>();
  const std::size_t index = index_++;
  const int distance = set_.distances_[index];
  return ProfileBoard{.index = index,
                      .id = id.empty() ? std::to_string(index + 1) : std::move(id),
                      .board = Board(size, std::move(tiles)),
                      .kind = kind,
                      .distance = distance == kNoDistance ? std::nullopt : std::optional(distance)};
}

void BoardSet::add(const std::string& id, const Board& board, const Goal& goal,
                   std::optional<int> distance) {
  const auto [kind, fresh] =
      kind_by_name_.try_emplace(board.size().to_string() + goal.to_string(), kinds_.size());
  if (fresh) kinds_.push_back({board, goal});
  distances_.push_back(distance.value_or(kNoDistance));
  packed_.add(kind->second);
  for (const Tile tile : board.tiles()) packed_.add(tile);
  const std::string_view stored = id == std::to_string(size()) ? std::string_view() : id;
  packed_.add(stored.size());
  for (const unsigned char byte : stored) packed_.add(byte);
}

std::string BoardSet::digest() const {
  std::vector<std::string> goals;
  goals.reserve(kinds_.size());
  for (const BoardKind& kind : kinds_)
    goals.push_back(kind.goal.board(kind.first.size()).to_string());
  std::uint64_t sum = 0;
  for (Reader boards(*this); const auto entry = boards.next();) {
    const std::string text = entry->board.to_string() + "|" + goals[entry->kind];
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
  std::vector<std::optional<int>> wanted(distances.begin(), distances.end());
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
  BoardSet set;
  set.name = fmt::format("{}, seed {}", name, seed);
  Solver solver(resources);
  const auto draw = [&](Scrambler& scrambler, std::optional<int> distance) {
    if (options.stop.stop_requested()) throw Error(Fault::stopped, "stopped while making boards");
    return distance ? scrambler.at_distance(*distance, solver) : scrambler.uniform();
  };
  const auto add = [&](Scrambler& scrambler, std::optional<int> distance, std::size_t boards) {
    for (; boards > 0; --boards) set.add("", draw(scrambler, distance), options.goal, distance);
  };
  // One of the farthest boards is made first, so that a distance which no board has is refused at
  // once.
  Scrambler farthest(size, seed, options);
  const Board first_farthest = draw(farthest, wanted.back());
  for (const std::optional<int>& distance : std::span(wanted).first(wanted.size() - 1)) {
    Scrambler scrambler(size, seed, options);
    add(scrambler, distance, count);
  }
  set.add("", first_farthest, options.goal, wanted.back());
  add(farthest, wanted.back(), count - 1);
  return set;
}

}  // namespace loyd::profile
