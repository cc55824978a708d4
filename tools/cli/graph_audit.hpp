// Internal. The form of loyd audit that checks the estimates for a graph.
#pragma once

#include <CLI/CLI.hpp>

#include <string>

#include "tools/analysis/tile_audit.hpp"
#include "tools/cli/work_options.hpp"
#include "tools/routes/route_map.hpp"

namespace loyd::cli {

class GraphAudit {
 public:
  /// Call it after the options for boards have been added, which FILE excludes.
  void add_to(CLI::App& command);

  [[nodiscard]] bool wanted() const { return file_->count() > 0; }
  void run(const analysis::AuditRequest& request, const WorkOptions& work, bool json,
           Session& session) const;

 private:
  CLI::Option* file_ = nullptr;
  routes::RouteMapFiles files_;
  std::string goal_;
};

}  // namespace loyd::cli
