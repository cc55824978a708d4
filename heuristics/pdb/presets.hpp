// Internal. The PDBs behind pdb:small, pdb:standard and pdb:large, in both metrics.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "heuristics/pdb/catalogue.hpp"
#include "pdb/mtm/mtm_index.hpp"

namespace loyd::pdb {

enum class Preset : std::uint8_t { small, standard, large };

inline constexpr std::array kPresets{Preset::small, Preset::standard, Preset::large};

[[nodiscard]] std::string_view preset_name(Preset preset);
[[nodiscard]] std::optional<Preset> preset_named(std::string_view name);

/// Partitions the board into bands, as large as PDBs of `table_bytes` each allow. That size counts
/// each set of occupied cells once, however many free regions the set leaves.
[[nodiscard]] Catalogue banded_catalogue(const Puzzle& puzzle, double table_bytes);

/// 4x4 and 5x5 have catalogues that were chosen by measurement. Any other board of up to 32 cells
/// is cut into bands.
[[nodiscard]] Catalogue preset_catalogue(Preset preset, const Puzzle& puzzle);

/// Returns the catalogue that a preset's name means in a checkpoint of version 1, which stores only
/// the name. The result must never change: a better preset belongs in `preset_catalogue`.
[[nodiscard]] Catalogue version1_catalogue(Preset preset, const Puzzle& puzzle);

/// The most memory that a preset's PDBs take. Instance-specific PDBs may take the same amount in
/// addition.
[[nodiscard]] std::uint64_t preset_byte_limit(Preset preset, Size size);

/// Returns the multi-tile patterns for a puzzle of up to 16 cells. Some serve solutions that end
/// along a row and others those that end along a column, unless the same patterns serve both.
[[nodiscard]] std::vector<MtmPattern> mtm_patterns(Preset preset, const Puzzle& puzzle);

/// The multi-tile counterpart of `version1_catalogue`.
[[nodiscard]] std::vector<MtmPattern> version1_mtm_patterns(Preset preset, const Puzzle& puzzle);

}  // namespace loyd::pdb
