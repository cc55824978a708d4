// Internal. The whole terminal, for a moving picture.
#pragma once

#include <termios.h>

#include <chrono>
#include <string>
#include <vector>

namespace loyd::cli {

/// Takes the terminal's second screen, and gives back the first as it was. Keys come from the
/// terminal itself, so standard input may be a pipe.
class Screen {
 public:
  /// Whether `output` shows on a terminal that moves its cursor, and whose keys are this process's.
  [[nodiscard]] static bool available(int output);

  explicit Screen(int output);
  ~Screen();
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;

  struct Extent {
    int columns;
    int rows;
  };
  [[nodiscard]] Extent extent() const;

  /// Lines that are too long are cut.
  void draw(const std::vector<std::string>& lines);

  /// The next key, or 0 if none comes in time. The arrows give h, j, k and l, and Home and End g
  /// and G, as in vi. Escape and a terminal that is gone give q.
  [[nodiscard]] char key(std::chrono::milliseconds patience) const;

 private:
  [[nodiscard]] char next_byte(std::chrono::milliseconds patience) const;
  void put(const std::string& text) const;

  int output_;
  int keys_;
  termios before_{};
  std::string drawn_;
};

}  // namespace loyd::cli
