// Lays out a profile's records as tables.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <sstream>
#include <utility>

#include "engine/base/memory.hpp"
#include "tools/profile/report.hpp"

namespace loyd::profile {
namespace {

enum class Format : std::uint8_t {
  text,
  flag,
  whole,
  tenths,
  hundredths,
  rate,
  time,
  share,
  bytes
};

struct ProfileColumn {
  const char* heading;
  const char* field;
  Format shown = Format::text;
};

std::string with_thousands(std::string digits) {
  for (std::size_t at = std::min(digits.find('.'), digits.size()); at > 3; at -= 3) {
    if (digits[at - 4] != '-') digits.insert(at - 3, ",");
  }
  return digits;
}

std::string format_value(const io::Json& value, Format shown) {
  if (value.is_null()) return "-";
  if (shown == Format::text) return value;
  if (shown == Format::flag) return value == true ? "yes" : "no";
  const double number = value;
  switch (shown) {
    case Format::tenths:
      return with_thousands(fmt::format("{:.{}f}", number, number < 1e5 ? 1 : 0));
    case Format::hundredths:
      return with_thousands(fmt::format("{:.2f}", number));
    case Format::rate:
      return number < 1e6 ? fmt::format("{:.1f} k", number / 1e3)
                          : fmt::format("{:.1f} M", number / 1e6);
    case Format::time:
      if (number == 0) return "0";
      return number < 1 ? fmt::format("{:.{}f} ms", number * 1e3, number < 0.01 ? 2 : 1)
                        : fmt::format("{:.2f} s", number);
    case Format::share:
      return fmt::format("{:.0f}%", number * 100);
    case Format::bytes:
      return number == 0 ? "0" : format_bytes(value);
    default:
      return with_thousands(fmt::format("{:.0f}", number));
  }
}

/// Whether a word of a record's settings is a switch whose effect has a column of its own.
bool is_technique_setting(std::string_view word) {
  return word.starts_with("move-pruning=") || word.starts_with("direction=") ||
         word == "no-reflections" || word == "no-ordering";
}

/// The algorithm with its settings, but without the switches of techniques.
std::string method_name(const io::Json& record) {
  std::string name = record.value("algorithm", "");
  std::istringstream settings(record.value("settings", ""));
  for (std::string word; settings >> word;) {
    if (!is_technique_setting(word)) name += " " + word;
  }
  return name;
}

/// Adds the cells that say which techniques a row used.
void add_technique_cells(io::Json& row) {
  std::string pruning = row["move_pruning"];
  if (!row["automaton_depth"].is_null())
    pruning += fmt::format("({})", row["automaton_depth"].dump());
  row["pruning"] = pruning;
  std::vector<std::string_view> others;
  if (row["instance_tables"] == true) others.emplace_back("instance tables");
  if (row["upper_bounding"] == true) others.emplace_back("upper bound");
  if (!others.empty()) row["others"] = fmt::format("{}", fmt::join(others, ", "));
}

/// The records of `kind` that have a value in the field `having`, prepared as rows of a table.
Records records_of_kind(const Records& records, const char* kind, const char* having = "record") {
  Records found;
  for (const io::Json& record : records) {
    if (record["record"] != kind || !record.contains(having) || record[having].is_null()) continue;
    io::Json& row = found.emplace_back(record);
    if (row.contains("algorithm")) {
      row["algorithm"] = method_name(record);
      add_technique_cells(row);
    }
    const std::size_t limited = row.value("limited", std::size_t{0});
    row["limits"] = limited > 0 ? io::Json(fmt::format("{} stopped", limited)) : io::Json();
  }
  return found;
}

class TableList {
 public:
  /// Each row starts with its configuration, and ends with how many boards hit a limit. The rows of
  /// the later tables repeat the move pruning only if they differ in it.
  void add(std::string title, std::string legend, const Records& rows,
           std::vector<ProfileColumn> columns) {
    if (rows.empty()) return;
    const auto has_other_pruning = [&](const io::Json& row) {
      return row.value("pruning", "") != rows.front().value("pruning", "");
    };
    if (!tables.empty() && std::ranges::any_of(rows, has_other_pruning)) {
      columns.insert(columns.begin(), {"pruning", "pruning"});
    }
    columns.insert(columns.begin(), {{"algorithm", "algorithm"}, {"heuristic", "heuristic"}});
    columns.push_back({"hit a limit", "limits"});
    ProfileTable& table = tables.emplace_back();
    table.title = std::move(title);
    table.legend = std::move(legend);
    table.rows.resize(rows.size() + 1);
    for (const ProfileColumn& column : columns) {
      const auto cell = [&](const io::Json& row) { return row.value(column.field, io::Json()); };
      if (std::ranges::all_of(rows, &io::Json::is_null, cell)) continue;
      table.numeric.push_back(column.shown != Format::text && column.shown != Format::flag);
      table.rows[0].emplace_back(column.heading);
      for (std::size_t i = 0; i < rows.size(); ++i) {
        table.rows[i + 1].push_back(format_value(cell(rows[i]), column.shown));
      }
    }
  }

