// A flag that is listed as modelled must do something, or say that it does not.
#include <doctest/doctest.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <sstream>

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_value.hpp"
#include "models/jvm/flag_words.hpp"
#include "models/simulate.hpp"
#include "sim/core/input_error.hpp"

namespace heapcast::flags_act_test {

/// A digest of what a run did, which leaves out the settings that it merely repeats.
struct Course : Observer {
  Interests interests() const override { return {.reasons = printed}; }
  void on_pause(const PauseRecord& pause) override {
    add(pause.start.count(), pause.duration.count(), static_cast<int>(pause.kind));
    if (pause.heap) add(pause.heap->used.after.count(), pause.heap->committed.count());
  }
  void on_note(Duration time, int /*id*/, std::string_view /*tags*/, std::string_view /*text*/) override {
    add(time.count());
  }
  void on_end(const RunEnd& end) override {
    add(end.time.count(), end.used.count(), end.committed.count(), end.allocated.count());
  }
  void add(auto... values) { ((digest = digest * 1'000'003 + static_cast<std::uint64_t>(values)), ...); }

  bool printed = true;
  std::uint64_t digest = 0;
};

WorkloadPhase spell(double time_in_seconds, double mib_per_second) {
  return {.duration = seconds(time_in_seconds), .allocation_rate = {mib(mib_per_second).real()}};
}

/// A bit of everything, for a heap of 128 MiB: a cache, large arrays, classes, a rest and requests.
StatisticalSpec service(Bytes cache, double mib_per_second) {
  StatisticalSpec program{
      .threads = 2,
      .dirty_cards_per_mib = 300,
      .populations = {{.name = "requests", .mean = mib(6), .share = 0.2},
                      {.name = "cache", .lifetime = Lifetime::cache, .capacity = cache, .share = 0.1},
                      {.name = "buffers",
                       .mean = mib(30),
                       .share = 0.02,
                       .shape = Shape::primitive_array,
                       .size = kib(100),
                       .max_size = kib(2000)}}};
  for (const char* request : {"", "System.gc()", "", "Heap Dump Initiated GC", "CodeCache GC Threshold"}) {
    WorkloadPhase& phase = program.phases.emplace_back(spell(300 / mib_per_second, mib_per_second));
    phase.metaspace_loaded = mib(25);
    phase.metaspace_unloaded = mib(15);
    phase.then_collect = request;
  }
  program.phases.push_back(spell(3, 0.01));
  return program;
}

/// Many threads that store much and allocate in bursts, and classes that come, go and come again.
StatisticalSpec restless() {
  StatisticalSpec program = service(mib(30), 400);
  program.threads = 100;
  program.noise = 0.5;
  program.dirty_cards_per_mib = 1e6;
  program.metaspace = mib(100);
  program.phases = {spell(2, 100)};
  program.phases[0].bursts = {.every = milliseconds(700), .duration = milliseconds(200), .factor = 4};
  for (int i = 0; i < 8; ++i) {
    program.phases.push_back(spell(0.01, 100));
    program.phases.back().metaspace_unloaded = i == 1 ? mib(90) : Bytes();
    program.phases.back().then_collect = "System.gc()";
  }
  program.phases.push_back(spell(1, 100));
  program.phases.back().metaspace_loaded = mib(150);
  return program;
}

/// It keeps all, and asks for collections that can leave the heap without a free region.
StatisticalSpec filling() {
  StatisticalSpec program{.populations = {{.name = "kept", .lifetime = Lifetime::immortal, .share = 0.99}},
                          .phases = {spell(20, 1)}};
  program.repeat = 4;
  program.phases[0].then_collect = "System.gc()";
  return program;
}

/// Old data that slowly thins out beneath much that is promoted, and then a long calm.
StatisticalSpec churning() {
  StatisticalSpec program{
      .populations = {{.name = "base", .mean = gib(40)}, {.name = "work", .mean = mib(40)}},
      .phases = {spell(0.5, 200), spell(15, 200), spell(600, 2)}};
  program.phases[0].shares = {{"base", 0.6}};
  program.phases[2].shares = {{"work", 0.02}};
  program.phases[1].shares = {{"work", 0.5}};
  return program;
}

/// A steady rate, and then somewhat more.
StatisticalSpec spiking() {
  StatisticalSpec program = service(mib(200), 200);
  program.noise = 0.2;
  program.phases = {spell(1.5, 200), spell(0.5, 320), spell(1, 200), spell(0.5, 900)};
  program.repeat = 3;
  return program;
}

/// Arrays that grow until the heap has no gap for one.
StatisticalSpec fragmenting() {
  StatisticalSpec program = service(mib(10), 200);
  program.populations.back() = {.name = "arrays",
                                .lifetime = Lifetime::cache,
                                .capacity = mib(80),
                                .share = 0.5,
                                .shape = Shape::primitive_array,
                                .size = mib(1),
                                .max_size = mib(20)};
  return program;
}

/// A program, with flags that open the way to some mechanism. Those that a JDK lacks are left out.
struct Stage {
  WorkloadSpec workload;
  std::string flags;
  Bytes memory = gib(4);
};

std::vector<Stage> stages() {
  const StatisticalSpec calm = service(mib(40), 200);
  const StatisticalSpec crowded = service(mib(100), 3000);
  const KMeansSpec objects{.points = 20'000, .iterations = 4, .loops = 1};
  return {
      {calm, "-Xms16m -Xmx128m"},
      {crowded, "-Xms128m -Xmx128m"},
      {objects, "-Xmx64m"},
      {calm, "", mib(512)},
      {calm, "", mib(200)},
      {calm, "-Xms16m -Xmx1g -XX:MaxGCPauseMillis=5 -XX:-ResizeTLAB -XX:G1PeriodicGCInterval=500"},
      {calm, "-Xms16m -Xmx128m -XX:ShenandoahGCHeuristics=compact -XX:MaxGCPauseMillis=3"},
      {service(mib(125), 3000), "-Xmx128m -XX:-ShenandoahPacing"},
      {restless(), "-Xmx96m -XX:MaxGCPauseMillis=10 -XX:TLABSize=64k"},
      {restless(), "-Xmx256m -XX:MaxGCPauseMillis=30"},
      {calm, "-Xmx64m -XX:ActiveProcessorCount=64"},
      {service(mib(100), 3000), "-Xmx128m -XX:GCTimeLimit=20 -XX:GCHeapFreeLimit=99"},
      {churning(), "-Xms32m -Xmx256m -XX:MaxNewSize=16m -XX:GCTimeRatio=19"},
      {churning(), "-Xms16m -Xmx128m -XX:MaxNewSize=32m -XX:GCTimeRatio=99"},
      {churning(), "-Xmx128m -XX:ParallelOldDeadWoodLimiterMean=100 -XX:GCTimeRatio=3"},
      {service(mib(40), 50), "-Xms200m -Xmx200m -Xmn120m"},
      {service(mib(20), 5), "-Xms16m -Xmx256m"},
      {service(mib(20), 5), "-XX:InitialHeapSize=128m -XX:MinHeapSize=8m -Xmx256m -XX:GCTimeRatio=4"},
      {fragmenting(), "-Xms8m -Xmx128m -XX:MinHeapFreeRatio=0 -XX:MaxHeapFreeRatio=0"},
      {objects, "-Xms8m -Xmx2g"},
      {spiking(), "-Xms512m -Xmx512m -XX:ShenandoahLearningSteps=0"},
      {calm, "-Xmx64m -XX:ActiveProcessorCount=64 -XX:+UseDynamicNumberOfGCThreads"},
      {filling(), "-Xms8m -Xmx128m -XX:GCTimeRatio=1 -XX:MinHeapFreeRatio=0 -XX:MaxHeapFreeRatio=0"},
  };
}

/// Values to try in place of the present one, the boldest first.
std::vector<std::string> other_values(const FlagSpec& flag, const Jvm& jvm) {
  const FlagDomain& domain = flag.domain;
  if (domain.type == FlagType::boolean) return {jvm.enabled(flag.name) ? "false" : "true"};
  std::vector<std::string> values;
  if (domain.type == FlagType::choice) {
    std::istringstream choices{std::string(domain.choices)};
    for (std::string choice; choices >> choice;) values.push_back(choice);
    return values;
  }
  const double now = jvm.real(flag.name);
  const double unit = domain.type == FlagType::size ? mib(1).real() : 1;
  for (const double wanted : {now * 8, now / 8, 64 * unit, unit, unit / 16, now * 2, now * 1000}) {
    const double value = std::clamp(wanted, domain.min, std::min(domain.max, 1e12));
    values.push_back(domain.type == FlagType::real ? std::to_string(value)
                                                   : std::to_string(static_cast<std::int64_t>(value)));
  }
  return values;
}

bool warns_of(const Jvm& jvm, std::string_view flag) {
  return std::ranges::any_of(jvm.warnings(), [&](const std::string& warning) {
    return warning.find(flag) != std::string::npos &&
           (warning.ends_with("is not modelled") || warning.find("no effect under") != std::string::npos ||
            warning.ends_with("GC"));  // a flag that only helps to choose the collector
  });
}

std::uint64_t digest_of(const Scenario& scenario) {
  Course course;
  simulate(scenario, {&course});
  return course.digest;
}

class Bench {
 public:
  Bench(const CollectorModel& collector, int jdk) {
    for (const Stage& stage : stages()) {
      std::vector<std::string> flags = flag_word(collector.flags.selector.name, "true");
      for (const std::string& word : split_flags(stage.flags)) {
        const FlagSpec* flag = find_flag(flag_name_of(word));
        if (flag == nullptr || (collector.reads(*flag) && flag->default_for(jdk))) flags.push_back(word);
      }
      flags.insert(flags.begin(), "-XX:+UnlockExperimentalVMOptions");
      const Scenario scenario{.jvm = {.jdk = jdk, .flags = flags, .cpus = 8, .memory = stage.memory},
                              .workload = stage.workload};
      runs_.push_back({scenario, Jvm(scenario.jvm), digest_of(scenario)});
    }
  }

  bool acts_or_warns(const FlagSpec& flag) const {
    for (const Run& run : runs_) {
      for (const std::string& value : other_values(flag, run.jvm)) {
        Scenario changed = run.scenario;
        try {
          changed.jvm.flags = add_flags(changed.jvm.flags, flag_word(flag.name, value));
          if (warns_of(Jvm(changed.jvm), flag.name)) return true;
        } catch (const InputError&) {
          // A refused value is no effect on a run, unless the flag has no other.
          if (flag.domain.type == FlagType::boolean) return true;
          continue;
        }
        if (digest_of(changed) != run.digest) return true;
      }
    }
    return false;
  }

 private:
  struct Run {
    Scenario scenario;
    Jvm jvm;
    std::uint64_t digest;
  };
  std::vector<Run> runs_;
};

TEST_CASE("every flag changes some run, or draws a warning") {
  for (const CollectorModel* collector : all_collectors()) {
    if (collector->only_replayed) continue;
    for (const int jdk : modelled_jdks) {
      const Bench bench(*collector, jdk);
      std::string idle;
      for (const FlagSpec& flag : flag_table()) {
        if (!flag.default_for(jdk) || collector_selected_by(flag.name) != nullptr) continue;
        if (!bench.acts_or_warns(flag)) idle += " " + std::string(flag.name);
      }
      CHECK_MESSAGE(idle.empty(), collector->title, " on JDK ", jdk, ":", idle);
    }
  }
}

}  // namespace heapcast::flags_act_test
