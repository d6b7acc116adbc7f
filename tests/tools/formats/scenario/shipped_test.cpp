#include "tools/formats/scenario/shipped.hpp"

#include "models/jvm/flag_words.hpp"
#include "support/messages.hpp"
#include "support/near.hpp"
#include "tools/analysis/sweep/figures.hpp"
#include "tools/formats/scenario/scenario_file.hpp"

namespace heapcast::testing {
namespace {

/// A shipped scenario as it is, and with the flags of its "Try:" comment.
struct ShippedRuns {
  RunFigures plain;
  RunFigures tried;

  explicit ShippedRuns(const std::string& name) {
    const std::string text(find_shipped_scenario(name).text);
    const std::string command = "# Try: heapcast run " + name + ".yaml ";
    REQUIRE(text.find(command) != std::string::npos);
    const std::size_t flags = text.find(command) + command.size();
    Scenario scenario = parse_scenario(text);
    plain = measure_run(scenario);
    scenario.jvm.flags =
        add_flags(scenario.jvm.flags, split_flags(text.substr(flags, text.find('\n', flags) - flags)));
    tried = measure_run(scenario);
  }

  double before(const char* figure) const { return plain.values[find_figure(figure)].value(); }
  double after(const char* figure) const { return tried.values[find_figure(figure)].value(); }
  bool both(RunStatus status) const { return plain.status == status && tried.status == status; }
};

}  // namespace

TEST_CASE("web-service: a tighter goal gives shorter pauses, more of them, and more GC CPU") {
  const ShippedRuns runs("web-service");
  CHECK(runs.both(RunStatus::completed));
  CHECK(runs.after("pause_p99") < runs.before("pause_p99") / 2);
  CHECK(runs.after("pauses") > runs.before("pauses") * 2);
  CHECK(runs.after("gc_cpu") > runs.before("gc_cpu") * 1.1);
}

TEST_CASE("cache: a tight heap brings Full GCs") {
  const ShippedRuns runs("cache");
  CHECK(runs.both(RunStatus::completed));
  CHECK(runs.before("cycles") > 0);
  CHECK(runs.before("full_gcs") == 0);
  CHECK(runs.after("full_gcs") > 0);
}

TEST_CASE("batch-job: Shenandoah pauses less and takes longer") {
  const ShippedRuns runs("batch-job");
  CHECK(runs.both(RunStatus::completed));
  CHECK(runs.after("pause_total") < runs.before("pause_total") / 5);
  CHECK(runs.after("elapsed") > runs.before("elapsed") * 1.05);
}

TEST_CASE("humongous-storm: larger regions end the cycles") {
  const ShippedRuns runs("humongous-storm");
  CHECK(runs.both(RunStatus::completed));
  CHECK(runs.before("cycles") > 50);
  CHECK(runs.after("cycles") < runs.before("cycles") / 20);
}

TEST_CASE("leak: twice the heap lasts about twice as long") {
  const ShippedRuns runs("leak");
  CHECK(runs.both(RunStatus::out_of_memory));
  CHECK(runs.before("cycles") > 10);
  CHECK(runs.before("full_gcs") > 2);
  CHECK(runs.after("elapsed") / runs.before("elapsed") == near(2, 0.15));
}

TEST_CASE("small-pod: a larger share of the memory leaves few of the Full GCs") {
  const ShippedRuns runs("small-pod");
  CHECK(runs.both(RunStatus::completed));
  CHECK(runs.after("full_gcs") < runs.before("full_gcs") / 2);
  CHECK(runs.after("pause_total") < runs.before("pause_total") * 0.8);
  CHECK(runs.after("peak_rss") < gib(1).real());
}

TEST_CASE("shenandoah-generations: without generations, the stalls take minutes") {
  const ShippedRuns runs("shenandoah-generations");
  CHECK(runs.both(RunStatus::completed));
  CHECK(runs.before("stall_total") < 3'000);
  CHECK(runs.after("stall_total") > 60'000);
}

TEST_CASE("zgc-bursts: room for a burst ends the stalls, which no pause shows") {
  const ShippedRuns runs("zgc-bursts");
  CHECK(runs.both(RunStatus::completed));
  CHECK(runs.before("stalled_cycles") > 3);
  CHECK(runs.before("pause_max") < 1);
  CHECK(runs.after("stalled_cycles") == 0);
}

}  // namespace heapcast::testing
