// Internal. Keeps a solution in hand, beside the search for a proof.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "loyd/tools/solver/attempt.hpp"
#include "loyd/tools/solver/improver.hpp"
#include "loyd/tools/solver/outlook.hpp"
#include "loyd/tools/solver/workshop.hpp"

namespace loyd {

/// The work on one solvable board. An algorithm that was asked for by name is left to itself.
class Anytime {
 public:
  /// Makes an Attempt on the board.
  using Search = std::function<void(const SolveOptions&, Solution&, const InHand&)>;

  Anytime(const Board& board, const Relabelling& labels, const SolveOptions& options,
          Workshop& workshop, Search search);

  /// `known` is the tiles of a solution from an earlier run, if there is one.
  void run(Solution& solution, std::span<const Tile> known);

 private:
  /// Replaying a solution and writing it out, which for millions of moves must be allowed for.
  static constexpr double kSecondsToWriteAMove = 200e-9;

  void run_fast(Solution& solution);
  [[nodiscard]] bool proof_in_reach() const;
  void seek_proof(const Control& control, Solution& solution);

  void run_optimal(Solution& solution);
  [[nodiscard]] bool worth_a_look() const;
  [[nodiscard]] bool out_of_reach();
  [[nodiscard]] bool answered_by_probe() const;
  [[nodiscard]] bool wants_upper_bound() const;
  bool has_solution_of(double length, std::uint64_t expanded);
  void count_beams(Solution& solution) const;
  [[nodiscard]] bool proves_enough(Solution& solution);
  void stand_in(Solution& solution);

  /// Makes the incumbent and what works on it. An easy board is solved without them.
  void begin();
  /// Gives the incumbent these moves, if they solve the board.
  void offer(std::span<const Tile> tiles, const std::string& algorithm,
             const std::string& heuristic);
  /// For a little more work after a limit or Ctrl-C has stopped the rest.
  [[nodiscard]] Control overtime(double seconds) const;
  /// Puts the incumbent in `solution`, with its status and bound.
  void adopt(Solution& solution) const;

  const Board& board_;
  const Relabelling& labels_;
  const SolveOptions& options_;
  Workshop& workshop_;
  Search search_;
  Clock::time_point start_ = Clock::now();
  Control control_;
  std::vector<std::string> proving_;  // The heuristics that were named, less any model.
  Counters beams_;                    // Of those that sought an upper bound.
  std::optional<Incumbent> best_;
  std::optional<Improver> improver_;
  std::optional<Outlook> outlook_;
};

}  // namespace loyd
