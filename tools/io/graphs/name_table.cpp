#include "tools/io/graphs/name_table.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <numeric>
#include <span>
#include <utility>

#include "engine/base/hash.hpp"
#include "engine/base/limit_checker.hpp"

namespace loyd::io {
namespace {

using CodePoints = std::vector<utf8proc_int32_t>;

/// Returns false unless `text` is UTF-8.
bool decompose(std::string_view text, int options, CodePoints& letters) {
  for (letters.resize(text.size());;) {
    const auto count = utf8proc_decompose(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                          std::ssize(text), letters.data(), std::ssize(letters),
                                          static_cast<utf8proc_option_t>(options));
    const bool fitted = count <= std::ssize(letters);
    letters.resize(std::max<std::ptrdiff_t>(count, 0));
    if (fitted) return count >= 0;
  }
}

bool is_normalized_ascii(std::string_view text) {
  char before = ' ';
  for (const char letter : text) {
    if (letter < ' ' || letter > '~' || (letter == ' ' && before == ' ')) return false;
    before = letter;
  }
  return before != ' ';
}

bool is_white_space(utf8proc_int32_t letter) {
  return letter == '\t' || letter == '\n' || utf8proc_category(letter) == UTF8PROC_CATEGORY_ZS;
}

bool is_control(utf8proc_int32_t letter) {
  return !is_white_space(letter) && utf8proc_category(letter) == UTF8PROC_CATEGORY_CC;
}

/// These are the soft hyphen, the zero-width space, the direction marks and the byte-order mark.
/// Joiners are kept, because they are part of a spelling.
bool is_invisible(utf8proc_int32_t letter) {
  return std::ranges::count(std::array{0xAD, 0x200B, 0x200E, 0x200F, 0xFEFF}, letter) > 0;
}

/// Returns the Levenshtein distance, or at least `cutoff` if the distance reaches `cutoff`.
std::size_t edit_distance(const CodePoints& one, const CodePoints& other, std::size_t cutoff,
                          std::vector<std::size_t>& row) {
  row.resize(other.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const utf8proc_int32_t letter : one) {
    std::size_t corner = row[0]++;
    for (std::size_t i = 0; i < other.size(); ++i) {
      const std::size_t replaced = corner + (letter == other[i] ? 0 : 1);
      corner = std::exchange(row[i + 1], std::min({replaced, row[i] + 1, row[i + 1] + 1}));
    }
    if (std::ranges::min(row) >= cutoff) return cutoff;
  }
  return row.back();
}

/// Removes the differences of case, accents and width.
void fold_name(std::string_view name, CodePoints& letters) {
  if (!is_normalized_ascii(name)) {
    decompose(name, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK,
              letters);
    return;
  }
  letters.resize(name.size());
  std::ranges::transform(name, letters.begin(), [](char letter) { return std::tolower(letter); });
}

/// Names that look alike have the same key.
void similarity_key(std::string_view name, CodePoints& letters, std::string& key) {
  if (name.ends_with(".0")) name.remove_suffix(2);
  fold_name(name, letters);
  key.assign(name.starts_with('-') ? 1 : 0, '-');
  bool gap = false;
  for (const utf8proc_int32_t letter : letters) {
    if (letter < 0x80 && std::isalnum(letter) == 0) {
      gap = !key.empty();
      continue;
    }
    if (std::exchange(gap, false)) key += ' ';
    std::array<utf8proc_uint8_t, 4> bytes{};
    for (const auto byte : std::span(bytes).first(utf8proc_encode_char(letter, bytes.data()))) {
      key += static_cast<char>(byte);
    }
  }
}

std::uint32_t hash_name(std::string_view name) { return hash_bytes(std::span(name)); }

}  // namespace

std::optional<std::string_view> normalize_name(std::string_view text, std::string& scratch) {
  if (is_normalized_ascii(text)) return text;
  CodePoints letters;
  if (!decompose(text, UTF8PROC_DECOMPOSE, letters) || std::ranges::any_of(letters, is_control)) {
    return std::nullopt;
  }
  std::erase_if(letters, is_invisible);
  std::ranges::replace_if(letters, is_white_space, ' ');
  const auto both_spaces = [](auto one, auto other) { return one == ' ' && other == ' '; };
  letters.erase(std::unique(letters.begin(), letters.end(), both_spaces), letters.end());
  if (!letters.empty() && letters.back() == ' ') letters.pop_back();
  if (!letters.empty() && letters.front() == ' ') letters.erase(letters.begin());
  if (letters.empty()) return std::nullopt;
  letters.push_back(0);  // Room for the terminator: the bytes are written over the letters.
  const auto length = utf8proc_reencode(letters.data(), std::ssize(letters) - 1, UTF8PROC_COMPOSE);
  return scratch.assign(reinterpret_cast<const char*>(letters.data()), length);
}

std::string_view why_not_a_name(std::string_view text) {
  CodePoints letters;
  if (!decompose(text, 0, letters)) return "is not UTF-8 text; save it as UTF-8";
  return std::ranges::any_of(letters, is_control) ? "holds a control character" : "is blank";
}

std::size_t NameTable::locate(std::string_view name, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t at = hash & mask;; at = (at + 1) & mask) {
    const Slot slot = slots_[at];
    if (slot.number == kFree || (slot.hash == hash && (*this)[slot.number] == name)) return at;
  }
}

