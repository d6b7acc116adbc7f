// What every collector in the registry must do. A new one is tested here without a line being added.
#include <doctest/doctest.h>

#include <cstdlib>
#include <filesystem>
#include <sstream>

#include "support/collector_modes.hpp"
#include "support/gc_logs.hpp"
#include "support/near.hpp"
#include "support/random_scenarios.hpp"
#include "support/story.hpp"
#include "tools/analysis/fit/calibrate.hpp"
#include "tools/analysis/summary/log_summary.hpp"
#include "tools/collectors/parts/logs/log_writer.hpp"
#include "tools/collectors/parts/runs/recording.hpp"
#include "tools/collectors/registry.hpp"
#include "tools/formats/scenario/scenario_file.hpp"
#include "tools/report/run/outputs.hpp"

namespace heapcast::conformance_test {
namespace {

using testing::near;

constexpr const char* known_program = R"(
workload:
  kind: statistical
  populations:
    - {name: requests, lifetime: exponential, mean: 8m, share: 15%}
    - {name: sessions, lifetime: queue, capacity: 60m, share: 6%}
  phases:
    - {duration: 10s, allocation_rate: 200m/s}
    - {duration: 10s, allocation_rate: 400m/s, then_collect: System.gc()}
    - {duration: 1s, allocation_rate: 100m/s}
)";

bool collects(const CollectorModel& collector) {
  return !collector.events.pauses.empty();
}

Scenario known_scenario(const CollectorModel& collector, int jdk) {
  const std::string heap = collects(collector) ? "512m" : "7g";
  Scenario scenario = parse_scenario(known_program);
  scenario.jvm = {.jdk = jdk,
                  .flags = add_flags({"-Xms" + heap, "-Xmx" + heap, "-XX:+AlwaysPreTouch"},
                                     flag_word(collector.flags.selector.name, "true"))};
  return scenario;
}

GcLog written_and_read(const Scenario& scenario) {
  std::ostringstream text;
  simulate(scenario, {make_log_writer(text, scenario.jvm, Jvm(scenario.jvm)).get()});
  return testing::runs_in({text.str()}).at(0);
}

void check_invariants(const testing::RunStory& story, const Jvm& jvm) {
  const auto declared = model_of(jvm).events.pauses;
  for (const PauseRecord& pause : story.pauses) {
    CHECK(pause.duration.positive());
    CHECK_FALSE(pause.roles().empty());
    CHECK_FALSE(declared.empty());
    if (!pause.heap) continue;
    CHECK(pause.heap->used.after <= pause.heap->committed);
    CHECK(pause.heap->committed <= jvm.size("MaxHeapSize"));
    CHECK((pause.spaces || !pause.is(Role::collects_young)));
    if (!pause.spaces) continue;
    const Spaces& spaces = *pause.spaces;
    const Bytes in_spaces = spaces.eden.after + spaces.survivor.after + spaces.old.after + spaces.large.after;
    CHECK(in_spaces >= pause.heap->used.after);
    CHECK(in_spaces <= pause.heap->committed);
  }
  CHECK(story.end.reachable <= story.end.used);
  CHECK(story.end.used <= story.end.committed);
  CHECK(story.end.peak_committed <= jvm.size("MaxHeapSize"));
}

bool within(Duration a, Duration b, Duration tolerance) {
  return std::max(a - b, b - a) <= tolerance;
}

void check_same_pause(const PauseRecord& read, const PauseRecord& run) {
  CAPTURE(run.id);
  CHECK(read.id == run.id);
  CHECK(read.kind == run.kind);
  CHECK(read.roles() == run.roles());
  CHECK(read.cause == run.cause);
  CHECK(within(read.duration, run.duration, microseconds(1)));
  CHECK(within(read.start, run.start, milliseconds(1)));
  REQUIRE(read.heap.has_value() == run.heap.has_value());
  if (run.heap) CHECK(floor_div(read.heap->used.after, mib(1)) == floor_div(run.heap->used.after, mib(1)));
  REQUIRE(read.spaces.has_value() == run.spaces.has_value());
  if (run.spaces)
    CHECK(floor_div(read.spaces->old.after, kib(1)) == floor_div(run.spaces->old.after, kib(1)));
}

template <class Check>
void for_each_collector_and_jdk(Check check) {
  for (const CollectorModel* collector : all_collectors()) {
    if (collector->only_replayed) continue;
    for (const int jdk : modelled_jdks) {
      for (const std::vector<std::string>& selector : testing::selectors_of(*collector, jdk)) {
        INFO(join_flags(selector), " on JDK ", jdk);
        Scenario scenario = known_scenario(*collector, jdk);
        scenario.jvm.flags = add_flags(scenario.jvm.flags, selector);
        check(*collector, scenario);
      }
    }
  }
}

void check_random_scenarios(const CollectorModel& collector, const CollectorMode* mode) {
  const char* wanted = std::getenv("HEAPCAST_RANDOM_SCENARIOS");
  const int count = wanted != nullptr ? std::atoi(wanted) : 60;
  int completed = 0;
  for (int seed = 0; seed < count; ++seed) {
    Scenario scenario = testing::ScenarioMaker(seed).make_for(collector);
    if (mode != nullptr) {
      scenario.jvm.jdk = mode->first_jdk;
      scenario.jvm.flags = add_flags(scenario.jvm.flags, {std::string(mode->flag)});
    }
    INFO("seed ", seed, ", JDK ", scenario.jvm.jdk, " ", join_flags(scenario.jvm.flags));
    const Jvm jvm(scenario.jvm);
    REQUIRE(jvm.collector() == collector.kind());
    const testing::RunStory story = testing::story_of(scenario);
    check_invariants(story, jvm);
    completed += story.end.outcome == Outcome::completed ? 1 : 0;
    if (seed % 4 == 0) CHECK(testing::story_of(scenario).end.time == story.end.time);
  }
  CHECK(completed > 0);
}

}  // namespace

