#include "engine/domains/twisty/definition/named_puzzle.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "engine/domains/twisty/definition/goal.hpp"
#include "engine/domains/twisty/definition/notation.hpp"
#include "engine/domains/twisty/definition/words.hpp"

namespace loyd::twisty {
namespace {

void sort_turns(const Definition& definition, std::vector<Turn>& turns) {
  std::ranges::sort(
      turns, {}, [&](Turn turn) { return std::pair(turn.move, reduced_power(definition, turn)); });
}

/// With `AnyOrientation`, a puzzle need not have pieces that show how it is held. A search could
/// then take a rotated pattern for the goal.
bool hides_rotation(const Definition& definition, Turn turn) {
  return !definition.rotations.empty() &&
         product_of(definition, {&turn, 1}, &NamedMove::rotation) != identity(definition.points) &&
         keeps_orbits(definition, permutation_of(definition, turn));
}

std::vector<Turn> generators_of(const Definition& definition, const TwistyRules& rules) {
  std::vector<Turn> generators;
  for (std::size_t move = 0; move < definition.moves.size() && rules.generators.empty(); ++move) {
    if (definition.moves[move].is_searched) generators.push_back({move, 1});
  }
  try {
    for (const std::string& names : rules.generators) {
      for (const Turn turn : read_turns(definition, names)) {
        if (hides_rotation(definition, turn)) {
          refuse("{} turns pieces that this definition leaves out", name_of(definition, turn));
        }
        generators.push_back(turn);
      }
    }
  } catch (const Error& error) {
    refuse("among the generators, {}", error.what());
  }
  sort_turns(definition, generators);
  return generators;
}

/// The distinct powers of the generators that the metric allows, each under its first name.
std::vector<Turn> allowed_turns(const Definition& definition, const TwistyRules& rules) {
  const Permutation unmoved = identity(definition.points);
  std::map<Permutation, Turn> allowed;
  for (const Turn generator : generators_of(definition, rules)) {
    const Permutation step = permutation_of(definition, generator);
    if (step == unmoved || allowed.contains(step)) continue;
    if (rules.metric == TurnMetric::qtm) {
      allowed.try_emplace(step, generator);
      allowed.try_emplace(inverse(step), Turn{generator.move, -generator.power});
    } else {
      Turn turn = generator;
      for (Permutation power = step; power != unmoved && allowed.size() <= kMaxMoves;
           power = permuted(power, step), turn.power += generator.power) {
        allowed.try_emplace(power, turn);
      }
    }
    if (allowed.size() > kMaxMoves) {
      const NamedMove& move = definition.moves[generator.move];
      refuse(
          "{}, line {}: with the powers of {}, there are more than the limit of {} moves; choose "
          "fewer generators{}",
          definition.origin, move.line, move.name, kMaxMoves,
          rules.metric == TurnMetric::htm ? ", or the quarter-turn metric" : "");
    }
  }
  if (allowed.empty()) refuse("{}: no allowed move changes the puzzle", definition.origin);
  std::vector<Turn> turns;
  turns.reserve(allowed.size());
  for (const auto& [permutation, turn] : allowed) {
    turns.push_back({turn.move, reduced_power(definition, turn)});
  }
  sort_turns(definition, turns);
  return turns;
}

/// A solution must mean the same when it is read back, so no other move may have a power's name.
void check_name(const Definition& definition, Turn turn, const std::string& name) {
  const std::vector<Turn> read = read_turns(definition, name);
  if (product_of(definition, read) == permutation_of(definition, turn)) return;
  refuse("{}, line {}: {} would name both a power of {} and a different move", definition.origin,
         definition.moves[read.front().move].line, name, definition.moves[turn.move].name);
}

}  // namespace

std::shared_ptr<const NamedPuzzle> make_named_puzzle(std::shared_ptr<const Definition> definition,
                                                     const TwistyRules& rules,
                                                     const std::vector<Ignored>& ignored) {
  std::vector<Turn> turns = allowed_turns(*definition, rules);
  std::vector<std::string> names;
  std::vector<Permutation> moves;
  for (const Turn turn : turns) {
    names.push_back(name_of(*definition, turn));
    check_name(*definition, turn, names.back());
    moves.push_back(permutation_of(*definition, turn));
  }
  Arrangement goal = goal_of(*definition, ignored);
  Puzzle puzzle(definition->slots, std::move(moves), stickers_of(*definition, goal, goal),
                illegal_stickers(*definition, goal));
  return std::make_shared<const NamedPuzzle>(NamedPuzzle{std::move(definition), rules, ignored,
                                                         std::move(goal), std::move(turns),
                                                         std::move(names), std::move(puzzle)});
}

}  // namespace loyd::twisty
