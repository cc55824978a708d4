#include "tools/profile/baseline.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <sstream>
#include <string_view>
#include <utility>

#include "tools/profile/records.hpp"
#include "tools/profile/statistics.hpp"

namespace loyd::profile {
namespace {

constexpr std::string_view kHowToSave = "save a baseline with: loyd profile --json > FILE";

/// A field is missing, or has the wrong type.
struct BadField {
  std::string cause;
};

const io::Json& field_of(const io::Json& record, const char* name,
                         bool (io::Json::*is_right)() const, const char* wanted) {
  const auto found = record.find(name);
  if (found == record.end()) throw BadField{fmt::format("the record has no \"{}\"", name)};
  if (!((*found).*is_right)()) throw BadField{fmt::format("\"{}\" is not {}", name, wanted)};
  return *found;
}

std::string text_field(const io::Json& record, const char* name) {
  return field_of(record, name, &io::Json::is_string, "text");
}

double number_field(const io::Json& record, const char* name) {
  const double number = field_of(record, name, &io::Json::is_number, "a number");
  if (number < 0) throw BadField{fmt::format("\"{}\" is negative", name)};
  return number;
}

std::string run_key(const io::Json& run) {
  const bool alone = field_of(run, "one_at_a_time", &io::Json::is_boolean, "true or false");
  return fmt::format("{}\n{}\n{}\n{}\n{}\n{}", text_field(run, "algorithm"),
                     text_field(run, "heuristic"), text_field(run, "settings"),
                     text_field(run, "metric"), number_field(run, "threads"), alone);
}

/// Comments and code fences become empty lines, so the lines keep their numbers.
std::string text_without_comments(text::TextFile& file) {
  constexpr std::size_t kMaxBytes = std::size_t{64} << 20;
  std::string text;
  while (const auto line = file.next()) {
    if (text::trimmed(*line).find_first_of("#/`") != 0) text += *line;
    text += '\n';
    if (text.size() > kMaxBytes) {
      throw file.error(0, "it is longer than 64 MB; save the baseline without --per-board");
    }
  }
  return text;
}

}  // namespace

Baseline::Baseline(const std::string& path) : path_(path) {
  text::TextFile file(path);
  const std::string text = text_without_comments(file);
  std::istringstream in(text);
  std::uint64_t line = 1;
  for (std::streamoff counted = 0; !(in >> std::ws).eof();) {
    const std::streamoff start = in.tellg();
    line += std::count(text.begin() + std::exchange(counted, start), text.begin() + start, '\n');
    io::Json value;
    try {
      in >> value;
    } catch (const io::Json::parse_error& fault) {
      const std::string_view read = std::string_view(text).substr(start, fault.byte);
      const std::string_view last = read.substr(0, read.find_last_not_of('\n') + 1);
      const std::size_t shown = std::min<std::size_t>(last.size() - (last.rfind('\n') + 1), 40);
      throw file.error(line + std::ranges::count(last, '\n'),
                       fmt::format("it stops being JSON at the end of {}; {}",
                                   text::in_quotes(last.substr(last.size() - shown)), kHowToSave));
    } catch (const io::Json::out_of_range&) {
      throw file.error(line, "a number is too large");
    }
    if (!value.is_array()) {
      add_record(value, file, line);
      continue;
    }
    for (const io::Json& record : value) add_record(record, file, line);
  }
  if (runs_.empty()) throw file.error(0, fmt::format("it holds no run; {}", kHowToSave));
}

void Baseline::add_record(const io::Json& record, const text::TextFile& file, std::uint64_t line) {
  if (!record.contains("record")) {
    throw file.error(line, fmt::format("this is not a record of a profile; {}", kHowToSave));
  }
  try {
    const std::string kind = text_field(record, "record");
    if (kind == "setup") {
      if (number_field(record, "format") > kProfileFormat) {
        throw BadField{"a later release of loyd wrote it; upgrade, or save the baseline again"};
      }
      machine_ = fmt::format("loyd {}, {}, {}", text_field(record, "version"),
                             text_field(record, "compiler"), text_field(record, "cpu"));
    }
    if (kind != "run") return;
    const EarlierRun run{.digest = text_field(record, "digest"),
                         .complete = number_field(record, "limited") == 0,
                         .expanded = number_field(record, "expanded"),
                         .seconds = number_field(record, "search_seconds"),
                         .fastest = number_field(record, "search_seconds_min"),
                         .slowest = number_field(record, "search_seconds_max")};
    auto& matching = runs_[run_key(record)];
    matching[run.digest] = matching[""] = run;
  } catch (const BadField& bad) {
    throw file.error(line, bad.cause);
  }
}

void Baseline::compare(io::Json& record) const {
  constexpr double kMinChange = 0.05;
  if (record["record"] == "setup") {
    record["baseline"] = path_;
    record["baseline_machine"] = machine_;
  }
  if (record["record"] != "run") return;
  const char* verdict = "not in baseline";
  double seconds = kNoFigure;
  double nodes = kNoFigure;
  double rate = kNoFigure;
  const double now = record["search_seconds"];
  const double expanded = record["expanded"];
  if (const auto matching = runs_.find(run_key(record)); matching != runs_.end()) {
    const std::string digest = record["digest"];
    const EarlierRun& earlier =
        matching->second.at(matching->second.contains(digest) ? digest : "");
    rate = quotient(expanded * earlier.seconds, now * earlier.expanded);
    if (earlier.digest != digest) {
      verdict = "other boards";
    } else if (!earlier.complete || record["limited"] != 0) {
      verdict = "hit a limit";
    } else {
      seconds = earlier.seconds;
      nodes = quotient(expanded, earlier.expanded);
      verdict = "same";
      if (std::abs(now - seconds) > kMinChange * seconds) {
        verdict = "within spread";
        if (record["search_seconds_max"] < earlier.fastest) verdict = "faster";
        if (record["search_seconds_min"] > earlier.slowest) verdict = "slower";
      }
    }
  }
  record["baseline_seconds"] = figure(seconds);
  record["time_ratio"] = figure(quotient(now, seconds));
  record["nodes_ratio"] = figure(nodes);
  record["throughput_ratio"] = figure(rate);
  record["verdict"] = verdict;
}

}  // namespace loyd::profile
