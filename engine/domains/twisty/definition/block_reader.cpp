#include "engine/domains/twisty/definition/block_reader.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace loyd::twisty {

const PieceSet* find_set(const Definition& definition, std::string_view name) {
  const auto set = std::ranges::find(definition.sets, name, &PieceSet::name);
  return set == definition.sets.end() ? nullptr : &*set;
}

BlockReader::BlockReader(const Definition& definition, BlockKind kind, int first_number,
                         Arrangement defaults)
    : definition_(&definition),
      kind_(kind),
      first_number_(first_number),
      pieces_(std::move(defaults)),
      marks_(pieces_.size()),
      is_given_(definition.sets.size()) {}

bool BlockReader::feed(Words words, std::size_t line) {
  const bool ends = take_end(words);
  std::span<const std::string_view> row = words;
  if (!row.empty() && row[0].find_first_of("0123456789?-") != 0) {
    const PieceSet* set = find_set(*definition_, row[0]);
    if (set == nullptr) refuse("{} is not the name of a set, a number or End", excerpt(row[0]));
    start_set(*set);
    row_line_ = line;
    row = row.subspan(1);
  }
  if (!row.empty()) {
    if (set_ == nullptr) refuse("the name of a set must come before its rows");
    if (entries_ == 2 * set_->size) refuse("the set {} already has its two rows", set_->name);
    const std::size_t begun = entries_ % set_->size;
    if (begun == 0) row_line_ = line;
    if (begun + row.size() > set_->size) refuse_row_length(begun != 0 ? begun : row.size());
    for (const std::string_view word : row) read_entry(word);
    if (kind_ == BlockKind::move && entries_ == set_->size) check_permutation();
  }
  if (ends) end_set();
  return ends;
}

void BlockReader::start_set(const PieceSet& set) {
  end_set();
  const std::size_t index = &set - definition_->sets.data();
  if (is_given_[index]) refuse("the set {} appears twice in this block", set.name);
  is_given_[index] = true;
  set_ = &set;
  entries_ = 0;
  std::fill_n(pieces_.begin() + set.first_slot, set.size, Piece{});
}

void BlockReader::end_set() const {
  if (set_ == nullptr) return;
  if (entries_ == 0) refuse_at(row_line_, "the set {} has no row of pieces", set_->name);
  if (entries_ % set_->size != 0) refuse_row_length(entries_ % set_->size);
}

void BlockReader::read_entry(std::string_view word) {
  const bool is_piece = entries_ < set_->size;
  const std::size_t slot = set_->first_slot + entries_++ % set_->size;
  const bool takes_hints = kind_ == BlockKind::scramble && !set_->has_wildcards;
  const bool takes_wildcards = kind_ == BlockKind::scramble || kind_ == BlockKind::solved;
  const bool is_marked = word == "?" ? takes_wildcards : takes_hints && word.starts_with('?');
  if (is_marked) word.remove_prefix(1);
  const std::uint16_t value = word.empty() ? Piece::kAny : value_of(word, is_piece);
  if (is_piece) {
    pieces_[slot].number = value;
    marks_[slot].piece = is_marked;
  } else if (set_->orientations > 1) {
    pieces_[slot].orientation = value;
    marks_[slot].orientation = is_marked;
  }
}

std::uint16_t BlockReader::value_of(std::string_view word, bool is_piece) const {
  const int least = is_piece ? first_number_ : 0;
  int most = kMaxPieceNumber;
  if (kind_ == BlockKind::ignore) {
    most = 1;
  } else if (is_piece && kind_ == BlockKind::move) {
    most = least + static_cast<int>(set_->size) - 1;
  } else if (!is_piece && set_->orientations > 1) {
    // ksolve lets a move twist a piece that has one orientation, to show that the piece moves.
    most = set_->orientations - 1;
  }
  const std::optional<int> value = number_of(word, most);
  if (!value || *value < least) {
    refuse("{} in the {} of {} is not a number from {} to {}", excerpt(word),
           is_piece ? "pieces" : "orientations", set_->name, least, most);
  }
  return *value - least;
}

void BlockReader::check_permutation() const {
  std::vector<bool> is_used(set_->size);
  for (const Piece& source : part_of(pieces_, *set_)) {
    if (is_used[source.number]) {
      refuse_at(row_line_, "a move must be a permutation, but this row of {} has {} twice",
                set_->name, source.number + first_number_);
    }
    is_used[source.number] = true;
  }
}

void BlockReader::refuse_row_length(std::size_t entries) const {
  refuse_at(row_line_, "this row has {} {}, but the set {} has {}", entries,
            entries == 1 ? "entry" : "entries", set_->name, set_->size);
}

}  // namespace loyd::twisty
