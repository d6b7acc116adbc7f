#pragma once

#include <utility>
#include <vector>

#include "sim/simulation.hpp"

namespace heapcast::testing {

struct EndedProgram final : Workload {
  bool advance(Mutator& /*mutator*/) override { return false; }
  double progress() const override { return 1; }
  int threads() const override { return 1; }
  std::vector<SiteTotals> sites() const override { return {}; }
};

/// A simulation over regions of 1 MiB that is never run: the test plays the collector.
struct BareSimulation {
  explicit BareSimulation(int regions, std::vector<Observer*> observers = {})
      : sim({}, Heap(mib(1), regions, false), program, std::move(observers)) {}

  EndedProgram program;
  Simulation sim;
  Heap& heap = sim.heap();
  Fates& fates = sim.fates();
  FateId immortal = fates.add({});
};

inline Slice small_objects(FateId fate, Bytes bytes, int age = 0) {
  return {
      .fate = fate, .bytes = bytes, .object_size = 32, .dither = 0.5, .age = static_cast<std::uint8_t>(age)};
}

}  // namespace heapcast::testing
