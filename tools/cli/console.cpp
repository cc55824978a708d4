#include "tools/cli/console.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "engine/base/error.hpp"
#include "engine/base/process_memory.hpp"
#include "tools/text/escape_controls.hpp"

namespace loyd::cli {
namespace {

constexpr std::chrono::milliseconds kFirstDraw{300};
constexpr std::chrono::milliseconds kRedraw{90};

bool is_screen(int descriptor) {
  const char* const kind = std::getenv("TERM");
  return isatty(descriptor) == 1 && (kind == nullptr || std::string_view(kind) != "dumb");
}

std::size_t screen_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

/// "950", "1.25 M".
std::string short_count(double count) {
  if (count < 999.5) return fmt::format("{:.0f}", count);
  std::string_view prefixes = " kMGTPE";
  for (; count >= 999.5 && prefixes.size() > 1; prefixes.remove_prefix(1)) count /= 1000;
  return fmt::format("{:.3g} {}", count, prefixes.front());
}

/// "45 s", "12 min", "3.5 h".
std::string short_duration(double seconds) {
  if (seconds < 120) return fmt::format("{:.0f} s", seconds);
  return seconds < 7200 ? fmt::format("{:.0f} min", seconds / 60)
                        : fmt::format("{:.1f} h", seconds / 3600);
}

bool put(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
         std::fflush(stream) == 0;
}

void check_output(bool written) {
  if (written) return;
  throw Error(Fault::system, "cannot write the output: " + std::generic_category().message(errno));
}

void write_output(std::string_view text) {
  // A line can hold millions of moves, so it is copied only if it may need escaping.
  std::string escaped;
  if (!text::is_printable_ascii(text)) text = escaped = text::escape_controls(text);
  check_output(std::fwrite(text.data(), 1, text.size(), stdout) == text.size());
}

}  // namespace

Console::Console()
    : terminal_(is_screen(STDERR_FILENO)),
      shared_screen_(isatty(STDOUT_FILENO) == 1),
      next_draw_(start_ + kFirstDraw) {}

Console::~Console() { erase(); }

void Console::print(std::string_view line) {
  const std::scoped_lock lock(mutex_);
  if (shared_screen_) erase();
  write_output(line);
  check_output(put(stdout, "\n"));
}

void Console::print_pieces(const std::function<void(text::TextWriter&)>& write) {
  text::TextWriter writer(write_output);
  const std::scoped_lock lock(mutex_);
  if (shared_screen_) erase();
  write(writer);
  writer.flush();
  check_output(put(stdout, "\n"));
}

void Console::print_to_stderr(std::string_view line) {
  const std::scoped_lock lock(mutex_);
  erase();
  put(stderr, text::escape_controls(line) + '\n');
}

void Console::error(std::string_view text) {
  const process_memory::NoRefusal reporting;
  print_to_stderr(fmt::format("loyd: {}", text));
}

void Console::note(std::string_view text) {
  if (!quiet_) error(text);
}

void Console::progress(const Progress& progress, std::string_view subject) {
  if (sink_) return sink_(progress);
  if (!shows_progress()) return;
  const std::scoped_lock lock(mutex_);
  // What matters most comes first, since a narrow screen cuts the line.
  std::string text = text::escape_controls(std::string(subject) + progress.task);
  if (progress.seconds_left) text += ", " + short_duration(*progress.seconds_left) + " left";
  if (progress.nodes_a_second > 0) text += ", " + short_count(progress.nodes_a_second) + " nodes/s";
  if (done_ > 0) text += fmt::format(", {} done", done_);
  if (progress.expanded > 0) {
    text += ", " + short_count(static_cast<double>(progress.expanded)) + " nodes";
  }
  draw(text, progress.share);
}

void Console::batch_progress(std::size_t done, std::optional<double> share) {
  if (!shows_progress()) return;
  const std::scoped_lock lock(mutex_);
  done_ = done;
  if (share) draw(fmt::format("{} done", done), *share);
}

void Console::write_line(const std::string& text, double share) {
  if (Clock::now() < next_line_) return;
  const double seconds = seconds_since(start_);
  next_line_ = deadline_in(std::clamp(seconds / 20, 1.0, 10.0));
  put(stderr,
      fmt::format("loyd: {:.0f}% {}, after {}\n", share * 100, text, short_duration(seconds)));
}

void Console::draw(const std::string& text, double share) {
  const double part = std::clamp(share, 0.0, 1.0);
  if (plain_) return write_line(text, part);
  const Clock::time_point now = Clock::now();
  if (now < next_draw_) return;
  next_draw_ = now + kRedraw;
  constexpr int kCells = 16;
  std::string line = fmt::format("[{:<{}}] {:3.0f}%  {}, after {}",
                                 std::string(static_cast<std::size_t>(part * kCells), '#'), kCells,
                                 part * 100, text, short_duration(seconds_since(start_)));
  line.resize(std::min(line.size(), screen_width() - 1));
  drawn_ = put(stderr, "\r" + line + "\x1b[K");
}

void Console::erase() {
  if (drawn_) put(stderr, "\r\x1b[K");
  drawn_ = false;
}

}  // namespace loyd::cli
