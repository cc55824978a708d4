// Internal, exported. Solves sliding-tile boards, twisty puzzles and rule sets, choosing the
// algorithm and the heuristic if asked to.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/control.hpp"
#include "engine/base/error.hpp"
#include "engine/base/limit_reason.hpp"
#include "engine/base/result.hpp"
#include "engine/domains/rules/rule_puzzle.hpp"
#include "engine/domains/tiles/goal.hpp"
#include "engine/domains/twisty/twisty_puzzle.hpp"
#include "engine/search/method.hpp"
#include "engine/search/trace.hpp"
#include "tools/solver/techniques.hpp"

namespace loyd::solver {
class Checkpointer;
struct SolverContext;
}  // namespace loyd::solver

namespace loyd {

/// What a solver may use.
struct Resources {
  int threads = 0;  ///< 0 means all the cores that the process may use.
  /// $LOYD_TABLE_DIR, else $XDG_CACHE_HOME/loyd, else ~/.cache/loyd, unless set. An empty path
  /// keeps tables in memory only.
  std::optional<std::filesystem::path> table_dir;
  /// In bytes. A safe share of what the machine or container has free, unless set.
  std::optional<std::size_t> memory_limit;
  /// Receives remarks for the user, from any thread.
  std::function<void(const std::string&)> on_note;
};

/// A forward search goes from the board to the goal, and a backward search from the goal to the
/// board. Either way, a solution leads from the board to the goal. BAE* reports `both`.
enum class SearchDirection : std::uint8_t { automatic, forward, backward, both };

[[nodiscard]] constexpr std::string_view direction_name(SearchDirection direction) {
  if (direction == SearchDirection::automatic) return "auto";
  if (direction == SearchDirection::both) return "both";
  return direction == SearchDirection::forward ? "forward" : "backward";
}

struct Solution;

/// How to solve one board. Names are those of the command line.
struct SolveOptions {
  Goal goal;
  /// With a complete goal and without `fast`, mtm serves boards of up to 16 cells.
  Metric metric = Metric::stm;
  std::string algorithm = "auto";
  std::vector<std::string> heuristic;  ///< Their maximum is used. None means "auto".
  std::optional<double> time_limit;    ///< Seconds.
  std::optional<std::uint64_t> node_limit;
  std::optional<int> prove_at_least;  ///< Stop once no solution can be shorter than this.
  std::stop_token stop;
  std::function<void(const Progress&)> on_progress;
  std::optional<double> weight;          ///< For wastar: 2, unless set.
  std::optional<std::size_t> max_nodes;  ///< For smastar: a million, unless set.
  std::optional<std::size_t> width;      ///< For beam: what the limits allow, unless set.
  BestFirstOptions best_first;
  /// If set, it is shown each expansion, and the search runs on one thread.
  std::function<void(const Expansion<Board, int>&)> on_expansion;
  bool count = false;  ///< Count the optimal solutions.
  bool all = false;    ///< Count them, and list the first `max_solutions`.
  std::size_t max_solutions = 10'000;
  bool deterministic = false;  ///< The same solution whatever the threads and the tables at hand.
  /// The best solution that the time limit allows (1 s, unless set), with no promise of a proof.
  bool fast = false;
  /// Under `fast`, it is shown each solution that is shorter than the last, as soon as it is found.
  std::function<void(const Solution&)> on_solution;
  /// Told when a proof looks far out of reach, and the search goes on all the same.
  std::function<void(const std::string&)> on_warning;
  /// A solution of the board, in the form of `Solution::tiles`. The answer is never longer.
  std::optional<std::vector<Tile>> known_tiles = {};
  SearchDirection direction = SearchDirection::automatic;
  // These three switch the Techniques of the same names. Setting any of them also turns off
  // instance-specific tables, and the upper bounds that loyd finds by itself.
  MovePruning move_pruning = MovePruning::automatic;
  bool reflections = true;
  bool ordering = true;
  /// For a rule set, this takes the place of `on_expansion`.
  std::function<void(const Expansion<RuleState, std::int64_t>&)> on_rule_expansion = {};
  /// The tiles that show these numbers may not move. They must be at home.
  std::vector<Tile> lock = {};
};

struct Solution {
  Status status = Status::limit;
  int length = 0;       ///< For a rule set this is the cost, and so is `lower_bound`.
  int lower_bound = 0;  ///< Proved: no solution is shorter.
  /// The tile that slides at each step, or the number of each move of a twisty puzzle or a rule
  /// set. They have been replayed.
  std::vector<Tile> tiles;
  std::string reason;  ///< Why there is no solution, or why the work was cut short.
  std::string algorithm;
  std::string heuristic;
  Counters counters;
  std::vector<Iteration<int>> iterations;
  int threads = 1;
  double seconds = 0;        ///< Searching.
  double setup_seconds = 0;  ///< Loading and building tables.
  /// The most nodes and bytes held at once, by an algorithm that stores nodes.
  std::uint64_t stored = 0;
  std::size_t stored_bytes = 0;
  /// There is a solution, but the work was stopped short of a proof, or of what `count`, `all` or
  /// `deterministic` asked.
  bool cut_short = false;
  std::optional<std::uint64_t> solutions;  ///< How many are optimal. Set only if that is exact.
  std::uint64_t solutions_at_least = 0;    ///< How many a count had met when it ended.
  /// Ordered by the cells that the blank visits. They have been replayed.
  std::optional<std::vector<std::vector<Tile>>> all_tiles;
  StopReason stop_reason = StopReason::none;  ///< `reason` says the same in words.
  /// The direction in which the search ran last.
  SearchDirection direction = SearchDirection::forward;
  Techniques techniques;

