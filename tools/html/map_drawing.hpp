// Internal. Encodes a map for the scripts that draw it.
#pragma once

#include <nlohmann/json.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "tools/html/layout.hpp"
#include "tools/io/records/record.hpp"
#include "tools/routes/route_map.hpp"

namespace loyd::html {

/// Stores each number as its difference from the previous number, with the sign in the low bit.
/// Each character holds five bits, lowest first, as an offset from '?'. An offset of 32 or more
/// means that another character follows. `unpack` in map.js reads the text.
class PackedNumbers {
 public:
  void add(std::int64_t number) {
    const std::int64_t change = number - std::exchange(last_, number);
    std::int64_t code = change < 0 ? (-2 * change) - 1 : 2 * change;
    for (; code >= 32; code /= 32) text_ += static_cast<char>('?' + 32 + (code % 32));
    text_ += static_cast<char>('?' + code);
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
  std::int64_t last_ = 0;
};

/// What stands for a location in the drawing: a vertex, or a pixel in reading order.
using Mark = std::uint32_t;

/// A graph is drawn with vertices and edges. A grid is drawn in pixels, and so is a graph too large
/// for that. Locations then share marks, so the drawing of any map takes a few megabytes.
class MapDrawing {
 public:
  static constexpr int kMaxPixelsPerSide = 2048;
  static constexpr Vertex kMaxVertices = 100'000;
  static constexpr std::size_t kMaxArcs = 400'000;

  /// `map` must outlive the drawing. Throws as `lay_out` does.
  explicit MapDrawing(const routes::RouteMap& map, const Limits& limits = {});

  [[nodiscard]] Mark mark(routes::Location location) const;
  /// The number of marks.
  [[nodiscard]] Mark marks() const { return marks_; }
  /// The cost of each edge of a path, or nothing if the drawing has no edges. Of parallel edges,
  /// the cheapest counts.
  [[nodiscard]] std::vector<double> edge_costs(std::span<const routes::Location> path) const;
  /// Whether the map is drawn with vertices and edges.
  [[nodiscard]] bool has_edges() const { return graph_ != nullptr; }
  /// What map.js reads.
  [[nodiscard]] const io::Json& json() const { return json_; }

 private:
  void draw_grid();
  void draw_dots(std::vector<Position> positions);
  void draw_graph(const routes::RouteMap& map, std::vector<Position> positions);
  void set_pixels(int width, int height, const std::vector<Grid::Terrain>& pixels);

  const Grid* grid_;
  const Graph* graph_ = nullptr;  // It is set only if its edges are drawn.
  int block_ = 1;                 // A pixel's side, in cells of the grid.
  int width_ = 0;                 // In pixels.
  std::vector<Mark> dots_;        // Each vertex's pixel, if a graph is drawn in pixels.
  Mark marks_ = 0;
  io::Json json_;
};

}  // namespace loyd::html
