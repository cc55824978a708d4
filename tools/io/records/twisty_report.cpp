#include "tools/io/records/twisty_report.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <set>
#include <system_error>
#include <vector>

#include "engine/base/count_of.hpp"
#include "engine/base/memory.hpp"
#include "engine/domains/twisty/definition/named_puzzle.hpp"
#include "tools/io/positions/puzzle_text.hpp"

namespace loyd::io {
namespace {

/// Pieces of one set, each known by the slot that it has in the goal, from 1.
using PieceNumbers = std::vector<std::size_t>;

std::set<twisty::Point> colours_of(const twisty::Slot& slot, const twisty::Colouring& colouring) {
  return {colouring.begin() + slot.first, colouring.begin() + slot.first + slot.orientations};
}

/// A table knows something of a piece only where its colours are finer than the orbits, which no
/// move changes. Pieces that no move changes are in no list.
Json set_json(const twisty::Puzzle& puzzle, const twisty::PieceSet& set,
              const twisty::Colouring& colouring) {
  std::map<twisty::Point, std::map<twisty::Point, PieceNumbers>> alike_by_orbit;
  PieceNumbers oriented;
  for (std::size_t number = 1; number <= set.size; ++number) {
    const twisty::Slot& slot = puzzle.slots()[set.first_slot + number - 1];
    if (std::ranges::count(puzzle.orbits(), puzzle.orbits()[slot.first]) == 1) continue;
    const std::set colours = colours_of(slot, colouring);
    const std::set orbits = colours_of(slot, puzzle.orbits());
    alike_by_orbit[*orbits.begin()][*colours.begin()].push_back(number);
    if (colours.size() > orbits.size()) oriented.push_back(number);
  }
  std::set<std::size_t> apart;
  std::set<std::size_t> ignored;
  std::vector<PieceNumbers> groups;
  for (const auto& [orbit, classes] : alike_by_orbit) {
    for (const auto& [colour, pieces] : classes) {
      if (classes.size() == 1) {
        std::ranges::set_difference(pieces, oriented, std::inserter(ignored, ignored.end()));
      } else if (pieces.size() == 1) {
        apart.insert(pieces.front());
      } else {
        groups.push_back(pieces);
      }
    }
  }
  return {{"name", set.name}, {"pieces", set.size},   {"told_apart", apart},
          {"groups", groups}, {"oriented", oriented}, {"ignored", ignored}};
}

std::string set_text(const Json& set) {
  std::vector<std::string> clauses;
  const auto add = [&](const char* verb, const PieceNumbers& pieces) {
    if (pieces.empty()) return;
    const bool all = pieces.size() > 1 && pieces.size() == set["pieces"];
    clauses.push_back(all ? fmt::format("{} all {} pieces", verb, pieces.size())
                          : fmt::format("{} piece{} {}", verb, pieces.size() == 1 ? "" : "s",
                                        fmt::join(pieces, " ")));
  };
  add("tells apart", set["told_apart"]);
  for (const Json& group : set["groups"]) add("groups", group);
  add("orients", set["oriented"]);
  add("ignores", set["ignored"]);
  if (clauses.empty()) clauses.emplace_back("no allowed move changes these pieces");
  return fmt::format("\n  {}: {}", set.value("name", ""), fmt::join(clauses, "; "));
}

}  // namespace

Json twisty_summary_json(const TwistyPuzzle& puzzle, const std::string& heuristic,
                         const solver::TwistySummary& summary) {
  Json tables = Json::array();
  std::uint64_t bytes = 0;
  for (const solver::TwistyTableSummary& table : summary.tables) {
    Json sets = Json::array();
    for (const twisty::PieceSet& set : puzzle.named().definition->sets) {
      sets.push_back(set_json(*puzzle.structure(), set, table.colouring));
    }
    std::error_code unknown;
    tables.push_back({{"file", table.file.filename().string()},
                      {"path", table.file.string()},
                      {"built", std::filesystem::exists(table.file, unknown)},
                      {"states", table.states},
                      {"entries", table.entries},
                      {"bytes", table.bytes},
                      {"fold", table.fold},
                      {"views", table.views},
                      {"sets", sets}});
    bytes += table.bytes;
  }
  Json json = puzzle_fields(puzzle);
  json.update({{"heuristic", heuristic},
               {"moves", puzzle.move_names()},
               {"symmetries", summary.symmetries},
               {"automaton_states", summary.automaton_states},
               {"branching_factor", summary.branching_factor},
               {"adds_one", summary.adds_one},
               {"bytes", bytes},
               {"tables", tables}});
  return json;
}

std::string twisty_summary_text(const TwistyPuzzle& puzzle, const Json& record) {
  const Json& tables = record["tables"];
  std::string text = fmt::format(
      "puzzle:     {}\n"
      "moves:      {}; without redundant sequences, the branching factor is {:.2f}\n"
      "symmetries: {}, counting mirror images\n"
      "heuristic:  {}, which has {} of about {} in all",
      puzzle_text(puzzle), record["moves"].size(), record["branching_factor"].get<double>(),
      record["symmetries"].dump(), record.value("heuristic", ""), count_of(tables.size(), "table"),
      format_bytes(record["bytes"]));
  for (int number = 1; const Json& table : tables) {
    text += fmt::format("\n\ntable {}: {}, {}", number++, table.value("file", ""),
                        table["built"] ? "built" : "not built");
    for (const Json& set : table["sets"]) text += set_text(set);
    text +=
        fmt::format("\n  It holds the distances of about {:.3g} states, in {:.3g} entries and {}.",
                    table["states"].get<double>(), table["entries"].get<double>(),
                    format_bytes(table["bytes"]));
    if (table["fold"] > 1) {
      text += fmt::format("\n  It is folded by {} symmetries: symmetric states share an entry.",
                          table["fold"].dump());
    }
    if (table["views"] > 1) {
      text += fmt::format("\n  It is read in {} symmetric views of each position.",
                          table["views"].dump());
    }
  }
  if (tables.empty()) return text;
  text += "\n\nThe estimate is the largest value that is read.";
  if (record["adds_one"]) text += " It is 1 higher when all the views of table 1 agree.";
  return text;
}

}  // namespace loyd::io
