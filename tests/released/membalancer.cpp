// A heap-sizing rule of your own, in a program that links heapcast. Usage: membalancer SCENARIO
#include <fmt/core.h>

#include <cmath>
#include <cstdio>

#include "models/g1/heap_sizing.hpp"
#include "models/predictors/decaying_sequence.hpp"
#include "models/registry.hpp"
#include "models/simulate.hpp"
#include "tools/scenario/scenario_file.hpp"

using namespace heapcast;

namespace {

class MemBalancer final : public g1::HeapSizing {
 public:
  explicit MemBalancer(HeuristicSetup& setup) : price_(setup.parameter("price", 0.02, 1e-6, 1e3)) {}

  void observe_pause(Duration start, Duration end) override { pause_.add(to_seconds(end - start)); }

  Bytes after_young_pause(const g1::HeapSizingInputs& heap) override {
    if (heap.now > last_.now)
      rate_.add((heap.allocated - last_.allocated) / gib(1) / to_seconds(heap.now - last_.now));
    last_ = heap;
    return after_remark_or_full_gc(heap);
  }

  Bytes after_remark_or_full_gc(const g1::HeapSizingInputs& heap) override {
    if (pause_.count() == 0) return heap.committed;
    const Bytes extra = gib(std::sqrt(rate_.mean() * pause_.mean() / price_));
    return heap.occupied - heap.eden + heap.request + extra;
  }

 private:
  double price_;            // the share of all time that is worth 1 GiB
  DecayingSequence rate_;   // GiB allocated per second
  DecayingSequence pause_;  // seconds
  g1::HeapSizingInputs last_;
};

/// Means over the run, weighted by time.
struct Footprint : Observer {
  void on_pause(const PauseRecord& pause) override {
    mib_seconds += to_mib(committed) * to_seconds(pause.end() - time);
    if (pause.heap) committed = pause.heap->committed;
    paused += pause.duration;
    time = pause.end();
  }
  void on_start(const RunStart& start) override { committed = start.committed; }

  Bytes committed;
  Duration time;
  Duration paused;
  double mib_seconds = 0;
};

void report(const std::string& label, const Scenario& scenario, const Registry& registry) {
  Footprint footprint;
  simulate(scenario, {&footprint}, {.registry = &registry});
  const double elapsed = std::max(to_seconds(footprint.time), 1e-9);
  fmt::print("{:<11} {:6.0f} MiB committed {:6.2f}% paused\n", label, footprint.mib_seconds / elapsed,
             100 * to_seconds(footprint.paused) / elapsed);
}

}  // namespace

int main(int argc, char** argv) try {
  Registry registry = Registry::built_in();
  registry.heap_sizings.add("membalancer", "extra heap by a square-root rule",
                            [](HeuristicSetup& setup) { return std::make_unique<MemBalancer>(setup); });

  Scenario scenario = read_scenario(argc > 1 ? argv[1] : "-");
  report("hotspot", scenario, registry);
  for (const double price : {0.005, 0.02, 0.08}) {
    scenario.heuristics.heap_sizing = {"membalancer", {{"price", price}}};
    report(fmt::format("price={}", price), scenario, registry);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
