// loyd pdb build
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <span>

#include "engine/base/memory.hpp"
#include "engine/base/parallel/thread_pool.hpp"
#include "tools/cli/pdb_command.hpp"
#include "tools/solver/heuristic/pdb_loader.hpp"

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

  void run() {
    ThreadPool pool(resources_.threads);
    const Control control = make_control(pool);
    pdb::TableCache cache(folder(), control.limits.memory, resources_.on_note);
    const pdb::TablePlan plan = solver::plan_pdb_files(cache, catalogue());
    print_plan(plan, pool.size());
    check_plan_fits(plan, control.limits.memory);
    if (dry_run_) return;
    for (std::size_t i = 0; i < plan.tables.size(); ++i) save(cache, plan, i, control);
  }

 private:
  void print_plan(const pdb::TablePlan& plan, int threads) const {
    const double seconds = plan.build_seconds / threads;
    const auto pdbs = std::span(plan.tables).first(plan.tables.size() - 1);
    if (json_) {
      io::Json files = io::Json::array();
      for (const pdb::AnyRecipe& pdb : pdbs) files.push_back(pdb.name);
      console_.print(io::json_line({{"status", "plan"},
                                    {"table_dir", folder().string()},
                                    {"tables", files},
                                    {"bytes", plan.table_bytes},
                                    {"bytes_to_build", plan.missing_bytes},
                                    {"memory_bytes", plan.build_bytes},
                                    {"estimated_seconds", seconds},
                                    {"threads", threads}}));
      return;
    }
    console_.print(
        fmt::format("tables: {}, of which {} to build, in {}\nsize:   {}, of which {} to build",
                    pdbs.size(), plan.missing.size(), folder().string(),
                    format_bytes(plan.table_bytes), format_bytes(plan.missing_bytes)));
    if (plan.missing.empty()) return;
    console_.print(fmt::format("memory: {} at the peak\ntime:   {} on {} thread{}",
                               format_bytes(plan.build_bytes), pdb::format_duration(seconds),
                               threads, threads == 1 ? "" : "s"));
  }

  void check_plan_fits(const pdb::TablePlan& plan, std::size_t memory) const {
    if (plan.build_bytes > memory) {
      throw Error(Fault::limit,
                  fmt::format("building needs {} of memory, and the limit is {}; use smaller "
                              "patterns, or raise --memory-limit",
                              format_bytes(plan.build_bytes), format_bytes(memory)));
    }
    if (const std::uintmax_t room = free_space(folder()); plan.missing_bytes > room) {
      throw Error(
          dry_run_ ? Fault::limit : Fault::system,
          fmt::format("the tables need {} of disk space, and {} has {} free; make room, or give "
                      "another --table-dir",
                      format_bytes(plan.missing_bytes), folder().string(), format_bytes(room)));
    }
  }

  /// Builds one table unless its file is present, and prints which was the case.
  void save(pdb::TableCache& cache, const pdb::TablePlan& plan, std::size_t index,
            const Control& control) {
    const std::string& name = plan.tables[index].name;
    const std::filesystem::path path = folder() / name;
    const Clock::time_point start = Clock::now();
    const std::string status = cache.save(plan, index, control) ? "built" : "present";
    const double seconds = seconds_since(start);
    std::error_code absent;
    const std::uintmax_t bytes = std::filesystem::file_size(path, absent);
    print({{"status", status},
           {"file", name},
           {"path", path.string()},
           {"bytes", absent ? 0 : bytes},
           {"seconds", seconds}},
          fmt::format("{:7} {}  {}, {:.1f} s", status, name, format_bytes(absent ? 0 : bytes),
                      seconds));
  }

  bool dry_run_ = false;
};

}  // namespace

void add_pdb_build(CLI::App& pdb, Session& session) { add_command<PdbBuildCommand>(pdb, session); }

}  // namespace loyd::cli
