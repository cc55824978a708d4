// Internal. Models on disk. docs/formats.md gives the layout.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

#include "engine/base/checksummed_file.hpp"
#include "heuristics/learned/model.hpp"

namespace loyd::learned {

inline constexpr FileFormat kModelFormat{"model", 1};

/// The model must have a hidden layer. Throws Fault::system.
void write_model(OutputFile& file, const Model& model);

/// Throws Fault::input if there is no such file, and otherwise as `read_checksummed` does.
[[nodiscard]] Model read_model(const std::filesystem::path& path);

/// Decodes the bytes of a model file that is known to be intact.
[[nodiscard]] Model model_from_image(std::span<const std::uint8_t> file);

}  // namespace loyd::learned
