// Internal. Keeps a board's bookmark up to date while the board is being solved.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "loyd/tools/solver/bookmark.hpp"

namespace loyd {

/// All that another process needs, beside the options, to make the same search tree.
struct Errand {
  Size size;
  std::vector<Tile> goal;
  std::vector<std::string> heuristics;
  std::uint64_t digest = 0;
  SearchKey search;
  PdbSpec pdbs = {};

  bool operator==(const Errand&) const = default;
};

/// Other processes that search for this one.
class Team {
 public:
  virtual ~Team() = default;
  /// As Relay::spread.
  virtual Haul spread(const Errand& errand, Parcel parcel, Meter& meter) = 0;
};

/// The times at which work is saved: `first`, and then every `interval`.
struct Beat {
  Clock::time_point first = Clock::time_point::max();
  Clock::duration interval = std::chrono::seconds(1);

  [[nodiscard]] Clock::time_point after(Clock::time_point time) const {
    return time < first ? first : first + ((((time - first) / interval) + 1) * interval);
  }
};

/// The relay of each of a board's searches in turn.
class Custody final : public Relay {
 public:
  /// Work starts from it, and leaves in it where it stopped.
  Bookmark bookmark;
  /// Where the bookmark came from, for messages.
  std::string origin;
  Beat beat;
  /// Called on each beat, with the search paused.
  std::function<void(const Bookmark&)> on_pause;
  Team* team = nullptr;

  /// Gives `solution` what the bookmark has of earlier work. Returns how many nodes that expanded.
  std::uint64_t resume(Metric metric, Solution& solution, Trail& trail);
  /// Whether the next stint is the bookmark's.
  [[nodiscard]] bool resuming() const { return resuming_; }

  /// Throws Fault::damaged if the stint is the bookmark's, and its tables were others.
  void begin_stint(const Board& goal, std::span<const std::string> heuristics, const PdbSpec& pdbs,
                   std::uint64_t digest, std::uint64_t nodes, const Solution& earlier,
                   const Trail& trail);
  /// The stint goes on with tables that were fitted to the board.
  void refit(const std::vector<std::string>& heuristics, std::uint64_t digest) {
    bookmark.heuristics = errand_.heuristics = heuristics;
    bookmark.digest = errand_.digest = digest;
  }
  void begin_search(SearchKey key) { errand_.search = std::move(key); }

  [[nodiscard]] const Snapshot* resumed() override;
  [[nodiscard]] Clock::time_point next_pause() override;
  void save(Snapshot&& snapshot, bool paused) override;
  [[nodiscard]] bool spreads() const override { return team != nullptr; }
  Haul spread(Parcel&& parcel, Meter& meter) override;

 private:
  [[nodiscard]] SavedSearch* saved();

  Errand errand_;
  bool resuming_ = false;
  Clock::time_point counted_to_;  // The time that `bookmark.seconds` is up to.
  Clock::duration last_save_{};
};

}  // namespace loyd
