// Internal. The answers of `color` and `queens`, as JSON and as text.
#pragma once

#include <cstdint>
#include <optional>

#include "tools/csp/colourer.hpp"
#include "tools/csp/queens_solver.hpp"
#include "tools/io/graphs/colouring_instance.hpp"
#include "tools/text/text_writer.hpp"

namespace loyd::csp {

struct ColourRecord {
  const io::ColouringInstance& instance;
  const CspStrategy& strategy;
  std::optional<std::uint32_t> allowed;
  Colouring colouring = {};
  int threads = 1;
  double seconds = 0;
  double setup_seconds = 0;

  void write_json(text::TextWriter& out) const;
  /// The text is a summary line and a line for each colour.
  void write_text(text::TextWriter& out) const;
};

struct QueensRecord {
  std::uint32_t size = 0;
  std::uint64_t seed = 0;
  bool trials = false;  ///< Whether to report the fraction of successful runs.
  QueensAnswer answer = {};
  double seconds = 0;

  void write_json(text::TextWriter& out) const;
  /// The text is a summary line, a drawing if the board is small, and the rows.
  void write_text(text::TextWriter& out) const;
};

}  // namespace loyd::csp
