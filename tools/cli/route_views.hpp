// Internal. The picture of `route`: --html and --compare.
#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tools/cli/page_file.hpp"
#include "tools/cli/session.hpp"
#include "tools/html/route_page.hpp"

namespace loyd::cli {

struct RouteViewOptions {
  std::optional<std::string> html;
  std::vector<std::string> compared;

  void add_to(CLI::App& command);
};

class RouteViews {
 public:
  using Search = std::function<void(routes::RouteQuery, routes::RouteRecord&)>;

  /// Throws for a bad --compare, and as PageFile does.
  RouteViews(const RouteViewOptions& options, const routes::RouteMapFiles& files,
             const std::optional<std::string>& scenarios, Session& session);

  /// Call it once, before any search. `map` must outlive the searches.
  void draw(const routes::RouteMap& map);

  /// Calls `search` with the query and the record. For a page it watches the search, then runs the
  /// algorithms of --compare, and returns what they all did. Any thread may call it.
  [[nodiscard]] io::Json::array_t watch(const routes::RouteQuery& query,
                                        routes::RouteRecord& record, const Search& search) const;

  /// Call it for each result, in order.
  void add(const routes::RouteRecord& record, const io::Json::array_t& searches);
  void finish();

 private:
  Session& session_;
  std::string map_name_;
  std::vector<Method> compared_;
  std::optional<PageFile> file_;
  std::optional<html::MapDrawing> drawing_;
  html::PageEntries page_;
  bool only_refusals_ = true;
  std::atomic<bool> full_ = false;
};

}  // namespace loyd::cli
