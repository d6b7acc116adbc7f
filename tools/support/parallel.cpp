#include "tools/support/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

namespace heapcast {

int available_cpus() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

void parallel_for(std::int64_t count, int jobs, const std::function<void(std::int64_t)>& work) {
  std::atomic<std::int64_t> next{0};
  std::atomic<bool> failed{false};
  std::exception_ptr failure;
  const auto take_work = [&] {
    try {
      for (std::int64_t item = next++; item < count && !failed; item = next++) work(item);
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  };
  std::vector<std::jthread> helpers;
  try {
    while (std::ssize(helpers) + 1 < std::min<std::int64_t>(jobs, count)) helpers.emplace_back(take_work);
  } catch (const std::system_error&) {
    // The system allows no more threads, so those that have started do all the work.
  }
  take_work();
  helpers.clear();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace heapcast
