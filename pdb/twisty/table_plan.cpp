#include "pdb/twisty/table_plan.hpp"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "engine/base/hash.hpp"
#include "engine/base/serialization.hpp"

namespace loyd::twisty {

pdb::TableRecipe<Plan> plan_recipe(const DerivedPuzzle& derived, std::uint64_t bytes,
                                   std::function<Plan(const Control&)> choose) {
  constexpr double kSecondsToChoose = 0.05;
  // A plan refers to symmetries by their indexes, so its name covers them too.
  BinaryWriter contents;
  contents(derived.puzzle.digest(), bytes);
  for (std::size_t i = 0; i < derived.symmetries.size(); ++i) {
    contents(derived.symmetries[i].image);
  }
  const std::array fields{hash_bytes(std::span(contents.bytes))};
  const auto read = [fields](const std::filesystem::path& path, const Limits& limits) {
    const ChecksummedFile file = read_checksummed(path, kTwistyPlanFormat, limits);
    if (!std::ranges::equal(file.header.fields, fields)) {
      throw Error(Fault::damaged, path.string() + " holds another plan");
    }
    return from_bytes<Plan>(file.payload.bytes());
  };
  return {.name = fmt::format("twisty-{:016x}.plan", fields[0]),
          .cost = {.seconds = kSecondsToChoose},
          .build = std::move(choose),
          .bytes = [](const Plan& plan) { return 2 * to_bytes(plan).size(); },
          .format = kTwistyPlanFormat,
          .read = read,
          .write =
              [fields](OutputFile& file, const Plan& plan) {
                write_checksummed(file, kTwistyPlanFormat, fields, to_bytes(plan));
              }};
}

}  // namespace loyd::twisty
