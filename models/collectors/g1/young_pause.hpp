#pragma once

#include <string_view>

#include "models/collectors/g1/evacuation.hpp"
#include "models/collectors/g1/marking_cycle.hpp"

namespace heapcast::g1 {

/// Runs young and mixed pauses, and keeps what only they need from one to the next.
class YoungCollector {
 public:
  struct Settings {
    bool eager_scan_states = false;
    bool eager_reclaim = true;
    Bytes retain_below;  ///< a failed region with less live data than this is collected again soon
  };

  YoungCollector(State& g1, MarkingCycle& marking, const Jvm& jvm, const Heuristics& heuristics);

  /// With `insist_on_marking`, the pause is a Concurrent Start unless a cycle is running.
  void collect(std::string_view cause, bool insist_on_marking = false);

 private:
  State& g1_;
  MarkingCycle& marking_;
  Settings settings_;
  Plabs plabs_;
};

}  // namespace heapcast::g1
