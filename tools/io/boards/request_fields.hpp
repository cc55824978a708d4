// Internal. The fields with which a JSON object says how its board is to be solved.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "engine/domains/tiles/board.hpp"

namespace loyd {
struct SolveOptions;
}  // namespace loyd

namespace loyd::io {

/// A field that is absent or null is empty. Names are compared without case, `-` or `_`.
struct RequestFields {
  std::optional<double> time_limit = {};
  std::optional<std::uint64_t> node_limit = {};
  std::optional<bool> fast = {};
  std::optional<std::vector<Tile>> known_tiles = {};
  /// The names of the fields that nothing reads, apart from those of loyd's own results.
  std::vector<std::string> unread = {};

  /// Reads a field that does not describe the board. `in_result` says that the object is one of
  /// loyd's results. Throws Fault::input.
  void read(const std::string& name, const nlohmann::json& value, bool in_result);

  /// Each field that is given replaces the option of the same name.
  void apply_to(SolveOptions& options) const;
};

/// Writes one note for each option that the input names in a field which is then ignored.
class IgnoredFieldNotes {
 public:
  /// `applies_requests` says whether the caller uses `RequestFields::apply_to`.
  IgnoredFieldNotes(const std::vector<std::string>& option_names, bool applies_requests,
                    std::function<void(const std::string&)> on_note);

  void check(const RequestFields& fields, std::string_view place);

 private:
  void note_once(std::string_view field, std::string_view place);

  std::set<std::string> unnoted_;
  bool applies_requests_;
  std::function<void(const std::string&)> on_note_;
};

}  // namespace loyd::io
