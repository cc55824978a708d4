// solve, solve_many, and their result.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "tools/html/player_page.hpp"
#include "tools/io/positions/twisty_text.hpp"
#include "tools/python/boards.hpp"
#include "tools/python/call.hpp"
#include "tools/python/keywords.hpp"
#include "tools/solver/checkpoint/checkpoint.hpp"
#include "tools/solver/option_rules.hpp"
#include "tools/solver/solve_batch.hpp"

namespace loyd::python {
namespace {

class Batch {
 public:
  explicit Batch(Keywords& keywords)
      : puzzle(keywords.puzzle()),
        call_(keywords.resources()),
        notation_(keywords.notation()),
        checkpoint_path_(keywords.path("checkpoint")),
        on_progress_(keywords.callback("on_progress")),
        on_solution_(keywords.callback("on_solution")) {
    options_.metric = puzzle.metric.value_or(Metric::stm);
    options_.heuristic = keywords.heuristic();
    keywords.take_method(options_);
    keywords.take_limits(options_);
    keywords.take("prove_at_least", options_.prove_at_least);
    keywords.take("fast", options_.fast);
    keywords.take("all", options_.all);
    keywords.take("count", options_.count);
    keywords.take("max_solutions", options_.max_solutions);
    keywords.take("deterministic", options_.deterministic);
    options_.direction =
        static_cast<SearchDirection>(keywords.choice("direction", {"auto", "forward", "backward"}));
    std::ignore = keywords.take<std::uint64_t>("seed");  // Nothing in a solution is random.
    keywords.take("run_length", run_length_);
    keywords.take("checkpoint_interval", checkpoint_interval_);
    option_names_ = keywords.names();
    options_.stop = call_.stop();
    solver::check_options(options_, puzzle.puzzle);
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
    call_.run([&] {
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
    });
    return records;
  }

 private:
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
    options.goal = record.goal;
    options.metric = record.metric;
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
  if (!entry.request.known_tiles) entry.request.known_tiles = std::move(known_tiles);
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
  add_of_solved("length", [](const io::Record& it) { return it.solution->length; });
  type.def_property_readonly("tiles", [](const io::Record& it) {
    const bool has_tiles = it.entry.board && it.solution && it.solution->solved();
    return has_tiles ? std::optional(it.solution->tiles) : std::nullopt;
  });
  add_of_solved("moves", [](const io::Record& it) {
    if (it.entry.puzzle) return io::moves_text(*it.entry.puzzle, it.solution->tiles);
    return format_moves(*it.entry.board, it.solution->tiles, it.notation, it.run_length);
  });
  add_to_dict(type);
  add_fields(type, {"id", "board", "size", "goal", "metric", "error", "reason", "lower_bound",
                    "notation", "solutions", "solutions_at_least", "all_tiles"});
  add_fields(type, {"start", "puzzle", "generators", "cost", "path", "all_paths"});
  add_fields(type, {"algorithm", "heuristic", "expanded", "generated", "stored", "stored_bytes",
                    "threads", "seconds", "setup_seconds", "direction", "iterations"});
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
With puzzle="cube3" or a definition's path, the board is a scramble such as "R U2".)");
  module.def("solve_many", solve_boards, py::arg("boards"),
             R"(solve_many(boards, **options) -> list[Solution]

Solves boards side by side, with the options of solve. One that is malformed
has the status "invalid". Text, or a path, is read as a file of boards.)");
}

}  // namespace loyd::python
