// Internal. The form in which a domain's states are stored, and how it is hashed.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <ranges>
#include <span>
#include <tuple>
#include <type_traits>
#include <utility>

#include "engine/base/hash.hpp"
#include "engine/search/concepts.hpp"

namespace loyd {

template <Domain D>
[[nodiscard]] auto key_of(const D& domain, const typename D::State& state) {
  if constexpr (Packable<D>) {
    return domain.pack(state);
  } else {
    return state;
  }
}

template <Domain D>
using Key = decltype(key_of(std::declval<const D&>(), std::declval<const typename D::State&>()));

template <Domain D>
[[nodiscard]] D::State state_of(const D& domain, const Key<D>& key) {
  if constexpr (Packable<D>) {
    return domain.unpack(key);
  } else {
    return key;
  }
}

/// Equal values have equal bytes.
template <class T>
concept PlainBytes = std::has_unique_object_representations_v<T>;

/// A string or vector of PlainBytes values.
template <class T>
concept PlainRange = std::ranges::contiguous_range<T> && PlainBytes<std::ranges::range_value_t<T>>;

template <class T>
concept HasWords = requires(const T& key) {
  { key.words() } -> PlainRange;
};

/// xxHash of the key's bytes, or of the hashes of a container's or a tuple's parts. A
/// specialisation of std::hash takes their place, for a class whose equality is not that of its
/// bytes.
template <class K>
[[nodiscard]] std::uint64_t hash_key(const K& key) {
  if constexpr (PlainRange<K>) {
    return hash_bytes(std::span(key));
  } else if constexpr (std::is_default_constructible_v<std::hash<K>>) {
    const std::size_t weak = std::hash<K>{}(key);
    return hash_bytes(std::span<const std::size_t, 1>(&weak, 1));
  } else if constexpr (PlainBytes<K>) {
    return hash_bytes(std::span<const K, 1>(&key, 1));
  } else if constexpr (HasWords<K>) {
    return hash_bytes(key.words());
  } else if constexpr (std::ranges::input_range<K>) {
    std::uint64_t hash = 0;
    for (const auto& part : key) hash = hash_key(std::array{hash, hash_key(part)});
    return hash;
  } else {
    static_assert(
        requires { std::tuple_size<K>::value; },
        "give the state a std::hash, or the domain pack() and unpack()");
    return std::apply([](const auto&... parts) { return hash_key(std::array{hash_key(parts)...}); },
                      key);
  }
}

/// The bytes that a key owns outside itself, as far as they can be known.
template <class K>
[[nodiscard]] std::size_t owned_bytes(const K& key) {
  constexpr std::size_t kAllocatorSlack = 16;
  constexpr bool kMayOwn = !std::is_trivially_copyable_v<K>;
  if constexpr (kMayOwn && std::ranges::sized_range<K>) {
    std::size_t bytes = kAllocatorSlack;
    for (const auto& part : key) bytes += sizeof(part) + owned_bytes(part);
    return bytes;
  } else if constexpr (kMayOwn && HasWords<K>) {
    return kAllocatorSlack + (key.words().size_bytes() * 9 / 8);
  } else {
    return 0;
  }
}

}  // namespace loyd
