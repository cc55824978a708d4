// Internal. Reads boards from JSON objects, which stand one to a line or in a list.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "tools/io/boards/board_fields.hpp"
#include "tools/text/text_file.hpp"

namespace loyd::io {

/// Finds where each object ends and parses it alone, so that a list of any length is read in
/// constant memory, and a faulty object costs one board.
class BoardJson {
 public:
  /// The next line of `file` starts an object, or a list of objects.
  explicit BoardJson(text::TextFile& file);

  /// Returns false once a line ends outside any object. Throws Fault::input, and can be called
  /// again after that.
  bool next(std::optional<Size> stated, ParsedBoard& parsed);

 private:
  [[nodiscard]] std::string take_object();
  bool continue_on_next_line();

  text::TextFile& file_;
  std::string line_;
  std::size_t position_ = 0;
  bool is_one_line_request_;
};

}  // namespace loyd::io
