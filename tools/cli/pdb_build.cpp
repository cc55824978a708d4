// loyd pdb build
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <memory>
#include <span>

#include "engine/base/memory.hpp"
#include "engine/base/parallel/thread_pool.hpp"
#include "tools/cli/pdb_options.hpp"
#include "tools/io/records/record.hpp"
#include "tools/solver/heuristic/pdb_loader.hpp"

namespace loyd::cli {
namespace {

struct BuildArguments : PdbOptions {
  bool dry_run = false;
};

/// The room on the disk that holds `folder`, or would.
std::uintmax_t free_space(std::filesystem::path folder) {
  std::error_code missing;
  folder = std::filesystem::absolute(folder, missing);
  while (folder.has_relative_path() && !std::filesystem::exists(folder, missing))
    folder = folder.parent_path();
  return std::filesystem::space(folder, missing).available;
}

class BuildRun {
 public:
  BuildRun(const BuildArguments& arguments, Session& session)
      : arguments_(arguments),
        console_(session.console),
        pool_(arguments.resources.threads),
        control_(arguments.control(session, pool_)),
        cache_(arguments.folder(), control_.limits.memory, arguments.resources.on_note),
        plan_(solver::plan_pdb_files(cache_, arguments.catalogue())) {}

  void run() {
    state_plan();
    refuse_what_will_not_fit();
    if (arguments_.dry_run) return;
    for (std::size_t i = 0; i < plan_.tables.size(); ++i) save(i);
  }

 private:
  void state_plan() {
    const double seconds = plan_.build_seconds / pool_.size();
    const auto pdbs = std::span(plan_.tables).first(plan_.tables.size() - 1);
    if (arguments_.json) {
      io::Json files = io::Json::array();
      for (const pdb::AnyRecipe& pdb : pdbs) files.push_back(pdb.name);
      console_.print(io::json_line({{"status", "plan"},
                                    {"table_dir", cache_.folder().string()},
                                    {"tables", files},
                                    {"bytes", plan_.table_bytes},
                                    {"bytes_to_build", plan_.missing_bytes},
                                    {"memory_bytes", plan_.build_bytes},
                                    {"estimated_seconds", seconds},
                                    {"threads", pool_.size()}}));
      return;
    }
    console_.print(
        fmt::format("tables: {}, of which {} to build, in {}\nsize:   {}, of which {} to build",
                    pdbs.size(), plan_.missing.size(), cache_.folder().string(),
                    format_bytes(plan_.table_bytes), format_bytes(plan_.missing_bytes)));
    if (plan_.missing.empty()) return;
    console_.print(fmt::format("memory: {} at the peak\ntime:   {} on {} thread{}",
                               format_bytes(plan_.build_bytes), pdb::format_duration(seconds),
                               pool_.size(), pool_.size() == 1 ? "" : "s"));
  }

  void refuse_what_will_not_fit() const {
    if (plan_.build_bytes > control_.limits.memory) {
      throw Error(
          Fault::limit,
          fmt::format("building needs {} of memory, and the limit is {}; use smaller "
                      "patterns, or raise --memory-limit",
                      format_bytes(plan_.build_bytes), format_bytes(control_.limits.memory)));
    }
    if (const std::uintmax_t room = free_space(cache_.folder()); plan_.missing_bytes > room) {
      throw Error(
          arguments_.dry_run ? Fault::limit : Fault::system,
          fmt::format("the tables need {} of disk space, and {} has {} free; make room, or give "
                      "another --table-dir",
                      format_bytes(plan_.missing_bytes), cache_.folder().string(),
                      format_bytes(room)));
    }
  }

  /// Sees to one file, and reports it.
  void save(std::size_t index) {
    const std::string& name = plan_.tables[index].name;
    const std::filesystem::path path = cache_.folder() / name;
    const Clock::time_point start = Clock::now();
    const std::string status = cache_.save(plan_, index, control_) ? "built" : "present";
    const double seconds = seconds_since(start);
    std::error_code absent;
    const std::uintmax_t bytes = std::filesystem::file_size(path, absent);
    console_.print(arguments_.json ? io::json_line({{"status", status},
                                                    {"file", name},
                                                    {"path", path.string()},
                                                    {"bytes", absent ? 0 : bytes},
                                                    {"seconds", seconds}})
                                   : fmt::format("{:7} {}  {}, {:.1f} s", status, name,
                                                 format_bytes(absent ? 0 : bytes), seconds));
  }

  const BuildArguments& arguments_;
  Console& console_;
  ThreadPool pool_;
  Control control_;
  pdb::TableCache cache_;
  pdb::TablePlan plan_;
};

}  // namespace

void add_pdb_build(CLI::App& pdb, Session& session) {
  CLI::App& command =
      add_command(pdb, "build", "Build the tables of a preset, partition or catalogue",
                  "loyd pdb build --size 4x4 --preset standard");
  auto arguments = std::make_shared<BuildArguments>();
  arguments->add_table_options(command);
  command.add_flag("--dry-run", arguments->dry_run, "State the size, memory and time, and stop");
  add_resource_options(command, arguments->resources, session);
  add_json_option(command, arguments->json);
  command.callback([arguments, &session] { BuildRun(*arguments, session).run(); });
}

}  // namespace loyd::cli