  std::vector<ProfileTable> tables;
};

void add_result_tables(TableList& list, const Records& records) {
  using enum Format;
  const ProfileColumn threads{"threads", "threads", whole};
  list.add(
      "Results",
      "Length is a mean. Nodes and time are totals over the boards, and medians of the repeats.",
      records_of_kind(records, "run"),
      {threads,
       {"solved", "solved", whole},
       {"length", "mean_length", hundredths},
       {"expanded", "expanded", whole},
       {"generated", "generated", whole},
       {"time", "search_seconds", time},
       {"pruning", "pruning"},
       {"reflections", "reflections", flag},
       {"ordering", "ordering", flag},
       {"direction", "direction"},
       {"also", "others"}});
  list.add("Against the baseline", "Ratios are now over then.",
           records_of_kind(records, "run", "verdict"),
           {threads,
            {"then", "baseline_seconds", time},
            {"now", "search_seconds", time},
            {"time", "time_ratio", hundredths},
            {"nodes", "nodes_ratio", hundredths},
            {"throughput", "throughput_ratio", hundredths},
            {"verdict", "verdict"}});
}

/// The runs, without the ratios that would be noise.
Records scaling_rows(const Records& records) {
  Records runs;
  for (const io::Json& record : records) {
    if (record["record"] != "run") continue;
    io::Json& run = runs.emplace_back(record);
    if (run["threads"] == run["base_threads"] || !is_too_short_for_scaling(records, record))
      continue;
    for (const char* field : {"speedup", "efficiency", "throughput_gain"}) run[field] = nullptr;
    run["note"] = fmt::format("too short: under {} s", kMinScalingSeconds);
  }
  return records_of_kind(runs, "run");
}

void add_run_tables(TableList& list, const Records& records) {
  using enum Format;
  const ProfileColumn threads{"threads", "threads", whole};
  const Records runs = records_of_kind(records, "run");
  list.add("Throughput",
           "Medians. Spread is the slowest repeat less the quickest, over the median.", runs,
           {threads,
            {"solved", "solved", whole},
            {"search", "search_seconds", time},
            {"spread", "spread", share},
            {"expanded", "expanded", whole},
            {"expanded/s", "expanded_per_second", rate},
            {"generated/s", "generated_per_second", rate},
            {"b*", "branching_factor", hundredths}});
  list.add("Scaling", "Over the fewest threads: speed-up is in time, and gain in nodes a second.",
           scaling_rows(records),
           {threads,
            {"speed-up", "speedup", hundredths},
            {"efficiency", "efficiency", share},
            {"gain", "throughput_gain", hundredths},
            {"idle", "idle_seconds", time},
            {"idle share", "idle_share", share},
            {"note", "note"}});
  list.add("Phases and memory", "", runs,
           {threads,
            {"build", "build_seconds", time},
            {"load", "load_seconds", time},
            {"search", "search_seconds", time},
            {"tables", "table_bytes", bytes},
            {"peak", "peak_bytes", bytes},
            {"huge pages", "huge_page_share", share}});
  list.add("Table look-ups",
           "Nanoseconds of search a look-up, beside a bare read of as much memory as the tables.",
           records_of_kind(records, "run", "lookups"),
           {threads,
            {"a node", "lookups_per_node", hundredths},
            {"search", "lookup_ns", tenths},
            {"dependent", "dependent_read_ns", tenths},
            {"prefetched", "prefetched_read_ns", tenths},
            {"share of limit", "share_of_read_limit", share}});
  list.add("Hardware counters", "For each node expanded.",
           records_of_kind(records, "run", "cycles_per_node"),
           {threads,
            {"cycles", "cycles_per_node", tenths},
            {"instructions", "instructions_per_node", tenths},
            {"cache misses", "cache_misses_per_node", hundredths},
            {"TLB misses", "tlb_misses_per_node", hundredths},
            {"branch misses", "branch_misses_per_node", hundredths}});
}

void add_effort_tables(TableList& list, const Records& records) {
  using enum Format;
  list.add("Nodes by iteration",
           "Means over the boards that completed it, and apart over those that ended in it.",
           records_of_kind(records, "iteration"),
           {{"iteration", "iteration", whole},
            {"bound", "mean_bound", tenths},
            {"completed", "completed", whole},
            {"expanded", "mean_expanded", tenths},
            {"growth", "growth", hundredths},
            {"ended", "unfinished", whole},
            {"expanded", "mean_unfinished_expanded", tenths}});
  Records depths = records_of_kind(records, "depth");
  std::ranges::stable_sort(depths, {}, [](const io::Json& row) {
    return row["depth"].is_null() ? std::numeric_limits<int>::max() : row["depth"].get<int>();
  });
  list.add("Nodes by depth", "Means over the solved boards at each true distance.", depths,
           {{"depth", "depth", whole},
            {"solved", "solved", whole},
            {"length", "mean_length", tenths},
            {"expanded", "mean_expanded", tenths},
            {"generated", "mean_generated", tenths},
            {"b*", "branching_factor", hundredths}});
  list.add("Heuristics", "Error is the true distance less the value, where the distance is known.",
           records_of_kind(records, "heuristic"),
           {{"mean", "mean_value", hundredths},
            {"least", "min_value", whole},
            {"most", "max_value", whole},
            {"known", "known", whole},
            {"distance", "mean_distance", hundredths},
            {"error", "mean_error", hundredths},
            {"worst", "max_error", whole},
            {"exact", "exact", whole},
            {"too high", "overestimates", whole}});
}

void add_board_table(TableList& list, const Records& records) {
  using enum Format;
  list.add("Boards", "", records_of_kind(records, "board"),
           {{"id", "id"},
            {"distance", "distance", whole},
            {"status", "status"},
            {"length", "length", whole},
            {"expanded", "expanded", whole},
            {"generated", "generated", whole},
            {"search", "seconds", time}});
}

}  // namespace

bool is_too_short_for_scaling(const Records& records, const io::Json& run) {
  const auto is_short = [](const io::Json& it) {
    return it["search_seconds"] < kMinScalingSeconds;
  };
  const auto is_short_base = [&](const io::Json& other) {
    return other["record"] == "run" && other["threads"] == run["base_threads"] &&
           other["algorithm"] == run["algorithm"] && other["heuristic"] == run["heuristic"] &&
           other["settings"] == run["settings"] && is_short(other);
  };
  return is_short(run) || std::ranges::any_of(records, is_short_base);
}

std::vector<std::string> profile_preamble(const io::Json& setup, bool details) {
  const auto show = [&](const char* name, Format shown = Format::text) {
    return format_value(setup[name], shown);
  };
  std::vector<std::string> lines{
      fmt::format("boards: {} ({}); metric: {}; repeats: {}", show("boards", Format::whole),
                  show("set"), show("metric"), show("repeats", Format::whole)),
      fmt::format("machine: loyd {}, {}, {}; cores: {}; code: {}", show("version"),
                  show("compiler"), show("cpu"), show("cores", Format::whole), show("code"))};
  if (setup.contains("baseline")) {
    lines.push_back(fmt::format("baseline: {} ({})", show("baseline"), show("baseline_machine")));
  }
  if (!details) return lines;
  if (!setup["read_block_bytes"].is_null()) {
    lines.push_back(fmt::format("a read at random from {}: {} ns dependent, {} ns prefetched",
                                show("read_block_bytes", Format::bytes),
                                show("dependent_read_ns", Format::tenths),
                                show("prefetched_read_ns", Format::tenths)));
  }
  if (setup["hardware_counters"] == false) {
    lines.push_back("no hardware counters: " + show("hardware_note"));
  }
  return lines;
}

std::vector<ProfileTable> profile_tables(const Records& records, bool details) {
  TableList list;
  add_result_tables(list, records);
  if (details) {
    add_run_tables(list, records);
    add_effort_tables(list, records);
  }
  add_board_table(list, records);
  return std::move(list.tables);
}

}  // namespace loyd::profile
