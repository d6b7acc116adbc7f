#pragma once

#include <cstdint>
#include <functional>

namespace heapcast {

/// The processors that this process may run on.
int available_cpus();

/// Calls `work` with each number below `count`, on up to `jobs` threads, starting them in rising order.
/// After an exception no more are started, and it is thrown again here.
void parallel_for(std::int64_t count, int jobs, const std::function<void(std::int64_t)>& work);

}  // namespace heapcast
