#include "heuristics/pdb/bit_reader.hpp"

#include <algorithm>
#include <cstddef>

#include "heuristics/pdb/indexer_avx2.hpp"
#include "heuristics/pdb/indexer_portable.hpp"

namespace loyd::pdb {
namespace {

using WideBoards = std::span<const tiles::CellOfTile<WideLayout::kLanes>* const>;

template <class Indexer>
void read_bits_with(const PdbLookup<WideLayout>& lookup, WideBoards boards, std::uint8_t* bits) {
  constexpr std::size_t kChunk = 256;
  Probes<WideLayout> probes;
  std::fill_n(probes.lookups.begin(), kChunk, &lookup);
  for (std::size_t first = 0; first < boards.size(); first += kChunk) {
    const std::size_t count = std::min(kChunk, boards.size() - first);
    for (std::size_t i = 0; i < count; ++i)
      Indexer::pick(lookup, *boards[first + i], probes.cells[i]);
    Indexer::locate(probes, count);
    for (std::size_t i = 0; i < count; ++i) bits[first + i] = probes.bit(i);
  }
}

#if LOYD_HAS_AVX2
LOYD_AVX2_ENTRY void read_bits_avx2(const PdbLookup<WideLayout>& lookup, WideBoards boards,
                                    std::uint8_t* bits) {
  read_bits_with<IndexerAvx2<kMaxPatternTiles>>(lookup, boards, bits);
}
#endif

}  // namespace

std::vector<std::uint8_t> read_bits(const PdbLookup<WideLayout>& lookup, WideBoards boards,
                                    [[maybe_unused]] Isa isa) {
  std::vector<std::uint8_t> bits(boards.size());
#if LOYD_HAS_AVX2
  if (isa == Isa::avx2) {
    read_bits_avx2(lookup, boards, bits.data());
    return bits;
  }
#endif
  read_bits_with<IndexerPortable>(lookup, boards, bits.data());
  return bits;
}

}  // namespace loyd::pdb
