// Internal. The catalogues behind pdb:small, pdb:standard and pdb:large.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "heuristics/pdb/catalogue.hpp"

namespace loyd::pdb {

enum class Preset : std::uint8_t { small, standard, large };

inline constexpr std::array kPresets{Preset::small, Preset::standard, Preset::large};

[[nodiscard]] std::string_view preset_name(Preset preset);
[[nodiscard]] std::optional<Preset> preset_named(std::string_view name);

/// One partition into bands, of the largest patterns whose tables take at most `table_bytes` each.
/// That counts each set of cells once, however many free regions it leaves.
[[nodiscard]] Catalogue banded_catalogue(const tiles::Puzzle& puzzle, double table_bytes);

/// 4x4 and 5x5 have catalogues that were chosen by measurement. Any other board of up to 32 cells
/// is cut into bands.
[[nodiscard]] Catalogue preset_catalogue(Preset preset, const tiles::Puzzle& puzzle);

/// What a checkpoint of version 1, which holds only a preset's name, means by it. The result must
/// never change: a better preset goes into `preset_catalogue`.
[[nodiscard]] Catalogue version1_catalogue(Preset preset, const tiles::Puzzle& puzzle);

/// The most that a preset's tables take. Those that are fitted to one board may take as much again.
[[nodiscard]] std::uint64_t preset_byte_limit(Preset preset, Size size);

}  // namespace loyd::pdb
