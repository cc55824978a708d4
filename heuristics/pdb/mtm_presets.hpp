// Internal. The multi-tile tables behind pdb:small, pdb:standard and pdb:large.
#pragma once

#include <vector>

#include "heuristics/pdb/presets.hpp"
#include "pdb/mtm/mtm_index.hpp"

namespace loyd::pdb {

/// The tables for a puzzle of up to 16 cells: some for solutions that end along a row, and some for
/// those that end along a column, unless the same ones serve both.
[[nodiscard]] std::vector<MtmPattern> mtm_patterns(Preset preset, const tiles::Puzzle& puzzle);

/// As `version1_catalogue`.
[[nodiscard]] std::vector<MtmPattern> version1_slide_patterns(Preset preset,
                                                              const tiles::Puzzle& puzzle);

}  // namespace loyd::pdb
