// Internal. The options that `queens` and `color` share.
#pragma once

#include <CLI/CLI.hpp>

#include <vector>

#include "tools/cli/work_options.hpp"
#include "tools/csp/strategy.hpp"

namespace loyd::cli {

class StrategyOptions {
 public:
  void add_to(CLI::App& command);

  /// Makes `option` an error with any other technique. Without --algorithm it chooses the first.
  void reserve(const CLI::Option* option, std::vector<csp::CspAlgorithm> techniques);
  /// The same, for every local search.
  void reserve_for_local(const CLI::Option* option);

  /// Throws Fault::input.
  [[nodiscard]] csp::CspStrategy strategy() const;

  /// The clock starts now. A search that is `endless` gets a minute, unless it has another limit.
  [[nodiscard]] Control control(Executor& executor, Session& session, bool endless) const;

  WorkOptions work;

 private:
  struct Reserved {
    const CLI::Option* option;
    std::vector<csp::CspAlgorithm> techniques;
  };

  csp::CspStrategy strategy_;
  std::vector<Reserved> reserved_;
};

}  // namespace loyd::cli
