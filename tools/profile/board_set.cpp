#include "tools/profile/board_set.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>
#include <string_view>
#include <utility>

#include "engine/base/hash.hpp"
#include "tools/io/positions/puzzle_text.hpp"
#include "tools/solver/rule_scrambler.hpp"
#include "tools/solver/scrambler.hpp"
#include "tools/solver/twisty_scrambler.hpp"
#include "tools/text/text_file.hpp"

namespace loyd::profile {
namespace {

using ProblemSource = std::function<solver::Problem()>;

/// Each call of the result gives the next problem of a new scrambler.
ProblemSource scrambles(const SeededSet& set, std::optional<int> distance,
                        const SolveOptions& options, Solver& solver) {
  if (!set.puzzle) {
    return [=, &solver, scrambler = Scrambler(set.size, set.seed, options)]() mutable {
      return distance ? scrambler.at_distance(*distance, solver) : scrambler.uniform();
    };
  }
  if (const RulePuzzle* const rule_set = set.puzzle->rule_set()) {
    return [=, &solver, scrambler = RuleScrambler(*rule_set, set.seed, options)]() mutable {
      return solver::RuleProblem{
          *set.puzzle->rule_set(),
          distance ? scrambler.at_distance(*distance, solver) : scrambler.random()};
    };
  }
  return [=, &solver,
          scrambler = TwistyScrambler(*set.puzzle->twisty(), set.seed, options)]() mutable {
    return solver::TwistyProblem{
        *set.puzzle->twisty(),
        distance ? scrambler.at_distance(*distance, solver) : scrambler.uniform(solver)};
  };
}

}  // namespace

std::vector<std::uint16_t> BoardSet::Reader::next_words(std::size_t count) {
  std::vector<std::uint16_t> words(count);
  for (std::uint16_t& word : words) word = packed_.next<std::uint16_t>();
  return words;
}

solver::Problem BoardSet::Reader::next_problem(const Board& first) {
  return Board::with_identical_tiles({first.size(), next_words(first.size().cells())});
}

solver::Problem BoardSet::Reader::next_problem(const solver::TwistyProblem& first) {
  TwistyPosition position{next_words(first.position.stickers.size())};
  if (const std::size_t moves = packed_.next(); moves > 0)
    position.scramble = next_words(moves - 1);
  return solver::TwistyProblem{first.puzzle, std::move(position)};
}

solver::Problem BoardSet::Reader::next_problem(const solver::RuleProblem& first) {
  const std::vector<std::uint16_t> values = next_words(first.position.size());
  return solver::RuleProblem{first.puzzle, RuleState(values.begin(), values.end())};
}

std::optional<ProfileBoard> BoardSet::Reader::next() {
  if (index_ == set_.size()) return std::nullopt;
  const std::size_t kind = packed_.next();
  solver::Problem problem =
      std::visit([&](const auto& first) { return next_problem(first); }, set_.kinds_[kind].first);
  std::string id(packed_.next(), '\0');
  for (char& byte : id) byte = packed_.next<char>();
  const std::size_t index = index_++;
  const int distance = set_.distances_[index];
  return ProfileBoard{.index = index,
                      .id = id.empty() ? std::to_string(index + 1) : std::move(id),
                      .problem = std::move(problem),
                      .kind = kind,
                      .distance = distance == kNoDistance ? std::nullopt : std::optional(distance)};
}

void BoardSet::add(const std::string& id, const solver::Problem& problem, const Goal& goal,
                   std::optional<int> distance) {
  const auto* const board = std::get_if<Board>(&problem);
  const auto [kind, fresh] = kind_by_name_.try_emplace(
      board != nullptr ? board->size().to_string() + goal.to_string() : "", kinds_.size());
  if (fresh) kinds_.push_back({problem, goal});
  distances_.push_back(distance.value_or(kNoDistance));
  packed_.add(kind->second);
  const auto add_words = [&](std::span<const std::uint16_t> words) {
    for (const std::uint16_t word : words) packed_.add(word);
  };
  if (board != nullptr) {
    add_words(board->arrangement().numbers);
  } else if (const auto* const state = std::get_if<solver::RuleProblem>(&problem)) {
    for (const std::uint8_t value : state->position) packed_.add(value);
  } else {
    const auto& [stickers, scramble] = std::get<solver::TwistyProblem>(problem).position;
    add_words(stickers);
    packed_.add(scramble ? scramble->size() + 1 : 0);
    if (scramble) add_words(*scramble);
  }
  const std::string_view stored = id == std::to_string(size()) ? std::string_view() : id;
  packed_.add(stored.size());
  for (const unsigned char byte : stored) packed_.add(byte);
}

std::string BoardSet::digest() const {
  std::vector<std::string> goals;
  goals.reserve(kinds_.size());
  for (const auto& [first, goal] : kinds_) {
    const solver::DefinedPuzzle puzzle = solver::puzzle_of(first);
    goals.push_back(puzzle ? std::to_string(puzzle->digest())
                           : goal.arrangement(std::get<Board>(first).size()).to_string());
  }
  std::uint64_t sum = 0;
  for (Reader boards(*this); auto entry = boards.next();) {
    // Different scrambles can give the same position.
    if (auto* const twisty = std::get_if<solver::TwistyProblem>(&entry->problem)) {
      twisty->position.scramble.reset();
    }
    const std::string text = io::start_text(entry->problem) + "|" + goals[entry->kind];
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
  std::string name = fmt::format("{} random {}", count, puzzle ? puzzle->name() : size.to_string());
  if (distances.size() == 1) name += fmt::format(" at distance {}", distances.front());
  if (distances.size() > 1) {
    name += fmt::format(" at each of {} distances from {} to {}", distances.size(),
                        distances.front(), distances.back());
  }
  BoardSet set;
  set.name = fmt::format("{}, seed {}", name, seed);
  Solver solver(resources);
  const auto draw = [&](const ProblemSource& source) {
    if (options.stop.stop_requested()) throw Error(Fault::stopped, "stopped while making boards");
    return source();
  };
  const auto add = [&](const ProblemSource& source, std::optional<int> distance,
                       std::size_t boards) {
    for (; boards > 0; --boards) set.add("", draw(source), options.goal, distance);
  };
  // One of the farthest boards is made first, so that a distance which no board has is refused at
  // once.
  const ProblemSource farthest = scrambles(*this, wanted.back(), options, solver);
  const solver::Problem first_farthest = draw(farthest);
  for (const std::optional<int>& distance : std::span(wanted).first(wanted.size() - 1)) {
    add(scrambles(*this, distance, options, solver), distance, count);
  }
  set.add("", first_farthest, options.goal, wanted.back());
  add(farthest, wanted.back(), count - 1);
  return set;
}

}  // namespace loyd::profile
