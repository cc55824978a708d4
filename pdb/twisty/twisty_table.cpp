#include "pdb/twisty/twisty_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "engine/base/hash.hpp"
#include "engine/base/parallel/chunks.hpp"
#include "engine/base/serialization.hpp"
#include "pdb/twisty/distance_search.hpp"

namespace loyd::twisty {
namespace {

std::optional<std::size_t> value_with_hash(std::span<const std::uint64_t> hashes,
                                           Projection::Input state) {
  const std::uint64_t hash = hash_bytes(state);
  const auto found = std::ranges::lower_bound(hashes, hash);
  if (found == hashes.end() || *found != hash) return std::nullopt;
  return found - hashes.begin();
}

std::uint64_t table_digest(const DerivedPuzzle& derived, const Abstraction& abstraction) {
  BinaryWriter contents;
  contents(derived.puzzle.moves(), abstraction.row_colouring, abstraction.column_colouring);
  for (const std::uint8_t symmetry : abstraction.fold) contents(derived.symmetries[symmetry].move);
  return hash_bytes(std::span(contents.bytes));
}

/// Gives 1 to each column that may go with the goal's row. No move changes how often each pair of a
/// row's colour and a column's colour occurs, so these pairs must have the same sum of hashes as in
/// the goal. That rules out the columns that put a piece where the row has another.
std::vector<std::uint8_t> columns_beside_goal(const Puzzle& puzzle, const Abstraction& abstraction,
                                              const Projection& projection,
                                              const Coordinate& columns) {
  const std::vector<Point> points = changing_points(puzzle, abstraction.column_colouring);
  const auto sum_of_pairs = [&](const std::uint8_t* state) {
    std::uint64_t sum = 0;
    for (const Point x : points) {
      const std::array<Point, 2> pair{abstraction.row_colouring[x], *state++};
      sum += hash_bytes(std::span(pair));
    }
    return sum;
  };
  const std::uint64_t wanted = sum_of_pairs(projection.goal().data());
  std::vector<std::uint8_t> possible(columns.size());
  for (std::size_t column = 0; column < columns.size(); ++column) {
    possible[column] =
        sum_of_pairs(columns.states.data() + (column * points.size())) == wanted ? 1 : 0;
  }
  return possible;
}

}  // namespace

TwistyTable::TwistyTable(const DerivedPuzzle& derived, const Abstraction& abstraction)
    : rows_(derived, abstraction.row_colouring, abstraction.fold),
      columns_(derived, abstraction.column_colouring, abstraction.fold),
      arrays_{.moves = derived.puzzle.moves().size(), .fold = abstraction.fold.size()} {}

std::size_t TwistyTable::lay_out(bool assign) {
  TableArrays& it = arrays_;
  it.words_per_row = (it.columns + kEntriesPerWord - 1) / kEntriesPerWord;
  const std::size_t transition_words = (it.moves + kTransitionsPerWord - 1) / kTransitionsPerWord;
  it.stride = transition_words + it.words_per_row;
  std::size_t bytes = 0;
  const auto place = [&]<class T>(T*& array, std::size_t count) {
    if (assign) array = reinterpret_cast<T*>(buffer_.bytes().data() + bytes);
    bytes += sizeof(T) * count;
  };
  place(it.row_moves, transition_words * kTransitionsPerWord);
  place(it.residues, (it.rows * it.stride) - transition_words);
  place(it.row_hashes, it.rows);
  place(it.column_hashes, it.columns);
  place(it.column_moves, it.columns * it.moves);
  place(it.column_images, it.fold * it.columns);
  return bytes;
}

void TwistyTable::copy_coordinates(const Coordinate& rows, const Coordinate& columns,
                                   const Control& control) {
  const std::size_t chunk = 1 + (kHugePage / sizeof(std::uint64_t) / arrays_.stride);
  for_each_chunk(control, arrays_.rows, chunk, [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = begin; row < end; ++row) {
      std::copy_n(&rows.transitions[row * arrays_.moves], arrays_.moves,
                  arrays_.transitions_of(row));
      std::fill_n(arrays_.residues_of(row), arrays_.words_per_row, UINT64_MAX);
    }
  });
  std::ranges::copy(rows.hashes, arrays_.row_hashes);
  std::ranges::copy(columns.hashes, arrays_.column_hashes);
  std::ranges::transform(columns.transitions, arrays_.column_moves, &Transition::value);
  const std::size_t width = columns_.width();
  std::vector<std::uint8_t> image(width);
  std::uint16_t* next = arrays_.column_images;
  for (std::size_t symmetry = 0; symmetry < arrays_.fold; ++symmetry) {
    for (std::size_t column = 0; column < columns.size(); ++column) {
      columns_.conjugate(std::span(columns.states).subspan(column * width, width), symmetry, image);
      *next++ = value_with_hash(columns.hashes, image).value();
    }
  }
}

