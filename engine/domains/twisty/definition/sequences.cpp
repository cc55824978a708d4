#include "engine/domains/twisty/definition/sequences.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "engine/domains/twisty/definition/goal.hpp"
#include "engine/domains/twisty/definition/notation.hpp"
#include "engine/domains/twisty/definition/words.hpp"

namespace loyd::twisty {
namespace {

/// How often an allowed move may be repeated to write one turn.
constexpr int kMaxRepeats = 1000;

/// Writes a turn as the fewest repeats of one allowed move.
std::optional<MoveList> as_allowed_moves(const NamedPuzzle& named, Turn turn) {
  const Definition& definition = *named.definition;
  const NamedMove& base = definition.moves[turn.move];
  const std::vector<Permutation>& moves = named.puzzle.moves();
  const int power = reduced_power(definition, turn);
  if (power == 0) return MoveList{};
  const auto same = std::ranges::find(moves, permutation_of(definition, turn));
  if (same != moves.end()) return MoveList(1, same - moves.begin());

  // These are the allowed moves that are powers of the turn's move, each with its power.
  std::vector<std::pair<std::uint16_t, int>> steps;
  for (std::size_t move = 0; move < moves.size(); ++move) {
    if (named.turns[move].move == turn.move) {
      steps.emplace_back(move, named.turns[move].power);
    } else if (moves[move] == base.permutation) {
      steps.emplace_back(move, 1);
      steps.emplace_back(named.puzzle.inverse_move(move), base.order - 1);
    }
  }
  for (int repeats = 2; repeats <= std::min(base.order, kMaxRepeats); ++repeats) {
    for (const auto& [move, step] : steps) {
      if (step * repeats % base.order == power) return MoveList(repeats, move);
    }
  }
  return std::nullopt;
}

/// Makes the moves, and returns false at the first that leaves an illegal state.
bool make_legal_moves(const Puzzle& puzzle, State& state, const MoveList& moves) {
  return std::ranges::all_of(moves, [&](std::uint16_t move) {
    state = permuted(state, puzzle.moves()[move]);
    return puzzle.is_legal(state);
  });
}

std::optional<MoveList> as_scramble(const NamedPuzzle& named, std::span<const Turn> turns) {
  MoveList scramble;
  State state = named.puzzle.goal();
  for (const Turn turn : turns) {
    const std::optional<MoveList> moves = as_allowed_moves(named, turn);
    if (!moves || scramble.size() + moves->size() > kMaxTurns) return std::nullopt;
    if (!make_legal_moves(named.puzzle, state, *moves)) return std::nullopt;
    scramble.insert(scramble.end(), moves->begin(), moves->end());
  }
  return scramble;
}

/// Recolours a scrambled puzzle, so that the goal is the solved puzzle as it is now held. The
/// rotations among the turns say how it is held, unless pieces that never move say otherwise.
Permutation reoriented(const Definition& definition, std::span<const Turn> turns,
                       const Permutation& product) {
  Permutation unrotated =
      permuted(inverse(product_of(definition, turns, &NamedMove::rotation)), product);
  if (keeps_orbits(definition, unrotated)) return unrotated;
  for (const Permutation& rotation : definition.rotations) {
    Permutation candidate = permuted(rotation, product);
    if (keeps_orbits(definition, candidate)) return candidate;
  }
  return unrotated;
}

}  // namespace

TwistyPosition position_after(const NamedPuzzle& named, std::span<const Turn> turns) {
  const Definition& definition = *named.definition;
  Permutation product = product_of(definition, turns);
  std::optional<MoveList> scramble = as_scramble(named, turns);
  if (!scramble && !definition.rotations.empty()) product = reoriented(definition, turns, product);
  return {permuted(named.puzzle.solved(), product), std::move(scramble)};
}

SolutionCheck check_solution(const NamedPuzzle& named, const Stickers& start,
                             std::string_view solution) {
  const Definition& definition = *named.definition;
  // A start that lacks the goal's stickers has no State, so this works on the stickers.
  const std::vector<IllegalSticker> illegal = illegal_stickers(definition, named.goal);
  SolutionCheck check;
  try {
    const std::vector<Turn> turns = read_turns(definition, solution);
    check.length = turns.size();
    Stickers stickers = start;
    const auto is_broken = [&](IllegalSticker rule) { return stickers[rule.point] == rule.colour; };
    for (std::size_t i = 0; i < turns.size(); ++i) {
      const std::optional<MoveList> moves = as_allowed_moves(named, turns[i]);
      if (!moves) refuse("move {} ({}) is not allowed", i + 1, name_of(definition, turns[i]));
      if (check.moves.size() + moves->size() > kMaxTurns) {
        refuse("the solution is too long: the limit is {} moves", kMaxTurns);
      }
      for (const std::uint16_t move : *moves) {
        stickers = permuted(stickers, named.puzzle.moves()[move]);
        if (std::ranges::any_of(illegal, is_broken)) {
          refuse("move {} ({}) leads to an illegal position", i + 1, name_of(definition, turns[i]));
        }
        check.moves.push_back(move);
      }
    }
    check.solves = stickers == named.puzzle.solved();
  } catch (const Error& error) {
    check.error = error.what();
  }
  return check;
}

}  // namespace loyd::twisty
