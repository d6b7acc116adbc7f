#include "models/jvm/worker_count.hpp"

#include <algorithm>

#include "models/jvm/jvm.hpp"

namespace heapcast {

WorkerCount::WorkerCount(const Jvm& jvm, std::string_view flag, int least)
    : total_(std::max(1, static_cast<int>(jvm.integer(flag)))),
      least_(std::min(least, total_)),
      dynamic_(jvm.enabled("UseDynamicNumberOfGCThreads") && !jvm.given(flag)),
      heap_per_worker_(jvm.size("HeapSizePerGCThread")) {}

int WorkerCount::choose(int program_threads, Bytes committed) {
  if (!dynamic_) return total_;
  const auto by_heap =
      static_cast<int>(std::min<std::int64_t>(floor_div(committed, heap_per_worker_), total_));
  const int wanted = std::min(total_, std::max({2 * program_threads, 2, by_heap}));
  previous_ = wanted < previous_ ? std::max(least_, (previous_ + wanted) / 2) : wanted;
  return previous_;
}

}  // namespace heapcast