void TwistyTable::build(const DerivedPuzzle& derived, const Abstraction& abstraction,
                        const Control& control) {
  std::vector<std::uint16_t> class_sizes;
  std::vector<std::uint8_t> possible_columns;
  {
    Coordinate rows(derived, rows_, abstraction.fold, static_cast<std::size_t>(abstraction.rows),
                    control.limits);
    const Coordinate columns(derived, Projection(derived, abstraction.column_colouring), {0},
                             static_cast<std::size_t>(abstraction.columns), control.limits);
    if (columns.size() > kMaxColumns) {
      throw std::logic_error("a table has too many columns, which is a bug in loyd");
    }
    arrays_.rows = rows.size();
    arrays_.columns = columns.size();
    buffer_ = MappedBuffer::allocate(lay_out(/*assign=*/false));
    lay_out(/*assign=*/true);
    copy_coordinates(rows, columns, control);
    possible_columns = columns_beside_goal(derived.puzzle, abstraction, columns_, columns);
    class_sizes = std::move(rows.class_sizes);
  }
  goal_ = find(derived.puzzle.goal()).value();
  layers_ =
      fill_distances(derived, abstraction, arrays_, goal_, class_sizes, possible_columns, control);
  buffer_.freeze(control.limits);
}

pdb::TableRecipe<TwistyTable> TwistyTable::recipe(
    const std::shared_ptr<const DerivedPuzzle>& derived, const Abstraction& abstraction) {
  const std::uint64_t digest = table_digest(*derived, abstraction);
  const auto build = [=](const Control& control) {
    TwistyTable table(*derived, abstraction);
    table.build(*derived, abstraction, control);
    return table;
  };
  const auto read = [=](const std::filesystem::path& path, const Limits& limits) {
    ChecksummedFile file = read_checksummed(path, kTwistyTableFormat, limits);
    const std::vector<std::uint64_t>& fields = file.header.fields;
    const auto require = [&](bool valid) {
      if (!valid) throw Error(Fault::damaged, path.string() + " holds another table");
    };
    require(fields.size() == 3 && fields[0] == digest && fields[1] <= kMaxCoordinateValues &&
            fields[2] <= kMaxColumns);
    TwistyTable table(*derived, abstraction);
    table.arrays_.rows = fields[1];
    table.arrays_.columns = fields[2];
    require(table.lay_out(/*assign=*/false) == file.header.payload_bytes);
    table.buffer_ = std::move(file.payload);
    table.lay_out(/*assign=*/true);
    const std::optional<Entry> goal = table.find(derived->puzzle.goal());
    require(goal.has_value());
    table.goal_ = *goal;
    return table;
  };
  const auto write = [digest](OutputFile& file, const TwistyTable& table) {
    const std::array<std::uint64_t, 3> fields{digest, table.arrays_.rows, table.arrays_.columns};
    write_checksummed(file, kTwistyTableFormat, fields, table.buffer_.bytes());
  };
  return {
      .name = fmt::format("twisty-{:016x}.pdb", digest),
      .cost = shape_of(derived->puzzle, abstraction).cost(),
      .build = build,
      .bytes = [](const TwistyTable& table) { return table.buffer_.bytes().size(); },
      .format = kTwistyTableFormat,
      .read = read,
      .write = write,
      .check = [](const std::filesystem::path& path,
                  const Limits& limits) { check_checksummed(path, kTwistyTableFormat, limits); }};
}

std::optional<Entry> TwistyTable::find(const State& state) const {
  std::vector<std::uint8_t> abstract(rows_.width());
  std::vector<std::uint8_t> image(rows_.width());
  rows_.project(state, abstract);
  const std::size_t symmetry = rows_.canonicalize(abstract, image);
  const auto row = value_with_hash({arrays_.row_hashes, arrays_.rows}, image);
  abstract.resize(columns_.width());
  columns_.project(state, abstract);
  const auto column = value_with_hash({arrays_.column_hashes, arrays_.columns}, abstract);
  if (!row || !column) return std::nullopt;
  return Entry{static_cast<std::uint32_t>(*row),
               arrays_.column_images[(symmetry * arrays_.columns) + *column],
               static_cast<std::uint8_t>(symmetry)};
}

std::optional<Entry> TwistyTable::entry_of(const State& state) const {
  const std::optional<Entry> entry = find(state);
  return entry && arrays_.residue(*entry) != kUnreached ? entry : std::nullopt;
}

int TwistyTable::distance(Entry entry) const {
  int steps = 0;
  for (; entry.row != goal_.row || entry.column != goal_.column; ++steps) {
    const unsigned closer = (arrays_.residue(entry) + 2) % 3;
    for (std::size_t move = 0;; ++move) {
      if (move == arrays_.moves) throw Error(Fault::damaged, "a table has no way to its goal");
      const Entry next = arrays_.after(entry.row, entry.column, move);
      if (arrays_.residue(next) != closer) continue;
      entry = next;
      break;
    }
  }
  return steps;
}

}  // namespace loyd::twisty
