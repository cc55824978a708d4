// Internal. One expansion of a traced search, as text or as JSON.
#pragma once

#include <cstdint>
#include <string>

#include "engine/search/trace.hpp"
#include "tools/io/records/record.hpp"

namespace loyd::io {

using NamedExpansion = Expansion<std::string, double>;

/// 418, not 418.0.
[[nodiscard]] Json plain_number(double value);

/// Two lines of text, or one of JSON, with no newline at the end. Steps count from 1.
[[nodiscard]] std::string trace_line(const NamedExpansion& expansion, std::uint64_t step,
                                     bool json);

}  // namespace loyd::io
