// scramble, verify, estimate and build_tables.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <random>
#include <utility>
#include <variant>

#include "tools/analysis/path_verdict.hpp"
#include "tools/analysis/verdict.hpp"
#include "tools/io/positions/puzzle_text.hpp"
#include "tools/python/boards.hpp"
#include "tools/python/call.hpp"
#include "tools/python/keywords.hpp"
#include "tools/solver/rule_scrambler.hpp"
#include "tools/solver/scrambler.hpp"
#include "tools/solver/twisty_scrambler.hpp"

namespace loyd::python {
namespace {

/// The keyword arguments that all the functions of this file take.
struct Request {
  Keywords keywords;
  io::ReadOptions puzzle = keywords.puzzle_with_lock();
  Call call{keywords.resources()};
  SolveOptions options;

  explicit Request(const py::kwargs& given) : keywords(given) {
    puzzle.empty_entry().apply_to(options);
    options.stop = call.stop();
  }

  solver::Problem problem(py::handle given) {
    const io::BoardEntry entry =
        one_entry(given, puzzle, std::string(io::problem_noun(puzzle.puzzle)));
    entry.apply_to(options);
    return entry.problem();
  }

  /// Calls `make` once, or `count` times for a list. `convert` makes an object of each result.
  py::object repeat(std::optional<std::size_t> count, auto make, auto convert) {
    std::vector<decltype(make())> made;
    call.run([&] {
      while (made.size() < count.value_or(1) && !options.stop.stop_requested()) {
        made.push_back(make());
      }
    });
    py::list all;
    for (const auto& one : made) all.append(convert(one));
    return count ? py::object(all) : py::object(all[0]);
  }
};

struct AnyVerdict {
  std::variant<analysis::Verdict, analysis::PathVerdict> verdict;

