// A libFuzzer target for the readers of graphs, grids, estimates, coordinates and queries.
#include <unistd.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

#include "engine/base/error.hpp"
#include "tools/io/graphs/colouring_instance.hpp"
#include "tools/io/graphs/query_list.hpp"
#include "tools/routes/route_map.hpp"

namespace loyd {
namespace {

/// The readers take paths, so each input is written to a file.
struct TemporaryFile {
  TemporaryFile(const std::string& name, std::string_view text)
      : path(std::filesystem::temp_directory_path() / (name + std::to_string(getpid()))) {
    std::ofstream(path, std::ios::binary) << text;
  }
  ~TemporaryFile() { unlink(path.c_str()); }

  std::string path;
};

void require(bool holds) {
  if (!holds) std::abort();
}

/// A reader may refuse its input or run out of memory, but it may not fail in any other way.
template <class Read>
void allow_refusal(Read read) {
  try {
    read();
  } catch (const Error& error) {
    require(error.fault() == Fault::input || error.fault() == Fault::limit);
  }
}

const Limits kLimits{.memory = std::size_t{1} << 22, .stop = {}};

void ignore_note(const std::string& /*note*/) {}

void check_route_map(const routes::RouteMapFiles& files) {
  const routes::RouteMap map(files, kLimits, ignore_note);
  for (Vertex vertex = 0; vertex < map.graph().size(); ++vertex) {
    require(map.find(map.name(vertex)) == vertex);
    for (const Arc& arc : map.graph().arcs(vertex)) {
      require(arc.to < map.graph().size() && arc.cost >= 0 && arc.cost <= text::kMaxMagnitude);
    }
  }
}

void check_colouring_instance(const std::string& path, const io::EdgeColumnNames& columns) {
  const io::ColouringInstance instance =
      io::read_colouring_instance(path, columns, kLimits, ignore_note);
  for (Vertex vertex = 0; vertex < instance.graph.size(); ++vertex) {
    require(!instance.name(vertex).empty());
    for (const Vertex other : instance.graph.neighbours(vertex)) require(other != vertex);
  }
}

void check_queries(const std::string& path, const Grid* grid) {
  text::TextFile file(path, kLimits);
  io::for_each_query(file, grid, [](const io::QueryRow& query) {
    require(!query.error.empty() || (!query.from.empty() && !query.to.empty()));
    return true;
  });
}

void read_in_every_role(std::string_view text) {
  static const TemporaryFile road("loyd-fuzz-road-", "1,2,30\n2,3,80\n");
  static const Grid grid(1, 1, {Grid::Terrain::land});
  const TemporaryFile input("loyd-fuzz-input-", text);
  io::EdgeColumnNames columns;
  if (text.size() % 5 == 1) columns = {.from = "a", .to = "b"};
  if (text.size() % 7 == 1) columns.cost = "c";
  const auto directedness = static_cast<io::Directedness>(text.size() % 3);
  allow_refusal([&] {
    check_route_map({.map = input.path, .directedness = directedness, .columns = columns});
  });
  allow_refusal([&] { check_route_map({.map = road.path, .estimates = input.path}); });
  allow_refusal([&] { check_route_map({.map = road.path, .coordinates = input.path}); });
  allow_refusal([&] { check_colouring_instance(input.path, columns); });
  allow_refusal([&] { check_queries(input.path, text.size() % 2 == 0 ? &grid : nullptr); });
}

}  // namespace
}  // namespace loyd

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  loyd::read_in_every_role(std::string(data, data + size));
  return 0;
}
