#include <doctest/doctest.h>

#include <algorithm>

#include "support/gc_logs.hpp"
#include "support/messages.hpp"
#include "tools/analysis/summary/log_summary.hpp"
#include "tools/collectors/g1/fit/failed_pauses.hpp"

namespace heapcast::g1::pinned_test {

const std::string name = "pinned-evacuation-failure";

TEST_CASE("a pinned region is no lack of space") {
  const GcLog log = read_gc_logs({testing::recorded_log_path(name)});
  CHECK(std::ranges::count_if(log.pauses, &PauseRecord::met_pinned) == 10);
  CHECK(summarize_log(log, {}).evacuation_failures == 0);
  REQUIRE(log.warnings.size() == 1);
  testing::check_holds(log.warnings.front(), "10 pauses could not evacuate regions that JNI code had pinned");

  fit::History history = fit::read_history(log, mib(1), 2);
  CHECK_FALSE(fit::estimate_failed_pauses(history, Costs(), 2));
  for (const fit::Interval& interval : history.intervals) {
    if (interval.is_young() && interval.pause->met_pinned) CHECK_FALSE(interval.promoted);
  }
}

TEST_CASE("a pause may fail for either reason, or for both") {
  const auto first_pause = [](std::string_view reasons) {
    std::string text = testing::recorded_log_text(name);
    return testing::runs_in({text.replace(text.find(": Pinned"), 8, reasons)}).front().pauses.front();
  };
  for (const std::string_view reasons : {"", ": Allocation", ": Allocation / Pinned"}) {
    const PauseRecord pause = first_pause(reasons);
    CHECK(pause.evacuation_failed);
    CHECK(pause.met_pinned == reasons.ends_with("Pinned"));
  }
}

}  // namespace heapcast::g1::pinned_test
