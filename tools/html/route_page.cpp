#include "tools/html/route_page.hpp"

#include <fmt/core.h>

#include <cassert>
#include <utility>

namespace loyd::html {

void ExpansionLog::attach(routes::RouteQuery& query) {
  from_ = drawing_.mark(query.from);
  to_ = drawing_.mark(query.to);
  query.trace =
      [this, other = std::move(query.trace)](const Expansion<routes::Location, double>& expansion) {
        if (other) other(expansion);
        ++step_;
        const Mark mark = drawing_.mark(expansion.node.state);
        assert(mark < seen_.size());
        if (seen_[mark]) return;
        seen_[mark] = true;
        marks_.add(mark);
        steps_.add(step_);
      };
}

io::Json ExpansionLog::json(const routes::RouteRecord& record) const {
  const routes::Route& route = *record.route;
  PackedNumbers path;
  for (const routes::Location location : route.path) path.add(drawing_.mark(location));
  io::Json json{{"algorithm", record.algorithm},
                {"heuristic", record.heuristic},
                {"status", status_name(route.status)},
                {"reason", record.reason},
                {"expanded", route.counters.expanded},
                {"start", from_},
                {"goal", to_},
                {"length", step_},
                {"marks", marks_.text()},
                {"steps", steps_.text()},
                {"path", path.text()}};
  if (route.solved()) json["cost"] = route.cost;
  return json;
}

io::Json route_entry(const routes::RouteRecord& record, io::Json::array_t searches) {
  return {{"id", std::to_string(record.id)},
          {"from", record.query.from},
          {"to", record.query.to},
          {"status", record.route ? status_name(record.route->status) : "invalid"},
          {"reason", record.query.error},
          {"searches", std::move(searches)}};
}

ResultsPage route_page(std::string_view map_name, const MapDrawing& drawing,
                       const PageEntries& queries) {
  io::Json data;
  data["map"] = drawing.json();
  return make_results_page(fmt::format("loyd route: {}", map_name),
                           {"controls.css", "route.css", "transport.js", "picker.js", "map.js",
                            "map_graph.js", "map_view.js", "route.js"},
                           std::move(data), queries);
}

}  // namespace loyd::html
