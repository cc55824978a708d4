#include "tools/csp/queens_record.hpp"

#include <fmt/format.h>

#include <charconv>

#include "tools/io/records/record.hpp"
#include "tools/io/records/work_fields.hpp"

namespace loyd::csp {
namespace {

/// Wider boards do not fit 80 columns.
constexpr std::uint32_t kMaxQueensDrawn = 40;

/// There may be too many to hold as JSON values, or to copy.
void append_rows(std::string& text, const Values& rows, char separator) {
  const std::size_t start = text.size();
  text.resize(start + (rows.size() * (std::to_string(rows.size()).size() + 1)) + 2);
  char* at = text.data() + start;
  for (const std::uint32_t row : rows) {
    at = std::to_chars(at, text.data() + text.size(), row).ptr;
    *at++ = separator;
  }
  text.resize(at - 1 - text.data());
}

std::string queens_verdict(const QueensRecord& record) {
  const QueensAnswer& answer = record.answer;
  const auto some = [](std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
  };
  const std::string subject = some(record.size, "queen") + ": ";
  if (answer.solutions) {
    return subject + (answer.status == Status::limit ? "stopped; at least " : "") +
           some(*answer.solutions, "solution");
  }
  if (answer.status == Status::unsolvable) return subject + "no solution";
  if (record.trials && answer.runs > 0) {
    return subject + fmt::format("{} solved {} of {} ({:.1f}%)", technique_name(answer.technique),
                                 answer.successes, some(answer.runs, "start"),
                                 100.0 * answer.successes / answer.runs);
  }
  if (answer.status == Status::optimal) {
    return subject + fmt::format("solved by {} in {}", technique_name(answer.technique),
                                 some(answer.counters.expanded, "step"));
  }
  if (answer.rows.empty()) return subject + "stopped";
  return subject + "not solved; the best placement has " + some(answer.conflicts, "attacking pair");
}

}  // namespace

std::string QueensRecord::json() const {
  io::Json json{{"n", size}, {"status", status_name(answer.status)}};
  if (answer.solutions) {
    json[answer.status == Status::limit ? "solutions_at_least" : "solutions"] = *answer.solutions;
  }
  if (!answer.rows.empty()) json["conflicts"] = answer.conflicts;
  if (answer.runs > 0) json["runs"] = answer.runs;
  if (trials) json["successes"] = answer.successes;
  if (!answer.reason.empty()) json["reason"] = answer.reason;
  json["seed"] = seed;
  io::WorkFields{.algorithm = technique_name(answer.technique),
                 .counters = answer.counters,
                 .threads = answer.threads,
                 .seconds = seconds}
      .add_to(json);
  std::string line = io::json_line(json);
  if (answer.rows.empty()) return line;
  line.replace(line.size() - 1, 1, R"(,"rows":[)");
  append_rows(line, answer.rows, ',');
  line += "]}";
  return line;
}

std::string QueensRecord::text() const {
  std::string text = queens_verdict(*this);
  if (answer.rows.empty() || trials) return text;
  for (std::uint32_t row = 0; row < size && size <= kMaxQueensDrawn; ++row) {
    for (std::uint32_t column = 0; column < size; ++column) {
      text += column == 0 ? '\n' : ' ';
      text += answer.rows[column] == row ? 'Q' : '.';
    }
  }
  text += "\nrows: ";
  append_rows(text, answer.rows, ' ');
  return text;
}

}  // namespace loyd::csp
