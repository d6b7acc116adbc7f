#include "support/gc_logs.hpp"
#include "support/messages.hpp"
#include "tools/analysis/summary/log_summary.hpp"
#include "tools/collectors/parts/logs/read_logs.hpp"

namespace heapcast::testing {

TEST_CASE("recorded logs give the totals of their pause lines") {
  struct Expected {
    std::string name;
    int jdk;
    int pauses;
    double total_ms;
    double max_ms;
    int full_gcs;
  };
  // Added up with awk.
  const std::vector<Expected> logs{
      {"g1-jdk17", 17, 36, 78.497, 12.056, 2},        {"g1-jdk21", 21, 25, 72.895, 8.254, 2},
      {"g1-jdk25", 25, 28, 80.335, 15.194, 4},        {"shenandoah-jdk17", 17, 84, 12.703, 7.605, 0},
      {"shenandoah-jdk21", 21, 84, 11.099, 4.974, 0}, {"shenandoah-jdk25", 25, 67, 53.066, 9.885, 0}};
  for (const Expected& expected : logs) {
    CAPTURE(expected.name);
    const GcLog log = read_gc_logs({recorded_log_path(expected.name)});
    const Summary summary = summarize_log(log);
    CHECK((log.collector == CollectorKind::g1) == expected.name.starts_with("g1"));
    CHECK(log.header.jdk == expected.jdk);
    CHECK(log.header.max_heap == mib(32));
    CHECK(join(log.warnings, "\n") == "");
    CHECK(summary.pauses == expected.pauses);
    CHECK(summary.pause_total == milliseconds(expected.total_ms));
    CHECK(summary.pause_max == milliseconds(expected.max_ms));
    CHECK(summary.full_gcs == expected.full_gcs);
  }
}

TEST_CASE("a G1 pause is read with all its parts") {
  const GcLog log = read_gc_logs({recorded_log_path("g1-jdk21")});
  CHECK(log.header.cpus == 2);
  CHECK(log.header.memory == mib(24102));
  CHECK(log.header.region_size == mib(1));
  CHECK(log.header.concurrent_workers == 1);
  CHECK(log.program_start == milliseconds(15));
  CHECK(log.end == milliseconds(183));
  CHECK(log.used_at_exit == kib(1467));

  const PauseRecord& pause = log.pauses.at(2);
  CHECK(pause.kind == PauseKind::young);
  CHECK(pause.cause == "G1 Evacuation Pause");
  CHECK(pause.duration == microseconds(6124));
  CHECK(pause.end() == milliseconds(90));
  CHECK(pause.workers == 2);
  const HeapUsage heap = pause.heap.value_or(HeapUsage());
  CHECK(heap.used.before == mib(17));
  CHECK(heap.used.after == mib(7));
  const RegionCounts regions = pause.regions.value_or(RegionCounts());
  CHECK(regions.eden.before == 11);
  CHECK(regions.eden_target == 10);
  CHECK(regions.survivor.after == 2);
  CHECK(regions.old.after == 7);
  CHECK(regions.humongous.before == 2);
  CHECK(pause.tenuring.value_or(Tenuring()).desired_survivor_size == mib(1));
  CHECK(pause.ages.value_or(AgeTable())[2] == Bytes(588264));
  CHECK(pause.times.value_or(EvacuationTimes()).evacuate == microseconds(5290));
  CHECK(pause.metaspace.value_or(MetaspaceUsage()).committed.after == kib(320));
  CHECK(pause.cpu.value_or(CpuTimes()).system == milliseconds(10));

  REQUIRE(log.cycles.size() == 3);
  CHECK(log.cycles[0].duration == microseconds(11742));
  CHECK(log.cycles[0].outcome == CycleOutcome::completed);
  CHECK(log.cycles[1].outcome == CycleOutcome::cancelled);
}

TEST_CASE("a Shenandoah cycle is put together from its lines") {
  const GcLog log = read_gc_logs({recorded_log_path("shenandoah-jdk21")});
  CHECK(log.header.shenandoah_mode == "satb");
  CHECK(log.header.shenandoah_heuristics == "adaptive");
  REQUIRE(log.cycles.size() == 21);
  CHECK(log.cycles[0].trigger == "Learning 1 of 5. Free (22528K) is below initial threshold (22937K)");
  CHECK(log.cycles[0].outcome == CycleOutcome::completed);
  const ShenandoahFigures& figures = log.shenandoah.at(0);
  CHECK(figures.free_at_start == kib(22528));
  CHECK(figures.reserve == kib(1792));
  CHECK(figures.free_after_marking == kib(24064));
  CHECK(figures.immediate_garbage == kib(1464));
  CHECK(figures.collection_set_used == kib(5120));
}

TEST_CASE("a degenerated pause that is upgraded is counted apart from Pause Full") {
  const Summary summary = summarize_log(runs_in({R"(
[1.0s][info][gc] Using Shenandoah
[2.0s][info][gc] GC(0) Cancelling GC: Upgrade To Full GC
[3.0s][info][gc] GC(0) Pause Degenerated GC (Mark) 70M->40M(80M) 900.000ms
[5.0s][info][gc] GC(1) Pause Full (Allocation Failure) 70M->40M(80M) 800.000ms
)"})
                                            .at(0));
  CHECK(summary.full_gcs == 1);
  CHECK(summary.degenerated_gcs == 1);
  CHECK(summary.upgraded_gcs == 1);
}

TEST_CASE("a Shenandoah cycle may be cancelled before its first phase ends") {
  const GcLog log = runs_in({R"(
[0.1s][info][gc] Using Shenandoah
[1.0s][info][gc] Trigger: Free (4M) is below minimum threshold (8M)
[1.0s][info][gc] Cancelling GC: Allocation Failure
[1.0s][info][gc] GC(0) Concurrent reset 0.010ms
[1.0s][info][gc] Trigger: Handle Allocation Failure
[1.1s][info][gc,ergo] GC(1) Collectable Garbage: 92350K (107%), Immediate: 0B (0%), CSet: 92350K (107%)
[1.2s][info][gc] GC(1) Pause Degenerated GC (Outside of Cycle) 70M->40M(80M) 200.000ms
)"})
                        .at(0);
  REQUIRE(log.cycles.size() == 1);
  CHECK(log.cycles[0].outcome == CycleOutcome::cancelled);
  CHECK(log.unknown_lines.count == 0);
}

TEST_CASE("the wording of JDK 9 and 10 gives the same kinds of pause") {
  const GcLog log = runs_in({R"(
[1.0s][info][gc] GC(0) Pause Young (G1 Evacuation Pause) 24M->4M(256M) 3.000ms
[2.0s][info][gc] GC(1) Pause Initial Mark (G1 Humongous Allocation) 24M->4M(256M) 3.000ms
[3.0s][info][gc] GC(2) To-space exhausted
[3.0s][info][gc] GC(2) Pause Mixed (G1 Evacuation Pause) 24M->4M(256M) 3.000ms
)"})
                        .at(0);
  REQUIRE(log.pauses.size() == 3);
  CHECK(log.header.jdk_at_most == 10);
  CHECK(log.pauses[1].kind == PauseKind::concurrent_start);
  CHECK(log.pauses[1].cause == "G1 Humongous Allocation");
  CHECK(log.pauses[2].kind == PauseKind::mixed);
  CHECK(log.pauses[2].evacuation_failed);
}

}  // namespace heapcast::testing
