// Internal. What a cluster needs from a domain. The cluster itself sees a problem only as bytes.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>

#include "engine/base/parallel/thread_pool.hpp"
#include "engine/base/serialization.hpp"
#include "tools/solver/checkpoint/checkpointer.hpp"

namespace loyd::cluster {

/// The limits and callbacks of the work on one problem.
struct JobControl {
  std::optional<double> time_limit = {};  ///< In seconds.
  std::optional<std::uint64_t> node_limit = {};
  std::stop_token stop = {};
  std::function<void(const Progress&)> on_progress = {};
  std::function<void(const std::string&)> on_warning = {};
};

/// Each rank has one. Many threads may call it at once.
class ProblemSolver {
 public:
  /// It is given a search, and the digest of the tables that the search uses.
  using SearchUser = std::function<void(ida::Search& search, std::uint64_t digest)>;

  virtual ~ProblemSolver() = default;

  [[nodiscard]] virtual ThreadPool& pool() = 0;
  /// The release and the options that all ranks must have in common, in words for the user.
  [[nodiscard]] virtual std::string settings() const = 0;
  /// Whether `Solution::setup_seconds` counts against the time limit.
  [[nodiscard]] virtual bool time_limit_includes_setup() const = 0;

  /// Solves a whole problem, stepping each of its IDA* searches through `checkpointer`.
  virtual Solution solve(const Bytes& problem, const JobControl& control,
                         solver::Checkpointer& checkpointer) = 0;
  /// Makes the same search as a call of `solve` on another rank has made, and passes it to `use`.
  virtual void with_search(const Bytes& problem, const solver::SearchSpec& spec,
                           const std::stop_token& stop, const SearchUser& use) = 0;
};

}  // namespace loyd::cluster
