// Internal. The whole terminal, for an animation.
#pragma once

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

namespace loyd::cli {

/// Switches to the terminal's alternate screen, and restores the terminal when it is destroyed.
/// Keys come from the terminal itself, so standard input may be a pipe.
class Screen {
 public:
  /// Whether `output` shows on a terminal that moves its cursor, and whose keys are this process's.
  [[nodiscard]] static bool available(int output) {
    const char* const kind = std::getenv("TERM");
    return tcgetpgrp(output) == getpgrp() && (kind == nullptr || std::string_view(kind) != "dumb");
  }

  explicit Screen(int output) : output_(output), keys_(open("/dev/tty", O_RDONLY | O_CLOEXEC)) {
    tcgetattr(keys_, &saved_mode_);
    termios raw = saved_mode_;
    raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
    raw.c_cc[VMIN] = 1;
    // Ctrl-Z and Ctrl-\ would leave the shell on the alternate screen, so they are disabled.
    raw.c_cc[VSUSP] = raw.c_cc[VQUIT] = _POSIX_VDISABLE;
    tcsetattr(keys_, TCSANOW, &raw);
    put("\x1b[?1049h\x1b[?25l\x1b[?7l");  // Alternate screen, no cursor, no wrapping.
  }

  ~Screen() {
    put("\x1b[?7h\x1b[?25h\x1b[?1049l");
    tcsetattr(keys_, TCSAFLUSH, &saved_mode_);
    close(keys_);
  }

  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;

  struct Extent {
    int columns;
    int rows;
  };
  [[nodiscard]] Extent extent() const {
    winsize size{};
    ioctl(output_, TIOCGWINSZ, &size);
    return size.ws_col > 0 ? Extent{size.ws_col, size.ws_row} : Extent{80, 24};
  }

  /// Lines that are too long are cut.
  void draw(const std::vector<std::string>& lines) {
    std::string picture;
    for (const std::string& line : lines) {
      picture += (picture.empty() ? "\x1b[H" : "\x1b[K\n") + line;
    }
    if (picture != drawn_) put(picture + "\x1b[J");
    drawn_ = std::move(picture);
  }

  /// The next key, or 0 if none comes in time. The arrows give h, j, k and l, and Home and End g
  /// and G, as in vi. Escape and a terminal that is gone give q.
  [[nodiscard]] char key(std::chrono::milliseconds timeout) const {
    const char first = next_byte(timeout);
    if (first != '\x1b') return first;
    // A special key is Escape, '[' or 'O', parameters, and a last byte from '@' on.
    constexpr std::chrono::milliseconds kRestOfKey{30};
    if (next_byte(kRestOfKey) == 0) return 'q';
    std::string code(1, next_byte(kRestOfKey));
    while (code.back() > 0 && code.back() < '@') code += next_byte(kRestOfKey);
    const std::map<std::string, char> special{{"A", 'k'}, {"B", 'j'}, {"C", 'l'},  {"D", 'h'},
                                              {"H", 'g'}, {"F", 'G'}, {"1~", 'g'}, {"4~", 'G'}};
    return special.contains(code) ? special.at(code) : '\0';
  }

 private:
  [[nodiscard]] char next_byte(std::chrono::milliseconds timeout) const {
    pollfd waiting{.fd = keys_, .events = POLLIN, .revents = 0};
    if (poll(&waiting, 1, static_cast<int>(timeout.count())) <= 0) return 0;
    char byte = 0;
    return read(keys_, &byte, 1) == 1 ? byte : 'q';
  }

  void put(const std::string& text) const {
    std::ignore = write(output_, text.data(), text.size());
  }

  int output_;
  int keys_;
  termios saved_mode_{};
  std::string drawn_;
};

}  // namespace loyd::cli
