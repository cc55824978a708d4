#include "tools/html/route_page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

#include "tools/io/records/trace_line.hpp"

namespace loyd::html {
namespace {

/// Drops digits that the page does not show, to keep it small. An infinite cost becomes null.
io::Json rounded_cost(double cost) {
  const bool has_spare_digits = cost >= 1 && cost < 1e12;
  return io::plain_number(has_spare_digits ? std::round(cost * 1000) / 1000 : cost);
}

}  // namespace

void ExpansionLog::attach(routes::RouteQuery& query) {
  from_ = drawing_.mark(query.from);
  to_ = drawing_.mark(query.to);
  query.trace = [this, other = std::move(query.trace)](const RouteExpansion& expansion) {
    if (other) other(expansion);
    add(expansion);
  };
}

void ExpansionLog::add(const RouteExpansion& expansion) {
  ++step_;
  if (detailed_.size() <= kMaxDetailedSteps) detailed_.emplace_back();
  detailed_.back() = expansion;
  const Mark mark = drawing_.mark(expansion.node.state);
  assert(mark < seen_.size());
  if (seen_[mark]) return;
  seen_[mark] = true;
  marks_.add(mark);
  steps_.add(step_);
}

/// The open list is left out on a map of pixels, whose batches often have thousands of queries.
io::Json ExpansionLog::expansion_json(const RouteExpansion& expansion) const {
  const auto node_json = [&](const auto& node) {
    return io::Json::array({drawing_.mark(node.state), rounded_cost(node.g), rounded_cost(node.h),
                            rounded_cost(node.f)});
  };
  io::Json json{{"node", node_json(expansion.node)}};
  if (expansion.bound) json["bound"] = rounded_cost(*expansion.bound);
  if (expansion.backward) json["backward"] = true;
  if (!drawing_.has_edges()) return json;
  for (std::size_t i = 0; i < std::min(kMaxOpenNodes, expansion.open.size()); ++i) {
    json["open"].push_back(node_json(expansion.open[i]));
  }
  return json;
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
                {"path", path.text()},
                {"edge_costs", drawing_.edge_costs(route.path)}};
  io::Json& expansions = json["expansions"] = io::Json::array();
  for (const RouteExpansion& expansion : detailed_) expansions.push_back(expansion_json(expansion));
  if (route.status != Status::unsolvable) json["lower_bound"] = route.lower_bound;
  if (record.unexpected()) json["contradicts"] = *record.query.expected;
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
  return make_results_page(
      fmt::format("loyd route: {}", map_name),
      {"controls.css", "route.css", "transport.js", "picker.js", "map.js", "labeller.js",
       "map_graph.js", "map_view.js", "expansion_table.js", "route.js"},
      std::move(data), queries);
}

}  // namespace loyd::html