  [[nodiscard]] bool solved() const {
    return status == Status::optimal || status == Status::feasible;
  }
  /// Whether the work was cut short, so that more of it might give a better answer.
  [[nodiscard]] bool stopped() const { return stop_reason != StopReason::none; }
  /// Sets `stop_reason` and `reason`. Without `text`, the reason gets its usual words.
  void set_stop_reason(StopReason why, std::string_view text = {}) {
    stop_reason = why;
    reason = text.empty() ? describe(why) : text;
  }
};

/// Keeps its threads and tables from one board to the next. Threads may share a solver.
class Solver {
 public:
  explicit Solver(Resources resources = {});
  ~Solver();
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;

  /// A limit, or a board that cannot be solved, gives a status. Options that do not fit the board
  /// throw Fault::input, and a table that cannot be used throws its own fault.
  Solution solve(const Board& board, const SolveOptions& options = {});
  /// Internal. The work resumes from the checkpointer, if there is one, and keeps it up to date.
  Solution solve(const Board& board, const SolveOptions& options,
                 solver::Checkpointer* checkpointer);

  /// Solves several boards at once, and gives the results in their order. Callbacks may be called
  /// for two boards at a time. After a cancellation, a board that was not begun has
  /// `Status::limit`.
  std::vector<Solution> solve_many(std::span<const Board> boards, const SolveOptions& options = {});

  /// The value of `options.heuristic` for a board that can reach the goal; "auto" means the one
  /// that needs no tables. Builds what is missing. Throws Fault::input, and the faults of tables.
  int estimate(const Board& board, const SolveOptions& options = {});

  /// Puts the tables of `options.heuristic` in the table folder, and lists their files;
  /// "auto" means pdb:standard. Throws Fault::limit, Fault::stopped and Fault::system.
  std::vector<std::filesystem::path> build_tables(Size size, const SolveOptions& options = {});

  // The same for a twisty puzzle, whose rules take the place of the goal and the metric of the
  // options. `puzzle.names_of(solution.tiles)` names the moves. For `estimate`, "auto" means
  // pdb:standard.

  Solution solve(const TwistyPuzzle& puzzle, const TwistyPosition& position,
                 const SolveOptions& options = {});
  /// Internal.
  Solution solve(const TwistyPuzzle& puzzle, const TwistyPosition& position,
                 const SolveOptions& options, solver::Checkpointer* checkpointer);
  std::vector<Solution> solve_many(const TwistyPuzzle& puzzle,
                                   std::span<const TwistyPosition> positions,
                                   const SolveOptions& options = {});
  int estimate(const TwistyPuzzle& puzzle, const TwistyPosition& position,
               const SolveOptions& options = {});
  std::vector<std::filesystem::path> build_tables(const TwistyPuzzle& puzzle,
                                                  const SolveOptions& options = {});

  // The same for a rule set. For `estimate` and `build_tables`, "auto" means pdb:small.

  Solution solve(const RulePuzzle& puzzle, const RuleState& state,
                 const SolveOptions& options = {});
  /// Internal.
  Solution solve(const RulePuzzle& puzzle, const RuleState& state, const SolveOptions& options,
                 solver::Checkpointer* checkpointer);
  std::vector<Solution> solve_many(const RulePuzzle& puzzle, std::span<const RuleState> states,
                                   const SolveOptions& options = {});
  int estimate(const RulePuzzle& puzzle, const RuleState& state, const SolveOptions& options = {});
  std::vector<std::filesystem::path> build_tables(const RulePuzzle& puzzle,
                                                  const SolveOptions& options = {});

 private:
  friend solver::SolverContext& context_of(Solver& solver);

  std::unique_ptr<solver::SolverContext> context_;
};

}  // namespace loyd
