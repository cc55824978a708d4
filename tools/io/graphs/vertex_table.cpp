#include "tools/io/graphs/vertex_table.hpp"

#include <fmt/core.h>

#include <cmath>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>

#include "tools/io/graphs/csv_table.hpp"

namespace loyd::io {
namespace {

/// The headings of a table whose rows are a place and its `numbers`, each given as a title and its
/// synonyms. The place comes first, and OSMnx's heading for the place comes last.
std::vector<ColumnHeadings> vertex_headings(
    std::initializer_list<std::pair<const char*, const char*>> numbers) {
  constexpr auto kAny = ColumnHeadings::Suffix::any;
  std::vector<ColumnHeadings> headings{{"place", "name city town node vertex id station", kAny}};
  for (const auto& [title, synonyms] : numbers) headings.push_back({title, synonyms, kAny, true});
  headings.push_back({"osmid"});
  return headings;
}

/// Fills `values` by calling `read_value` for each row, and returns the places that have no row.
template <class Value, class Read>
std::vector<Vertex> read_vertex_values(CsvTable& table, const std::vector<ColumnHeadings>& headings,
                                       const NamedGraph& graph, const NoteHandler& on_note,
                                       std::vector<Value>& values, Read read_value) {
  // OSMnx knows a node by its osmid, but pgRouting has an osm_id beside the id that it uses.
  const bool by_osmid = !table.find(headings.front()) && table.find(headings.back());
  const CsvColumn place = table.require(by_osmid ? headings.back() : headings.front(), 0);
  values.resize(graph.graph.size());
  std::vector<bool> given(values.size());
  for (bool noted = false; table.next();) {
    table.check_width(headings.size() - 1);
    const std::string name(table.name(place));
    const std::optional<Vertex> vertex = graph.find(name);
    if (!vertex) {
      // A first row with no place and no number is a header in words that are not known.
      const bool is_header = table.rows_read() == 1 && count_number_cells(table.row()) == 0;
      if (is_header || std::exchange(noted, true)) continue;
      on_note(
          table.error(graph.unknown_name_message(name) + "; rows like this are skipped").what());
      continue;
    }
    const Value value = read_value();
    if (given[*vertex] && values[*vertex] != value) {
      throw table.error(fmt::format("{} was given another value above", text::in_quotes(name)));
    }
    given[*vertex] = true;
    values[*vertex] = value;
  }
  std::vector<Vertex> missing;
  for (Vertex vertex = 0; vertex < given.size(); ++vertex) {
    if (!given[vertex]) missing.push_back(vertex);
  }
  return missing;
}

std::string summarise_places(const NamedGraph& graph, const std::vector<Vertex>& places) {
  return text::in_quotes(graph.name(places[0])) +
         (places.size() > 1 ? fmt::format(" and {} more", places.size() - 1) : "");
}

}  // namespace

std::vector<double> read_estimates(text::TextFile& file, const NamedGraph& graph,
                                   const NoteHandler& on_note) {
  const auto headings = vertex_headings({{"estimate", "h heuristic distance cost km"}});
  CsvTable table(file, headings, "use the headings place,estimate");
  const CsvColumn estimate = table.require(headings[1], 1);
  std::vector<double> estimates;
  const auto missing = read_vertex_values(table, headings, graph, on_note, estimates,
                                          [&] { return table.non_negative(estimate); });
  if (missing.size() == estimates.size()) throw file.error(0, "it names no place of the graph");
  if (!missing.empty()) {
    on_note(file.error(0, "no estimate for " + summarise_places(graph, missing) + "; 0 is used")
                .what());
  }
  return estimates;
}

std::vector<Point> read_coordinates(text::TextFile& file, const NamedGraph& graph,
                                    const NoteHandler& on_note) {
  const auto headings =
      vertex_headings({{"x", "longitude lon long lng easting"}, {"y", "latitude lat northing"}});
  CsvTable table(file, headings, "use the headings place,x,y or place,lat,lon");
  const CsvColumn x = table.require(headings[1], 1);
  const CsvColumn y = table.require(headings[2], 2);
  const bool degrees = heading_words(table.header()[y.index]).starts_with("lat");
  std::vector<Point> points;
  const auto missing = read_vertex_values(table, headings, graph, on_note, points, [&] {
    const Point point{table.number(x), table.number(y)};
    if (!degrees) return point;
    if (std::abs(point.y) > 90) throw table.error("a latitude is from -90 to 90 degrees");
    return Point::on_globe(point.x, point.y);
  });
  if (!missing.empty())
    throw file.error(0, "no coordinates for " + summarise_places(graph, missing));
  return points;
}

}  // namespace loyd::io
