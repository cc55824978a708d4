#include "tools/html/map_drawing.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

namespace loyd::html {
namespace {

/// Moves and scales the positions to lie from 0 to `side`, with y downwards. Returns the far
/// corner.
Position fit_positions(std::vector<Position>& positions, double side) {
  Position least(HUGE_VAL, HUGE_VAL);
  Position most = -least;
  for (Position& at : positions) {
    at = std::conj(at) / 2.0;  // No difference of two halves overflows.
    least = {std::min(least.real(), at.real()), std::min(least.imag(), at.imag())};
    most = {std::max(most.real(), at.real()), std::max(most.imag(), at.imag())};
  }
  const Position extent = positions.empty() ? Position() : most - least;
  const double longer = std::max({extent.real(), extent.imag(), 1e-300});
  for (Position& at : positions) at = (at - least) / longer * side;
  return extent / longer * side;
}

}  // namespace

MapDrawing::MapDrawing(const routes::RouteMap& map, const Limits& limits) : grid_(map.grid()) {
  if (grid_ != nullptr) {
    draw_grid();
    return;
  }
  const Coordinates* const given = map.coordinates();
  std::vector<Position> positions = given ? flatten(*given) : lay_out(map.graph(), limits);
  json_ = {{"vertices", map.graph().size()},
           {"arcs", map.graph().arc_count()},
           {"laid_out", given == nullptr}};
  if (positions.size() > kMaxVertices) {
    draw_dots(std::move(positions));
  } else {
    draw_graph(map, std::move(positions));
  }
}

Mark MapDrawing::mark(routes::Location location) const {
  if (grid_ != nullptr)
    return (grid_->y(location) / block_ * width_) + (grid_->x(location) / block_);
  return dots_.empty() ? location : dots_[location];
}

std::vector<double> MapDrawing::edge_costs(std::span<const routes::Location> path) const {
  std::vector<double> costs;
  for (std::size_t i = 1; has_edges() && i < path.size(); ++i) {
    double& least = costs.emplace_back(HUGE_VAL);
    for (const Arc& arc : graph_->arcs(path[i - 1])) {
      if (arc.to == path[i]) least = std::min(least, arc.cost);
    }
  }
  return costs;
}

/// A pixel has the terrain of its first cell.
void MapDrawing::draw_grid() {
  block_ = ((std::max(grid_->width(), grid_->height()) - 1) / kMaxPixelsPerSide) + 1;
  json_ = {{"columns", grid_->width()}, {"rows", grid_->height()}, {"block", block_}};
  std::vector<Grid::Terrain> pixels;
  for (int y = 0; y < grid_->height(); y += block_) {
    for (int x = 0; x < grid_->width(); x += block_) pixels.push_back(grid_->terrain(x, y));
  }
  set_pixels(((grid_->width() - 1) / block_) + 1, ((grid_->height() - 1) / block_) + 1, pixels);
}

/// Draws a large graph in pixels, with about as many pixels as there are vertices.
void MapDrawing::draw_dots(std::vector<Position> positions) {
  const double side = std::min(std::sqrt(positions.size()), kMaxPixelsPerSide - 1.0);
  const Position corner = fit_positions(positions, side);
  const int width = static_cast<int>(corner.real()) + 1;
  const int height = static_cast<int>(corner.imag()) + 1;
  std::vector<Grid::Terrain> pixels(width * height, Grid::Terrain::blocked);
  for (const Position& at : positions) {
    dots_.push_back((static_cast<int>(at.imag()) * width) + static_cast<int>(at.real()));
    pixels[dots_.back()] = Grid::Terrain::land;
  }
  set_pixels(width, height, pixels);
}

/// Each character is '0' plus six bits, which hold three pixels. The first pixel is lowest.
void MapDrawing::set_pixels(int width, int height, const std::vector<Grid::Terrain>& pixels) {
  width_ = width;
  marks_ = pixels.size();
  std::string text((pixels.size() + 2) / 3, '0');
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    assert(static_cast<int>(pixels[i]) < 4);
    text[i / 3] += static_cast<int>(pixels[i]) << (i % 3 * 2);
  }
  json_.update({{"width", width}, {"height", height}, {"pixels", std::move(text)}});
}

void MapDrawing::draw_graph(const routes::RouteMap& map, std::vector<Position> positions) {
  constexpr double kSide = 1e6;
  constexpr std::size_t kMaxCosts = 2000;
  const Graph& graph = map.graph();
  graph_ = &graph;
  marks_ = graph.size();
  const Position corner = fit_positions(positions, kSide);
  PackedNumbers x;
  PackedNumbers y;
  PackedNumbers tails;
  PackedNumbers heads;
  io::Json names = io::Json::array();
  io::Json costs = io::Json::array();
  // If there are too many arcs, each vertex keeps only its first few.
  const std::size_t most = graph.arc_count() > kMaxArcs ? kMaxArcs / graph.size() : kMaxArcs;
  for (Vertex from = 0; from < graph.size(); ++from) {
    x.add(std::lround(positions[from].real()));
    y.add(std::lround(positions[from].imag()));
    names.push_back(map.name(from));
    for (const Arc& arc : graph.arcs(from).first(std::min(most, graph.arcs(from).size()))) {
      tails.add(from);
      heads.add(arc.to);
      if (graph.arc_count() <= kMaxCosts) costs.push_back(arc.cost);
    }
  }
  json_.update({{"width", corner.real()},
                {"height", corner.imag()},
                {"x", x.text()},
                {"y", y.text()},
                {"tails", tails.text()},
                {"heads", heads.text()},
                {"names", std::move(names)},
                {"costs", std::move(costs)}});
}

}  // namespace loyd::html
