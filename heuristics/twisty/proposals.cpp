#include "heuristics/twisty/proposals.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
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
  std::size_t folds = static_cast<std::size_t>(4 * scale) + 2;
  std::size_t rounds = static_cast<std::size_t>(16 * scale);
  std::size_t pairings = static_cast<std::size_t>(200 * scale);
  std::size_t kept = scale < 4 ? 1 : 2;  // For each fold and size.
};

/// The options that each component gives to the rows and to the columns.
struct Pairing {
  std::vector<std::size_t> row_options;
  std::vector<std::size_t> column_options;
  double row_states = 1;
  double columns = 1;
  double states = 1;

  [[nodiscard]] bool is_better_than(const Pairing& other) const {
    if (states != other.states) return states > other.states;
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

  void propose(double bytes, std::vector<Abstraction>& proposals) {
    // Pairings that draw on different components are kept apart, so that the proposals differ.
    std::map<std::uint32_t, Pairing> best;
    for (std::size_t attempt = 0; attempt < effort_.pairings; ++attempt) {
      Pairing pairing = random_pairing(bytes);
      std::uint32_t used = 0;
      for (std::size_t i = 0; i < components_.size(); ++i) {
        if (pairing.row_options[i] + pairing.column_options[i] > 0) used |= 1U << i;
      }
      if (pairing.is_better_than(best[used])) best[used] = std::move(pairing);
    }
    std::vector<Pairing> ranked;
    for (auto& [used, pairing] : best) {
      if (pairing.states > 1) ranked.push_back(std::move(pairing));
    }
    std::ranges::stable_sort(ranked, &Pairing::is_better_than);
    ranked.resize(std::min(ranked.size(), effort_.kept));
    for (const Pairing& pairing : ranked) {
      Abstraction abstraction = abstraction_of(pairing);
      if (abstraction.rows <= kMaxCoordinateValues) proposals.push_back(std::move(abstraction));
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
    for (std::size_t i = 0; i < components_.size(); ++i) {
      const Component::Option& row = components_[i].options()[pairing.row_options[i]];
      const Component::Option& column = components_[i].options()[pairing.column_options[i]];
      const double product = row.states * column.states;
      const bool overlap = row.states > 1 && column.states > 1;
      pairing.states *=
          overlap ? std::min(product, components_[i].count(meet(row.colours, column.colours)))
                  : product;
    }
    return pairing;
  }

  Abstraction abstraction_of(const Pairing& pairing) {
    const Colouring& blank = derived_.puzzle.orbits();
    Abstraction abstraction{blank, blank, fold_, 1, pairing.columns, pairing.states};
    for (std::size_t i = 0; i < components_.size(); ++i) {
      const Component& component = components_[i];
      component.paint(component.options()[pairing.row_options[i]].colours,
                      abstraction.row_colouring);
      component.paint(component.options()[pairing.column_options[i]].colours,
                      abstraction.column_colouring);
    }
    const auto samples = static_cast<std::size_t>(256 * effort_.scale);
    const double classes = pairing.row_states / static_cast<double>(fold_.size()) *
                           mean_stabilizer_size(derived_, abstraction, samples, random_);
    abstraction.rows = std::min(std::ceil(classes * kRowMargin), pairing.row_states);
    return abstraction;
  }

  const DerivedPuzzle& derived_;
  Subgroup fold_;
  Effort effort_;
  Random random_;
  std::vector<Component> components_;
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
  const std::vector<Subgroup> folds = varied_folds(derived.symmetries, Effort(bytes).folds);
  std::vector<std::vector<Abstraction>> by_fold(folds.size());
  for_each_index(control, folds.size(), [&](std::size_t i) {
    FoldProposer proposer(derived, counter, folds[i], bytes, i);
    for (const double share : {1.0, 0.5, 0.25}) proposer.propose(share * bytes, by_fold[i]);
  });
  std::vector<Abstraction> proposals;
  for (std::vector<Abstraction>& some : by_fold) {
    for (Abstraction& abstraction : some) {
      const auto is_same = [&](const Abstraction& other) {
        return other.fold == abstraction.fold && other.row_colouring == abstraction.row_colouring &&
               other.column_colouring == abstraction.column_colouring;
      };
      if (shape_of(derived.puzzle, abstraction).bytes() <= bytes &&
          std::ranges::none_of(proposals, is_same)) {
        proposals.push_back(std::move(abstraction));
      }
    }
  }
  return proposals;
}

}  // namespace loyd::twisty
