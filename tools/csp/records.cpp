#include "tools/csp/records.hpp"

#include <fmt/format.h>

#include <charconv>
#include <iterator>

#include "tools/io/records/record.hpp"
#include "tools/io/records/work_fields.hpp"

namespace loyd::csp {
namespace {

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// Wider boards do not fit 80 columns.
constexpr std::uint32_t kMaxQueensDrawn = 40;

/// Writes the rows in place, because there may be too many to hold as JSON values or to copy.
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

  const std::string subject = counted(record.size, "queen") + ": ";
  if (answer.solutions) {
    return subject + (answer.status == Status::limit ? "stopped; at least " : "") +
           counted(*answer.solutions, "solution");
  }
  if (answer.status == Status::unsolvable) return subject + "no solution";
  if (record.trials && answer.runs > 0) {
    return subject + fmt::format("{} solved {} of {} ({:.1f}%)", technique_name(answer.technique),
                                 answer.successes, counted(answer.runs, "start"),
                                 100.0 * answer.successes / answer.runs);
  }
  if (answer.status == Status::optimal) {
    return subject + fmt::format("solved by {} in {}", technique_name(answer.technique),
                                 counted(answer.counters.expanded, "step"));
  }
  if (answer.rows.empty()) return subject + "stopped";
  return subject + "not solved; the best placement has " +
         counted(answer.conflicts, "attacking pair");
}

}  // namespace

std::string ColourRecord::json() const {
  const bool proper = !colouring.colours.empty() && colouring.conflicts == 0;
  io::Json json{{"status", status_name(colouring.status)}};
  if (proper) json["colors"] = colouring.count;
  json["lower_bound"] = colouring.lower_bound;
  if (allowed) json["allowed"] = *allowed;
  if (colouring.conflicts > 0) json["conflicts"] = colouring.conflicts;
  if (!colouring.reason.empty()) json["reason"] = colouring.reason;
  json["vertices"] = instance.graph.size();
  json["edges"] = instance.graph.edge_count();
  io::Json& clique = json["clique"] = io::Json::array();
  for (const Vertex member : colouring.clique) clique.push_back(instance.name(member));
  json["seed"] = strategy.seed;
  io::WorkFields{.algorithm = technique_name(strategy.technique),
                 .counters = colouring.counters,
                 .threads = threads,
                 .seconds = seconds,
                 .setup_seconds = setup_seconds}
      .add_to(json);
  std::string line = io::json_line(json);
  if (colouring.colours.empty()) return line;
  // An ordered JSON object takes quadratic time to fill.
  line.replace(line.size() - 1, 1, proper ? R"(,"assignment":{)" : R"(,"best_attempt":{)");
  for (Vertex vertex = 0; vertex < instance.graph.size(); ++vertex) {
    const std::string name = instance.name(vertex);
    fmt::format_to(std::back_inserter(line), "{}:{},",
                   instance.names.size() > 0 ? io::json_line(name) : '"' + name + '"',
                   colouring.colours[vertex]);
  }
  line.replace(line.size() - 1, 1, "}}");
  return line;
}

std::string ColourRecord::text() const {
  if (colouring.status == Status::unsolvable) {
    return fmt::format("no colouring with {} (proved)", counted(*allowed, "colour"));
  }
  if (colouring.colours.empty()) return "stopped with no colouring";
  std::string text;
  if (colouring.status == Status::limit) {
    text =
        fmt::format("no colouring found; the best attempt with {} has {}",
                    counted(*allowed, "colour"), counted(colouring.conflicts, "conflicting edge"));
  } else if (colouring.status == Status::optimal) {
    text = counted(colouring.count, "colour") + " (optimal)";
  } else {
    text = fmt::format("{} (not proved optimal; at least {})", counted(colouring.count, "colour"),
                       colouring.lower_bound);
  }
  std::vector<std::string> classes(colouring.count);
  for (Vertex vertex = 0; vertex < instance.graph.size(); ++vertex) {
    std::string& members = classes[colouring.colours[vertex]];
    const std::string name = instance.name(vertex);
    members += members.empty() ? " " : ", ";
    members += name.find(',') == std::string::npos ? name : '"' + name + '"';
  }
  for (std::uint32_t colour = 0; colour < colouring.count; ++colour) {
    fmt::format_to(std::back_inserter(text), "\n{}:{}", colour, classes[colour]);
  }
  return text;
}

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
