// Internal. Standard output for results; standard error for notes and the progress bar.
#pragma once

#include <cstddef>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "engine/base/control.hpp"
#include "tools/text/text_writer.hpp"

namespace loyd::cli {

/// Any thread may call any member. The bar shows only on a terminal, and only once work has lasted
/// long enough to need a bar. Control characters in all text are escaped, so that an id or a file's
/// name cannot act on the terminal.
class Console {
 public:
  Console();
  ~Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

  /// Writes a line to standard output, and flushes it. Throws Fault::system.
  void print(std::string_view line);
  /// The same for a line that is too long to hold, which `write` gives in pieces. It must not use
  /// the console.
  void print_pieces(const std::function<void(text::TextWriter&)>& write);
  /// Writes a line to standard error.
  void print_to_stderr(std::string_view line);
  /// Writes "loyd: TEXT" to standard error.
  void error(std::string_view text);
  /// Like `error`, but `silence` turns it off.
  void note(std::string_view text);
  /// Turns off notes and progress. Call it before any work starts.
  void silence() { quiet_ = true; }

  /// If standard error is not a terminal, progress is written as lines from now on. The time
  /// between lines grows from one second to ten.
  void show_plain_progress() { plain_ = !terminal_; }
  /// Shows how far one piece of work has come. A `subject` is shown before the task.
  void progress(const Progress& progress, std::string_view subject = {});
  /// Gives the progress of each piece of work to a host's function, instead of showing it.
  void divert_progress(std::function<void(const Progress&)> sink) { sink_ = std::move(sink); }
  /// Shows how far a batch has come; `share` is none when its length is not known.
  void batch_progress(std::size_t done, std::optional<double> share);

 private:
  [[nodiscard]] bool shows_progress() const { return !quiet_ && (terminal_ || plain_); }
  void draw(const std::string& text, double share);
  void write_line(const std::string& text, double share);
  void erase();

  std::mutex mutex_;
  std::function<void(const Progress&)> sink_;
  bool terminal_;
  bool shared_screen_;  // Standard output is a terminal too.
  bool plain_ = false;
  bool quiet_ = false;
  bool drawn_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_draw_;
  Clock::time_point next_line_;
  std::size_t done_ = 0;
};

}  // namespace loyd::cli
