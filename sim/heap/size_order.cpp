#include "sim/heap/size_order.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace heapcast {

// Ordering a heap's regions is much of a cycle's cost, so this sorts by radix.
std::vector<int> by_size(std::vector<SizedItem> items, Bytes most) {
  constexpr int digit_bits = 8;
  std::vector<SizedItem> sorted(items.size());
  for (int shift = 0; (most.count() >> shift) > 0; shift += digit_bits) {
    const auto digit = [shift](const SizedItem& each) {
      return (each.size.count() >> shift) & ((1 << digit_bits) - 1);
    };
    std::array<int, 1 << digit_bits> starts{};
    for (const SizedItem& each : items) ++starts[digit(each)];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0);
    for (const SizedItem& each : items) sorted[starts[digit(each)]++] = each;
    items.swap(sorted);
  }
  std::vector<int> order(items.size());
  std::ranges::transform(items, order.begin(), &SizedItem::item);
  return order;
}

}  // namespace heapcast