TEST_CASE("every collector keeps the invariants in random scenarios, and repeats exactly") {
  for (const CollectorModel* collector : all_collectors()) {
    if (!collector->only_replayed) check_random_scenarios(*collector, nullptr);
  }
}

TEST_CASE("so does every other mode of a collector, in random scenarios") {
  for (const CollectorModel* collector : all_collectors()) {
    for (const CollectorMode& mode : collector->other_modes) check_random_scenarios(*collector, &mode);
  }
}

TEST_CASE("every collector's log reads back as the records that it was written from") {
  for_each_collector_and_jdk([](const CollectorModel& collector, const Scenario& scenario) {
    GcLog run = record_run(scenario).log;
    GcLog read = written_and_read(scenario);
    // A JVM does not log the end of every phase that is cut short.
    for (GcLog* log : {&run, &read})
      std::erase_if(log->phases, [](const PhaseRecord& phase) { return phase.aborted; });
    CHECK(read.collector == collector.kind());
    CHECK(join(read.warnings, "\n") == "");
    CHECK(read.header.max_heap == Jvm(scenario.jvm).size("MaxHeapSize"));
    CHECK(within(read.end, run.end, milliseconds(1)));
    CHECK(read.used_at_exit.value_or(Bytes()).real() == near(run.used_at_exit->real(), 0.02));

    CHECK(run.pauses.empty() != collects(collector));
    REQUIRE(read.pauses.size() == run.pauses.size());
    for (std::size_t i = 0; i < run.pauses.size(); ++i) check_same_pause(read.pauses[i], run.pauses[i]);
    REQUIRE(read.phases.size() == run.phases.size());
    for (std::size_t i = 0; i < run.phases.size(); ++i) {
      CHECK(read.phases[i].name == run.phases[i].name);
      CHECK(read.phases[i].roles == run.phases[i].roles);
      CHECK(within(read.phases[i].duration, run.phases[i].duration, microseconds(1)));
    }
    REQUIRE(read.cycles.size() == run.cycles.size());
    for (std::size_t i = 0; i < run.cycles.size(); ++i)
      CHECK(read.cycles[i].outcome == run.cycles[i].outcome);
  });
}

TEST_CASE("a fit to every collector's log recovers the program") {
  for_each_collector_and_jdk([](const CollectorModel& collector, const Scenario& scenario) {
    const Calibration fitted =
        calibrate(written_and_read(scenario), {.flags = scenario.jvm.flags, .busy_cpus = 1});
    CHECK(fitted.misfit == "");

    const RunEnd truth = simulate(scenario, {});
    const RunEnd recovered = simulate(fitted.scenario, {});
    CHECK(recovered.allocated.real() == near(truth.allocated.real(), 0.05));
    CHECK(recovered.time.real() == near(truth.time.real(), 0.05));
    // Without a collection, nothing shows what is alive.
    if (collects(collector)) CHECK(recovered.reachable.real() == near(truth.reachable.real(), 0.15));
  });
}

TEST_CASE("every collector's run writes every output") {
  for_each_collector_and_jdk([](const CollectorModel& /*collector*/, const Scenario& scenario) {
    if (scenario.jvm.jdk != modelled_jdks.back()) return;
    const testing::Sandbox box;
    const RunResult result =
        run_with_outputs(scenario, Jvm(scenario.jvm), all_outputs(), {.folder = box.path("out")});
    CHECK(result.summary.outcome == Outcome::completed);
    for (const OutputKind& output : all_outputs()) {
      for (const std::string& file : output.files)
        CHECK_MESSAGE(std::filesystem::file_size(box.path("out/" + file)) > 0, file);
    }
  });
}

}  // namespace heapcast::conformance_test
