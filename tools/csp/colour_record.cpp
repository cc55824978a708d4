#include "tools/csp/colour_record.hpp"

#include <fmt/format.h>

#include <iterator>

#include "tools/io/records/record.hpp"
#include "tools/io/records/work_fields.hpp"

namespace loyd::csp {
namespace {

std::string some_colours(std::uint32_t count) {
  return fmt::format("{} colour{}", count, count == 1 ? "" : "s");
}

}  // namespace

std::string ColourRecord::json() const {
  const bool proper = !colouring.colours.empty() && colouring.conflicts == 0;
  io::Json json{{"status", status_name(colouring.status)}};
  if (proper) json["colors"] = colouring.count;
  json["lower_bound"] = colouring.lower_bound;
  if (allowed) json["allowed"] = *allowed;
  if (colouring.conflicts > 0) json["conflicts"] = colouring.conflicts;
  if (!colouring.reason.empty()) json["reason"] = colouring.reason;
  json["vertices"] = instance.graph.size();
  json["edges"] = instance.graph.edge_count();
  io::Json& clique = json["clique"] = io::Json::array();
  for (const Vertex member : colouring.clique) clique.push_back(instance.name(member));
  json["seed"] = strategy.seed;
  io::WorkFields{.algorithm = technique_name(strategy.technique),
                 .counters = colouring.counters,
                 .threads = threads,
                 .seconds = seconds,
                 .setup_seconds = setup_seconds}
      .add_to(json);
  std::string line = io::json_line(json);
  if (colouring.colours.empty()) return line;
  // An ordered JSON object takes quadratic time to fill.
  line.replace(line.size() - 1, 1, proper ? R"(,"assignment":{)" : R"(,"best_attempt":{)");
  for (Vertex vertex = 0; vertex < instance.graph.size(); ++vertex) {
    const std::string name = instance.name(vertex);
    fmt::format_to(std::back_inserter(line), "{}:{},",
                   instance.names.size() > 0 ? io::json_line(name) : '"' + name + '"',
                   colouring.colours[vertex]);
  }
  line.replace(line.size() - 1, 1, "}}");
  return line;
}

std::string ColourRecord::text() const {
  if (colouring.status == Status::unsolvable) {
    return fmt::format("no colouring with {} (proved)", some_colours(*allowed));
  }
  if (colouring.colours.empty()) return "stopped with no colouring";
  std::string text;
  if (colouring.status == Status::limit) {
    text = fmt::format("no colouring found; the best attempt with {} has {} conflicting edge{}",
                       some_colours(*allowed), colouring.conflicts,
                       colouring.conflicts == 1 ? "" : "s");
  } else if (colouring.status == Status::optimal) {
    text = some_colours(colouring.count) + " (optimal)";
  } else {
    text = fmt::format("{} (not proved optimal; at least {})", some_colours(colouring.count),
                       colouring.lower_bound);
  }
  std::vector<std::string> classes(colouring.count);
  for (Vertex vertex = 0; vertex < instance.graph.size(); ++vertex) {
    std::string& members = classes[colouring.colours[vertex]];
    const std::string name = instance.name(vertex);
    members += members.empty() ? " " : ", ";
    members += name.find(',') == std::string::npos ? name : '"' + name + '"';
  }
  for (std::uint32_t colour = 0; colour < colouring.count; ++colour) {
    fmt::format_to(std::back_inserter(text), "\n{}:{}", colour, classes[colour]);
  }
  return text;
}

}  // namespace loyd::csp
