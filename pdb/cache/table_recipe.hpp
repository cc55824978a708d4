// Internal. Everything that the table cache needs to know about a table of any kind.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "engine/base/checksummed_file.hpp"
#include "engine/base/control.hpp"

namespace loyd::pdb {

struct BuildCost {
  std::uint64_t entries = 0;
  std::uint64_t table_bytes = 0;  ///< 0 if the size is known only once the table is built.
  std::uint64_t peak_bytes = 0;   ///< The memory needed to build, including the table.
  double seconds = 0;             ///< A rough estimate for one thread.
};

using AnyTable = std::shared_ptr<const void>;

template <class T>
struct TableRecipe {
  std::string name;  ///< It identifies the table among those of all kinds, and names its file.
  BuildCost cost;
  std::function<T(const Control&)> build;
  std::function<std::size_t(const T&)> bytes;
  // A table without these three is held in memory only. `read` throws as `read_checksummed` does.
  FileFormat format = {};
  std::function<T(const std::filesystem::path&, const Limits&)> read = {};
  std::function<void(OutputFile&, const T&)> write = {};
  /// Makes the checks of `read` in little memory. A table that is always small needs none.
  std::function<void(const std::filesystem::path&, const Limits&)> check = {};
  /// Makes a shared object that `read` would otherwise make once it has checked the file. The cache
  /// calls it on another thread meanwhile, and holds the result until the table is loaded.
  std::function<AnyTable()> prepare = {};

  /// Erases the type of the table, so that one list can hold several kinds.
  [[nodiscard]] TableRecipe<AnyTable> erased() const {
    const auto typed = [](const AnyTable& table) { return static_cast<const T*>(table.get()); };
    const auto shared = [](const auto& make) {
      return [make](const auto&... given) { return std::make_shared<const T>(make(given...)); };
    };
    TableRecipe<AnyTable> any{
        .name = name, .cost = cost, .build = shared(build), .bytes = {}, .format = format};
    any.bytes = [typed, of = bytes](const AnyTable& table) { return of(*typed(table)); };
    if (!read) return any;
    any.read = shared(read);
    any.check = check;
    any.prepare = prepare;
    any.write = [typed, write_to = write](OutputFile& file, const AnyTable& table) {
      write_to(file, *typed(table));
    };
    return any;
  }
};

using AnyRecipe = TableRecipe<AnyTable>;

}  // namespace loyd::pdb
