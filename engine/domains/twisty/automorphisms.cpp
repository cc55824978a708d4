// nauty's headers define many macros, so this file is kept out of unity builds.
#include "engine/domains/twisty/automorphisms.hpp"

#include <algorithm>
#include <exception>
#include <mutex>
#include <numeric>
#include <utility>

#define _Thread_local thread_local  // The headers use the spelling of C.
#include <nausparse.h>

namespace loyd::twisty {
namespace {

/// nauty's callback has no argument for the caller's data, and some builds of nauty are not
/// thread-safe. The calls therefore take turns, and share this object.
struct {
  std::mutex mutex;
  std::size_t listed = 0;
  std::vector<std::vector<int>> generators;
  std::exception_ptr failure;
} call;

// NOLINTNEXTLINE(readability-non-const-parameter): nauty fixes the signature.
void record_generator(int /*count*/, int* image, int* /*orbits*/, int /*orbit_count*/,
                      int /*stabilized*/, int /*vertices*/) {
  try {
    call.generators.emplace_back(image, image + call.listed);
  } catch (...) {
    call.failure = std::current_exception();
  }
}

}  // namespace

std::vector<std::vector<int>> automorphisms(const ColouredGraph& input, std::size_t listed) {
  const std::size_t count = input.colours.size();
  if (count == 0) return {};
  std::vector<std::size_t> starts;
  std::vector<int> degrees;
  std::vector<int> edges;
  for (const std::vector<int>& neighbours : input.neighbours) {
    starts.push_back(edges.size());
    degrees.push_back(static_cast<int>(neighbours.size()));
    edges.insert(edges.end(), neighbours.begin(), neighbours.end());
  }
  sparsegraph sparse{};
  sparse.nv = static_cast<int>(count);
  sparse.nde = sparse.elen = edges.size();
  sparse.vlen = sparse.dlen = count;
  sparse.v = starts.data();
  sparse.d = degrees.data();
  sparse.e = edges.data();

  // nauty takes the colours as the vertices in sorted order, with a 0 at the end of each colour.
  std::vector<int> sorted(count);
  std::iota(sorted.begin(), sorted.end(), 0);
  std::ranges::stable_sort(sorted, {}, [&](int vertex) { return input.colours[vertex]; });
  std::vector<int> continues(count);
  for (std::size_t i = 0; i + 1 < count; ++i) {
    continues[i] = input.colours[sorted[i]] == input.colours[sorted[i + 1]] ? 1 : 0;
  }

  DEFAULTOPTIONS_SPARSEGRAPH(options);
  options.defaultptn = FALSE;
  options.userautomproc = record_generator;
  statsblk statistics;
  std::vector<int> orbits(count);
  const std::scoped_lock lock(call.mutex);
  call.listed = listed;
  call.generators.clear();
  sparsenauty(&sparse, sorted.data(), continues.data(), orbits.data(), &options, &statistics,
              nullptr);
  nausparse_freedyn();
  nautil_freedyn();
  nauty_freedyn();
  if (call.failure) std::rethrow_exception(std::exchange(call.failure, nullptr));
  return std::move(call.generators);
}

}  // namespace loyd::twisty
