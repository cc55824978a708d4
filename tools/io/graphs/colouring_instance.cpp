#include "tools/io/graphs/colouring_instance.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "tools/io/graphs/dimacs_lines.hpp"
#include "tools/io/graphs/dimacs_routes.hpp"
#include "tools/io/graphs/neighbour_list.hpp"

namespace loyd::io {
namespace {

bool is_colouring_problem(std::string_view problem) {
  return problem == "edge" || problem == "edges" || problem == "col";
}

/// A file that has lost its first lines is still not read as CSV.
bool is_dimacs_colouring(text::TextFile& file) {
  const auto is_edge_line = [](std::string_view line) {
    return text::take_word(line) == "e" && text::to_number<Vertex>(text::take_word(line)) &&
           text::to_number<Vertex>(text::take_word(line));
  };
  return file.has_extension(".col") || is_colouring_problem(dimacs_problem_type(file)) ||
         std::ranges::any_of(file.head(), is_edge_line);
}

/// Published files count the lines, or the edges, or each edge both ways. Any other number means
/// that lines were lost or added, and a colouring of what is left would mislead.
void check_edge_count(const text::TextFile& file, std::uint64_t stated_on, std::size_t stated,
                      std::size_t lines, std::size_t edges, const NoteHandler& on_note) {
  if (stated == lines || stated == edges) return;
  const std::string cause = fmt::format("it states {} edges, but the file has {}", stated, lines);
  if (stated != 2 * lines || lines != edges) throw file.error(stated_on, cause);
  on_note(file.error(stated_on, cause + "; each is taken to be counted both ways").what());
}

ColouringInstance read_dimacs_colouring(text::TextFile& file, const Limits& limits,
                                        const NoteHandler& on_note) {
  const std::string_view kind = dimacs_problem_type(file);
  const bool arcs = kind == "sp";
  const auto problem = read_problem_line(
      file, fmt::format("p {} VERTICES EDGES", arcs || is_colouring_problem(kind) ? kind : "edge"));
  const std::size_t vertices =
      file.whole("number of vertices", problem[0], 1, colouring::SimpleGraph::kMaxVertices);
  const std::size_t stated =
      file.whole("number of edges", problem[1], 0, colouring::SimpleGraph::kMaxEdges);
  const std::uint64_t stated_on = file.line();
  ColouringInstance instance;
  file.need_memory(instance.bytes_to_build(vertices, stated));
  colouring::VertexPairs edges;
  std::set<Vertex> looped;
  std::size_t lines = 0;
  // A line that begins with n gives a vertex a weight.
  while (const auto words = next_dimacs_line(file, arcs ? "a FROM TO COST" : "e FROM TO", "n ")) {
    const Vertex from = file.whole("vertex", (*words)[0], 1, vertices);
    const Vertex to = file.whole("vertex", (*words)[1], 1, vertices);
    ++lines;
    if (from == to) {
      if (looped.empty()) {
        on_note(file.error(fmt::format("vertex {} is adjacent to itself; loops are ignored", from))
                    .what());
      }
      looped.insert(from);
      continue;
    }
    edges.emplace_back(from - 1, to - 1);
    if (edges.size() > stated) file.need_memory(instance.bytes_to_build(vertices, edges.size()));
  }
  instance.graph = colouring::SimpleGraph(vertices, edges, limits);
  check_edge_count(file, stated_on, stated, lines, instance.graph.edge_count() + looped.size(),
                   on_note);
  return instance;
}

}  // namespace

ColouringInstance read_colouring_instance(const std::string& path, const EdgeColumnNames& columns,
                                          const Limits& limits, const NoteHandler& on_note) {
  text::TextFile file(path, limits);
  if (!is_dimacs_colouring(file) && !is_dimacs(file)) {
    return read_neighbour_list(file, columns, limits, on_note);
  }
  if (!columns.from.empty()) throw file.error(0, "--columns needs a CSV file");
  return read_dimacs_colouring(file, limits, on_note);
}

}  // namespace loyd::io
