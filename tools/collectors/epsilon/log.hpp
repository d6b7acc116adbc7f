#pragma once

#include <vector>

#include "tools/collectors/collector_tools.hpp"

namespace heapcast::epsilon {

/// From one of the lines "Heap: ... used".
struct HeapReport {
  Duration time;
  Bytes used;
};
using HeapReports = std::vector<HeapReport>;

LogFormat log_format();
std::unique_ptr<Observer> make_log_writer(std::ostream& out, const JvmLaunch& launch, const Jvm& jvm);

}  // namespace heapcast::epsilon