  [[nodiscard]] io::Json json() const {
    return std::visit([](const auto& it) { return it.json(); }, verdict);
  }
  [[nodiscard]] bool solves() const {
    return std::visit([](const auto& it) { return it.solves(); }, verdict);
  }
};

py::kwargs with_size(const py::kwargs& given, const py::object& size) {
  given["size"] = size;
  return given;
}

py::list rows_of(const Board& board) {
  py::list rows;
  for (auto row = board.tiles().begin(); row != board.tiles().end(); row += board.size().width) {
    rows.append(board.numbers_of({row, row + board.size().width}));
  }
  return rows;
}

py::object scramble(const py::object& size, const py::kwargs& given) {
  Request request(with_size(given, size));
  Keywords& keywords = request.keywords;
  const std::optional count = keywords.take<std::size_t>("count");
  const std::optional distance = keywords.take<int>("distance");
  const std::optional walk = keywords.take<int>("walk");
  const std::uint64_t seed = keywords.take<std::uint64_t>("seed").value_or(std::random_device()());
  keywords.take_limits(request.options);
  keywords.finish("scramble");
  if (!request.options.time_limit) request.options.time_limit = Scrambler::kUsualSeconds;
  Solver& solver = request.call.solver();
  if (const solver::DefinedPuzzle& puzzle = request.puzzle.puzzle) {
    if (walk && distance) throw py::value_error("give either walk or distance, and not both");
    if (const RulePuzzle* const rule_set = puzzle->rule_set()) {
      RuleScrambler scrambler(*rule_set, seed, request.options);
      const auto make = [&] {
        if (walk) return scrambler.walk(*walk);
        return distance ? scrambler.at_distance(*distance, solver) : scrambler.random();
      };
      return request.repeat(count, make, [&](const auto& it) { return rule_set->state_text(it); });
    }
    TwistyScrambler scrambler(*puzzle->twisty(), seed, request.options);
    const auto make = [&] {
      if (walk) return scrambler.walk(*walk);
      return distance ? scrambler.at_distance(*distance, solver) : scrambler.uniform(solver);
    };
    return request.repeat(count, make,
                          [&](const auto& it) { return io::position_text(*puzzle->twisty(), it); });
  }
  if (walk) throw py::value_error("walk needs a puzzle");
  Scrambler scrambler(request.puzzle.size.value_or(Size{4, 4}), seed, request.options);
  const auto make = [&] {
    return distance ? scrambler.at_distance(*distance, solver) : scrambler.uniform();
  };
  return request.repeat(count, make, rows_of);
}

AnyVerdict verify(const py::object& board, const py::object& solution, const py::kwargs& given) {
  Request request(given);
  Keywords& keywords = request.keywords;
  SolveOptions& options = request.options;
  const Notation notation = keywords.notation();
  const std::vector<std::string> phases = keywords.texts("phases");
  std::optional<analysis::AnalysisRequest> analysis;
  if (keywords.take<bool>("analyze").value_or(false) || !phases.empty()) {
    analysis = {analysis::PhaseChoice::parse(phases, request.puzzle.size)};
  }
  keywords.take_limits(options);
  keywords.finish("verify");
  if (!options.time_limit && !options.node_limit) {
    options.time_limit = analysis::Verdict::kUsualSeconds;
    if (analysis) analysis->large_board_seconds = analysis::Verdict::kUsualLargeBoardSeconds;
  }
  solver::Problem start = request.problem(board);
  if (request.puzzle.puzzle) {
    analysis::PathVerdict verdict(std::move(start), moves_of(solution), options);
    request.call.run([&] { verdict.measure(request.call.solver()); });
    return {std::move(verdict)};
  }
  std::string moves;
  if (py::isinstance<py::str>(solution) || py::isinstance<py::bytes>(solution)) {
    moves = solution.cast<std::string>();
  } else {
    for (const py::handle move : solution) {
      moves +=
          py::isinstance<py::str>(move) ? move.cast<std::string>() : std::to_string(tile_of(move));
      moves += ' ';
    }
  }
  analysis::Verdict verdict(std::get<Board>(std::move(start)), moves, notation, options);
  request.call.run([&] { verdict.measure(request.call.solver(), analysis); });
  return {std::move(verdict)};
}

int estimate(const py::object& board, const py::object& heuristic, const py::kwargs& given) {
  given["heuristic"] = heuristic;
  Request request(given);
  const std::optional<CustomHeuristic> custom = request.keywords.custom_heuristic();
  request.options.heuristic = request.keywords.heuristic();
  request.keywords.finish("estimate");
  if (custom) check_custom_heuristic_puzzle(request.puzzle.puzzle);
  const solver::Problem start = request.problem(board);
  if (custom) return (*custom)(std::get<Board>(start));
  int value = 0;
  request.call.run(
      [&] { value = solver::estimate_problem(request.call.solver(), start, request.options); });
  return value;
}

py::list build_tables(const py::object& size, const py::kwargs& given) {
  Request request(with_size(given, size));
  Keywords& keywords = request.keywords;
  for (const auto& name :
       {keywords.take<std::string>("preset"), keywords.take<std::string>("partition")}) {
    if (name) request.options.heuristic.push_back("pdb:" + *name);
  }
  if (const auto file = keywords.path("catalogue"))
    request.options.heuristic.push_back("pdb:@" + *file);
  keywords.finish("build_tables");
  const solver::DefinedPuzzle& puzzle = request.puzzle.puzzle;
  const Size sides = puzzle ? Size() : size_of(size);
  std::vector<std::filesystem::path> files;
  request.call.run([&] {
    Solver& solver = request.call.solver();
    const auto build = [&](const auto& it) { return solver.build_tables(it, request.options); };
    files = puzzle ? puzzle->visit(build) : build(sides);
  });
  const py::object decode = py::module_::import("os").attr("fsdecode");
  py::list paths;
  for (const auto& file : files) {
    paths.append(py::module_::import("pathlib").attr("Path")(decode(py::bytes(file.string()))));
  }
  return paths;
}

}  // namespace

void add_board_tools(py::module_& module) {
  py::class_<AnyVerdict> type(
      module, "Verdict",
      "The fields of loyd verify --json. It is true if the moves solve the board.");
  add_to_dict(type);
  add_fields(type,
             {"board",   "size",         "goal",        "metric",         "notation",  "valid",
              "status",  "length",       "lower_bound", "optimal_length", "excess",    "illegal",
              "reached", "solves_as",    "message",     "analysis",       "remaining", "best_next",
              "lock",    "phase_method", "phases"});
  add_fields(type, {"start", "puzzle", "generators", "cost", "optimal_cost"});
  type.def("__bool__", &AnyVerdict::solves);
  type.def("__repr__", [](const AnyVerdict& it) {
    return fmt::format("<Verdict: {}>", it.json()["message"].get<std::string>());
  });

  module.def("scramble", scramble, py::arg("size") = py::none(),
             R"(scramble(size="4x4", *, count=None, seed=None, distance=None, **options)

A random solvable board as a list of rows, or with count a list of boards.
A seed gives the same boards as it does in loyd scramble.
With puzzle, each is a scramble or a state as text, and walk=N makes it of N random moves.)");
  module.def("verify", verify, py::arg("board"), py::arg("solution"),
             R"(verify(board, solution, *, analyze=False, phases=None, **options) -> Verdict

Replays moves, given as text or as a list, and says how far from optimal they are.
With analyze, it also compares each phase and each move with the best. phases is
"rows", "columns", "fringes" or a list of goals; without it, loyd finds the method.)");
  module.def("estimate", estimate, py::arg("board"), py::arg("heuristic") = py::none(),
             R"(estimate(board, heuristic="manhattan", **options) -> int

A heuristic's value for a solvable board; for a list of heuristics, their maximum.)");
  module.def("build_tables", build_tables, py::arg("size") = py::none(),
             R"(build_tables(size, *, preset="standard", partition=None, catalogue=None, **options)

Builds tables in the table folder, as loyd pdb build does, and lists their files.
For a twisty puzzle or a rule set, give puzzle in place of size.)");
}

}  // namespace loyd::python
