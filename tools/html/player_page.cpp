#include "tools/html/player_page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace loyd::html {
namespace {

constexpr std::size_t kMaxPlayedSolutions = 1000;

/// Each solution as a string with a letter for each step, which is the direction of the tile.
io::Json played_solutions(const Board& board, const Solution& solution) {
  std::span<const std::vector<Tile>> listed(&solution.tiles, 1);
  if (solution.all_tiles && !solution.all_tiles->empty()) listed = *solution.all_tiles;
  io::Json letters = io::Json::array();
  for (const auto& tiles : listed.first(std::min(listed.size(), kMaxPlayedSolutions))) {
    letters.push_back(format_moves(board, tiles, Notation::tile));
  }
  return letters;
}

}  // namespace

io::Json player_entry(const io::Record& record) {
  const io::BoardEntry& entry = record.entry;
  io::Json json{{"id", entry.id}};
  if (!entry.board || !record.solution) {
    json["status"] = "invalid";
    json["reason"] = entry.place + ": " + entry.error;
    return json;
  }
  const Solution& solution = *record.solution;
  json["status"] = status_name(solution.status);
  json["board"] = entry.board->to_string();
  json["goal_board"] = record.goal.arrangement(entry.board->size()).to_string();
  if (!entry.lock.empty()) json["lock"] = entry.lock;
  json["goal"] = record.goal.size() ? "as given" : record.goal.to_string();
  json["metric"] = metric_name(record.metric);
  if (!solution.reason.empty()) json["reason"] = solution.reason;
  if (solution.status == Status::unsolvable) return json;

  json["lower_bound"] = solution.lower_bound;
  json["algorithm"] = solution.algorithm;
  json["heuristic"] = solution.heuristic;
  json["expanded"] = solution.counters.expanded;
  json["seconds"] = solution.seconds;
  if (!solution.solved()) return json;

  json["length"] = solution.length;
  json["played"] = played_solutions(*entry.board, solution);
  json["notation"] = notation_name(record.notation);
  json["meaning"] = notation_meaning(record.notation);
  if (solution.solutions) json["solutions"] = *solution.solutions;
  if (solution.solutions_at_least > 0) json["solutions_at_least"] = solution.solutions_at_least;
  if (solution.all_tiles) json["listed"] = solution.all_tiles->size();
  return json;
}

ResultsPage player_page(const PageEntries& boards) {
  return make_results_page("loyd solve",
                           {"controls.css", "player.css", "transport.js", "picker.js",
                            "playback.js", "tiles.js", "move_list.js", "player.js"},
                           io::Json::object(), boards);
}

std::string player_page(const io::Record& record) {
  PageEntries boards;
  boards.add([&] { return player_entry(record); });
  if (boards.memory_failure()) throw Error(Fault::limit, *boards.memory_failure());
  const ResultsPage page = player_page(boards);
  return fmt::format("{}", fmt::join(page.pieces(), ""));
}

}  // namespace loyd::html
