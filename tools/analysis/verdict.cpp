#include "tools/analysis/verdict.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "engine/base/count_of.hpp"
#include "engine/domains/tiles/partial/solvability.hpp"
#include "pdb/partial/placement_index.hpp"
#include "tools/analysis/phase_report.hpp"
#include "tools/io/boards/board_heading.hpp"

namespace loyd::analysis {
namespace {

/// Two lines: the UTF-8 text around `offset`, and a caret under that byte.
std::string point_at(std::string_view text, std::size_t offset) {
  constexpr std::size_t kContext = 36;
  const auto continues = [](char c) { return (c & 0xc0) == 0x80; };
  std::size_t begin = offset - std::min(offset, kContext);
  std::size_t end = std::min(text.size(), offset + kContext);
  while (continues(text[begin])) ++begin;
  while (end < text.size() && continues(text[end])) ++end;
  std::string shown(text.substr(begin, end - begin));
  std::ranges::replace_if(shown, [](char c) { return c == '\n' || c == '\r' || c == '\t'; }, ' ');
  const auto column =
      offset - begin - std::ranges::count_if(text.substr(begin, offset - begin), continues);
  return fmt::format("  {}\n  {}^", shown, std::string(column, ' '));
}

io::Json moves_json(const Board& board, std::span<const solver::MovedTiles> slides,
                    Notation notation) {
  io::Json all = io::Json::array();
  for (const solver::MovedTiles& slide : slides)
    all.push_back(solver::format_move(board, slide, notation));
  return all;
}

std::string join_with_or(const io::Json& moves) {
  return fmt::format("{}", fmt::join(moves.get<std::vector<std::string>>(), " or "));
}

}  // namespace

std::string count_of_moves(std::int64_t count) { return count_of(count, "move"); }

std::string verdict_status(bool illegal, bool solves, std::int64_t cost,
                           std::optional<CostBounds> distance) {
  if (illegal) return "illegal";
  if (!solves) return "unfinished";
  return distance && distance->least == cost ? "optimal" : "feasible";
}

std::string solved_summary(std::int64_t cost, std::optional<CostBounds> distance,
                           std::optional<std::size_t> moves) {
  std::string solved = "solved in " + count_of_moves(moves.value_or(cost));
  if (moves) solved += fmt::format(" of cost {}", cost);
  if (!distance) return solved;
  const auto [least, most] = *distance;
  if (least == cost) return solved + ", which is optimal";
  if (least == most)
    return fmt::format("{}, {} more than the optimal {}", solved, cost - least, least);
  return fmt::format(
      "{}, {} to {} more than optimal: the search stopped, having proved that {} needed", solved,
      cost - most, cost - least,
      moves ? fmt::format("a cost of {} is", least) : fmt::format("{} are", least));
}

void add_distance(io::Json& json, CostBounds distance, std::optional<std::int64_t> cost,
                  const char* optimum) {
  json["lower_bound"] = distance.least;
  if (distance.least != distance.most) return;
  json[optimum] = distance.least;
  if (cost) json["excess"] = *cost - distance.least;
}

Verdict::Verdict(Board board, std::string_view moves, Notation notation, SolveOptions options)
    : board_(std::move(board)),
      options_(std::move(options)),
      solvable_(partial::is_solvable(board_, options_.goal, options_.lock)),
      played_(io::play_moves(board_, moves, notation, options_.metric, options_.lock)),
      length_(solver::count_moves(board_, played_.tiles, options_.metric)) {
  if (solves()) return;
  if (played_.illegal) {
    pointer_ = point_at(moves, played_.illegal->offset);
  } else if (const Goal reached = io::goal_of(played_.reached.arrangement()); !reached.size()) {
    other_goal_ = reached;
  }
  if (played_.notation == Notation::numbers) return;
  const Notation other = notation == Notation::tile ? Notation::blank : Notation::tile;
  const io::ReplayResult otherwise =
      io::play_moves(board_, moves, other, options_.metric, options_.lock);
  if (!otherwise.illegal && options_.goal.is_met_by(otherwise.reached)) other_notation_ = other;
}

void Verdict::measure(Solver& solver, const std::optional<AnalysisRequest>& analysis,
                      Clock::time_point start) {
  constexpr double kPhaseShareOfTime = 0.8;
  constexpr int kMaxCellsOfQuickDistances = 16;
  if (!solvable() || !(analysis || solves())) return;
  if (!analysis && !has_optimal_search(board_.size(), options_)) return;
  analyzed_ = analysis.has_value();
  SolveOptions options = options_;
  const auto allow = [&](double share, double most_seconds) {
    if (!options_.time_limit) return;
    options.time_limit =
        std::min((*options_.time_limit - seconds_since(start)) * share, most_seconds);
  };
  double most_seconds = std::numeric_limits<double>::infinity();
  const int cells = board_.size().cells();
  // With no moves, the user wants a hint, unless phases are named.
  if (analysis && (analysis->phases.method != PhaseMethod::automatic ||
                   (length_ > 0 && cells <= partial::kMaxSearchedCells))) {
    allow(kPhaseShareOfTime, most_seconds);
    phases_ = analyze_phases(solver, board_, played_.tiles, analysis->phases, options);
    if (!phases_.phases.empty() && cells > kMaxCellsOfQuickDistances)
      most_seconds = analysis->large_board_seconds;
  }
  allow(1, most_seconds);
  analysis_ = analyze_moves(solver, board_, played_.tiles, options, analyzed_);
}

bool Verdict::cut_short() const {
  return (analysis_ && analysis_->cut_short) ||
         !std::ranges::all_of(phases_.phases, &PlayedPhase::is_decided);
}

std::optional<Distance> Verdict::distance() const {
  return analysis_ ? std::optional(analysis_->distance(0)) : std::nullopt;
}

std::string Verdict::summary() const {
  if (played_.illegal) return describe(*played_.illegal);
  if (solves()) return solved_summary(length_, distance());
  return fmt::format("not solved: after {} the board is {}", count_of_moves(length_),
                     played_.reached.to_string());
}

std::string Verdict::hint() const {
  if (other_notation_) {
    return fmt::format(
        "the moves solve the board if each letter is the way the {0} goes; give --moves {0}",
        notation_name(*other_notation_));
  }
  if (other_goal_)
    return fmt::format("that is another goal; give --goal {}", other_goal_->to_string());
  if (solvable()) return {};
  return fmt::format("no sequence of moves takes this board to the goal {}{}",
                     options_.goal.to_string(),
                     options_.lock.empty() ? "" : " without moving a locked tile");
}

void Verdict::for_each_move(
    const std::function<void(int, const Board&, std::span<const Tile>)>& visit) const {
  Board before = board_;
  Board after = board_;
  std::span<const Tile> rest = played_.tiles;
  for (int index = 0; !rest.empty(); ++index) {
    const auto steps = rest.first(solver::play_move(after, rest, options_.metric));
    visit(index, before, steps);
    before = solver::after(std::move(before), steps);
    rest = rest.subspan(steps.size());
  }
}

io::Json Verdict::move_json(int index, const Board& before, std::span<const Tile> steps) const {
  io::Json move;
  move["number"] = index + 1;
  move["move"] = solver::format_move(before, steps, played_.notation);
  if (const Distance left = analysis_->distance(index + 1); left.exact()) {
    move["distance"] = left.least;
  }
  if (const auto wasted = analysis_->wasted(index)) move["wasted"] = *wasted;
  if (const auto best = analysis_->best(index); !best.empty())
    move["best"] = moves_json(before, best, played_.notation);
  return move;
}

io::Json Verdict::json() const {
  io::Json json = outline();
  if (!analyzed_) return json;
  io::Json& moves = json["analysis"];
  for_each_move([&](const auto&... move) { moves.push_back(move_json(move...)); });
  return json;
}

/// Quotes are escaped inside strings, so the key is found nowhere else.
void Verdict::write_json(text::TextWriter& out) const {
  constexpr std::string_view kKey = R"("analysis":[)";
  const std::string line = io::json_line(outline());
  if (!analyzed_) return out.write(line);
  const std::size_t list = line.find(kKey) + kKey.size();
  out.write(line.substr(0, list));
  for_each_move([&](int index, const Board& before, std::span<const Tile> steps) {
    if (index > 0) out.write(",");
    out.write(io::json_line(move_json(index, before, steps)));
  });
  out.write(line.substr(list));
}

io::Json Verdict::outline() const {
  io::Json json;
  if (id) json["id"] = *id;
  json["board"] = board_.to_string();
  json["size"] = board_.size().to_string();
  json["goal"] = options_.goal.to_string();
  if (!options_.lock.empty()) json["lock"] = options_.lock;
  json["metric"] = metric_name(options_.metric);
  json["notation"] = notation_name(played_.notation);
  json["valid"] = solves();
  json["status"] = verdict_status(played_.illegal.has_value(), solves(), length_, distance());
  json["length"] = length_;
  if (analysis_) add_distance(json, *distance(), solves() ? std::optional(length_) : std::nullopt);
  if (const auto& illegal = played_.illegal) {
    json["illegal"] = {{"number", illegal->number},
                       {"move", illegal->text},
                       {"offset", illegal->offset},
                       {"reason", illegal->reason}};
  }
  if (!solves()) json["reached"] = played_.reached.to_string();
  if (other_notation_) json["solves_as"] = notation_name(*other_notation_);
  json["message"] = hint().empty() ? summary() : summary() + "; " + hint();
  if (!analyzed_) return json;
  if (!phases_.phases.empty()) {
    json["phase_method"] = phase_method_name(phases_.method);
    json["phases"] = phases_json(phases_, played_.notation);
  }
  json["analysis"] = io::Json::array();
  if (analysis_->distance(length_).exact()) json["remaining"] = analysis_->distance(length_).least;
  if (!analysis_->best(length_).empty())
    json["best_next"] = moves_json(played_.reached, analysis_->best(length_), played_.notation);
  return json;
}

/// Beside the phases, a long list of wasteful moves helps nobody, so the moves are only counted.
void Verdict::write_wasteful_moves(text::TextWriter& out, int max_listed) const {
  constexpr int kMaxListedBesidePhases = 5;
  int unjudged = 0;
  int wasteful = 0;
  for (int index = 0; index < length_; ++index) {
    const int wasted = analysis_->wasted(index).value_or(-1);
    unjudged += wasted < 0 ? 1 : 0;
    wasteful += wasted > 0 ? 1 : 0;
  }
  const bool has_phases = !phases_.phases.empty();
  if (has_phases && unjudged > 0) return;
  if (wasteful > (has_phases ? kMaxListedBesidePhases : max_listed)) {
    return out.write(fmt::format("\n{} lead away from the whole goal; --json lists them",
                                 count_of_moves(wasteful)));
  }
  for_each_move([&](int index, const Board& before, std::span<const Tile> steps) {
    const int wasted = analysis_->wasted(index).value_or(0);
    if (wasted == 0) return;
    const io::Json move = move_json(index, before, steps);
    out.write(fmt::format("\nmove {} ({}) wastes {}, leaving {}", index + 1,
                          move["move"].get<std::string>(), wasted, move["distance"].get<int>()));
    if (move.contains("best")) out.write("; best was " + join_with_or(move["best"]));
  });
  if (unjudged > 0) {
    out.write(fmt::format("\n{} could not be judged before the search stopped",
                          count_of_moves(unjudged)));
  } else if (wasteful == 0 && length_ > 0) {
    out.write("\nno move is wasted");
  }
}

void Verdict::write_move_analysis(text::TextWriter& out, int max_listed) const {
  if (!analyzed_) return;
  write_wasteful_moves(out, max_listed);
  if (length_ > 0 && !analysis_->best(0).empty()) {
    out.write("\nbest first move: " +
              join_with_or(moves_json(board_, analysis_->best(0), played_.notation)));
  }
  if (const Distance left = analysis_->distance(length_); left.most > 0) {
    out.write(fmt::format("\nthe goal is {}{} away", left.exact() ? "" : "at least ",
                          count_of_moves(left.least)));
  }
  if (!analysis_->best(length_).empty()) {
    out.write(
        "; best next move: " +
        join_with_or(moves_json(played_.reached, analysis_->best(length_), played_.notation)));
  }
}

void Verdict::write_text(text::TextWriter& out) const {
  if (id) out.write(fmt::format("solve {}\n", *id));
  out.write(fmt::format("goal:  {}{}\nmoves: {}\n{}", options_.goal.to_string(),
                        io::lock_line(options_.lock), notation_meaning(played_.notation),
                        summary()));
  if (played_.illegal)
    out.write(fmt::format("\n{}\nthe board is then {}", pointer_, played_.reached.to_string()));
  if (!hint().empty()) out.write("\n" + hint());
  if (analyzed_) out.write(phases_text(phases_, played_.notation));
  write_move_analysis(out);
}

}  // namespace loyd::analysis
