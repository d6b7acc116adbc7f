#include "tools/analysis/diagnosis/log_diagnosis.hpp"

#include <doctest/doctest.h>

#include "support/gc_logs.hpp"
#include "support/messages.hpp"
#include "support/near.hpp"
#include "tools/analysis/diagnosis/advice.hpp"
#include "tools/analysis/fit/calibrate.hpp"
#include "tools/analysis/fit/live_facts.hpp"
#include "tools/collectors/parts/runs/recording.hpp"
#include "tools/formats/scenario/scenario_file.hpp"

namespace heapcast::log_diagnosis_test {

using testing::check_holds;
using testing::near;
using Kind = LiveTrend::Kind;

GcLog recorded(const std::string& name, std::optional<Duration> until = std::nullopt) {
  return window_of(read_gc_logs({testing::recorded_log_path(name)}), {.to = until});
}

html::Finding finding_of(const std::vector<html::Finding>& findings, const std::string& id) {
  const auto found = std::ranges::find(findings, id, &html::Finding::id);
  REQUIRE_MESSAGE(found != findings.end(), id);
  return *found;
}

std::vector<html::Finding> tried_findings(const std::string& yaml) {
  const Scenario scenario = parse_scenario(yaml);
  const Diagnosis run = diagnose_run(scenario);
  std::vector<html::Finding> findings = run.findings;
  try_advice(scenario, run, findings);
  return findings;
}

TEST_CASE("the first 15 s of a leak give its rate, and a range that holds its first Full GC") {
  const GcLog log = recorded("leak-g1", seconds(15));
  const LogDiagnosis diagnosis = diagnose_log(log, {.jobs = 2});
  CHECK(diagnosis.findings.front().id == "leak");
  CHECK(diagnosis.live.rate.per_second == near(mib(5.4).real(), 0.25));
  const Estimate full_gc = diagnosis.outlook.value().full_gc.value();
  CHECK(full_gc.low < 22.5 - 15);
  CHECK(full_gc.high > 22.5 - 15);
  for (const html::Finding& finding : diagnosis.findings) CHECK(finding.flags.empty());

  CHECK(fit::live_trend_of(recorded("leak-parallel", seconds(15))).rate.per_second ==
        near(mib(5.5).real(), 0.25));
}

TEST_CASE("a leak is told from a cache that fills, and from old garbage that nothing has collected") {
  CHECK(fit::live_trend_of(recorded("leak-g1")).kind == Kind::leak);
  CHECK(fit::live_trend_of(recorded("tomcat-leak")).kind == Kind::leak);
  CHECK(fit::live_trend_of(recorded("leak-plateau")).kind == Kind::levelled);
  CHECK(fit::live_trend_of(recorded("leak-plateau", seconds(2.4))).kind == Kind::unsure);
  CHECK(fit::live_trend_of(recorded("leak-parallel", seconds(3))).kind == Kind::unsure);
  for (const char* name :
       {"cache-parallel", "cache-zgc", "shenandoah-jdk21", "orders-shenandoah-generational"})
    CHECK_MESSAGE(!fit::live_trend_of(recorded(name)).leaks(), std::string(name));
}

TEST_CASE("troubles outside the collector are named, and get no flags") {
  CHECK(finding_of(diagnose_log(recorded("tomcat-cpu-starved"), {}).findings, "starved_cpus").flags.empty());
  check_holds(
      finding_of(diagnose_log(recorded("pinned-evacuation-failure"), {}).findings, "pinning").evidence,
      "In 10 pauses");
}

TEST_CASE("safepoint lines of either form tell how long threads took to stop") {
  for (const char* line : {"Safepoint \"G1CollectForAllocation\", Time since last: 5 ns, Reaching safepoint: "
                           "250000000 ns, At safepoint: 50000000 ns, Total: 300000000 ns",
                           "Total time for which application threads were stopped: 0.3000000 seconds, "
                           "Stopping threads took: 0.2500000 seconds"}) {
    const GcLog log = testing::runs_in({std::string("[0.010s][info][gc] Using G1\n"
                                                    "[1.000s][info][gc] GC(0) Pause Young (Normal) (G1 "
                                                    "Evacuation Pause) 24M->4M(256M) 50.000ms\n"
                                                    "[1.000s][info][safepoint] ") +
                                        line + "\n"})
                          .at(0);
    CHECK(log.safepoints.total == milliseconds(300));
    check_holds(finding_of(diagnose_log(log, {}).findings, "safepoints").evidence, "up to 250 ms");
  }
}

TEST_CASE("a live set that is dropped before the last collection is given with its peak") {
  check_holds(fit::live_trend_of(recorded("shenandoah-jdk25")).in_words(),
              "Earlier in the run it was up to 15");
}

TEST_CASE("two level Full GCs outweigh a heap that grows between them") {
  Scenario scenario = read_scenario(HEAPCAST_SOURCE_DIR "/scenarios/cache.yaml");
  scenario.jvm.flags = {"-XX:+UseSerialGC", "-Xms2g", "-Xmx2g"};
  const Recording run = record_run(scenario);
  REQUIRE(run.summary.full_gcs == 3);
  CHECK(fit::live_trend_of(run.log).kind == Kind::steady);
}

TEST_CASE("dead humongous arrays are named as the cause of Full GCs, with regions that end most of them") {
  const html::Finding finding = finding_of(tried_findings(R"(
machine: {cpus: 8, memory: 64g}
jvm: {jdk: 21, flags: -XX:+UseG1GC -Xms16g -Xmx16g -XX:G1HeapRegionSize=32m}
workload:
  kind: statistical
  threads: 4
  populations:
    - {name: base, lifetime: cache, capacity: 5g, initial: 5g, share: 3%}
    - {name: big, lifetime: exponential, mean: 1s, shape: reference_array, size: 20m, max_size: 60m, share: 45%}
  phases: [{duration: 30min, allocation_rate: 300m/s}]
)"),
                                           "full_gcs");
  CHECK(finding.title == "Dead humongous arrays fill the heap");
  CHECK(finding.flags.back() == "-XX:G1HeapRegionSize=128m");
  check_holds(finding.effect, "Full GCs");
}

TEST_CASE("a burst of humongous arrays is said to linger until the next marking") {
  const html::Finding finding = finding_of(tried_findings(R"(
machine: {cpus: 32, memory: 256g}
jvm: {jdk: 21, flags: -XX:+UseG1GC -Xms125g -Xmx125g -XX:InitiatingHeapOccupancyPercent=30 -XX:G1ReservePercent=25}
workload:
  kind: statistical
  threads: 4
  populations:
    - {name: base, lifetime: cache, capacity: 20g, initial: 20g, share: 2%}
    - {name: big, lifetime: exponential, mean: 2s, shape: reference_array, size: 20m, max_size: 60m}
  phases:
    - {duration: 4h, allocation_rate: 300m/s}
    - {duration: 30s, allocation_rate: 1500m/s, shares: {big: 90%}}
    - {duration: 2h, allocation_rate: 20m/s}
)"),
                                           "large_objects");
  CHECK(finding.title == "Dead humongous arrays wait for the next marking");
  CHECK_FALSE(finding.flags.empty());
}

TEST_CASE("metaspace that runs out is not blamed on the heap, under any collector") {
  for (const std::string collector : {"G1GC", "SerialGC", "ShenandoahGC", "ZGC"}) {
    const html::Finding finding =
        finding_of(tried_findings("jvm: {flags: -Xmx256m -XX:MaxMetaspaceSize=40m -XX:+Use" + collector +
                                  "}\nworkload: {kind: statistical, phases: [{duration: 5s, allocation_rate: "
                                  "50m/s, metaspace_loaded: 100m}]}"),
                   "out_of_memory");
    CHECK(finding.flags == std::vector<std::string>{"-XX:MaxMetaspaceSize=160m"});
  }
}

}  // namespace heapcast::log_diagnosis_test
