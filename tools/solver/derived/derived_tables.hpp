// Internal. What a Solver keeps of a puzzle whose tables it derives. Partial goals, twisty
// puzzles and rule sets each have a derived class.
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/huge_pages.hpp"
#include "tools/solver/checkpoint/checkpointer.hpp"
#include "tools/solver/solver_context.hpp"

namespace loyd::solver {

/// The bytes of tables that a name such as "pdb:small" or "pdb:4MB" allows. "none" allows 0.
[[nodiscard]] std::optional<std::uint64_t> size_of_preset(std::string_view name);

/// What a checkpoint or another process needs to know of a stage, as its HeuristicSpec stores it.
struct DerivedStageSpec {
  std::uint64_t size = 0;
  bool keeps_ties = false;

  friend void serialize(auto& archive, DerivedStageSpec& it) { archive(it.size, it.keeps_ties); }
};

/// A heuristic and a move pruning, from which IDA* searches are made.
struct SearchFactory {
  /// Returns null if the tables prove the start unsolvable. The factory must outlive the search.
  std::function<std::unique_ptr<ida::Search>(const std::vector<std::uint16_t>& start,
                                             const ida::SearchOptions&, const Control&)>
      make;
  /// By this digest, processes and runs check that they search the same tree.
  std::uint64_t digest = 0;
  Techniques techniques;
  double seconds_per_node = 0;
  /// The growth from one iteration to the next, if it is known beforehand.
  std::optional<double> growth;
  const DeferredHugePages* huge_pages = nullptr;
};

/// Tables are known by their size, which is the most bytes that they may take. The size 0 means no
/// tables. Threads may share this object. Its functions throw Fault::stopped at a limit of their
/// control. If that limit is the deadline, the work goes on in the background for a later position.
class DerivedTables : public std::enable_shared_from_this<DerivedTables> {
 public:
  struct Loaded {
    std::shared_ptr<const void> heuristic;  ///< The derived class knows its type.
    std::uint64_t size = 0;
  };

  virtual ~DerivedTables() = default;

  [[nodiscard]] Loaded load(std::uint64_t size, const Control& control);
  /// The largest tables that are in memory.
  [[nodiscard]] Loaded largest_loaded();
  /// Whether all the tables of a size are in memory or in the table folder.
  [[nodiscard]] bool are_stored(std::uint64_t size) const;
  /// Puts the tables in the table folder, and lists their files.
  std::vector<std::filesystem::path> save(std::uint64_t size, const Control& control) const;

  /// Makes the search that another process has made, and passes it to `use` with its digest.
  void with_search(const SolveOptions& options, const SearchSpec& spec, const std::stop_token& stop,
                   const std::function<void(ida::Search&, std::uint64_t)>& use);

  /// The name of the heuristic in a record.
  [[nodiscard]] virtual std::string name_of(std::uint64_t size) const;
  /// Roughly how long one core takes to choose and build the tables.
  [[nodiscard]] virtual double seconds_to_build(std::uint64_t size) const = 0;
  /// Whether larger tables could give no higher estimate.
  [[nodiscard]] virtual bool is_exact(const Loaded& loaded) const = 0;
  /// With `keeps_ties`, the move pruning leaves every optimal solution.
  [[nodiscard]] virtual SearchFactory search_factory(const Loaded& loaded,
                                                     const SolveOptions& options, bool keeps_ties,
                                                     const Control& control) = 0;
  /// The recipes of the distinct tables.
  [[nodiscard]] virtual std::vector<pdb::AnyRecipe> table_recipes(std::uint64_t size,
                                                                  const Control& control) const = 0;

  /// The seconds of one core that searches have taken since larger tables were last loaded.
  std::atomic<double> seconds_searched = 0;

 protected:
  struct SizedHeuristic {
    std::shared_ptr<const void> heuristic;
    std::size_t bytes = 0;  ///< Its memory, without the tables.
  };

  /// `name` identifies the puzzle in the cache.
  DerivedTables(SolverContext& context, std::string name,
                std::shared_ptr<const void> without_tables);

  /// Whether the choice of tables for a size need not be made again.
  [[nodiscard]] virtual bool is_plan_stored(std::uint64_t size) const = 0;
  /// `tables` are those of `table_recipes`, in order.
  [[nodiscard]] virtual SizedHeuristic make_heuristic(std::uint64_t size,
                                                      const std::vector<pdb::AnyTable>& tables,
                                                      const Control& control) const = 0;

  template <class Table>
  [[nodiscard]] static std::vector<std::shared_ptr<const Table>> cast_tables(
      const std::vector<pdb::AnyTable>& tables) {
    std::vector<std::shared_ptr<const Table>> typed;
    typed.reserve(tables.size());
    for (const pdb::AnyTable& table : tables) {
      typed.push_back(std::static_pointer_cast<const Table>(table));
    }
    return typed;
  }

  [[nodiscard]] std::string key(std::string_view what, std::uint64_t number = 0) const;

  /// Returns what `make(control)` returns, which the cache keeps under `what`. `make` may run in
  /// the background, and may refer to nothing but this object.
  template <class Make, class Size>
  [[nodiscard]] auto derive(std::string_view what, const Control& control, Make make,
                            Size bytes_of) {
    const auto work = [self = shared_from_this(), name = key(what), make,
                       bytes_of](const Control& own) {
      return self->context_.tables.memoize(
          name, [&] { return make(own); },
          [&](const auto& it) { return pdb::Footprint{bytes_of(it)}; });
    };
    return std::static_pointer_cast<const std::invoke_result_t<Make, const Control&>>(
        context_.loader.fetch(key(what), work, control));
  }

  SolverContext& context_;

 private:
  [[nodiscard]] std::shared_ptr<const void> load_now(std::uint64_t size, const Control& control);

  std::string name_;
  std::shared_ptr<const void> without_tables_;
  std::mutex mutex_;
  std::map<std::uint64_t, std::weak_ptr<const void>, std::greater<>> loaded_;
};

}  // namespace loyd::solver
