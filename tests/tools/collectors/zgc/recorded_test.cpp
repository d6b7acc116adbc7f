#include <doctest/doctest.h>

#include "models/jvm/flag_words.hpp"
#include "support/gc_logs.hpp"
#include "support/messages.hpp"
#include "support/near.hpp"
#include "tools/analysis/fit/calibrate.hpp"
#include "tools/analysis/summary/log_summary.hpp"
#include "tools/collectors/parts/runs/recording.hpp"

namespace heapcast::zgc::recorded_test {

using testing::near;

GcLog recorded(const std::string& name) {
  return read_gc_logs({testing::recorded_log_path(name)});
}

Summary run_with(Scenario scenario, const std::string& flags) {
  scenario.jvm.flags = add_flags(scenario.jvm.flags, split_flags(flags));
  return summarize_run(scenario);
}

TEST_CASE("ZGC's logs give the cycles, pauses and stalls that their lines show") {
  const GcLog log = recorded("cache-zgc");
  CHECK(log.unknown_lines.count == 0);
  const Summary generational = summarize_log(log);
  CHECK(generational.collections == 23);
  CHECK(generational.pauses == 85);
  CHECK(generational.stalled_cycles == 3);
  CHECK(to_ms(generational.stalled.value()) == near(166.3, 0.01));

  const Summary single = summarize_log(recorded("cache-zgc-jdk17"));
  CHECK(single.collections == 19);
  CHECK(single.pauses == 60);
  CHECK(single.stalled_cycles == 0);
}

TEST_CASE("a minor collection has its live data, although an old marking ends within it") {
  const GcLog log = recorded("cache-zgc");
  CHECK(log.cycles.back().id == 23);
  CHECK(log.cycles.back().live == mib(88));
}

TEST_CASE("a plain log of ZGC gives the same cycles and stalls, but too little to fit") {
  const std::string plain = testing::with_each_line(
      testing::recorded_log_text("cache-zgc"),
      [](const std::string& line) { return line.find("[gc  ") != std::string::npos ? line + '\n' : ""; });
  const GcLog log = testing::runs_in({plain}).at(0);
  CHECK(summarize_log(log).collections == 23);
  CHECK(summarize_log(log).stalled_cycles == 3);
  testing::check_holds(testing::input_error_of([&] { calibrate(log); }), "record one with -Xlog:gc*");
}

TEST_CASE("a real cache under ZGC stalls in half the heap, and not in three times as much") {
  const Scenario cache = calibrate(recorded("cache-zgc")).scenario;
  // The real runs had 55.5 collections and 395 MiB after them, and 6.5 and 602 MiB.
  const Summary tight = run_with(cache, "-Xms512m -Xmx512m");
  REQUIRE(tight.outcome == Outcome::completed);
  CHECK(tight.stalled_cycles > 1);
  CHECK(tight.promoted.value() > mib(100));
  CHECK(tight.collections == near(55.5, 0.35));
  CHECK(to_mib(tight.mean_heap_after.value()) == near(395, 0.2));
  const Summary roomy = run_with(cache, "-Xms3g -Xmx3g");
  CHECK(roomy.stalled_cycles == 0);
  CHECK(roomy.collections < 12);
}

}  // namespace heapcast::zgc::recorded_test
