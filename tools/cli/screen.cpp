#include "tools/cli/screen.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>
#include <map>
#include <string_view>
#include <tuple>
#include <utility>

namespace loyd::cli {

bool Screen::available(int output) {
  const char* const kind = std::getenv("TERM");
  return tcgetpgrp(output) == getpgrp() && (kind == nullptr || std::string_view(kind) != "dumb");
}

Screen::Screen(int output) : output_(output), keys_(open("/dev/tty", O_RDONLY | O_CLOEXEC)) {
  tcgetattr(keys_, &before_);
  termios raw = before_;
  raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
  raw.c_cc[VMIN] = 1;
  // These two would leave the shell on the second screen. Ctrl-C ends the picture in good order.
  raw.c_cc[VSUSP] = raw.c_cc[VQUIT] = _POSIX_VDISABLE;
  tcsetattr(keys_, TCSANOW, &raw);
  put("\x1b[?1049h\x1b[?25l\x1b[?7l");  // The second screen, no cursor, no wrapping.
}

Screen::~Screen() {
  put("\x1b[?7h\x1b[?25h\x1b[?1049l");
  tcsetattr(keys_, TCSAFLUSH, &before_);
  close(keys_);
}

Screen::Extent Screen::extent() const {
  winsize size{};
  ioctl(output_, TIOCGWINSZ, &size);
  return size.ws_col > 0 ? Extent{size.ws_col, size.ws_row} : Extent{80, 24};
}

void Screen::draw(const std::vector<std::string>& lines) {
  std::string picture;
  for (const std::string& line : lines) {
    picture += (picture.empty() ? "\x1b[H" : "\x1b[K\n") + line;
  }
  if (picture != drawn_) put(picture + "\x1b[J");
  drawn_ = std::move(picture);
}

char Screen::key(std::chrono::milliseconds patience) const {
  const char first = next_byte(patience);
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

char Screen::next_byte(std::chrono::milliseconds patience) const {
  pollfd waiting{.fd = keys_, .events = POLLIN, .revents = 0};
  if (poll(&waiting, 1, static_cast<int>(patience.count())) <= 0) return 0;
  char byte = 0;
  return read(keys_, &byte, 1) == 1 ? byte : 'q';
}

void Screen::put(const std::string& text) const {
  std::ignore = write(output_, text.data(), text.size());
}

}  // namespace loyd::cli
