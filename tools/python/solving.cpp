// solve, solve_many, and their result.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "tools/html/player_page.hpp"
#include "tools/io/boards/move_reader.hpp"
#include "tools/io/positions/puzzle_text.hpp"
#include "tools/python/boards.hpp"
#include "tools/python/call.hpp"
#include "tools/python/custom_solve.hpp"
#include "tools/python/keywords.hpp"
#include "tools/python/trace.hpp"
#include "tools/solver/checkpoint/checkpoint.hpp"
#include "tools/solver/option_rules.hpp"
#include "tools/solver/solve_batch.hpp"

namespace loyd::python {
namespace {

class Batch {
 public:
  explicit Batch(Keywords& keywords)
      : puzzle(keywords.puzzle_with_lock()),
        call_(keywords.resources()),
        notation_(keywords.notation()),
        checkpoint_path_(keywords.path("checkpoint")),
        on_progress_(keywords.callback("on_progress")),
        on_solution_(keywords.callback("on_solution")),
        custom_heuristic_(keywords.custom_heuristic()),
        admissible_(keywords.take<bool>("admissible").value_or(false)),
        trace_(keywords) {
    puzzle.empty_entry().apply_to(options_);
    options_.heuristic = keywords.heuristic();
    keywords.take_method(options_);
    keywords.take_limits(options_);
    keywords.take("prove_at_least", options_.prove_at_least);
    keywords.take("fast", options_.fast);
    keywords.take("all", options_.all);
    keywords.take("count", options_.count);
    keywords.take("max_solutions", options_.max_solutions);
    keywords.take("deterministic", options_.deterministic);
    keywords.take_techniques(options_);
    std::ignore = keywords.take<std::uint64_t>("seed");  // Nothing in a solution is random.
    keywords.take("run_length", run_length_);
    keywords.take("checkpoint_interval", checkpoint_interval_);
    option_names_ = keywords.names();
    options_.stop = call_.stop();
    check_options();
  }

  const io::ReadOptions puzzle;

  /// A board that the options do not fit gets an error in its entry.
  std::vector<io::Record> solve(std::vector<io::BoardEntry> entries) {
    std::vector<io::Record> records;
    records.reserve(entries.size());
    std::vector<io::Record*> boards;
    note_ignored_fields(entries);
    for (io::BoardEntry& entry : entries) {
      const Goal goal = entry.goal;
      const Metric metric = entry.metric;
      records.push_back({std::move(entry), goal, notation_, run_length_, {}, metric});
      if (records.back().entry.has_problem()) boards.push_back(&records.back());
    }
    entries = std::vector<io::BoardEntry>();
    if (custom_heuristic_) {
      call_.run_with_gil([&] { solve_in_turn(boards); });
    } else {
      call_.run([&] { trace_.is_wanted() ? solve_in_turn(boards) : solve_side_by_side(boards); });
    }
    return records;
  }

 private:
  [[nodiscard]] const RulePuzzle* rule_set() const {
    return puzzle.puzzle ? puzzle.puzzle->rule_set() : nullptr;
  }

  /// `text_of` gives the text of a state.
  [[nodiscard]] auto tracer(const io::Record& record, auto text_of) {
    return [this, &record, text_of, number = std::uint64_t{0}](const auto& step) mutable {
      const auto name = [&](const auto& state) { return py::str(text_of(state)); };
      call_.call_back([&] {
        trace_.show(step.template as<py::object, double>(name), ++number, record.entry.id);
      });
    };
  }

  void check_options() const {
    SolveOptions options = options_;
    const auto ignore = [](const auto& /*step*/) {};
    if (trace_.is_wanted() && rule_set() != nullptr) {
      options.on_rule_expansion = ignore;
    } else if (trace_.is_wanted()) {
      options.on_expansion = ignore;
    }
    if (custom_heuristic_) {
      check_custom_heuristic_puzzle(puzzle.puzzle);
      check_custom_options(options);
      if (options.algorithm == "auto") options.algorithm = "astar";
    }
    solver::check_options(options, puzzle.puzzle);
    if (checkpoint_path_ && (custom_heuristic_ || trace_.is_wanted())) {
      throw py::value_error(
          fmt::format("checkpoint cannot go with {}",
                      custom_heuristic_ ? "a function as the heuristic" : "trace"));
    }
  }

  void solve_side_by_side(const std::vector<io::Record*>& boards) {
    std::optional<solver::Checkpoint> checkpoint;
    if (checkpoint_path_ && !boards.empty()) {
      checkpoint.emplace(
          *checkpoint_path_, checkpoint_interval_, digest_of(boards), options_,
          [](const std::string& note) { log_message("warning", note); }, puzzle.puzzle);
    }
    solver::SolveBatch batch(call_.solver(), solver::SolveBatch::Source::list,
                             checkpoint ? &*checkpoint : nullptr);
    for (io::Record* const record : boards) {
      if (options_.stop.stop_requested()) break;
      batch.submit(record->entry.problem(), options_for(*record),
                   [record](solver::SolveBatch::Outcome outcome) {
                     record->solution = std::move(outcome.solution);
                     if (outcome.input_error) record->entry.error = *outcome.input_error;
                     return solver::SolveBatch::Delivery();
                   });
    }
    batch.finish();
    if (checkpoint) checkpoint->close();
  }

