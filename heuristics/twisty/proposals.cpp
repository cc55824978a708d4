#include "heuristics/twisty/proposals.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "engine/base/parallel/chunks.hpp"
#include "heuristics/twisty/partial_colourings.hpp"
#include "pdb/twisty/coordinate.hpp"

namespace loyd::twisty {
namespace {

/// A table combines colourings of at most this many components.
constexpr std::size_t kMaxComponents = 16;
/// The rows are estimated from a sample, and this margin covers the error.
constexpr double kRowMargin = 1.015;

/// How hard to look. The time for the proposals stays a small part of the time for the tables.
struct Effort {
  explicit Effort(double bytes) : scale(std::clamp(std::sqrt(bytes / 1e6), 1.0, 16.0)) {}

  double scale;
  int sizes = scale < 16 ? 3 : 4;
  std::size_t folds = static_cast<std::size_t>(4 * scale) + 2;
  std::size_t rounds = static_cast<std::size_t>(16 * scale);
  std::size_t pairings = static_cast<std::size_t>(200 * scale);
  std::size_t samples = static_cast<std::size_t>(256 * scale);
  std::size_t kept = static_cast<std::size_t>(scale / 2) + 1;  // For each fold and size.
};

/// The options that each component gives to the rows and to the columns.
struct Pairing {
  std::vector<std::size_t> row_options;
  std::vector<std::size_t> column_options;
  double row_states = 1;
  double columns = 1;
  double states = 1;
  std::size_t idle_moves = 0;

  /// Of two spaces of one size, the one whose goal has fewer exits has the greater distances.
  [[nodiscard]] bool is_better_than(const Pairing& other) const {
    if (states != other.states) return states > other.states;
    if (idle_moves != other.idle_moves) return idle_moves > other.idle_moves;
    const double entries = row_states * columns;
    const double other_entries = other.row_states * other.columns;
    return entries != other_entries ? entries < other_entries : columns > other.columns;
  }
};

/// The average number of symmetries that map a state to itself. By Burnside's lemma, the classes of
/// states exceed the states divided by the fold by this factor.
double mean_stabilizer_size(const DerivedPuzzle& derived, const Abstraction& abstraction,
                            std::size_t samples, Random& random) {
  constexpr std::size_t kFirstSteps = 256;
  constexpr std::size_t kStepsPerSample = 3;
  if (abstraction.fold.size() == 1) return 1;
  const Projection projection(derived, abstraction.row_colouring, abstraction.fold);
  std::vector<std::uint8_t> state = projection.goal();
  std::vector<std::uint8_t> child(state.size());
  std::size_t sum = 0;
  for (std::size_t sample = 0; sample < samples; ++sample) {
    for (std::size_t step = 0; step < (sample == 0 ? kFirstSteps : kStepsPerSample); ++step) {
      projection.apply(state, random.below(derived.puzzle.moves().size()), child);
      std::swap(state, child);
    }
    sum += projection.stabilizer_size(state);
  }
  return static_cast<double>(sum) / static_cast<double>(samples);
}

/// Symmetric colourings give the same distances, and have the same least image.
Colouring least_image(const SymmetryGroup& symmetries, const Colouring& colouring) {
  Colouring least = colouring;
  for (std::size_t by = 1; by < symmetries.size(); ++by) {
    const std::vector<Point> labels = permuted(colouring, symmetries[by].image);
    least = std::min(least, meet(labels, labels));
  }
  return least;
}

/// Proposals by the least images of their colourings.
using Proposals = std::map<Colouring, Abstraction>;

/// Proposes the abstractions that one subgroup of the symmetries keeps.
class FoldProposer {
 public:
  FoldProposer(const DerivedPuzzle& derived, const StateCounter& counter, Subgroup fold,
               double bytes, std::uint64_t stream)
      : derived_(derived),
        fold_(std::move(fold)),
        effort_(bytes),
        random_(1, stream),
        components_(Component::all(derived, counter, fold_)) {
    shuffle(components_, random_);
    if (components_.size() > kMaxComponents) {
      components_.erase(components_.begin() + kMaxComponents, components_.end());
    }
    // A round is slower on a larger puzzle.
    const std::size_t rounds = 1 + (effort_.rounds * 128 / (64 + derived.puzzle.points()));
    const std::vector<Colouring> by_subgroups =
        subgroup_colourings(derived, fold_, rounds, random_);
    const double max_states = std::max<double>(max_row_states(bytes, 1), kMaxColumns);
    for (Component& component : components_) {
      component.find_options(by_subgroups, max_states, rounds, random_);
    }
  }

  void propose(double bytes, Proposals& proposals) {
    std::vector<Pairing> pairings(effort_.pairings);
    for (Pairing& pairing : pairings) pairing = random_pairing(bytes);
    std::ranges::stable_sort(pairings, &Pairing::is_better_than);
    std::size_t kept = 0;
    for (const Pairing& pairing : pairings) {
      if (kept == effort_.kept || pairing.states <= 1) break;
      Abstraction abstraction = abstraction_of(pairing);
      const Colouring colouring = abstraction.colouring();
      if (!tried_.insert(colouring).second) continue;
      Colouring least = least_image(derived_.symmetries, colouring);
      if (proposals.contains(least)) continue;
      abstraction.rows = estimate_rows(abstraction, pairing.row_states);
      if (abstraction.rows > kMaxCoordinateValues) continue;
      proposals.emplace(std::move(least), std::move(abstraction));
      ++kept;
    }
  }