void NameTable::grow() {
  const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
  const std::size_t mask = slots_.size() - 1;
  for (const Slot slot : old) {
    if (slot.number == kFree) continue;
    std::size_t at = slot.hash & mask;
    while (slots_[at].number != kFree) at = (at + 1) & mask;
    slots_[at] = slot;
  }
}

std::uint32_t NameTable::add(std::string_view name) {
  if (2 * size() >= slots_.size()) grow();
  const std::uint32_t hash = hash_name(name);
  Slot& slot = slots_[locate(name, hash)];
  if (slot.number == kFree) {
    slot = {hash, static_cast<std::uint32_t>(size())};
    bytes_ += name;
    starts_.push_back(bytes_.size());
  }
  return slot.number;
}

void NameTable::prefetch(std::span<const std::string> batch) const {
  std::vector<const Slot*> slots;
  slots.reserve(batch.size());
  for (const std::string_view name : batch) {
    __builtin_prefetch(slots.emplace_back(&slots_[hash_name(name) & (slots_.size() - 1)]));
  }
  for (const Slot* slot : slots) {
    if (slot->number != kFree) __builtin_prefetch(&starts_[slot->number]);
  }
  for (const Slot* slot : slots) {
    if (slot->number != kFree) __builtin_prefetch(&bytes_[starts_[slot->number]]);
  }
}

std::optional<std::uint32_t> NameTable::find(std::string_view name) const {
  const std::uint32_t number = slots_[locate(name, hash_name(name))].number;
  return number == kFree ? std::nullopt : std::optional(number);
}

std::size_t NameTable::bytes() const {
  return bytes_.size() + (starts_.size() * sizeof(starts_[0])) + (slots_.size() * sizeof(Slot));
}

std::string_view NameTable::nearest(std::string_view name) const {
  const auto fold = [](std::string_view text, CodePoints& letters) {
    constexpr std::size_t kCompared = 64;
    fold_name(text, letters);
    letters.resize(std::min(letters.size(), kCompared));
  };
  CodePoints wanted;
  CodePoints letters;
  std::vector<std::size_t> row;
  fold(name, wanted);
  std::uint32_t best = 0;
  std::size_t fewest = SIZE_MAX;
  for (std::uint32_t number = 0; number < size() && fewest > 0; ++number) {
    fold((*this)[number], letters);
    std::size_t edits = edit_distance(letters, wanted, fewest, row);
    // "Rimnicu" counts as one edit from "Rimnicu Vilcea", and "Vilcea" as two.
    if (const auto part = std::ranges::search(letters, wanted); part.size() >= 3) {
      edits = std::min<std::size_t>(edits, part.begin() == letters.begin() ? 1 : 2);
    }
    if (edits < fewest) {
      fewest = edits;
      best = number;
    }
  }
  return (*this)[best];
}

std::optional<std::pair<std::string_view, std::string_view>> NameTable::find_similar_pair(
    const Limits& limits) const {
  LimitChecker checker(limits);
  NameTable keys;  // This holds only the keys that are not names themselves.
  std::vector<std::uint32_t> owners;
  CodePoints letters;
  std::string key;
  for (std::uint32_t number = 0; number < size(); ++number) {
    const std::string_view name = (*this)[number];
    checker.spend(name.size());
    similarity_key(name, letters, key);
    if (key == name || key.empty()) continue;
    if (const auto other = find(key)) return std::pair((*this)[*other], name);
    const std::uint32_t seen = keys.add(key);
    if (seen < owners.size()) return std::pair((*this)[owners[seen]], name);
    owners.push_back(number);
  }
  return std::nullopt;
}

}  // namespace loyd::io
