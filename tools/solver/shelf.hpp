// Internal. The tables that a solver has in hand.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <tuple>
#include <vector>

#include "loyd/tools/solver/once_each.hpp"
#include "loyd/tools/solver/provision.hpp"

namespace loyd {

/// Gets each catalogue ready once, and keeps it. Threads that ask while it is being built help.
class Shelf {
 public:
  /// Memory for tables that serve one board. While it lives, it counts as tables in hand.
  class Loan {
   public:
    /// Of `wanted` bytes, or of half the room if that is less.
    Loan(Shelf& shelf, std::uint64_t wanted);
    ~Loan() { shelf_.lent_ -= bytes_; }
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;

    [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

   private:
    Shelf& shelf_;
    std::uint64_t bytes_;
  };

  Shelf(std::filesystem::path folder, std::size_t memory_limit, NoteSink on_note);

  /// After a failure, the next call tries again.
  std::shared_ptr<const TableSearch> search(const Catalogue& catalogue, int depth,
                                            const Control& control);

  /// The automaton that loses no optimal solution.
  std::shared_ptr<const Automaton> tie_keeper(const Puzzle& puzzle, const Control& control);

  [[nodiscard]] Store& store() { return store_; }
  [[nodiscard]] const Store& store() const { return store_; }
  /// The memory limit, less the tables in hand other than those of `plan`.
  [[nodiscard]] std::size_t room_for(const Plan& plan) const;
  /// The same, for tables that are given by their file names.
  [[nodiscard]] std::size_t room_beside(const std::vector<std::string>& names) const;
  /// Counts a table as in hand.
  void hold(const std::string& name, std::uint64_t bytes);
  /// Tells the user of a build, if they will notice the wait.
  void announce(std::uint64_t bytes, double seconds) const;

 private:
  Store store_;
  std::size_t memory_limit_;
  NoteSink on_note_;
  mutable std::mutex mutex_;
  std::map<std::string, std::uint64_t> held_;  // Bytes, by file name.
  std::atomic<std::uint64_t> lent_ = 0;
  OnceEach<std::tuple<Puzzle, std::vector<Partition>, int>, TableSearch> searches_;
  OnceEach<Pruning, Automaton> automata_;
};

}  // namespace loyd