 private:
  [[nodiscard]] double max_row_states(double bytes, double columns) const {
    constexpr std::size_t kUsualWidth = 96;
    const Puzzle& puzzle = derived_.puzzle;
    const std::size_t moves = puzzle.moves().size();
    const TableShape none{0, columns, moves, fold_.size(), std::min(puzzle.points(), kUsualWidth)};
    TableShape one = none;
    one.rows = 1;
    const double rows = std::min(
        {(bytes - none.bytes()) / (one.bytes() - none.bytes()),
         (allowed_build_seconds(bytes, moves) - none.seconds()) / (one.seconds() - none.seconds()),
         double{kMaxCoordinateValues}});
    return rows * static_cast<double>(fold_.size()) / kRowMargin;
  }

  /// Takes one option from each component, and returns the product of their states.
  double choose_options(double max_states, std::vector<std::size_t>& chosen) {
    std::vector<Point> order = identity(components_.size());
    shuffle(order, random_);
    chosen.assign(components_.size(), 0);
    double states = 1;
    std::size_t colours = 0;
    for (const Point i : order) {
      const auto& options = components_[i].options();
      const std::size_t fitting =
          std::ranges::upper_bound(options, max_states / states, {}, &Component::Option::states) -
          options.begin();
      if (fitting <= 1) continue;
      // A component is passed over, or takes the largest option, one of the largest, or any.
      const std::array<std::size_t, 4> ways{0, 1, std::min<std::size_t>(fitting, 4), fitting};
      const std::size_t choices = ways[random_.below(ways.size())];
      if (choices == 0) continue;
      const std::size_t option = fitting - 1 - random_.below(choices);
      if (colours + options[option].colour_count > kMaxProjectedColours) continue;
      chosen[i] = option;
      states *= options[option].states;
      colours += options[option].colour_count;
    }
    return states;
  }

  Pairing random_pairing(double bytes) {
    Pairing pairing;
    pairing.columns = choose_options(kMaxColumns, pairing.column_options);
    const double max_states = max_row_states(bytes, pairing.columns);
    pairing.row_states = choose_options(max_states, pairing.row_options);
    if (max_states < static_cast<double>(fold_.size())) return pairing;
    auto idle = ~std::bitset<kMaxMoves>();
    for (std::size_t i = 0; i < components_.size(); ++i) {
      const Component::Option& row = components_[i].options()[pairing.row_options[i]];
      const Component::Option& column = components_[i].options()[pairing.column_options[i]];
      idle &= row.idle_moves & column.idle_moves;
      const double product = row.states * column.states;
      const bool overlap = row.states > 1 && column.states > 1;
      pairing.states *=
          overlap ? std::min(product, components_[i].count(meet(row.colours, column.colours)))
                  : product;
    }
    pairing.idle_moves = idle.count();
    return pairing;
  }

  [[nodiscard]] Abstraction abstraction_of(const Pairing& pairing) const {
    const Colouring& blank = derived_.puzzle.orbits();
    Abstraction abstraction{blank, blank, fold_, 1, pairing.columns, pairing.states};
    for (std::size_t i = 0; i < components_.size(); ++i) {
      const Component& component = components_[i];
      component.paint(component.options()[pairing.row_options[i]].colours,
                      abstraction.row_colouring);
      component.paint(component.options()[pairing.column_options[i]].colours,
                      abstraction.column_colouring);
    }
    return abstraction;
  }

  double estimate_rows(const Abstraction& abstraction, double row_states) {
    const double classes = row_states / static_cast<double>(fold_.size()) *
                           mean_stabilizer_size(derived_, abstraction, effort_.samples, random_);
    return std::min(std::ceil(classes * kRowMargin), row_states);
  }

  const DerivedPuzzle& derived_;
  Subgroup fold_;
  Effort effort_;
  Random random_;
  std::vector<Component> components_;
  std::set<Colouring> tried_;
};

/// Takes subgroups of every order in turn, so that a few of them already differ widely.
std::vector<Subgroup> varied_folds(const SymmetryGroup& symmetries, std::size_t count) {
  std::map<std::size_t, std::size_t> seen;
  std::vector<std::pair<std::size_t, Subgroup>> ranked;
  for (Subgroup& fold : symmetries.subgroups()) {
    const std::size_t rank = fold.size() == 1 ? 0 : 1 + seen[fold.size()]++;
    ranked.emplace_back(rank, std::move(fold));
  }
  std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
  std::vector<Subgroup> folds;
  for (auto& [rank, fold] : ranked) {
    if (folds.size() < count) folds.push_back(std::move(fold));
  }
  return folds;
}

}  // namespace

std::vector<Abstraction> propose_abstractions(const DerivedPuzzle& derived, double bytes,
                                              const Control& control) {
  const StateCounter counter(derived.puzzle);
  if (counter.orbits().empty()) return {};
  const Effort effort(bytes);
  const std::vector<Subgroup> folds = varied_folds(derived.symmetries, effort.folds);
  std::vector<Proposals> by_fold(folds.size());
  for_each_index(control, folds.size(), [&](std::size_t i) {
    FoldProposer proposer(derived, counter, folds[i], bytes, i);
    for (int halvings = 0; halvings < effort.sizes; ++halvings) {
      proposer.propose(std::ldexp(bytes, -halvings), by_fold[i]);
    }
  });
  // Of the ways to store the same distances, the quickest to build is kept.
  Proposals quickest;
  for (const Proposals& some : by_fold) {
    for (const auto& [least, abstraction] : some) {
      const TableShape shape = shape_of(derived.puzzle, abstraction);
      if (shape.bytes() > bytes) continue;
      Abstraction& kept = quickest.try_emplace(least, abstraction).first->second;
      if (shape.seconds() < shape_of(derived.puzzle, kept).seconds()) kept = abstraction;
    }
  }
  std::vector<Abstraction> proposals;
  for (auto& [least, abstraction] : quickest) proposals.push_back(std::move(abstraction));
  return proposals;
}

}  // namespace loyd::twisty
