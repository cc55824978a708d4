// Internal, exported. A twisty puzzle as its user knows it: a definition, and the moves allowed.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace loyd::twisty {
class Puzzle;
struct NamedPuzzle;
}  // namespace loyd::twisty

namespace loyd {

enum class TurnMetric : std::uint8_t {
  htm,  ///< Every power of a move costs 1.
  qtm,  ///< Only a move and its inverse cost 1.
};

/// Which moves a solution may use.
struct TwistyRules {
  TurnMetric metric = TurnMetric::htm;
  std::vector<std::string> generators = {};  ///< None means every move that is not a rotation.
};

/// A position of one puzzle.
struct TwistyPosition {
  /// The colour of each sticker, in loyd's own numbering.
  std::vector<std::uint16_t> stickers;
  /// Allowed moves that lead to the position from the goal, if any are known.
  std::optional<std::vector<std::uint16_t>> scramble = {};
};

/// Copies share one immutable puzzle. Every function throws Fault::input for bad input, with a
/// message that gives the place and the cause.
class TwistyPuzzle {
 public:
  /// `name` is that of a built-in puzzle, or else of a file in the format of twsearch or ksolve.
  [[nodiscard]] static TwistyPuzzle load(const std::string& name, const TwistyRules& rules = {});
  /// `origin` names the text in error messages.
  [[nodiscard]] static TwistyPuzzle parse(std::string_view text, const std::string& origin,
                                          const TwistyRules& rules = {});
  [[nodiscard]] static std::vector<std::string> built_in_names();

  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] const TwistyRules& rules() const;
  /// The names of the allowed moves. A move's number is its index here.
  [[nodiscard]] const std::vector<std::string>& move_names() const;
  [[nodiscard]] std::vector<std::string> names_of(std::span<const std::uint16_t> moves) const;

  /// The position that the moves make of the goal. They need not be allowed moves.
  [[nodiscard]] TwistyPosition position(std::string_view moves) const;

  /// Internal. What the search needs of the puzzle.
  [[nodiscard]] std::shared_ptr<const twisty::Puzzle> structure() const;
  /// Internal. The definition with its names.
  [[nodiscard]] const twisty::NamedPuzzle& named() const { return *named_; }
  /// Internal.
  explicit TwistyPuzzle(std::shared_ptr<const twisty::NamedPuzzle> named);

 private:
  std::shared_ptr<const twisty::NamedPuzzle> named_;
};

}  // namespace loyd
