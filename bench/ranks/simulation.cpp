#include "simulation.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <queue>
#include <ranges>
#include <utility>
#include <vector>

#include "engine/search/ida/rank_scheduler.hpp"

namespace loyd {
namespace {

/// A unit's slot is its piece.
class Simulation {
 public:
  Simulation(const Recording& recording, int ranks, std::uint64_t scale,
             const SimulatedCosts& costs)
      : recording_(recording), scale_(scale), costs_(costs), ranks_(ranks) {
    for (int rank = 0; rank < ranks; ++rank) scheduler_.add_worker(rank, 1);
  }

  double run() {
    ida::WorkBatch all;
    for (const std::uint32_t piece : recording_.units) all.units.push_back({piece, {}});
    rank_zero_free_ = (static_cast<double>(recording_.serial) * costs_.growth) +
                      (static_cast<double>(all.units.size()) * costs_.handling);
    scheduler_.begin(std::move(all));
    events_.push({rank_zero_free_, Kind::tick, 0});
    while (!scheduler_.finished()) {
      const Event event = events_.top();
      events_.pop();
      if (event.kind == Kind::piece) {
        next_piece(event.rank, event.time);
        continue;
      }
      rank_zero_free_ = std::max(rank_zero_free_, event.time);
      if (event.kind == Kind::result) {
        settle(event.rank);
      } else {
        events_.push({rank_zero_free_ + kTick, Kind::tick, 0});
      }
      schedule();
    }
    return rank_zero_free_;
  }

 private:
  static constexpr double kTick = 1e-3;

  enum class Kind : std::uint8_t { piece, result, tick };
  struct Event {
    double time;
    Kind kind;
    int rank;

    bool operator>(const Event& other) const { return time > other.time; }
  };
  struct Rank {
    std::vector<std::uint32_t> stack;
    std::uint64_t expanded = 0;
    std::uint64_t allowed = 0;
    double recalled_at = 0;
  };

  /// Returns when the message arrives, if it is one that rank 0 sends.
  double handle(std::size_t units) {
    rank_zero_free_ += costs_.message + (static_cast<double>(units) * costs_.handling);
    return rank_zero_free_ + costs_.latency;
  }

  void schedule() {
    const ida::RankScheduler::Decisions decisions = scheduler_.schedule(rank_zero_free_);
    for (const auto& [number, batch] : decisions.batches) {
      Rank& rank =
          ranks_[number] = {.stack = {}, .allowed = batch.node_limit, .recalled_at = HUGE_VAL};
      for (const ida::WorkUnit& unit : std::views::reverse(batch.units))
        rank.stack.push_back(unit.slot);
      const auto units = static_cast<double>(batch.units.size());
      events_.push({handle(batch.units.size()) + (units * costs_.replay), Kind::piece, number});
    }
    for (const int number : decisions.recalls) ranks_[number].recalled_at = handle(0);
  }

  /// A rank searches on to the end of a piece before it looks at its decisions.
  void next_piece(int number, double now) {
    Rank& rank = ranks_[number];
    if (rank.stack.empty() || now >= rank.recalled_at || rank.expanded >= rank.allowed) {
      events_.push({now + costs_.latency, Kind::result, number});
      return;
    }
    const std::uint32_t piece = rank.stack.back();
    rank.stack.pop_back();
    for (auto next = recording_.child[piece]; next != 0; next = recording_.sibling[next]) {
      rank.stack.push_back(next);
    }
    const std::uint64_t size = recording_.size[piece] * scale_;
    rank.expanded += size;
    events_.push({now + (static_cast<double>(size) * costs_.node), Kind::piece, number});
  }

  void settle(int number) {
    const Rank& rank = ranks_[number];
    std::vector<ida::WorkUnit> rest;
    for (const std::uint32_t piece : std::views::reverse(rank.stack)) rest.push_back({piece, {}});
    handle(rest.size());
    scheduler_.complete_batch(number, rank.expanded, std::move(rest));
  }

  const Recording& recording_;
  std::uint64_t scale_;
  SimulatedCosts costs_;
  std::vector<Rank> ranks_;
  ida::RankScheduler scheduler_;
  std::priority_queue<Event, std::vector<Event>, std::greater<>> events_;
  double rank_zero_free_ = 0;
};

}  // namespace

double simulate_ranks(const Recording& recording, int ranks, std::uint64_t scale,
                      const SimulatedCosts& costs) {
  return Simulation(recording, ranks, scale, costs).run();
}

}  // namespace loyd
