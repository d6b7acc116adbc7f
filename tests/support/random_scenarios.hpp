#pragma once

#include <cmath>
#include <initializer_list>
#include <string>

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_words.hpp"
#include "models/scenario.hpp"
#include "sim/core/random.hpp"

namespace heapcast::testing {

/// Makes small valid scenarios of every kind, many of them short of memory.
class ScenarioMaker {
 public:
  explicit ScenarioMaker(std::uint64_t seed) : seed_(seed), random_(seed, "scenario") {}

  Scenario make() {
    heap_mib_ = 8 + 2 * static_cast<int>(spread(1, 128));
    Scenario scenario{.seed = seed_, .jvm = {.jdk = pick({17, 21, 25}), .cpus = pick({1, 2, 4, 24})}};
    add("Xmx", std::to_string(heap_mib_) + "m");
    maybe("Xms", {"8m", std::to_string(heap_mib_) + "m"});
    maybe("ParallelGCThreads", {"1", "3", "32"});
    maybe("UseCompressedOops", {"false"});
    maybe("UseTLAB", {"false"}, 0.05);
    maybe("MetaspaceSize", {"2m"});
    maybe("ExplicitGCInvokesConcurrent", {"true", "false"});
    chance(0.7) ? add_g1_flags() : add_shenandoah_flags();
    scenario.jvm.flags = flags_;
    scenario.workload = chance(0.25) ? WorkloadSpec(kmeans()) : WorkloadSpec(statistical());
    scenario.heuristics.scan_states = pick({ScanStates::lazy, ScanStates::eager});
    scenario.costs.held_after_overflow = pick({0.0, 0.5, 1.0});
    scenario.costs.recopy_factor = pick({0.5, 1.0});
    return scenario;
  }

  /// The same under this collector, now and then with one of its knobs turned.
  Scenario make_for(const CollectorModel& collector) {
    Scenario scenario = make();
    std::erase_if(flags_, [&](const std::string& word) {
      const FlagSpec* flag = find_flag(flag_name_of(word));
      return flag != nullptr && !collector.reads(*flag);
    });
    add(collector.flags.selector.name, "true");
    if (collector.knobs.empty() || !chance(0.5)) return with_flags(scenario);
    const Knob& knob = collector.knobs[random_.below(static_cast<int>(collector.knobs.size()))];
    std::string value(knob.values.substr(0, knob.values.find(' ')));
    if (value.ends_with('%'))
      value = std::to_string(ceil_div(mib(heap_mib_) * std::stoi(value) / 100, mib(1))) + "m";
    flags_ = add_flags(flags_, flag_word(knob.flag, value));
    return with_flags(scenario);
  }

 private:
  Scenario with_flags(Scenario scenario) const {
    scenario.jvm.flags = flags_;
    return scenario;
  }

  bool chance(double share) { return random_.uniform() < share; }
  double spread(double low, double high) { return low * std::pow(high / low, random_.uniform()); }
  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[random_.below(static_cast<int>(choices.size()))];
  }
  void add(std::string_view name, const std::string& value) {
    flags_ = add_flags(flags_, flag_word(name, value));
  }
  void maybe(std::string_view name, std::initializer_list<std::string> values, double share = 0.25) {
    if (chance(share)) add(name, pick(values));
  }

  void add_g1_flags() {
    flags_.emplace_back("-XX:+UseG1GC");
    maybe("MaxGCPauseMillis", {"1", "5", "1000"});
    maybe("Xmn", {"1m", "4m"});
    maybe("G1HeapRegionSize", {"2m", "4m"});
    maybe("MaxTenuringThreshold", {"0", "1", "16"});
    maybe("SurvivorRatio", {"1", "2"});
    maybe("G1ReservePercent", {"0", "50"});
    maybe("InitiatingHeapOccupancyPercent", {"0", "20", "100"});
    maybe("G1UseAdaptiveIHOP", {"false"});
    maybe("G1HeapWastePercent", {"0", "30"});
    maybe("G1MixedGCCountTarget", {"1", "32"});
    maybe("G1MixedGCLiveThresholdPercent", {"10", "100"});
    maybe("G1PeriodicGCInterval", {"50"});
    maybe("G1PeriodicGCInvokesConcurrent", {"false"});
    maybe("ResizePLAB", {"false"});
  }

  void add_shenandoah_flags() {
    flags_.emplace_back("-XX:+UseShenandoahGC");
    maybe("ShenandoahGCHeuristics", {"static", "compact"}, 0.4);
    maybe("ShenandoahGCMode", {"passive"}, 0.1);
    maybe("ShenandoahPacing", {"false"});
  }

  KMeansSpec kmeans() {
    return {.points = static_cast<std::int64_t>(spread(20, heap_mib_ * 6000)),
            .dimensions = pick({1, 5, 12}),
            .clusters = pick({1, 5, 17}),
            .iterations = 4,
            .loops = 1,
            .threads = pick({0, 1, 9}),
            .fork_threshold = pick({0, 0, 200, 1'000'000}),
            .presized_merge = chance(0.2)};
  }

  Population population(int index) {
    Population made{.name = "p" + std::to_string(index),
                    .lifetime = pick({Lifetime::exponential, Lifetime::fixed, Lifetime::lognormal,
                                      Lifetime::immortal, Lifetime::cache, Lifetime::queue}),
                    .share = spread(0.002, 0.25)};
    if (made.lifetime == Lifetime::immortal) {
      made.share /= 5;
    } else if (made.lifetime == Lifetime::cache || made.lifetime == Lifetime::queue) {
      made.capacity = mib(heap_mib_ * spread(0.01, 0.8));
    } else {
      made.mean = chance(0.5) ? Span(mib(heap_mib_ * spread(0.01, 4))) : Span(seconds(spread(0.001, 1)));
    }
    if (chance(0.1)) made.initial = mib(heap_mib_ * spread(0.01, 0.3));
    if (chance(0.3)) {
      made.shape = pick({Shape::primitive_array, Shape::reference_array});
      made.size = kib(spread(4, 3000));
      made.max_size = *made.size * spread(1, 3);
    }
    return made;
  }

  StatisticalSpec statistical() {
    StatisticalSpec spec{.threads = spread(1, 8),
                         .idle = pick({0.0, 0.9}),
                         .dirty_cards_per_mib = spread(1, 1e4),
                         .noise = pick({0.0, 0.5}),
                         .pinned_objects = pick({0.0, 0.0, 2.0})};
    for (int i = random_.below(5); i > 0; --i) spec.populations.push_back(population(i));
    const auto holder = std::ranges::find(spec.populations, Shape::reference_array, &Population::shape);
    for (Population& held : spec.populations) {
      if (holder != spec.populations.end() && chance(0.5)) held.held_by = holder->name;
    }
    for (int i = random_.below(3); i >= 0; --i) {
      WorkloadPhase phase{.duration = seconds(spread(0.05, 1)),
                          .allocation_rate = {mib(heap_mib_ * spread(0.5, 12)).real()}};
      if (chance(0.3)) phase.bursts = Bursts{seconds(0.2), seconds(0.02), 5};
      if (chance(0.3)) phase.metaspace_unloaded = (phase.metaspace_loaded = mib(spread(1, 40))) / 2;
      if (chance(0.3))
        phase.then_collect = pick(
            {"System.gc()", "GCLocker Initiated GC", "CodeCache GC Threshold", "Heap Dump Initiated GC"});
      spec.phases.push_back(phase);
    }
    return spec;
  }

  std::uint64_t seed_;
  Random random_;
  int heap_mib_ = 0;
  std::vector<std::string> flags_;
};

}  // namespace heapcast::testing
