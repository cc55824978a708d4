// Internal. One run of `solve`, which reads boards and prints their results.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tools/cli/method_options.hpp"
#include "tools/cli/options.hpp"
#include "tools/cli/solve_views.hpp"
#include "tools/io/records/record.hpp"
#include "tools/solver/checkpoint/checkpoint.hpp"
#include "tools/solver/solve_batch.hpp"

namespace loyd::cli {

struct SolveArguments {
  std::vector<std::string> inputs;
  PuzzleOptions puzzle;
  MethodOptions method;
  ViewOptions views;
  SolveOptions options;
  Resources resources;
  Notation notation = Notation::tile;
  std::optional<std::string> checkpoint;
  std::optional<double> checkpoint_interval;
  std::uint64_t seed = 0;
  bool run_length = false;
  bool json = false;
};

/// The main thread reads the boards. The solver's threads solve them, and print the results in
/// order.
class SolveRun {
 public:
  SolveRun(const SolveArguments& arguments, Session& session, Solver& solver);

  void run();

 private:
  [[nodiscard]] std::vector<io::BoardEntry> read_all() const;
  void open_checkpoint(const std::vector<io::BoardEntry>& entries);
  /// `share` is how much of the input has been read. Returns whether to read on.
  bool submit(solver::SolveBatch& batch, io::BoardEntry entry, std::optional<double> share);
  /// The options refer to `entry`.
  [[nodiscard]] SolveOptions options_for(const io::BoardEntry& entry) const;
  [[nodiscard]] solver::SolveBatch::Delivery format_result(io::BoardEntry entry,
                                                           std::optional<Solution> solution,
                                                           std::optional<double> share);
  void print_result(const io::Record& record, const std::string& line, std::optional<double> share);
  [[nodiscard]] Exit exit_of(const io::Record& record) const;

  const SolveArguments& arguments_;
  Session& session_;
  Solver& solver_;
  SolveViews views_;
  std::optional<solver::Checkpoint> checkpoint_;
  std::string heading_;
  std::size_t done_ = 0;
  std::size_t solved_ = 0;
  std::uint64_t moves_ = 0;
};

}  // namespace loyd::cli
