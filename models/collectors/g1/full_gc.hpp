#pragma once

#include <string_view>

#include "models/collectors/g1/marking_cycle.hpp"

namespace heapcast::g1 {

/// Marks and compacts the whole heap in one pause.
class FullCollector {
 public:
  FullCollector(State& g1, MarkingCycle& marking, const Jvm& jvm);

  /// A `thorough` one leaves no dead space. `request` is the allocation that waits for it.
  void collect(std::string_view cause, bool thorough, Bytes request = {});

 private:
  int choose_workers();
  LiveData mark(std::vector<int>& movable, bool thorough);
  void compact(const std::vector<int>& queue);
  void compact_humongous_objects();

  State& g1_;
  MarkingCycle& marking_;
  Bytes stays_above_;  ///< a region with more live data than this is not worth moving
  std::int64_t waste_percent_;
};

}  // namespace heapcast::g1
