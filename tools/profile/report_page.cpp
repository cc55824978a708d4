#include <nlohmann/json.hpp>

#include "tools/html/page.hpp"
#include "tools/profile/report.hpp"
#include "tools/profile/tables.hpp"

namespace loyd::profile {

std::string profile_page(const Records& records) {
  io::Json data;
  data["preamble"] = profile_preamble(records[0]);
  data["records"] = data["tables"] = io::Json::array();
  for (const io::Json& record : records) {
    if (record["record"] != "board") data["records"].push_back(record);
  }
  for (const ProfileTable& table : profile_tables(records)) {
    data["tables"].push_back({{"title", table.title},
                              {"legend", table.legend},
                              {"numeric", table.numeric},
                              {"rows", table.rows}});
  }
  return html::make_page("loyd profile",
                         {"profile.css", "chart.min.js", "profile_charts.js", "profile.js"}, data);
}

}  // namespace loyd::profile
