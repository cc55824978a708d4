// loyd pdb discover
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <optional>
#include <string_view>

#include "engine/base/memory.hpp"
#include "engine/base/output_file.hpp"
#include "engine/base/parallel/thread_pool.hpp"
#include "heuristics/pdb/catalogue_text.hpp"
#include "heuristics/selection/selection.hpp"
#include "tools/cli/pdb_command.hpp"

namespace loyd::cli {
namespace {

constexpr std::string_view kDiscoveryRemark =
    " of tables. Predicted, beside a plain cut into bands:";

/// The first line tells a catalogue that was discovered from one that a user wrote.
bool is_discovered_catalogue(std::string_view start) {
  return start.starts_with("# ") && start.find(kDiscoveryRemark) < start.find('\n');
}

class PdbDiscoverCommand : public Command {
 public:
  using Command::Command;
  static constexpr CommandHelp kHelp{
      "discover", "Search for the catalogue that solves boards fastest",
      "loyd pdb discover --size 4x4 --table-size 256M --time-limit 60 --output best.txt"};

  void add_options(CLI::App& command) {
    puzzle_.add_with_complete_goal_to(command);
    add_seconds_option(command, "--time-limit", options_.time_limit, "How long to search (60)");
    const auto store_size = [this](const std::string& text) { table_size_ = parse_bytes(text); };
    add_parsed_option(
        command, "--table-size", "SIZE", store_size,
        "Most that the catalogue's tables may take (256 MB, or a lower --memory-limit)");
    add_resource_options(command);
    command.get_option("--table-dir")
        ->description("Has no effect: the tables that are tried are not kept");
    add_option(command, "-o,--output", "FILE", output_,
               "Also write the catalogue here, for --heuristic pdb:@FILE");
    add_seed_option(command);
    add_json_option(command);
  }

  void run() {
    constexpr std::size_t kDefaultTableSize = 256'000'000;
    constexpr double kDefaultSeconds = 60;
    constexpr double kMostSeconds = 1e8;
    const Goal goal = puzzle_.goal();
    const tiles::Relabelling labels(goal.board(puzzle_.required_size()));
    pdb::require_table_size(labels.puzzle().size);
    std::optional<OutputFile> file;
    if (output_) {
      file.emplace(*output_, FileType{.noun = "catalogue",
                                      .has_signature = is_discovered_catalogue,
                                      .streamable = true});
    }

    ThreadPool pool(resources_.threads);
    options_.time_limit = std::min(kMostSeconds, options_.time_limit.value_or(kDefaultSeconds));
    const Control control = make_control(pool);
    const std::size_t table_size = table_size_.value_or(
        std::min(kDefaultTableSize, resources_.memory_limit.value_or(kDefaultTableSize)));
    const selection::Discovery found =
        selection::discover(labels.puzzle(), table_size, seed_, control);

    const std::uint64_t bytes = found.catalogue.table_bytes();
    const std::string text =
        fmt::format("# {}{} {:.3f} of the nodes, {:.3f} of the time.\n{}", format_bytes(bytes),
                    kDiscoveryRemark, found.relative_nodes, found.relative_time,
                    pdb::CatalogueText::format(found.catalogue, goal));
    io::Json partitions = io::Json::array();
    for (const pdb::Partition& partition : found.catalogue.partitions)
      partitions.push_back(pdb::format_partition(partition, labels));
    print({{"size", labels.puzzle().size.to_string()},
           {"goal", goal.to_string()},
           {"partitions", partitions},
           {"bytes", bytes},
           {"relative_nodes", found.relative_nodes},
           {"relative_time", found.relative_time},
           {"tables_tried", found.tables_tried}},
          text.substr(0, text.size() - 1));
    if (file) file->commit(text);
  }

 private:
  std::optional<std::string> output_;
  std::optional<std::size_t> table_size_;
};

}  // namespace

void add_pdb_discover(CLI::App& pdb, Session& session) {
  add_command<PdbDiscoverCommand>(pdb, session);
}

}  // namespace loyd::cli
