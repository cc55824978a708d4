#include "tools/io/boards/board_json.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>
#include <vector>

namespace loyd::io {
namespace {

void parse_object(const std::string& text, std::optional<Size> stated, ParsedBoard& parsed) {
  constexpr int kMaxDepth = 8;
  const auto limit_depth = [](int depth, auto /*event*/, auto& /*value*/) {
    if (depth > kMaxDepth) text::refuse_input("the JSON is nested too deeply");
    return true;
  };
  const auto object = nlohmann::json::parse(text, limit_depth, false);
  if (!object.is_object()) text::refuse_input("this is not valid JSON");
  std::vector<std::string> keys;
  for (const auto& item : object.items()) keys.push_back(item.key());
  const std::vector<BoardFields::Member> members = BoardFields::members_for(keys);
  BoardFields fields;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const nlohmann::json& value = object[keys[i]];
    if (members[i] == nullptr || value.is_null()) continue;
    fields.*members[i] = value.is_string() ? value.get<std::string>() : value.dump();
  }
  fields.parse(stated, parsed);
  const bool is_result = object.contains("status");
  for (std::size_t i = 0; i < keys.size(); ++i) {
    // A width with no height gives no size, and may be meant for the option --width.
    const bool is_lone_width = members[i] == &BoardFields::width && fields.height.empty() &&
                               fields.width != std::to_string(parsed.board->size.width);
    // Likewise, `moves` may be meant for the option --moves.
    if (members[i] == nullptr || is_lone_width ||
        (members[i] == &BoardFields::moves && text::is_among(fields.moves, "tile blank numbers")))
      parsed.request.read(keys[i], object[keys[i]], is_result);
  }
}

}  // namespace

BoardJson::BoardJson(text::TextFile& file)
    : file_(file),
      line_(file.next().value_or("")),
      is_one_line_request_(file.streamed() && text::trimmed(line_).starts_with('{')) {}

/// A request in a stream is answered as it arrives. Elsewhere an object may go on in the next line,
/// unless that line starts an object of its own where none can stand.
bool BoardJson::continue_on_next_line() {
  if (is_one_line_request_) return false;
  const bool value_expected =
      text::trimmed(line_).find_last_of(":[,") + 1 == text::trimmed(line_).size();
  const std::optional<std::string_view> next = file_.next();
  if (!next) return false;
  if (next->starts_with('{') && (!value_expected || next->ends_with('}'))) {
    file_.put_back(file_.line(), *next);
    return false;
  }
  line_ = *next;
  position_ = 0;
  return true;
}

std::string BoardJson::take_object() {
  std::string object;
  int depth = 0;
  bool in_string = false;
  bool escaped = false;
  while (object.empty() || depth > 0) {
    if (position_ == line_.size()) {
      if (in_string || !continue_on_next_line()) break;
      continue;
    }
    const char c = line_[position_++];
    if (object.size() <= text::TextFile::kMaxLine) object += c;
    if (std::exchange(escaped, false)) continue;
    escaped = in_string && c == '\\';
    in_string ^= c == '"';
    if (!in_string && c == '{') ++depth;
    if (!in_string && c == '}') --depth;
  }
  if (object.size() > text::TextFile::kMaxLine)
    text::refuse_input("the object is longer than 1 MB");
  return object;
}

bool BoardJson::next(std::optional<Size> stated, ParsedBoard& parsed) {
  position_ = std::min(line_.size(), line_.find_first_not_of(" \t,[]", position_));
  if (position_ == line_.size()) return false;
  parsed.line = file_.line();
  if (line_[position_] != '{') {
    position_ = line_.size();
    text::refuse_input("this is not valid JSON");
  }
  parse_object(take_object(), stated, parsed);
  return true;
}

}  // namespace loyd::io
