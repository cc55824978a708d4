// Internal. Values as compact bytes, for checkpoints and messages.
//
// An integer is a base-128 varint (LEB128), and a signed integer is zigzag-encoded first. A double
// is its eight bytes. A sequence is its length and its items, and an optional is a sequence of at
// most one item. Any other type T has a function `serialize(archive, T&)` that calls
// `archive(members...)`, and so serves for both reading and writing.
#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "engine/base/error.hpp"

namespace loyd {

using Bytes = std::vector<std::uint8_t>;

template <class T>
concept SerializableSequence = requires(T& items) { items.resize(items.size()); };

class BinaryWriter {
 public:
  Bytes bytes;

  void operator()(const auto&... values) { (put(values), ...); }

 private:
  template <class T>
  void put(const std::optional<T>& value) {
    put(value.has_value());
    if (value) put(*value);
  }

  template <class T>
  void put(const T& value) {
    if constexpr (std::is_enum_v<T>) {
      put(static_cast<std::uint64_t>(value));
    } else if constexpr (std::signed_integral<T>) {
      put((static_cast<std::uint64_t>(value) << 1) ^ (value < 0 ? ~std::uint64_t{0} : 0));
    } else if constexpr (std::integral<T>) {
      std::uint64_t rest = value;
      for (; rest >= 128; rest >>= 7) bytes.push_back(rest | 128);
      bytes.push_back(rest);
    } else if constexpr (std::same_as<T, double>) {
      for (int i = 0; i < 64; i += 8) bytes.push_back(std::bit_cast<std::uint64_t>(value) >> i);
    } else if constexpr (std::same_as<T, Bytes> || std::same_as<T, std::string>) {
      put(value.size());
      bytes.insert(bytes.end(), value.begin(), value.end());
    } else if constexpr (SerializableSequence<T>) {
      put(value.size());
      for (const auto& item : value) put(item);
    } else {
      serialize(*this, const_cast<T&>(value));
    }
  }
};

/// Throws Fault::damaged if the bytes end early or are malformed.
class BinaryReader {
 public:
  explicit BinaryReader(std::span<const std::uint8_t> bytes) : rest_(bytes) {}

  void operator()(auto&... values) { (get(values), ...); }

  void require(bool valid) const {
    if (!valid) throw Error(Fault::damaged, "its data is malformed");
  }

 private:
  std::span<const std::uint8_t> take(std::size_t count) {
    require(count <= rest_.size());
    return std::exchange(rest_, rest_.subspan(count)).first(count);
  }

  std::uint64_t number() {
    std::uint64_t value = 0;
    for (int shift = 0;; shift += 7) {
      require(shift < 64);
      const std::uint64_t byte = take(1)[0];
      value |= (byte & 127) << shift;
      if (byte < 128) return value;
    }
  }

  template <class T>
  void get(std::optional<T>& value) {
    value.reset();
    if (number() != 0) get(value.emplace());
  }

  template <class T>
  void get(T& value) {
    if constexpr (std::signed_integral<T>) {
      const std::uint64_t folded = number();
      value = static_cast<T>((folded >> 1) ^ -(folded & 1));
    } else if constexpr (std::integral<T> || std::is_enum_v<T>) {
      value = static_cast<T>(number());
    } else if constexpr (std::same_as<T, double>) {
      std::uint64_t bits = 0;
      for (int i = 0; const std::uint64_t byte : take(8)) bits |= byte << (8 * i++);
      value = std::bit_cast<double>(bits);
    } else if constexpr (std::same_as<T, Bytes> || std::same_as<T, std::string>) {
      const auto bytes = take(number());
      value.assign(bytes.begin(), bytes.end());
    } else if constexpr (SerializableSequence<T>) {
      const std::uint64_t count = number();
      require(count <= rest_.size());
      value.resize(count);
      for (auto& item : value) get(item);
    } else {
      serialize(*this, value);
    }
  }

  std::span<const std::uint8_t> rest_;
};

[[nodiscard]] Bytes to_bytes(const auto&... values) {
  BinaryWriter writer;
  writer(values...);
  return std::move(writer.bytes);
}

template <class T>
[[nodiscard]] T from_bytes(std::span<const std::uint8_t> bytes) {
  T value{};
  BinaryReader{bytes}(value);
  return value;
}

}  // namespace loyd
