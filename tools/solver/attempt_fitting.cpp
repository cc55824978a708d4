// The part of an Attempt that fits a preset's tables to a hard board as its search goes on.
#include <memory>
#include <optional>
#include <utility>

#include "loyd/heuristics/discovery/tailor.hpp"
#include "loyd/tools/solver/attempt.hpp"
#include "loyd/tools/solver/fitted_name.hpp"
#include "loyd/tools/solver/heuristic_name.hpp"

namespace loyd {
namespace {

/// Carries a search over to other tables when no custody does.
class Keeper final : public Relay {
 public:
  [[nodiscard]] const Snapshot* resumed() override { return snapshot_ ? &*snapshot_ : nullptr; }
  void save(Snapshot&& snapshot, bool /*paused*/) override { snapshot_ = std::move(snapshot); }

 private:
  std::optional<Snapshot> snapshot_;
};

}  // namespace

/// On up to 16 cells, the standard tables hold half the tiles each, and no others beat them.
bool Attempt::fits_tables() const {
  return task_.puzzle.size.cells() > 16 && task_.method.algorithm == Algorithm::idastar &&
         !task_.trace && table_preset(names_.front()) &&
         (names_.size() == 1 || FittedName::parse(names_[1], labels_));
}

/// The search stops between two iterations, and goes on from its snapshot with the new tables.
TileResult Attempt::search_fitting(TileEstimate& estimate, Control control) {
  constexpr std::uint64_t kWorthALook = 500'000;
  const std::optional<FittedName> resumed = FittedName::parse(names_.back(), labels_);
  int fitted_for = resumed ? resumed->bound : 0;
  std::shared_ptr<const TableSearch> fitted;
  std::optional<Shelf::Loan> loan;
  Keeper keeper;
  if (control.relay == nullptr) control.relay = &keeper;
  control.regroup = [&](double next, std::uint64_t expanded) {
    const auto bound = static_cast<int>(next);
    if (solution_.counters.expanded + expanded < kWorthALook || bound <= fitted_for) return false;
    fitted_for = bound;
    const Preset preset = table_preset(names_.front()).value_or(Preset::small);
    if (!loan) loan.emplace(workshop_.shelf, preset_byte_limit(preset, task_.puzzle.size));
    const TileEstimate stock = workshop_.estimates.named({names_.data(), 1}, labels_, control_,
                                                         Metric::stm, &estimate.pdbs);
    try {
      fitted =
          tailor(*estimate.tables, *stock.tables, {task_.homes, bound, loan->bytes()}, control_);
    } catch (const Error& error) {
      if (error.fault() != Fault::stopped && error.fault() != Fault::limit) throw;
    }
    return fitted || control_.limits.reached();
  };
  if (control.in_hand) {
    control.in_hand = [this, asked = 0.0](double bound, std::uint64_t expanded) mutable {
      return std::exchange(asked, bound) != bound && in_hand_(bound, expanded);
    };
  }
  for (;; fitted.reset()) {
    TileResult result = search_tiles(task_, estimate, control);
    if (!fitted) return result;
    names_ = {names_.front(), FittedName{fitted_for, fitted->catalogue()}.format(labels_)};
    estimate.tables = fitted;
    if (custody_ != nullptr) custody_->refit(names_, estimate.digest());
  }
}

}  // namespace loyd
