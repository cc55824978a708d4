#include <algorithm>
#include <atomic>
#include <cstdint>
#include <functional>
#include <random>
#include <span>
#include <vector>

#include "engine/domains/tiles/stm/in_place_search.hpp"
#include "engine/domains/tiles/suboptimal/methods.hpp"

namespace loyd::tiles {
namespace {

/// `cells` starts with the blank's cell before the first move, and so does the result.
BlankPath with_shortcuts(std::span<const std::uint16_t> cells, std::size_t window,
                         InPlaceSearch& search, Limits limits, Counters& counters) {
  const std::uint64_t allowed = limits.nodes;
  const std::uint64_t effort = window * window * window / 4;
  BlankPath done{cells.front()};
  for (cells = cells.subspan(1); !cells.empty();) {
    const std::size_t count = std::min(cells.size(), window / 2);
    done.insert(done.end(), cells.begin(), cells.begin() + count);
    cells = cells.subspan(count);
    if (counters.expanded >= allowed) continue;
    const std::size_t moves = std::min(window, done.size() - 1);
    limits.nodes = std::min(effort, allowed - counters.expanded);
    const auto found = search.shortcut(std::span(done).last(moves + 1), limits);
    counters += found.counters;
    if (found.solved()) {
      done.resize(done.size() - moves);
      done.insert(done.end(), found.path.begin(), found.path.end());
    } else if (found.counters.expanded > 0 && limits.reached()) {
      done.insert(done.end(), cells.begin(), cells.end());
      break;
    }
  }
  return done;
}

}  // namespace

// A position's hash is the sum, over its cells, of the cell's key times the key of the tile in it.
// Two different positions collide about once in 2^60 times, and replaying the solution would detect
// that.
void cut_loops(BlankPath& blank_path, Size size, int blank) {
  std::mt19937_64 random;
  std::vector<std::uint64_t> cells(size.cells());
  std::vector<std::uint64_t> tiles(size.cells());
  std::ranges::generate(cells, std::ref(random));
  std::ranges::generate(tiles, std::ref(random));
  constexpr std::size_t kRecent = 4096;
  // Indexed by the number of moves kept, modulo kRecent.
  std::vector<std::uint64_t> hashes(kRecent);
  // Indexed by hash: the number of moves kept at the last visit.
  std::vector<std::uint32_t> visits(2 * kRecent);
  std::uint64_t hash = 0;
  std::size_t kept = 0;
  std::size_t most = 0;
  for (const std::uint16_t to : blank_path) {
    hash += (cells[blank] - cells[to]) * tiles[to];
    tiles[blank] = tiles[to];
    blank = to;
    std::uint32_t& before = visits[(hash >> 32) % visits.size()];
    if (before <= kept && most - before < kRecent && hashes[before % kRecent] == hash) {
      kept = before;
    } else {
      blank_path[kept++] = to;
      hashes[kept % kRecent] = hash;
      before = kept;
      most = std::max(most, kept);
    }
  }
  blank_path.resize(kept);
}

Counters take_shortcuts(BlankPath& blank_path, Size size, int blank, std::size_t window,
                        const Control& control) {
  blank_path.insert(blank_path.begin(), blank);
  const std::size_t moves = blank_path.size() - 1;
  const std::size_t span = std::max(16 * window, moves / (16 * control.crew->size()));
  std::vector<BlankPath> parts((moves + span - 1) / span);
  std::vector<Counters> spent(parts.size());
  Limits limits = control.limits;
  limits.nodes /= std::max<std::size_t>(parts.size(), 1);
  std::atomic<std::size_t> next = 0;
  control.crew->run([&] {
    InPlaceSearch search(size);
    for (std::size_t i = 0; (i = next++) < parts.size();) {
      const auto cells =
          std::span(blank_path).subspan(i * span, std::min(span, moves - (i * span)) + 1);
      parts[i] = with_shortcuts(cells, window, search, limits, spent[i]);
    }
  });
  blank_path.clear();
  Counters counters;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    blank_path.insert(blank_path.end(), parts[i].begin() + 1, parts[i].end());
    counters += spent[i];
  }
  return counters;
}

}  // namespace loyd::tiles
