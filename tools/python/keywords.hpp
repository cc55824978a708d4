// Internal. The keyword arguments of one call, which have the names of the command line's options.
#pragma once

#include <pybind11/stl.h>

#include <concepts>
#include <optional>
#include <string>
#include <vector>

#include "tools/io/boards/board_reader.hpp"
#include "tools/python/bindings.hpp"
#include "tools/python/custom_heuristic.hpp"

namespace loyd::python {

/// Each argument is taken once. None counts as an argument that was not given. A wrong type throws
/// TypeError, and a wrong value ValueError or Fault::input.
class Keywords {
 public:
  explicit Keywords(const py::kwargs& given) : remaining_(given.attr("copy")()) {}

  [[nodiscard]] py::object object(const char* name) {
    names_.emplace_back(name);
    return remaining_.attr("pop")(name, py::none());
  }

  template <class T>
  [[nodiscard]] std::optional<T> take(const char* name) {
    py::object value = object(name);
    if (value.is_none()) return std::nullopt;
    if constexpr (std::is_arithmetic_v<T> && !std::same_as<T, bool>) {
      value = number(name, value, std::integral<T>);
    }
    if (std::same_as<T, bool> && !value.equal(py::bool_(value))) refuse(name, value, false);
    try {
      return value.cast<T>();
    } catch (const py::cast_error&) {
      refuse(name, value, std::is_arithmetic_v<T>);
    }
  }

  /// Leaves `value` as it is if the argument is not given.
  template <class T>
  void take(const char* name, T& value) {
    value = take<T>(name).value_or(value);
  }
  template <class T>
  void take(const char* name, std::optional<T>& value) {
    value = take<T>(name);
  }

  /// The index in `names` of the given name, or 0 if no name is given.
  [[nodiscard]] int choice(const char* name, std::initializer_list<std::string_view> names);
  [[nodiscard]] std::optional<std::string> path(const char* name);
  /// A callable, or None.
  [[nodiscard]] py::object callback(const char* name);

  /// `size`, `goal` and `metric`. The size is that of a goal that is a board, unless it is given.
  /// With `puzzle`, these are `generators` and `metric`, and a keyword of boards is refused.
  [[nodiscard]] io::ReadOptions puzzle();
  /// The same, and `lock`.
  [[nodiscard]] io::ReadOptions puzzle_with_lock();
  [[nodiscard]] Notation notation() {
    return static_cast<Notation>(choice("moves", {"tile", "blank", "numbers"}));
  }
  /// One text, or a list of texts.
  [[nodiscard]] std::vector<std::string> texts(const char* name);
  [[nodiscard]] std::vector<std::string> heuristic() { return texts("heuristic"); }
  /// Takes `heuristic` if it is a function, and otherwise leaves it for `heuristic()`.
  [[nodiscard]] std::optional<CustomHeuristic> custom_heuristic();
  /// `algorithm` and its settings.
  void take_method(SolveOptions& options);
  /// `direction`, `move_pruning`, `reflections` and `ordering`.
  void take_techniques(SolveOptions& options);
  /// `time_limit` and `node_limit`.
  void take_limits(SolveOptions& options);
  [[nodiscard]] std::size_t memory_limit(std::size_t otherwise);
  /// `threads`, `table_dir` and `memory_limit`.
  [[nodiscard]] Resources resources();

  /// The name of every argument that has been asked for, whether or not it was given.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

  /// Throws TypeError if an argument has not been taken.
  void finish(const char* function) const;

 private:
  [[nodiscard]] solver::AnyPuzzle defined_puzzle(const std::string& name);
  /// No option takes a negative number. A whole number may be written as 1e6.
  static py::object number(const char* name, const py::object& value, bool whole);
  [[noreturn]] static void refuse(const char* name, py::handle value, bool of_right_type);

  py::dict remaining_;
  std::vector<std::string> names_;
};

/// "4x4", or a width and a height.
[[nodiscard]] Size size_of(py::handle value);

}  // namespace loyd::python
