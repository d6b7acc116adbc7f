#pragma once

#include <optional>

#include "tools/collectors/parts/fit/inversion/intervals.hpp"

namespace heapcast::fit {

/// How busy the program keeps the machine.
struct CpuFit {
  double threads = 1;
  double idle = 0;
  int java_threads = 0;
  double lost_to_marking = 0;  ///< the share of its speed that it loses while a cycle runs
};

/// Without `busy_cpus`, guesses from the allocation rate, and from how much marking slows the program.
CpuFit fit_cpu_use(const History& history, int cpus, int marking_threads, std::optional<double> busy_cpus);

}  // namespace heapcast::fit
