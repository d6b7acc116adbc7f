#include "tools/collectors/parts/logs/log_writer.hpp"

#include <doctest/doctest.h>

#include <set>
#include <sstream>

#include "models/simulate.hpp"
#include "support/gc_logs.hpp"

namespace heapcast::shenandoah_log_writer_test {

struct Records : Observer {
  void on_pause(const PauseRecord& pause) override { pauses.push_back(pause); }
  void on_phase(const PhaseRecord& phase) override { phases.push_back(phase); }
  void on_cycle(const CycleRecord& cycle) override { cycles.push_back(cycle); }

  std::vector<PauseRecord> pauses;
  std::vector<PhaseRecord> phases;
  std::vector<CycleRecord> cycles;
};

/// Calm, then hurried, then idle, and at last it leaks until it is out of memory.
Scenario eventful_scenario(int jdk, const std::string& flag) {
  const ByteRate calm{mib(100).real()};
  StatisticalSpec spec;
  spec.populations = {{.name = "cache", .lifetime = Lifetime::cache, .capacity = mib(16)},
                      {.name = "leak", .lifetime = Lifetime::immortal}};
  spec.phases = {
      {.duration = seconds(1), .allocation_rate = calm},
      {.duration = seconds(0.1), .allocation_rate = {mib(3000).real()}, .shares = {{"cache", 0.2}}},
      {.duration = seconds(400), .idle = 1, .then_collect = "System.gc()"},
      {.duration = seconds(1), .allocation_rate = calm, .shares = {{"leak", 0.9}}}};
  return {.jvm = {.jdk = jdk,
                  .flags = {"-XX:+UseShenandoahGC", "-XX:+UnlockExperimentalVMOptions", "-Xms8m", "-Xmx64m",
                            flag}},
          .workload = spec};
}

TEST_CASE("a simulated Shenandoah log reads back as the run that wrote it") {
  std::set<PauseKind> kinds;
  std::set<CycleOutcome> outcomes;
  for (const int jdk : {17, 21, 25}) {
    for (const char* flag :
         {"-XX:+ShenandoahPacing", "-XX:-ShenandoahPacing", "-XX:ShenandoahGCHeuristics=static"}) {
      CAPTURE(jdk);
      CAPTURE(flag);
      const Scenario scenario = eventful_scenario(jdk, flag);
      std::ostringstream text;
      const auto writer = make_log_writer(text, scenario.jvm, Jvm(scenario.jvm));
      Records run;
      simulate(scenario, {writer.get(), &run});

      const GcLog log = testing::runs_in({text.str()}).at(0);
      CHECK(log.collector == CollectorKind::shenandoah);
      CHECK(log.header.jdk == jdk);
      CHECK_MESSAGE(log.unknown_lines.count == 0, log.unknown_lines.first);
      REQUIRE(log.pauses.size() == run.pauses.size());
      for (std::size_t i = 0; i < run.pauses.size(); ++i) {
        kinds.insert(run.pauses[i].kind);
        CHECK(log.pauses[i].id == run.pauses[i].id);
        CHECK(log.pauses[i].kind == run.pauses[i].kind);
        CHECK(log.pauses[i].cause == run.pauses[i].cause);
        CHECK(log.pauses[i].upgraded_to_full == run.pauses[i].upgraded_to_full);
        CHECK(std::abs(to_ms(log.pauses[i].duration - run.pauses[i].duration)) < 0.001);
      }
      REQUIRE(log.cycles.size() == run.cycles.size());
      for (std::size_t i = 0; i < run.cycles.size(); ++i) {
        outcomes.insert(run.cycles[i].outcome);
        CHECK(log.cycles[i].outcome == run.cycles[i].outcome);
        CHECK(log.cycles[i].trigger == run.cycles[i].trigger);
      }
    }
  }
  CHECK(kinds.size() == 7);
  CHECK(outcomes.size() == 3);
}

}  // namespace heapcast::shenandoah_log_writer_test
