#include "loyd/tools/io/vertex_table.hpp"

#include <fmt/core.h>

#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "loyd/tools/io/csv_table.hpp"

namespace loyd {
namespace {

/// A table whose rows are a place and its numbers.
struct VertexTable {
  VertexTable(TextFile& file, const std::vector<ColumnHeadings>& value_headings,
              std::string_view header)
      : table(file, with_place_headings(value_headings),
              fmt::format("use the headings {}", header)) {
    if (table.has_header()) {
      // OSMnx knows a node by its osmid, but pgRouting has an osm_id beside the id that it uses.
      place = table.require(!table.find(kPlace) && table.find(kOsmId) ? kOsmId : kPlace);
    }
    for (const ColumnHeadings& headings : value_headings) {
      values.push_back(table.has_header() ? table.require(headings)
                                          : CsvColumn{values.size() + 1, headings.title});
    }
  }

  static std::vector<ColumnHeadings> with_place_headings(std::vector<ColumnHeadings> headings) {
    headings.insert(headings.end(), {kPlace, kOsmId});
    return headings;
  }

  static inline const ColumnHeadings kPlace{"place", "name city town node vertex id station",
                                            ColumnHeadings::Suffix::any};
  static inline const ColumnHeadings kOsmId{"osmid"};

  CsvTable table;
  CsvColumn place{0, "place"};
  std::vector<CsvColumn> values;
};

/// Fills `values` by calling `read_value` for each row, and returns the places that have no row.
template <class Value, class Read>
std::vector<Vertex> read_vertex_values(VertexTable& input, const NamedGraph& graph,
                                       const NoteHandler& on_note, std::vector<Value>& values,
                                       Read read_value) {
  CsvTable& table = input.table;
  values.resize(graph.graph.size());
  std::vector<bool> given(values.size());
  for (bool noted = false; table.next();) {
    table.check_width(1 + input.values.size());
    const std::string name(table.name(input.place));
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
      throw table.error(fmt::format("{} was given another value above", in_quotes(name)));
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
  return in_quotes(graph.name(places[0])) +
         (places.size() > 1 ? fmt::format(" and {} more", places.size() - 1) : "");
}

ColumnHeadings number_headings(std::string title, std::string synonyms) {
  return {std::move(title), std::move(synonyms), ColumnHeadings::Suffix::any, true};
}

}  // namespace

std::vector<double> read_estimates(TextFile& file, const NamedGraph& graph,
                                   const NoteHandler& on_note) {
  VertexTable input(file, {number_headings("estimate", "h heuristic distance cost km")},
                    "place,estimate");
  std::vector<double> estimates;
  const auto missing = read_vertex_values(
      input, graph, on_note, estimates, [&] { return input.table.non_negative(input.values[0]); });
  if (missing.size() == estimates.size()) throw file.error(0, "it names no place of the graph");
  if (!missing.empty()) {
    on_note(file.error(0, "no estimate for " + summarise_places(graph, missing) + "; 0 is used")
                .what());
  }
  return estimates;
}

std::vector<Point> read_coordinates(TextFile& file, const NamedGraph& graph,
                                    const NoteHandler& on_note) {
  VertexTable input(file,
                    {number_headings("x", "longitude lon long lng easting"),
                     number_headings("y", "latitude lat northing")},
                    "place,x,y or place,lat,lon");
  CsvTable& table = input.table;
  const bool degrees = heading_words(table.header()[input.values[1].index]).starts_with("lat");
  std::vector<Point> points;
  const auto missing = read_vertex_values(input, graph, on_note, points, [&] {
    const Point point{table.number(input.values[0]), table.number(input.values[1])};
    if (!degrees) return point;
    if (std::abs(point.y) > 90) throw table.error("a latitude is from -90 to 90 degrees");
    return Point::on_globe(point.x, point.y);
  });
  if (!missing.empty())
    throw file.error(0, "no coordinates for " + summarise_places(graph, missing));
  return points;
}

}  // namespace loyd
