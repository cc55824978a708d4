// Internal. The fields in which every record says what its search did.
#pragma once

#include <nlohmann/json.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/base/result.hpp"

namespace loyd::io {

struct WorkFields {
  std::string_view algorithm;
  std::optional<std::string_view> heuristic = {};
  Counters counters = {};
  std::uint64_t stored = 0;  ///< Left out if 0, with `stored_bytes`.
  std::size_t stored_bytes = 0;
  int threads = 1;
  double seconds = 0;
  double setup_seconds = 0;

  void add_to(nlohmann::ordered_json& json) const {
    json["algorithm"] = algorithm;
    if (heuristic) json["heuristic"] = *heuristic;
    add_counters(json, counters);
    if (stored > 0) {
      json["stored"] = stored;
      json["stored_bytes"] = stored_bytes;
    }
    json["threads"] = threads;
    json["seconds"] = seconds;
    json["setup_seconds"] = setup_seconds;
  }

  static void add_counters(nlohmann::ordered_json& json, const Counters& counted) {
    json["expanded"] = counted.expanded;
    json["generated"] = counted.generated;
  }
};

}  // namespace loyd::io
