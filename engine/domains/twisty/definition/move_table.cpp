#include "engine/domains/twisty/definition/move_table.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "engine/domains/twisty/definition/notation.hpp"
#include "engine/domains/twisty/definition/words.hpp"

namespace loyd::twisty {
namespace {

/// The symmetries of the dodecahedron, with mirrors.
constexpr std::size_t kMaxRotations = 120;

/// twsearch's rule: `x`, `y` or `z` with an optional `2` or `'`, or capitals followed by `v`.
bool is_rotation_name(std::string_view name) {
  if (name.find_first_of("xyz") == 0) {
    return name.size() == 1 || name.substr(1) == "2" || name.substr(1) == "'";
  }
  return name.size() > 1 && name.ends_with('v') &&
         name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == name.size() - 1;
}

int order_of(const NamedMove& move) {
  std::int64_t order = 1;
  std::vector<bool> is_seen(move.permutation.size());
  for (std::size_t first = 0; first < is_seen.size(); ++first) {
    std::int64_t length = 0;
    for (std::size_t x = first; !is_seen[x]; x = move.permutation[x], ++length) is_seen[x] = true;
    if (length != 0) order = std::lcm(order, length);
    if (order > kMaxOrder) {
      refuse_at(move.line, "the order of the move {} is above the limit of {}", move.name,
                kMaxOrder);
    }
  }
  return static_cast<int>(order);
}

std::vector<Turn> turns_on(const Definition& definition, const MoveLine& line) {
  try {
    return read_turns(definition, line.text);
  } catch (const Error& error) {
    throw LineError(line.line, error.what());
  }
}

/// The turns of each move that is defined as a sequence.
std::map<std::size_t, std::vector<Turn>> read_sequences(const Definition& definition,
                                                        std::span<const MoveLine> sequences) {
  std::map<std::size_t, std::vector<Turn>> parts;
  std::size_t total = 0;
  for (std::size_t index = 0; index < definition.moves.size(); ++index) {
    if (!definition.moves[index].permutation.empty()) continue;
    const MoveLine& sequence = sequences[parts.size()];
    total += parts.emplace(index, turns_on(definition, sequence)).first->second.size();
    if (total > kMaxTurns) {
      refuse_at(sequence.line, "the sequences have more than {} moves in all", kMaxTurns);
    }
  }
  return parts;
}

}  // namespace

void declare_move(Definition& definition, std::string_view name, std::size_t line, bool is_alias) {
  if (definition.moves.size() == kMaxNamedMoves) {
    refuse("a definition may name at most {} moves", kMaxNamedMoves);
  }
  const auto [entry, is_new] = definition.move_numbers.emplace(name, definition.moves.size());
  if (!is_new) {
    refuse("the move {} is already defined in line {}", name, definition.moves[entry->second].line);
  }
  definition.moves.push_back({std::string(name), line, !is_alias && !is_rotation_name(name)});
}

void complete_moves(Definition& definition, std::span<const MoveLine> sequences) {
  std::vector<NamedMove>& moves = definition.moves;
  auto pending = read_sequences(definition, sequences);
  for (NamedMove& move : moves) move.rotation = identity(definition.points);
  definition.orbits = identity(definition.points);
  const auto settle = [&](NamedMove& move) {
    if (move.is_searched) merge_colours(definition.orbits, move.permutation);
    move.order = order_of(move);
    if (is_rotation_name(move.name)) move.rotation = move.permutation;
  };
  for (NamedMove& move : moves) {
    if (!move.permutation.empty()) settle(move);
  }
  const auto is_known = [&](Turn turn) { return !moves[turn.move].permutation.empty(); };
  while (!pending.empty()) {
    const auto ready = std::ranges::find_if(
        pending, [&](const auto& entry) { return std::ranges::all_of(entry.second, is_known); });
    if (ready == pending.end()) {
      const NamedMove& move = moves[pending.begin()->first];
      refuse_at(move.line, "the move {} depends on a sequence that contains itself", move.name);
    }
    NamedMove& move = moves[ready->first];
    move.permutation = product_of(definition, ready->second);
    move.rotation = product_of(definition, ready->second, &NamedMove::rotation);
    settle(move);
    pending.erase(ready);
  }
}

std::vector<Permutation> rotation_group(const Definition& definition, std::size_t line) {
  std::vector<Permutation> group = {identity(definition.points)};
  for (std::size_t next = 0; next < group.size(); ++next) {
    for (const NamedMove& move : definition.moves) {
      if (!is_rotation_name(move.name)) continue;
      Permutation product = permuted(group[next], move.permutation);
      if (std::ranges::find(group, product) != group.end()) continue;
      if (group.size() == kMaxRotations) {
        refuse_at(line, "the rotations give more than {} orientations", kMaxRotations);
      }
      group.push_back(std::move(product));
    }
  }
  return group;
}

/// Two powers of one move merge. Two moves that commute can be swapped if the other order is free,
/// and each swap leaves fewer forbidden pairs, adjacent or not, so the swaps come to an end.
void check_forbidden(const Definition& definition, std::span<const MoveLine> pairs,
                     std::span<const MoveLine> groups) {
  const auto refuse_pair = [&](std::size_t line, std::string_view command, Turn a, Turn b) {
    refuse_at(line, "loyd does not support {} that can change a solution's length, as {} {} can",
              command, name_of(definition, a), name_of(definition, b));
  };
  for (const MoveLine& group : groups) {
    const std::vector<Turn> turns = turns_on(definition, group);
    for (const Turn turn : turns) {
      if (turn.move != turns[0].move) refuse_pair(group.line, "ForbiddenGroups", turns[0], turn);
    }
  }
  std::set<std::pair<std::size_t, std::size_t>> forbidden;
  for (const MoveLine& pair : pairs) {
    const std::vector<Turn> turns = turns_on(definition, pair);
    if (turns.size() != 2) refuse_at(pair.line, "each line of ForbiddenPairs needs two moves");
    const Turn a = turns[0];
    const Turn b = turns[1];
    if (a.move == b.move || !forbidden.emplace(a.move, b.move).second) continue;
    const Permutation& first = definition.moves[a.move].permutation;
    const Permutation& second = definition.moves[b.move].permutation;
    if (!definition.illegal.empty() || forbidden.contains({b.move, a.move}) ||
        permuted(first, second) != permuted(second, first)) {
      refuse_pair(pair.line, "ForbiddenPairs", a, b);
    }
  }
}

}  // namespace loyd::twisty
