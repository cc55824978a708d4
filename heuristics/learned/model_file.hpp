// Internal. Models on disk and in the library. docs/formats.md gives the layout.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

#include "engine/base/checksummed_file.hpp"
#include "engine/domains/tiles/board.hpp"
#include "heuristics/learned/model.hpp"

namespace loyd::learned {

inline constexpr FileFormat kModelFormat{"model", 1};

/// The model must have a hidden layer. Throws Fault::system.
void write_model(OutputFile& file, const Model& model);

/// Throws Fault::input if there is no such file, and otherwise as `read_checksummed` does.
[[nodiscard]] Model read_model(const std::filesystem::path& path);

/// Decodes the bytes of a model file that is known to be intact.
[[nodiscard]] Model model_from_image(std::span<const std::uint8_t> file);

/// Returns the file of the built-in model for this size, or nothing if there is no such model. The
/// built-in models are for a goal with the blank in a corner.
[[nodiscard]] std::span<const std::uint8_t> built_in_model(Size size);

}  // namespace loyd::learned
