#include "tools/cluster/machine_share.hpp"

#include <algorithm>
#include <cassert>
#include <map>
#include <utility>

#include "engine/base/memory.hpp"

namespace loyd::cluster {
namespace {

/// Gives each core to the rank that has the fewest so far, among the ranks that may use it. The
/// cores that few ranks may use go first.
int cores_of_rank(std::span<const RankLimits> ranks, std::size_t own) {
  std::map<int, std::vector<std::size_t>> users_of_core;
  for (std::size_t rank = 0; rank < ranks.size(); ++rank) {
    for (const int core : ranks[rank].cores) users_of_core[core].push_back(rank);
  }
  std::multimap<std::size_t, std::vector<std::size_t>> by_contention;
  for (const auto& [core, users] : users_of_core) by_contention.emplace(users.size(), users);
  std::vector<int> counts(ranks.size());
  for (const auto& [contention, users] : by_contention) {
    ++counts[std::ranges::min(users, {}, [&](std::size_t rank) { return counts[rank]; })];
  }
  return counts[own];
}

struct LimitUsers {
  int count = 0;
  int before_own = 0;
  std::uint64_t amount = UINT64_MAX;  // The least that any of them measured.
};

LimitUsers users_of_limit(std::uint64_t owner, std::vector<SharedLimit> RankLimits::* kind,
                          std::span<const RankLimits> ranks, std::size_t own) {
  LimitUsers users;
  for (std::size_t rank = 0; rank < ranks.size(); ++rank) {
    const std::vector<SharedLimit>& limits = ranks[rank].*kind;
    const auto found = std::ranges::find(limits, owner, &SharedLimit::owner);
    if (found == limits.end()) continue;
    ++users.count;
    users.before_own += rank < own ? 1 : 0;
    users.amount = std::min(users.amount, found->amount);
  }
  return users;
}

}  // namespace

RankLimits RankLimits::of_this_process(const std::filesystem::path& root) {
  return {allowed_cores(), loyd::cpu_quotas(root), loyd::free_memory(root),
          loyd::free_address_space(root)};
}

MachineShare share_of_machine(std::span<const RankLimits> ranks, std::size_t own) {
  assert(own < ranks.size());
  int threads = cores_of_rank(ranks, own);
  for (const SharedLimit& quota : ranks[own].cpu_quotas) {
    const LimitUsers users = users_of_limit(quota.owner, &RankLimits::cpu_quotas, ranks, own);
    const int total = threads_for_quota(users.amount);
    threads = std::min(threads, (total + users.count - 1 - users.before_own) / users.count);
  }

  MachineShare share{std::max(threads, 1), safe_share_of(ranks[own].free_address_space), 1};
  for (const SharedLimit& limit : ranks[own].free_memory) {
    const LimitUsers users = users_of_limit(limit.owner, &RankLimits::free_memory, ranks, own);
    const std::size_t bytes = safe_share_of(users.amount);
    if (bytes / users.count >= share.memory) continue;
    share.memory = bytes / users.count;
    share.sharers = users.count;
  }
  return share;
}

}  // namespace loyd::cluster
