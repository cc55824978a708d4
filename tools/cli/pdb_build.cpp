// loyd pdb build
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <set>

#include "engine/base/count_of.hpp"
#include "engine/base/memory.hpp"
#include "engine/base/parallel/thread_pool.hpp"
#include "pdb/cache/table_cache.hpp"
#include "pdb/table_file.hpp"
#include "tools/cli/pdb_command.hpp"

namespace loyd::cli {
namespace {

/// The free bytes on the disk that holds `folder`, which need not exist yet.
std::uintmax_t free_space(std::filesystem::path folder) {
  std::error_code missing;
  folder = std::filesystem::absolute(folder, missing);
  while (folder.has_relative_path() && !std::filesystem::exists(folder, missing))
    folder = folder.parent_path();
  return std::filesystem::space(folder, missing).available;
}

class PdbBuildCommand : public PdbCommand {
 public:
  using PdbCommand::PdbCommand;
  static constexpr CommandHelp kHelp{"build",
                                     "Build the tables of a preset, partition or catalogue",
                                     "loyd pdb build --size 4x4 --preset standard"};

  void add_options(CLI::App& command) {
    add_table_options(command);
    command.add_flag("--dry-run", dry_run_, "State the size, memory and time, and stop");
    add_resource_options(command);
    add_json_option(command);
  }

  void run() { puzzle_.defined() ? build_for_puzzle() : build_for_boards(); }

 private:
  void build_for_boards() {
    ThreadPool pool(resources_.threads);
    const Control control = make_control(pool);
    pdb::TableCache cache(folder(), control.limits.memory, resources_.on_note);
    const pdb::TablePlan plan = cache.plan(board_tables());
    print_plan(plan, pool.size());
    check_plan_fits(plan, control.limits.memory);
    if (dry_run_) return;
    for (std::size_t i = 0; i < plan.tables.size(); ++i) save(cache, plan, i, control);
  }

  void build_for_puzzle() {
    Solver solver(resources_);
    Sizes sizes;
    std::set<std::filesystem::path> present;
    for (const DerivedTable& table : derived_tables(solver)) {
      sizes.files.push_back(table.file.filename());
      sizes.bytes += table.bytes;
      if (std::error_code unknown; std::filesystem::exists(table.file, unknown)) {
        present.insert(table.file);
      } else {
        ++sizes.missing;
        sizes.missing_bytes += table.bytes;
      }
    }
    print(sizes_json(sizes), sizes_text(sizes));
    check_disk_space(sizes.missing_bytes);
    if (dry_run_) return;
    const auto build = [&](const auto& puzzle) {
      return solver.build_tables(puzzle, table_options());
    };
    for (const auto& path : puzzle_.defined()->visit(build)) {
      print_file(path, !present.contains(path), std::nullopt);
    }
  }

  struct Sizes {
    std::vector<std::string> files;
    std::size_t missing = 0;
    std::uint64_t bytes = 0;
    std::uint64_t missing_bytes = 0;
  };

  [[nodiscard]] io::Json sizes_json(const Sizes& sizes) const {
    return {{"status", "plan"},
            {"table_dir", folder().string()},
            {"tables", sizes.files},
            {"bytes", sizes.bytes},
            {"bytes_to_build", sizes.missing_bytes}};
  }

  [[nodiscard]] std::string sizes_text(const Sizes& sizes) const {
    return fmt::format("tables: {}, of which {} to build, in {}\nsize:   {}, of which {} to build",
                       sizes.files.size(), sizes.missing, folder().string(),
                       format_bytes(sizes.bytes), format_bytes(sizes.missing_bytes));
  }

  void print_plan(const pdb::TablePlan& plan, int threads) const {
    const double seconds = plan.build_seconds / threads;
    Sizes sizes{{}, plan.missing.size(), plan.table_bytes, plan.missing_bytes};
    for (const pdb::AnyRecipe& pdb : plan.tables) {
      if (!pdb.name.ends_with(pdb::kAutomatonExtension)) sizes.files.push_back(pdb.name);
    }
    io::Json json = sizes_json(sizes);
    json.update(
        {{"memory_bytes", plan.build_bytes}, {"estimated_seconds", seconds}, {"threads", threads}});
    print(json, sizes_text(sizes));
    if (json_ || plan.missing.empty()) return;
    console_.print(fmt::format("memory: {} at the peak\ntime:   {} on {}",
                               format_bytes(plan.build_bytes), pdb::format_duration(seconds),
                               count_of(threads, "thread")));
  }

  void check_plan_fits(const pdb::TablePlan& plan, std::size_t memory) const {
    if (plan.build_bytes > memory) {
      throw Error(Fault::limit,
                  fmt::format("building needs {} of memory, and the limit is {}; use smaller "
                              "patterns, or raise --memory-limit",
                              format_bytes(plan.build_bytes), format_bytes(memory)));
    }
    check_disk_space(plan.missing_bytes);
  }

  void check_disk_space(std::uint64_t bytes) const {
    if (const std::uintmax_t room = free_space(folder()); bytes > room) {
      throw Error(
          dry_run_ ? Fault::limit : Fault::system,
          fmt::format("the tables need {} of disk space, and {} has {} free; make room, or give "
                      "another --table-dir",
                      format_bytes(bytes), folder().string(), format_bytes(room)));
    }
  }

  /// Builds one table unless its file is present, and prints which was the case.
  void save(pdb::TableCache& cache, const pdb::TablePlan& plan, std::size_t index,
            const Control& control) {
    const Clock::time_point start = Clock::now();
    const bool built = cache.save(plan, index, control);
    print_file(folder() / plan.tables[index].name, built, seconds_since(start));
  }

  void print_file(const std::filesystem::path& path, bool built,
                  std::optional<double> seconds) const {
    const std::string status = built ? "built" : "present";
    const std::string name = path.filename();
    std::error_code absent;
    std::uintmax_t bytes = std::filesystem::file_size(path, absent);
    if (absent) bytes = 0;
    io::Json json{{"status", status}, {"file", name}, {"path", path.string()}, {"bytes", bytes}};
    if (seconds) json["seconds"] = *seconds;
    print(json, fmt::format("{:7} {}  {}{}", status, name, format_bytes(bytes),
                            seconds ? fmt::format(", {:.1f} s", *seconds) : ""));
  }

  bool dry_run_ = false;
};

}  // namespace

void add_pdb_build(CLI::App& pdb, Session& session) { add_command<PdbBuildCommand>(pdb, session); }

}  // namespace loyd::cli
