#include "engine/base/checksummed_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstring>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/hash.hpp"
#include "engine/base/limit_reason.hpp"
#include "engine/base/storage.hpp"

namespace loyd {
namespace {

namespace fs = std::filesystem;

static_assert(std::endian::native == std::endian::little, "files hold little-endian words");

// The header consists of 64-bit words: the first six named here, the fields, zero padding, and a
// checksum of all those words. The header fills whole cache lines, so the payload is aligned.
enum HeaderWord : std::uint8_t { kMagic, kKind, kVersion, kCount, kBytes, kChecksum, kFields };

constexpr std::uint64_t header_words(std::uint64_t fields) {
  return (kFields + fields + 8) / 8 * 8;
}

std::uint64_t word_of(std::string_view text) {
  std::uint64_t word = 0;
  std::memcpy(&word, text.data(), std::min(text.size(), sizeof word));
  return word;
}

constexpr std::string_view kMagicText = "LOYDFILE";
constexpr std::string_view kBadPayload = "its data fails its checksum";

[[noreturn]] void reject(const fs::path& path, std::string_view cause) {
  throw Error(Fault::damaged, fmt::format("{} is damaged: {}", path.string(), cause));
}

Descriptor open_to_read(const fs::path& path) {
  Descriptor file(path, O_RDONLY | O_NONBLOCK);
  if (!file) throw_file_error("read", path);
  return file;
}

void read_exactly(const Descriptor& file, const fs::path& path, std::span<std::byte> into,
                  const Limits& limits = {}, std::uint64_t offset = 0) {
  constexpr std::size_t kBetweenChecks = std::size_t{8} << 20;
  for (std::size_t at = 0; at < into.size();) {
    if (at > 0) throw_if_reached(limits);
    const ssize_t got = pread(file.get(), &into[at], std::min(kBetweenChecks, into.size() - at),
                              static_cast<off_t>(offset + at));
    if (got < 0) throw_file_error("read", path);
    if (got == 0) reject(path, "it is cut short");
    at += got;
  }
}

std::vector<std::uint64_t> read_words(const Descriptor& file, const fs::path& path,
                                      std::uint64_t count) {
  std::vector<std::uint64_t> words(count);
  read_exactly(file, path, std::as_writable_bytes(std::span(words)));
  return words;
}

FileHeader check_header(const Descriptor& file, const fs::path& path, FileFormat format) {
  struct stat status{};
  if (fstat(file.get(), &status) != 0) throw_file_error("read", path);
  const auto size = static_cast<std::uint64_t>(status.st_size);

  std::vector<std::uint64_t> header = read_words(file, path, kFields);
  if (header[kMagic] != word_of(kMagicText)) reject(path, "it does not start as loyd's files do");
  const std::uint64_t count = header[kCount];
  if (count > size / 8) reject(path, "its header is longer than the file");
  header = read_words(file, path, header_words(count));
  if (header.back() != hash_bytes(std::span(header).first(header.size() - 1))) {
    reject(path, "its header fails its checksum");
  }
  if (header[kKind] != word_of(format.kind)) {
    reject(path, fmt::format("it is not of the kind '{}'", format.kind));
  }
  if (header[kVersion] > format.version) {
    throw Error(Fault::newer,
                fmt::format("{} has format version {}, and this loyd reads up to version {}; use a "
                            "later release, or move the file away",
                            path.string(), header[kVersion], format.version));
  }
  const std::uint64_t expected = (header.size() * 8) + header[kBytes];
  if (size != expected) reject(path, fmt::format("it has {} bytes, not {}", size, expected));
  const auto fields = std::span(header).subspan(kFields, count);
  return {.version = static_cast<std::uint32_t>(header[kVersion]),
          .fields = {fields.begin(), fields.end()},
          .payload_bytes = header[kBytes],
          .checksum = header[kChecksum]};
}

}  // namespace

FileHeader read_header(const fs::path& path, FileFormat format) {
  return check_header(open_to_read(path), path, format);
}

ChecksummedFile read_checksummed(const fs::path& path, FileFormat format, const Limits& limits) {
  const Descriptor file = open_to_read(path);
  FileHeader header = check_header(file, path, format);
  const std::uint64_t header_bytes = header_words(header.fields.size()) * 8;
  const std::uint64_t bytes = header_bytes + header.payload_bytes;
  // A local file system keeps a removed file for as long as it is mapped. A network file system
  // cannot do so if another client removes the file, and reading the mapping then raises SIGBUS.
  const bool mapped = storage_of(file.get()) != Storage::other;
  MappedBuffer payload =
      mapped ? MappedBuffer::map(file.get(), bytes) : MappedBuffer::allocate(bytes);
  if (!mapped) read_exactly(file, path, std::as_writable_bytes(payload.bytes()), limits);
  payload.skip(header_bytes);
  payload.freeze(limits);
  if (payload.checksum() != header.checksum) reject(path, kBadPayload);
  return {.header = std::move(header), .payload = std::move(payload)};
}

FileHeader check_checksummed(const fs::path& path, FileFormat format, const Limits& limits) {
  const Descriptor file = open_to_read(path);
  FileHeader header = check_header(file, path, format);
  const std::uint64_t start = header_words(header.fields.size()) * 8;
  std::vector<std::byte> block(std::size_t{1} << 18);
  XXH3_state_t state;
  XXH3_64bits_reset(&state);
  for (std::uint64_t at = 0; at < header.payload_bytes; at += block.size()) {
    if (at > 0) throw_if_reached(limits);
    block.resize(std::min<std::uint64_t>(block.size(), header.payload_bytes - at));
    read_exactly(file, path, block, {}, start + at);
    XXH3_64bits_update(&state, block.data(), block.size());
  }
  if (XXH3_64bits_digest(&state) != header.checksum) reject(path, kBadPayload);
  return header;
}

EmbeddedFile view_embedded(std::span<const std::uint8_t> file) {
  const auto words = [&](std::size_t first, std::size_t count) {
    std::vector<std::uint64_t> some(count);
    std::memcpy(some.data(), &file[first * 8], count * 8);
    return some;
  };
  const std::uint64_t count = words(kCount, 1)[0];
  return {.fields = words(kFields, count), .payload = file.subspan(header_words(count) * 8)};
}

FileType checksummed_file_type(FileFormat format, std::string noun) {
  std::string signature = fmt::format("{}{}", kMagicText, format.kind);
  signature.resize(2 * sizeof(std::uint64_t));
  return {.noun = std::move(noun), .has_signature = [signature](std::string_view start) {
            return start.starts_with(signature);
          }};
}

void write_checksummed(OutputFile& file, FileFormat format, std::span<const std::uint64_t> fields,
                       std::span<const std::uint8_t> payload) {
  assert(format.kind.size() <= sizeof(std::uint64_t));
  std::vector<std::uint64_t> header{word_of(kMagicText), word_of(format.kind), format.version,
                                    fields.size(),       payload.size(),       hash_bytes(payload)};
  header.insert(header.end(), fields.begin(), fields.end());
  header.resize(header_words(fields.size()) - 1);
  header.push_back(hash_bytes(std::span(header)));
  file.commit({std::as_bytes(std::span(header)), std::as_bytes(payload)});
}

}  // namespace loyd
