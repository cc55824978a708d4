// Internal. A pattern database for the multi-tile metric, and its builder.
#pragma once

#include <cstdint>

#include "engine/base/control.hpp"
#include "engine/base/mapped_buffer.hpp"
#include "pdb/mtm/mtm_index.hpp"
#include "pdb/stm/builder.hpp"

namespace loyd::pdb {

/// Stores bit 1 of each class's distance. Entry e is bit e % 8 of byte e / 8. Row classes lie at
/// even distances and column classes at odd distances. An unreachable entry holds 0.
struct MtmPdb {
  MtmPattern pattern;
  MtmIndex index;
  MappedBuffer bits;
  Histogram histogram;

  [[nodiscard]] unsigned bit(std::uint64_t entry) const {
    return (bits.bytes()[entry / 8] >> (entry % 8)) & 1U;
  }
};

[[nodiscard]] BuildCost build_cost(const MtmPattern& pattern);

/// Throws, and reports progress, as `build_pdb` does.
[[nodiscard]] MtmPdb build_mtm_pdb(const MtmPattern& pattern, const Control& control = {});

}  // namespace loyd::pdb
