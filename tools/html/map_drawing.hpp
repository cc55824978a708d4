// Internal. A map as a page draws it.
#pragma once

#include <nlohmann/json.hpp>

#include <cstdint>
#include <vector>

#include "tools/html/layout.hpp"
#include "tools/io/records/record.hpp"
#include "tools/routes/route_map.hpp"

namespace loyd::html {

/// What stands for a location in the drawing: a vertex, or a pixel in reading order.
using Mark = std::uint32_t;

/// A graph is drawn with vertices and edges. A grid is drawn in pixels, and so is a graph too large
/// for that. Spots then share a mark where they must, so a sketch of any map is a few megabytes.
class MapDrawing {
 public:
  static constexpr int kMaxPixelsPerSide = 2048;
  static constexpr Vertex kMaxVertices = 100'000;
  static constexpr std::size_t kMaxArcs = 400'000;

  /// `map` must outlive this.
  explicit MapDrawing(const routes::RouteMap& map);

  [[nodiscard]] Mark mark(routes::Location location) const;
  /// All marks are below this.
  [[nodiscard]] Mark marks() const { return marks_; }
  /// What map.js reads.
  [[nodiscard]] const io::Json& json() const { return json_; }

 private:
  void draw_grid();
  void draw_dots(std::vector<Position> positions);
  void draw_graph(const routes::RouteMap& map, std::vector<Position> positions);
  void set_pixels(int width, int height, const std::vector<Grid::Terrain>& pixels);

  const Grid* grid_;
  int block_ = 1;           // A pixel's side, in cells of the grid.
  int width_ = 0;           // In pixels.
  std::vector<Mark> dots_;  // Each vertex's pixel, if a graph is drawn in pixels.
  Mark marks_ = 0;
  io::Json json_;
};

}  // namespace loyd::html
