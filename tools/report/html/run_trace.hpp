#pragma once

#include <vector>

#include "tools/report/html/heap_trace.hpp"
#include "tools/report/html/pause_trace.hpp"
#include "tools/report/html/phase_trace.hpp"

namespace heapcast::html {

/// What the timeline shows of one run.
struct RunTrace {
  HeapTrace heap;
  PauseTrace pauses;
  PhaseTrace phases;

  std::vector<Observer*> observers() { return {&heap, &pauses, &phases}; }
};

}  // namespace heapcast::html
