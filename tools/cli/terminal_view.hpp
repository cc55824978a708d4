// Internal. solve --show.
#pragma once

#include <cstddef>
#include <vector>

#include "tools/cli/session.hpp"
#include "tools/io/records/record.hpp"

namespace loyd::cli {

/// Animates solutions on a terminal. If the output is not a terminal, it prints the board after
/// each move instead.
class TerminalView {
 public:
  /// With `json` the view uses standard error, and leaves standard output to the records.
  TerminalView(Session& session, bool json);

  /// Call it for each result, in order, after the result is printed.
  void add(const io::Record& record);
  /// Plays the solutions in turn, and returns after the last. Once the user has pressed a key, it
  /// returns only when the user quits.
  void play();

 private:
  void print_boards(const io::Record& record);

  Session& session_;
  int output_;
  bool animated_;
  std::vector<io::Record> kept_;  // The solutions to play, within the limits of a page.
  std::size_t kept_bytes_ = 0;
  std::size_t not_kept_ = 0;
};

}  // namespace loyd::cli
