// Internal. A page that replays searches on their map.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tools/html/map_drawing.hpp"
#include "tools/html/page.hpp"
#include "tools/routes/route_record.hpp"

namespace loyd::html {

/// Records the step at which a search first expanded each mark, and the g, h and f of the first
/// expansions and of the last. The log's size is bounded by the number of marks, however long the
/// search is.
class ExpansionLog {
 public:
  /// `drawing` must outlive the log.
  explicit ExpansionLog(const MapDrawing& drawing) : drawing_(drawing), seen_(drawing.marks()) {}

  /// Makes the query's search report to this log, as well as to any tracer that it has.
  void attach(routes::RouteQuery& query);

  /// The finished search, for `route_entry`.
  [[nodiscard]] io::Json json(const routes::RouteRecord& record) const;

 private:
  using RouteExpansion = Expansion<routes::Location, double>;

  static constexpr std::size_t kMaxDetailedSteps = 200;
  static constexpr std::size_t kMaxOpenNodes = 3;

  void add(const RouteExpansion& expansion);
  [[nodiscard]] io::Json expansion_json(const RouteExpansion& expansion) const;

  const MapDrawing& drawing_;
  std::vector<bool> seen_;
  PackedNumbers marks_;
  PackedNumbers steps_;
  std::vector<RouteExpansion> detailed_;  // The first expansions, and then the latest.
  std::int64_t step_ = 0;
  Mark from_ = 0;
  Mark to_ = 0;
};

/// A query, with the searches to draw side by side. An invalid query has no searches.
[[nodiscard]] io::Json route_entry(const routes::RouteRecord& record, io::Json::array_t searches);

[[nodiscard]] ResultsPage route_page(std::string_view map_name, const MapDrawing& drawing,
                                     const PageEntries& queries);

}  // namespace loyd::html
