#include "tools/io/records/record.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "engine/base/count_of.hpp"
#include "tools/io/positions/puzzle_text.hpp"
#include "tools/io/records/technique_fields.hpp"
#include "tools/io/records/work_fields.hpp"

namespace loyd::io {
namespace {

void add_work(Json& json, const Solution& solution) {
  WorkFields{solution.algorithm,    solution.heuristic, solution.counters, solution.stored,
             solution.stored_bytes, solution.threads,   solution.seconds,  solution.setup_seconds}
      .add_to(json);
  json["direction"] = direction_name(solution.direction);
  add_techniques(json, solution.techniques);
  Json& iterations = json["iterations"] = Json::array();
  for (const auto& [bound, counters] : solution.iterations) {
    Json& iteration = iterations.emplace_back();
    iteration["bound"] = bound;
    WorkFields::add_counters(iteration, counters);
  }
}

void add_solutions(Json& json, const Solution& solution) {
  if (solution.solutions) {
    json["solutions"] = *solution.solutions;
  } else if (solution.solutions_at_least > 0) {
    json["solutions_at_least"] = solution.solutions_at_least;
  }
}

/// "; 3 solutions", if they were counted.
std::string count_remark(const Solution& solution) {
  const std::uint64_t count = solution.solutions.value_or(solution.solutions_at_least);
  if (count == 0) return {};
  std::string text =
      fmt::format("; {}{}", solution.solutions ? "" : "at least ", count_of(count, "solution"));
  if (solution.all_tiles && solution.all_tiles->size() < count) {
    text += fmt::format(", {} listed", solution.all_tiles->size());
  }
  return text;
}

/// Whether the entry is of a puzzle in which a solution's cost need not be its length.
bool has_own_costs(const BoardEntry& entry) {
  return entry.puzzle && !entry.puzzle->has_unit_costs();
}

/// In the multi-tile metric, a move of a board has several steps.
std::size_t move_count(const BoardEntry& entry, const Solution& solution) {
  return entry.puzzle ? solution.tiles.size() : solution.length;
}

/// The steps that are formatted at once.
constexpr std::size_t kStepsPerPiece = 1 << 14;

void write_tiles(const Board& board, std::span<const Tile> tiles, std::string_view separator,
                 text::TextWriter& out) {
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    if (i > 0) out.write(separator);
    out.write_number(board.number(tiles[i]));
  }
}

std::string collect(const Record& record, void (Record::*write)(text::TextWriter&) const) {
  std::string whole;
  text::TextWriter out([&](std::string_view block) { whole += block; });
  (record.*write)(out);
  out.flush();
  return whole;
}

}  // namespace

std::string json_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string lock_line(std::span<const Tile> lock) {
  return lock.empty() ? "" : fmt::format("\nlock:  {}", fmt::join(lock, " "));
}

Json Record::json() const { return json(true); }

std::string Record::line() const { return collect(*this, &Record::write_line); }

std::string Record::text() const { return collect(*this, &Record::write_text); }

bool Record::is_long() const {
  if (!solution) return false;
  const std::size_t listed = solution->all_tiles ? solution->all_tiles->size() : 0;
  return solution->tiles.size() * (1 + listed) > kStepsPerPiece;
}

/// As a tree, millions of tiles would take many times the memory of their text. They are therefore
/// written into the gaps of a record that has no moves. Quotes are escaped inside strings, so each
/// key is found nowhere else.
void Record::write_line(loyd::text::TextWriter& out) const {
  const std::string frame = json_line(json(false));
  std::string_view rest = frame;
  const auto write_through = [&](std::string_view key) {
    const std::size_t end = rest.find(key) + key.size();
    out.write(rest.substr(0, end));
    rest.remove_prefix(end);
  };
  const auto write_steps = [&](std::span<const Tile> steps) {
    if (!entry.puzzle) return write_tiles(*entry.board, steps, ",", out);
    const std::string names = json_line(entry.puzzle->names_of(steps));
    out.write(std::string_view(names).substr(1, names.size() - 2));
  };
  if (has_answer() && solution->solved()) {
    write_through(entry.puzzle ? R"("path":[)" : R"("tiles":[)");
    write_steps(solution->tiles);
    if (!entry.puzzle) {
      write_through(R"("moves":")");
      write_moves(solution->tiles, out);
    }
    if (solution->all_tiles) {
      write_through(entry.puzzle ? R"("all_paths":[)" : R"("all_tiles":[)");
      for (bool first = true; const auto& tiles : *solution->all_tiles) {
        out.write(std::exchange(first, false) ? "[" : ",[");
        write_steps(tiles);
        out.write("]");
      }
    }
  }
  out.write(rest);
}

