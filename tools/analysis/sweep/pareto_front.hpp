#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace heapcast {

/// The points that no other beats, where less is better. Of equal points the first stays.
class ParetoFront {
 public:
  struct Member {
    std::array<double, 3> costs;
    std::int64_t point;
    bool operator<(const Member& other) const { return costs < other.costs; }
  };

  void add(const Member& candidate) {
    const auto beats_candidate = [&](const Member& member) { return no_worse(member, candidate); };
    if (std::any_of(members_.rbegin(), members_.rend(), beats_candidate)) return;
    std::erase_if(members_, [&](const Member& member) { return no_worse(candidate, member); });
    members_.push_back(candidate);
  }

  /// By the first cost, rising.
  std::vector<Member> members() const {
    std::vector<Member> sorted = members_;
    std::sort(sorted.begin(), sorted.end());
    return sorted;
  }

 private:
  static bool no_worse(const Member& a, const Member& b) {
    return a.costs[0] <= b.costs[0] && a.costs[1] <= b.costs[1] && a.costs[2] <= b.costs[2];
  }

  std::vector<Member> members_;
};

}  // namespace heapcast
