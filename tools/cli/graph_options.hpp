// Internal. The options that say how to read a graph, and what comes with it.
#pragma once

#include <algorithm>
#include <sstream>
#include <string>
#include <vector>

#include "tools/cli/options.hpp"
#include "tools/routes/route_map.hpp"
#include "tools/text/text_file.hpp"

namespace loyd::cli {

/// Adds --columns, which needs `file`, the option that names the graph.
inline void add_columns_option(CLI::App& command, CLI::Option* file, io::EdgeColumnNames& columns) {
  const auto store = [&columns](const std::string& text) {
    std::vector<std::string> names;
    std::istringstream list(text);
    for (std::string name; std::getline(list, name, ',');) names.emplace_back(text::trimmed(name));
    if (names.size() < 2 || names.size() > 3 || std::ranges::count(names, "") > 0 ||
        names[0] == names[1]) {
      throw Error(Fault::input,
                  "--columns takes two or three different headings, as in FROM,TO,COST");
    }
    if (names.size() == 3 && !columns.cost.empty() && columns.cost != names[2]) {
      throw Error(Fault::input, "--cost and --columns name different costs");
    }
    columns = {names[0], names[1], names.size() == 3 ? names[2] : columns.cost};
  };
  add_parsed_option(command, "--columns", "FROM,TO[,COST]", store,
                    "The headings of an edge's two ends, and of its cost")
      ->needs(file);
}

/// Adds the options that describe a map. They need `file`, the option that names the graph.
inline void add_route_map_options(CLI::App& command, CLI::Option* file,
                                  routes::RouteMapFiles& files) {
  add_option(command, "--estimates", "FILE", files.estimates,
             "A CSV of place,estimate for the goal")
      ->needs(file);
  add_option(command, "--coordinates", "FILE", files.coordinates,
             "A CSV of place,x,y or place,lat,lon, or a DIMACS .co file")
      ->needs(file);
  add_option(command, "--cost", "NAME", files.columns.cost,
             "The column of the edge list that has the costs")
      ->needs(file);
  // Callbacks run in this order, so --columns can see what --cost has stored.
  add_columns_option(command, file, files.columns);
  CLI::Option* const one_way = command.add_flag_callback(
      "--one-way,--directed", [&files] { files.directedness = io::Directedness::directed; },
      "Edges go one way unless their row says otherwise (so do DIMACS arcs)");
  command
      .add_flag_callback(
          "--two-way,--undirected", [&files] { files.directedness = io::Directedness::undirected; },
          "Edges go both ways unless their row says otherwise (so do a CSV's)")
      ->needs(file)
      ->excludes(one_way->needs(file));
}

}  // namespace loyd::cli