void Record::write_moves(std::span<const Tile> tiles, loyd::text::TextWriter& out) const {
  if (entry.puzzle) return out.write(moves_text(*entry.puzzle, tiles));
  if (notation == Notation::numbers) return write_tiles(*entry.board, tiles, " ", out);
  if (tiles.size() <= kStepsPerPiece) {
    return out.write(format_moves(*entry.board, tiles, notation, run_length));
  }
  // A piece ends between two runs of a letter. Its last run is formatted again with the next piece.
  for (Board board = *entry.board; !tiles.empty();) {
    std::span<const Tile> piece = tiles.first(std::min(tiles.size(), kStepsPerPiece));
    if (run_length && piece.size() < tiles.size()) {
      const std::string letters = format_moves(board, piece, notation);
      piece = piece.first(letters.find_last_not_of(letters.back()) + 1);
    }
    out.write(format_moves(board, piece, notation, run_length));
    board = solver::after(std::move(board), piece);
    tiles = tiles.subspan(piece.size());
  }
}

void Record::add_problem(Json& json) const {
  if (entry.puzzle) {
    if (entry.position) json["start"] = start_text(entry.problem());
    return json.update(puzzle_fields(*entry.puzzle));
  }
  if (entry.board) {
    json["board"] = entry.board->to_string();
    json["size"] = entry.board->size().to_string();
  }
  json["goal"] = goal.to_string();
  if (!entry.lock.empty()) json["lock"] = entry.lock;
  json["metric"] = metric_name(metric);
}

void Record::add_tiles(Json& json, bool with_moves) const {
  json["tiles"] = with_moves ? Json(entry.board->numbers_of(solution->tiles)) : Json::array();
  json["moves"] =
      with_moves ? format_moves(*entry.board, solution->tiles, notation, run_length) : "";
  json["notation"] = notation_name(notation);
  add_solutions(json, *solution);
  if (!solution->all_tiles) return;
  Json& lists = json["all_tiles"] = Json::array();
  if (!with_moves) return;
  for (const auto& tiles : *solution->all_tiles) lists.push_back(entry.board->numbers_of(tiles));
}

void Record::add_path(Json& json, bool with_moves) const {
  const solver::AnyPuzzle& puzzle = *entry.puzzle;
  json["cost"] = solution->length;
  json["path"] = with_moves ? Json(puzzle.names_of(solution->tiles)) : Json::array();
  json["moves"] = moves_text(puzzle, solution->tiles);
  add_solutions(json, *solution);
  if (!solution->all_tiles) return;
  Json& paths = json["all_paths"] = Json::array();
  if (!with_moves) return;
  for (const auto& moves : *solution->all_tiles) paths.push_back(puzzle.names_of(moves));
}

Json Record::json(bool with_moves) const {
  Json json = Json::object();
  // An object that outgrows its room copies every value in it.
  json.get_ref<Json::object_t&>().reserve(32);
  json["id"] = entry.id;
  add_problem(json);
  if (!has_answer()) {
    json["status"] = "invalid";
    json["error"] = entry.place + ": " + entry.error;
    return json;
  }
  json["status"] = status_name(solution->status);
  if (solution->solved()) json["length"] = move_count(entry, *solution);
  if (solution->status != Status::unsolvable) json["lower_bound"] = solution->lower_bound;
  if (solution->solved()) entry.puzzle ? add_path(json, with_moves) : add_tiles(json, with_moves);
  if (!solution->solved() || solution->cut_short) json["reason"] = solution->reason;
  if (solution->status != Status::unsolvable) add_work(json, *solution);
  return json;
}

std::string Record::heading() const {
  if (!has_answer() || !solution->solved()) return {};
  if (entry.puzzle) return "puzzle: " + puzzle_text(*entry.puzzle);
  const std::string name = goal.to_string();
  const Size size = entry.board->size();
  const bool spell_out = !goal.size() && size.cells() <= 36;
  return fmt::format(
      "goal:  {}{}{}\nmoves: {}{}", name,
      spell_out ? " (" + goal.arrangement(size).to_string() + ")" : "", lock_line(entry.lock),
      notation_meaning(notation),
      metric == Metric::mtm ? "\nmetric: tiles that slide together are one move" : "");
}

void Record::write_text(loyd::text::TextWriter& out) const {
  out.write(fmt::format("{} {}: ", problem_noun(entry.puzzle), entry.id));
  if (!has_answer()) return out.write("invalid");
  if (solution->status == Status::unsolvable) return out.write("unsolvable");
  if (!solution->solved()) {
    return out.write(
        has_own_costs(entry)
            ? fmt::format("stopped; a solution costs at least {}", solution->lower_bound)
            : fmt::format("stopped; a solution has at least {} moves", solution->lower_bound));
  }
  const std::string proof =
      solution->status == Status::optimal
          ? "optimal" + count_remark(*solution)
          : fmt::format("not proved optimal; at least {}", solution->lower_bound);
  const std::size_t moves = move_count(entry, *solution);
  out.write(fmt::format("{}{} ({})", count_of(moves, "move"),
                        has_own_costs(entry) ? fmt::format(", cost {}", solution->length) : "",
                        proof));
  if (moves == 0) return;
  if (!solution->all_tiles) {
    out.write("  ");
    return write_moves(solution->tiles, out);
  }
  for (const auto& tiles : *solution->all_tiles) {
    out.write("\n  ");
    write_moves(tiles, out);
  }
}

}  // namespace loyd::io
