#include "heuristics/learned/model_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <vector>

#include "engine/base/error.hpp"
#include "heuristics/learned/features.hpp"

namespace loyd::learned {
namespace {

enum ModelField : std::uint8_t {
  kModelWidth,
  kModelHeight,
  kModelBlankHome,
  kModelUnits,
  kModelScorePerMove,
  kModelFields,
};

/// Calls `use` with each of the model's arrays, in the order in which the file stores them.
void for_each_array(auto& model, auto use) {
  use(std::span(model.weights));
  use(std::span(model.inputs));
  use(std::span(model.outputs));
}

std::optional<Model> decode_model(std::span<const std::uint64_t> fields,
                                  std::span<const std::uint8_t> payload) {
  const auto large = [](std::uint64_t field) { return field > 1'000'000; };
  if (fields.size() != kModelFields || std::ranges::any_of(fields, large)) return std::nullopt;
  const std::uint64_t cells = fields[kModelWidth] * fields[kModelHeight];
  if (std::min(fields[kModelWidth], fields[kModelHeight]) < Size::kMinSide ||
      cells > Features::kMostCells || fields[kModelBlankHome] >= cells ||
      fields[kModelUnits] != Model::kUnits || fields[kModelScorePerMove] == 0) {
    return std::nullopt;
  }
  const tiles::Puzzle puzzle{
      {static_cast<int>(fields[kModelWidth]), static_cast<int>(fields[kModelHeight])},
      static_cast<int>(fields[kModelBlankHome])};
  Model model{.puzzle = puzzle,
              .weights = std::vector<std::int16_t>(Features(puzzle).count()),
              .inputs = std::vector<std::int8_t>(cells * cells * Model::kUnits),
              .outputs = std::vector<std::int8_t>(cells * Model::kUnits),
              .score_per_move = static_cast<int>(fields[kModelScorePerMove])};
  std::size_t bytes = 0;
  for_each_array(model, [&](auto array) { bytes += array.size_bytes(); });
  if (bytes != payload.size()) return std::nullopt;
  for_each_array(model, [&](auto array) {
    std::memcpy(array.data(), payload.data(), array.size_bytes());
    payload = payload.subspan(array.size_bytes());
  });
  return model;
}

}  // namespace

void write_model(OutputFile& file, const Model& model) {
  std::array<std::uint64_t, kModelFields> fields{};
  fields[kModelWidth] = model.puzzle.size.width;
  fields[kModelHeight] = model.puzzle.size.height;
  fields[kModelBlankHome] = model.puzzle.blank_home;
  fields[kModelUnits] = Model::kUnits;
  fields[kModelScorePerMove] = model.score_per_move;
  std::vector<std::uint8_t> payload;
  for_each_array(model, [&](auto array) {
    const auto* const bytes = reinterpret_cast<const std::uint8_t*>(array.data());
    payload.insert(payload.end(), bytes, bytes + array.size_bytes());
  });
  write_checksummed(file, kModelFormat, fields, payload);
}

Model read_model(const std::filesystem::path& path) {
  std::error_code unreadable;
  if (!std::filesystem::is_regular_file(path, unreadable) &&
      unreadable != std::errc::permission_denied) {
    throw Error(Fault::input,
                fmt::format("there is no model file '{}'; loyd learn makes one", path.string()));
  }
  const ChecksummedFile file = read_checksummed(path, kModelFormat);
  std::optional<Model> model = decode_model(file.header.fields, file.payload.bytes());
  if (!model) {
    throw Error(Fault::damaged,
                fmt::format("{} is damaged: its fields do not describe a model", path.string()));
  }
  return std::move(*model);
}

Model model_from_image(std::span<const std::uint8_t> file) {
  const EmbeddedFile image = view_embedded(file);
  return decode_model(image.fields, image.payload).value();
}

}  // namespace loyd::learned
