#include "tools/routes/route_record.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "tools/io/records/trace_line.hpp"
#include "tools/io/records/work_fields.hpp"

namespace loyd::routes {
namespace {

/// Rounds to 15 digits, so that the sum of 0.1 and 0.2 is written as 0.3.
io::Json cost_json(double cost) {
  if (cost != std::floor(cost))
    cost = text::to_number<double>(fmt::format("{:.15g}", cost)).value_or(cost);
  return io::plain_number(cost);
}

void add_route_work(io::Json& json, const RouteRecord& record) {
  const Route& route = *record.route;
  io::WorkFields{record.algorithm,   record.heuristic, route.counters, route.stored,
                 route.stored_bytes, record.threads,   record.seconds, record.setup_seconds}
      .add_to(json);
  io::Json& iterations = json["iterations"] = io::Json::array();
  for (const auto& [bound, counters] : route.iterations) {
    io::Json& iteration = iterations.emplace_back();
    iteration["bound"] = cost_json(bound);
    io::WorkFields::add_counters(iteration, counters);
  }
}

}  // namespace

bool RouteRecord::unexpected() const {
  if (!route || !query.expected) return false;
  // Published scenarios are rounded to two decimals, or to six digits.
  const double slack = 0.01 + (1e-5 * *query.expected);
  return route->status == Status::unsolvable || route->lower_bound > *query.expected + slack ||
         (route->solved() && route->cost < *query.expected - slack);
}

io::Json RouteRecord::json(const RouteMap& map) const {
  io::Json json = io::Json::object();
  json.get_ref<io::Json::object_t&>().reserve(20);
  json["id"] = std::to_string(id);
  if (!query.from.empty()) json["from"] = query.from;
  if (!query.to.empty()) json["to"] = query.to;
  if (!route) {
    json["status"] = "invalid";
    json["error"] = query.error;
    return json;
  }
  json["status"] = status_name(route->status);
  if (route->solved()) json["cost"] = cost_json(route->cost);
  if (route->status != Status::unsolvable) json["lower_bound"] = cost_json(route->lower_bound);
  if (query.expected) json["expected"] = cost_json(*query.expected);
  if (route->solved()) {
    io::Json& path = json["path"] = io::Json::array();
    const Grid* const grid = map.grid();
    for (const Location location : route->path) {
      path.push_back(grid ? io::Json::array({grid->x(location), grid->y(location)})
                          : io::Json(map.name(location)));
    }
  }
  if (!reason.empty()) json["reason"] = reason;
  add_route_work(json, *this);
  return json;
}

std::string RouteRecord::text(const RouteMap& map) const {
  if (!route) return fmt::format("query {}: invalid", id);
  std::string line = fmt::format("{} to {}: ", query.from, query.to);
  if (route->status == Status::unsolvable) return line + "no route";
  if (!route->solved()) {
    return line + fmt::format("stopped; a route costs at least {:.15g}", route->lower_bound);
  }
  const int digits = map.grid() ? 10 : 15;
  const std::string proof =
      route->status == Status::optimal
          ? "optimal"
          : fmt::format("not proved optimal; at least {:.{}g}", route->lower_bound, digits);
  line += fmt::format("cost {:.{}g} ({})  {}", route->cost, digits, proof, query.from);
  for (std::size_t i = 1; i < route->path.size(); ++i) line += " > " + map.name(route->path[i]);
  return line;
}

}  // namespace loyd::routes
