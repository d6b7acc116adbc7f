#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/analysis/compare/heap_search.hpp"
#include "tools/analysis/forecast/forecast.hpp"
#include "tools/analysis/sweep/requirement.hpp"

namespace heapcast {

/// One collector, or one mode of it, with the program.
struct Contender {
  std::string title;
  bool is_present = false;
  Forecast at_same_heap;
  std::optional<Forecast> at_smallest_heap;  ///< empty if none that the machine can hold serves
  HeapFault fault = HeapFault::fails;        ///< at the same heap
};

struct CollectorComparison {
  Scenario scenario;
  std::vector<std::string> cautions;  ///< the worst first
  std::vector<Contender> contenders;
  std::vector<const Metric*> metrics;
  std::vector<std::string> verdicts;  ///< which is best for what, in sentences
  std::string serving;                ///< what it takes for a heap to serve
  std::vector<Requirement> requirements;
};

/// Every collector for production that the scenario's JDK has. A heap serves if, in its steady state and with
/// a tenth more traffic, the collector keeps up, the program is not much slower than in a roomy heap, and the
/// requirements hold.
CollectorComparison compare_collectors(const Scenario& scenario, const std::vector<Requirement>& requirements,
                                       int jobs);

}  // namespace heapcast
