// Internal. A multi-tile table, and how to build one.
#pragma once

#include <cstdint>

#include "engine/base/control.hpp"
#include "engine/base/mapped_buffer.hpp"
#include "pdb/mtm/mtm_index.hpp"
#include "pdb/stm/builder.hpp"

namespace loyd::pdb {

/// Bit 1 of the distance of each class, with entry e at 1 << e % 8 in byte e / 8. Row classes lie
/// at even distances and column classes at odd ones. An entry that no solvable board has holds 0.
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

/// Throws and reports as `build_pdb` does.
[[nodiscard]] MtmPdb build_mtm_pdb(const MtmPattern& pattern, const Control& control = {});

}  // namespace loyd::pdb
