#include "tools/cli/route_views.hpp"

#include <fmt/core.h>

#include <utility>

namespace loyd::cli {

void RouteViewOptions::add_to(CLI::App& command) {
  add_html_option(command, html, "Write a page that replays the search on the map");
  command
      .add_option("--compare", compared,
                  "Also run this algorithm, and draw it beside the other; it may be repeated")
      ->type_name("ALGORITHM")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->needs("--html");
}

RouteViews::RouteViews(const RouteViewOptions& options, const routes::RouteMapFiles& files,
                       const std::optional<std::string>& scenarios, Session& session)
    : session_(session),
      map_name_(files.map == "-" ? "standard input" : std::filesystem::path(files.map).filename()) {
  for (const std::string& name : options.compared) {
    compared_.push_back(choose_method(name, Algorithm::astar, {}, {}, {}));
  }
  if (!options.html) return;
  file_.emplace(*options.html, std::vector{files.map, files.estimates.value_or(""),
                                           files.coordinates.value_or(""), scenarios.value_or("")});
}

void RouteViews::draw(const routes::RouteMap& map) {
  if (file_) drawing_.emplace(map);
}

io::Json::array_t RouteViews::watch(const routes::RouteQuery& query, routes::RouteRecord& record,
                                    const Search& search) const {
  io::Json::array_t searches;
  if (!drawing_ || full_) {
    search(query, record);
    return searches;
  }
  const auto run = [&](routes::RouteQuery watched, routes::RouteRecord& result) {
    html::ExpansionLog expansion_log(*drawing_);
    expansion_log.watch(watched);
    search(std::move(watched), result);
    searches.push_back(expansion_log.json(result));
  };
  run(query, record);
  for (const Method& method : compared_) {
    routes::RouteRecord other{record.id, record.query};
    run({.from = query.from, .to = query.to, .method = method}, other);
  }
  return searches;
}

void RouteViews::add(const routes::RouteRecord& record, const io::Json::array_t& searches) {
  if (!file_) return;
  page_.add([&] { return html::route_entry(record, searches); });
  full_ = page_.full();
  only_refusals_ = only_refusals_ && searches.empty();
  if (page_.left_out() == 1) {
    session_.console.note(fmt::format("{}the page is full from here on; it holds {}",
                                      record.query.prefix, html::PageEntries::kLimits));
  }
}

void RouteViews::finish() {
  if (file_) file_->write(html::route_page(map_name_, *drawing_, page_), only_refusals_);
}

}  // namespace loyd::cli
