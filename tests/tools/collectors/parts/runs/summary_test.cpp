#include "tools/collectors/parts/runs/summary.hpp"

#include "support/messages.hpp"
#include "tools/analysis/summary/metrics.hpp"
#include "tools/report/text/summary_text.hpp"

namespace heapcast::testing {
namespace {

HeapUsage summary_heap(double before, double after) {
  return {{mib(before), mib(after)}, mib(100)};
}

PauseRecord summary_pause(int id, PauseKind kind, double ms, std::optional<HeapUsage> heap = std::nullopt) {
  return {.id = id, .kind = kind, .start = seconds(id), .duration = milliseconds(ms), .heap = heap};
}

}  // namespace

TEST_CASE("G1's Remark and Cleanup are pauses but not collections") {
  SummaryObserver observer({.pause_goal = milliseconds(10)});
  observer.on_pause(summary_pause(0, PauseKind::concurrent_start, 4, summary_heap(50, 10)));
  observer.on_pause(summary_pause(1, PauseKind::remark, 40, summary_heap(20, 20)));
  observer.on_pause(summary_pause(2, PauseKind::full, 30, summary_heap(90, 20)));
  PauseRecord asked = summary_pause(3, PauseKind::full, 6, summary_heap(40, 30));
  asked.cause = "System.gc()";
  observer.on_pause(asked);
  const Summary summary = observer.summary();
  CHECK(summary.collections == 3);
  CHECK(summary.full_gcs == 2);
  CHECK(summary.forced_full_gcs == 1);
  CHECK(summary.pauses_over_goal == 2);
  CHECK(summary.pause_p50 == milliseconds(6));
  CHECK(summary.pause_p90 == milliseconds(40));
  CHECK(summary.collection_pause_p90 == milliseconds(30));
  CHECK(summary.mean_heap_after == mib(20));
  CHECK(summary.allocated == mib(50 + 10 + 70 + 20));
  CHECK(find_metric("pause_total").value(summary) == 80);
  CHECK_FALSE(find_metric("concurrent_cpu_ms").value(summary));
  check_holds(summary_text(summary), "2 (1 by System.gc())");
}

TEST_CASE("a Shenandoah cycle counts once, and a cancelled one with the pause that ends it") {
  SummaryObserver observer;
  observer.on_pause(summary_pause(0, PauseKind::init_mark, 1));
  observer.on_phase({.id = 0, .heap = summary_heap(80, 60)});
  observer.on_pause(summary_pause(0, PauseKind::final_update_refs, 1));
  observer.on_phase({.id = 0, .heap = summary_heap(70, 10)});
  observer.on_pause(summary_pause(1, PauseKind::init_mark, 1));
  observer.on_phase({.id = 1, .heap = summary_heap(95, 90)});
  observer.on_pause(summary_pause(2, PauseKind::degenerated, 20, summary_heap(99, 30)));
  CHECK(observer.summary().collections == 2);
  CHECK(observer.summary().mean_heap_after == mib(20));
}

TEST_CASE("survival errors in both directions add up") {
  SummaryObserver observer({.cpus = 2});
  for (const double predicted : {8.0, 14.0}) {
    observer.on_pause({.insight = PauseInsight{.predicted_survivors = mib(predicted), .survivors = mib(10)}});
  }
  observer.on_end({.time = seconds(10), .pause_cpu = seconds(1), .concurrent_cpu = seconds(4)});
  CHECK(observer.summary().survival_error == 0.3);
  CHECK(observer.summary().gc_cpu_share == 0.25);
}

}  // namespace heapcast::testing
