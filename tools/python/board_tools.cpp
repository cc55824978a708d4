// scramble, verify, estimate and build_tables.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <random>
#include <utility>

#include "tools/analysis/verdict.hpp"
#include "tools/python/boards.hpp"
#include "tools/python/call.hpp"
#include "tools/python/keywords.hpp"
#include "tools/solver/scrambler.hpp"

namespace loyd::python {
namespace {

/// The keyword arguments that all the functions of this file take.
struct Request {
  Keywords keywords;
  io::ReadOptions puzzle = keywords.puzzle();
  Call call{keywords.resources()};
  SolveOptions options;

  explicit Request(const py::kwargs& given) : keywords(given) {
    options.goal = puzzle.goal.value_or(Goal());
    options.metric = puzzle.metric.value_or(Metric::stm);
    options.stop = call.stop();
  }

  Board board(py::handle given) {
    io::BoardEntry entry = one_entry(given, puzzle);
    options.goal = entry.goal;
    options.metric = entry.metric;
    return std::move(*entry.board);
  }
};

py::kwargs with_size(const py::kwargs& given, const py::object& size) {
  given["size"] = size;
  return given;
}

py::list rows_of(const Board& board) {
  py::list rows;
  for (auto row = board.tiles().begin(); row != board.tiles().end(); row += board.size().width) {
    rows.append(std::vector<Tile>(row, row + board.size().width));
  }
  return rows;
}

py::object scramble(const py::object& size, const py::kwargs& given) {
  Request request(with_size(given, size));
  Keywords& keywords = request.keywords;
  const std::optional count = keywords.take<std::size_t>("count");
  const std::optional distance = keywords.take<int>("distance");
  const std::uint64_t seed = keywords.take<std::uint64_t>("seed").value_or(std::random_device()());
  keywords.take_limits(request.options);
  keywords.finish("scramble");
  if (!request.options.time_limit) request.options.time_limit = Scrambler::kUsualSeconds;
  Scrambler scrambler(request.puzzle.size.value_or(Size{4, 4}), seed, request.options);
  std::vector<Board> boards;
  request.call.run([&] {
    while (boards.size() < count.value_or(1) && !request.options.stop.stop_requested()) {
      boards.push_back(distance ? scrambler.at_distance(*distance, request.call.solver())
                                : scrambler.uniform());
    }
  });
  if (!count) return rows_of(boards.front());
  py::list all;
  for (const Board& board : boards) all.append(rows_of(board));
  return all;
}

analysis::Verdict verify(const py::object& board, const py::object& solution,
                         const py::kwargs& given) {
  Request request(given);
  Keywords& keywords = request.keywords;
  SolveOptions& options = request.options;
  const Notation notation = keywords.notation();
  const bool analyze = keywords.take<bool>("analyze").value_or(false);
  keywords.take_limits(options);
  keywords.finish("verify");
  if (!options.time_limit && !options.node_limit)
    options.time_limit = analysis::Verdict::kUsualSeconds;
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
  Board start = request.board(board);
  analysis::Verdict verdict(std::move(start), moves, notation, options);
  request.call.run([&] { verdict.measure(request.call.solver(), analyze); });
  return verdict;
}

int estimate(const py::object& board, const py::object& heuristic, const py::kwargs& given) {
  given["heuristic"] = heuristic;
  Request request(given);
  request.options.heuristic = request.keywords.heuristic();
  request.keywords.finish("estimate");
  const Board start = request.board(board);
  int value = 0;
  request.call.run([&] { value = request.call.solver().estimate(start, request.options); });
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
  const Size sides = size_of(size);
  std::vector<std::filesystem::path> files;
  request.call.run([&] { files = request.call.solver().build_tables(sides, request.options); });
  const py::object decode = py::module_::import("os").attr("fsdecode");
  py::list paths;
  for (const auto& file : files) {
    paths.append(py::module_::import("pathlib").attr("Path")(decode(py::bytes(file.string()))));
  }
  return paths;
}

}  // namespace

void add_board_tools(py::module_& module) {
  py::class_<analysis::Verdict> type(
      module, "Verdict",
      "The fields of loyd verify --json. It is true if the moves solve the board.");
  add_to_dict(type);
  add_fields(type, {"board", "size", "goal", "metric", "notation", "valid", "status", "length",
                    "lower_bound", "optimal_length", "excess", "illegal", "reached", "solves_as",
                    "message", "analysis", "remaining", "best_next"});
  type.def("__bool__", &analysis::Verdict::solves);
  type.def("__repr__", [](const analysis::Verdict& it) {
    return fmt::format("<Verdict: {}>", it.json()["message"].get<std::string>());
  });

  module.def("scramble", scramble, py::arg("size") = py::none(),
             R"(scramble(size="4x4", *, count=None, seed=None, distance=None, **options)

A random solvable board as a list of rows, or with count a list of boards.
A seed gives the same boards as it does in loyd scramble.)");
  module.def("verify", verify, py::arg("board"), py::arg("solution"),
             R"(verify(board, solution, *, analyze=False, **options) -> Verdict

Replays moves, given as text or as a list, and says how far from optimal they are.)");
  module.def("estimate", estimate, py::arg("board"), py::arg("heuristic") = py::none(),
             R"(estimate(board, heuristic="manhattan", **options) -> int

A heuristic's value for a solvable board; for a list of heuristics, their maximum.)");
  module.def("build_tables", build_tables, py::arg("size"),
             R"(build_tables(size, *, preset="standard", partition=None, catalogue=None, **options)

Builds tables in the table folder, as loyd pdb build does, and lists their files.)");
}

}  // namespace loyd::python