  /// The traces of two boards must not mix, and only one thread at a time can run Python code.
  void solve_in_turn(const std::vector<io::Record*>& boards) {
    for (io::Record* const record : boards) {
      if (options_.stop.stop_requested()) break;
      const SolveOptions options = options_for(*record);
      try {
        record->solution =
            custom_heuristic_
                ? solve_with_custom_heuristic(call_.solver(), *record->entry.board, options,
                                              *custom_heuristic_, Admissible{admissible_})
                : solver::solve_problem(call_.solver(), record->entry.problem(), options);
      } catch (const Error& error) {
        if (error.fault() != Fault::input) throw;
        record->entry.error = error.what();
      }
    }
  }

  void note_ignored_fields(const std::vector<io::BoardEntry>& entries) const {
    const auto is_all_read = [](const io::BoardEntry& entry) {
      return entry.request.unread.empty();
    };
    if (std::ranges::all_of(entries, is_all_read)) return;
    io::IgnoredFieldNotes notes(option_names_, /*applies_requests=*/true,
                                [](const std::string& note) { log_message("warning", note); });
    for (const io::BoardEntry& entry : entries) notes.check(entry.request, entry.place);
  }

  [[nodiscard]] solver::BatchDigest digest_of(const std::vector<io::Record*>& boards) {
    solver::BatchDigest digest;
    for (const io::Record* const record : boards) {
      digest.add(record->entry.problem(), options_for(*record), options_);
    }
    return digest;
  }

  SolveOptions options_for(const io::Record& record) {
    SolveOptions options = options_;
    record.entry.apply_to(options);
    record.entry.request.apply_to(options);
    options.on_warning = [&record](const std::string& warning) {
      log_message("warning", record.entry.place + ": " + warning);
    };
    if (!on_progress_.is_none()) {
      options.on_progress = [this, &record](const Progress& progress) {
        call_.call_back([&] {
          on_progress_(py::dict(py::arg("id") = record.entry.id, py::arg("task") = progress.task,
                                py::arg("share") = progress.share,
                                py::arg("expanded") = progress.expanded,
                                py::arg("nodes_a_second") = progress.nodes_a_second,
                                py::arg("seconds_left") = progress.seconds_left));
        });
      };
    }
    if (!on_solution_.is_none()) {
      options.on_solution = [this, &record](const Solution& solution) {
        io::Record so_far = record;
        so_far.solution = solution;
        call_.call_back([&] { on_solution_(std::move(so_far)); });
      };
    }
    if (trace_.is_wanted() && rule_set() != nullptr) {
      options.on_rule_expansion =
          tracer(record, std::bind_front(&RulePuzzle::state_text, rule_set()));
    } else if (trace_.is_wanted()) {
      options.on_expansion = tracer(record, std::mem_fn(&Board::to_string));
    }
    return options;
  }

