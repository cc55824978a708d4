#include "tools/csp/records.hpp"

#include <fmt/format.h>

#include <numeric>
#include <string>
#include <vector>

#include "engine/base/count_of.hpp"
#include "tools/io/records/record.hpp"
#include "tools/io/records/work_fields.hpp"
#include "tools/text/escape_controls.hpp"

namespace loyd::csp {
namespace {

/// Wider boards do not fit 80 columns.
constexpr std::uint32_t kMaxQueensDrawn = 40;

void write_rows(text::TextWriter& out, const Values& rows, std::string_view separator) {
  for (std::size_t column = 0; column < rows.size(); ++column) {
    if (column > 0) out.write(separator);
    out.write_number(rows[column]);
  }
}

/// Writes a record without its closing brace, so that a field of any length can follow.
void write_unclosed(text::TextWriter& out, const io::Json& record) {
  const std::string line = io::json_line(record);
  out.write(std::string_view(line).substr(0, line.size() - 1));
}

/// Writes a line for each colour. A counting sort puts the vertices in that order.
void write_colour_classes(text::TextWriter& out, const io::ColouringInstance& instance,
                          const Colouring& colouring) {
  std::vector<Vertex> ends(colouring.count + 1);
  for (const std::uint32_t colour : colouring.colours) ++ends[colour + 1];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  std::vector<Vertex> sorted(colouring.colours.size());
  for (Vertex vertex = 0; vertex < sorted.size(); ++vertex) {
    sorted[ends[colouring.colours[vertex]]++] = vertex;
  }
  for (std::uint32_t colour = 0, at = 0; colour < colouring.count; ++colour) {
    out.write(fmt::format("\n{}:", colour));
    for (const Vertex first = at; at < ends[colour]; ++at) {
      const std::string name = instance.name(sorted[at]);
      out.write(at == first ? " " : ", ");
      out.write(name.find(',') == std::string::npos ? name : '"' + name + '"');
    }
  }
}

std::string queens_verdict(const QueensRecord& record) {
  const QueensAnswer& answer = record.answer;

  const std::string subject = count_of(record.size, "queen") + ": ";
  if (answer.solutions) {
    return subject + (answer.status == Status::limit ? "stopped; at least " : "") +
           count_of(*answer.solutions, "solution");
  }
  if (answer.status == Status::unsolvable) return subject + "no solution";
  if (record.trials && answer.runs > 0) {
    return subject + fmt::format("{} solved {} of {} ({:.1f}%)", technique_name(answer.technique),
                                 answer.successes, count_of(answer.runs, "start"),
                                 100.0 * answer.successes / answer.runs);
  }
  if (answer.status == Status::optimal) {
    return subject + fmt::format("solved by {} in {}", technique_name(answer.technique),
                                 count_of(answer.counters.expanded, "step"));
  }
  if (answer.rows.empty()) return subject + "stopped";
  return subject + "not solved; the best placement has " +
         count_of(answer.conflicts, "attacking pair");
}

}  // namespace

void ColourRecord::write_json(text::TextWriter& out) const {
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
  write_unclosed(out, json);
  if (colouring.colours.empty()) return out.write("}");
  out.write(proper ? R"(,"assignment":{)" : R"(,"best_attempt":{)");
  for (Vertex vertex = 0; vertex < instance.graph.size(); ++vertex) {
    if (vertex > 0) out.write(",");
    const std::string name = instance.name(vertex);
    const bool plain =
        text::is_printable_ascii(name) && name.find_first_of("\"\\") == std::string::npos;
    out.write(plain ? '"' + name + '"' : io::json_line(name));
    out.write(":");
    out.write_number(colouring.colours[vertex]);
  }
  out.write("}}");
}

void ColourRecord::write_text(text::TextWriter& out) const {
  if (colouring.status == Status::unsolvable) {
    return out.write(fmt::format("no colouring with {} (proved)", count_of(*allowed, "colour")));
  }
  if (colouring.colours.empty()) return out.write("stopped with no colouring");
  if (colouring.status == Status::limit) {
    out.write(fmt::format("no colouring found; the best attempt with {} has {}",
                          count_of(*allowed, "colour"),
                          count_of(colouring.conflicts, "conflicting edge")));
  } else if (colouring.status == Status::optimal) {
    out.write(count_of(colouring.count, "colour") + " (optimal)");
  } else {
    out.write(fmt::format("{} (not proved optimal; at least {})",
                          count_of(colouring.count, "colour"), colouring.lower_bound));
  }
  write_colour_classes(out, instance, colouring);
}

void QueensRecord::write_json(text::TextWriter& out) const {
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
  write_unclosed(out, json);
  if (answer.rows.empty()) return out.write("}");
  out.write(R"(,"rows":[)");
  write_rows(out, answer.rows, ",");
  out.write("]}");
}

void QueensRecord::write_text(text::TextWriter& out) const {
  out.write(queens_verdict(*this));
  if (answer.rows.empty() || trials) return;
  for (std::uint32_t row = 0; row < size && size <= kMaxQueensDrawn; ++row) {
    for (std::uint32_t column = 0; column < size; ++column) {
      out.write(column == 0 ? "\n" : " ");
      out.write(answer.rows[column] == row ? "Q" : ".");
    }
  }
  out.write("\nrows: ");
  write_rows(out, answer.rows, " ");
}

}  // namespace loyd::csp