  Call call_;
  SolveOptions options_;
  std::vector<std::string> option_names_;
  Notation notation_;
  bool run_length_ = false;
  std::optional<std::string> checkpoint_path_;
  double checkpoint_interval_ = 10;
  py::object on_progress_;
  py::object on_solution_;
  std::optional<CustomHeuristic> custom_heuristic_;
  bool admissible_;
  Trace trace_;
};

std::optional<std::vector<Tile>> known_tiles_of(const py::object& given) {
  if (given.is_none()) return std::nullopt;
  if (!py::isinstance<py::iterable>(given) || py::isinstance<py::str>(given) ||
      py::isinstance<py::bytes>(given)) {
    throw py::type_error("known_tiles takes a list of tile numbers, not " + short_repr(given));
  }
  std::vector<Tile> tiles;
  try {
    for (const py::handle tile : given) tiles.push_back(tile_of(tile));
  } catch (const Error& error) {
    throw py::value_error(fmt::format("known_tiles: step {}: {}", tiles.size() + 1, error.what()));
  }
  return tiles;
}

io::Record solve_board(const py::object& board, const py::kwargs& given) {
  Keywords keywords(given);
  Batch batch(keywords);
  std::optional<std::vector<Tile>> known_tiles = known_tiles_of(keywords.object("known_tiles"));
  keywords.finish("solve");
  io::BoardEntry entry =
      one_entry(board, batch.puzzle, std::string(io::problem_noun(batch.puzzle.puzzle)));
  if (known_tiles && !entry.request.known_tiles) {
    entry.request.known_tiles = io::known_tiles_showing(*entry.board, std::move(*known_tiles));
  }
  io::Record record = std::move(batch.solve({std::move(entry)}).front());
  if (!record.solution) throw Error(Fault::input, record.entry.error);
  return record;
}

std::vector<io::Record> solve_boards(const py::object& boards, const py::kwargs& given) {
  Keywords keywords(given);
  Batch batch(keywords);
  keywords.finish("solve_many");
  return batch.solve(all_entries(boards, batch.puzzle));
}

/// One name for each move, so that a slide of several tiles has one name in the multi-tile metric.
std::vector<std::string> move_names(const io::Record& record) {
  std::span<const Tile> steps = record.solution->tiles;
  if (record.entry.puzzle) return record.entry.puzzle->names_of(steps);
  std::vector<std::string> names;
  for (Board board = *record.entry.board, next = board; !steps.empty();) {
    const auto move = steps.first(solver::play_move(next, steps, record.metric));
    names.push_back(solver::format_move(board, move, record.notation));
    board = solver::after(std::move(board), move);
    steps = steps.subspan(move.size());
  }
  return names;
}

/// The player takes the keyboard and the whole window, so it gets an iframe.
std::optional<std::string> notebook_view(const io::Record& record) {
  if (record.entry.puzzle) return std::nullopt;
  return fmt::format(
      R"(<iframe title="loyd" sandbox="allow-scripts" style="width:100%;height:720px;border:0" srcdoc="{}"></iframe>)",
      py::module_::import("html").attr("escape")(html::player_page(record)).cast<std::string>());
}

void add_solution_type(py::module_& module) {
  py::class_<io::Record> type(
      module, "Solution",
      "The answer for one board or position, with the fields of loyd solve --json.");
  // Callers read these fields from every result of a large batch, so they skip the JSON record.
  type.def_property_readonly("status", [](const io::Record& it) {
    return it.solution ? status_name(it.solution->status) : "invalid";
  });
  const auto add_of_solved = [&](const char* name, auto get) {
    type.def_property_readonly(name, [get](const io::Record& it) {
      return it.solution && it.solution->solved() ? std::optional(get(it)) : std::nullopt;
    });
  };
  add_of_solved("length", [](const io::Record& it) -> std::size_t {
    return it.entry.puzzle ? it.solution->tiles.size() : it.solution->length;
  });
  type.def_property_readonly("tiles", [](const io::Record& it) {
    const bool has_tiles = it.entry.board && it.solution && it.solution->solved();
    return has_tiles ? std::optional(it.entry.board->numbers_of(it.solution->tiles)) : std::nullopt;
  });
  add_of_solved("moves", [](const io::Record& it) {
    if (it.entry.puzzle) return io::moves_text(*it.entry.puzzle, it.solution->tiles);
    return format_moves(*it.entry.board, it.solution->tiles, it.notation, it.run_length);
  });
  add_of_solved("move_names", move_names);
  add_to_dict(type);
  add_fields(type, {"id", "board", "size", "goal", "lock", "metric", "error", "reason",
                    "lower_bound", "notation", "solutions", "solutions_at_least", "all_tiles"});
  add_fields(type, {"start", "puzzle", "generators", "cost", "path", "all_paths"});
  add_fields(type, {"algorithm", "heuristic", "expanded", "generated", "stored", "stored_bytes",
                    "threads", "seconds", "setup_seconds", "direction", "iterations"});
  add_fields(type, {"move_pruning", "automaton_depth", "reflections", "ordering", "instance_tables",
                    "upper_bounding"});
  type.def(
      "to_html",
      [](const io::Record& it) {
        if (it.entry.puzzle) throw py::value_error("the page plays only sliding-tile boards");
        return html::player_page(it);
      },
      "The page that --html writes.");
  type.def("_repr_html_", notebook_view);
  type.def("__repr__", [](const io::Record& it) {
    const std::string text = it.solution ? it.text() : it.text() + ": " + it.entry.error;
    const std::string line = text.substr(0, text.find('\n'));
    return py::bytes(fmt::format("<Solution of {:.200}>", line)).attr("decode")("utf-8", "replace");
  });
}

}  // namespace

void add_solving(py::module_& module) {
  add_solution_type(module);
  module.def("solve", solve_board, py::arg("board"),
             R"(solve(board, **options) -> Solution

A shortest solution of one board: text, a list of tiles or of rows, or an array.
The options are those of loyd solve, as in goal="blank-first" or time_limit=10.
The answer is never longer than known_tiles, a solution that you already have.
heuristic may be a function of a board's rows. The status is then "optimal" only
if admissible=True promises that it is never too high. trace=True prints each
expansion, and trace=function passes each to the function as a dict.
With puzzle="cube3" or a definition's path, the board is a scramble such as "R U2".
With a rule set, such as puzzle="pancake:4", it is a state such as "2 3 1 0".)");
  module.def("solve_many", solve_boards, py::arg("boards"),
             R"(solve_many(boards, **options) -> list[Solution]

Solves boards side by side, with the options of solve. One that is malformed
has the status "invalid". Text, or a path, is read as a file of boards.)");
}

}  // namespace loyd::python
