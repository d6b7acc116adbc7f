#include <set>
#include <sstream>

#include "models/simulate.hpp"
#include "support/gc_logs.hpp"
#include "support/messages.hpp"
#include "tools/analysis/summary/log_summary.hpp"
#include "tools/collectors/parts/logs/log_writer.hpp"
#include "tools/formats/gclog/log_line.hpp"
#include "tools/formats/gclog/scanner.hpp"
#include "tools/formats/scenario/scenario_file.hpp"

namespace heapcast::testing {
namespace {

/// The cache grows until it nearly fills the heap, which brings every kind of pause.
constexpr const char* crowded_program = R"(
workload:
  kind: statistical
  populations:
    - {name: requests, lifetime: exponential, mean: 4m, share: 20%}
    - {name: cache, lifetime: cache, capacity: 40m, share: 15%}
    - {name: uploads, lifetime: fixed, mean: 3m, shape: primitive_array, size: 1500k, share: 5%}
  phases:
    - {duration: 3s, allocation_rate: 300m/s}
    - {duration: 1s, allocation_rate: 900m/s, capacities: {cache: 100m}, shares: {cache: 40%}, then_collect: System.gc()}
    - {duration: 100ms, allocation_rate: 100m/s}
)";

struct OwnRun : Observer {
  OwnRun(int jdk, const std::string& collector_flag) {
    Scenario scenario = parse_scenario(crowded_program);
    scenario.jvm = {.jdk = jdk, .flags = {collector_flag, "-Xms128m", "-Xmx128m"}};
    std::ostringstream out;
    const auto writer = make_log_writer(out, scenario.jvm, Jvm(scenario.jvm));
    simulate(scenario, {this, writer.get()});
    text = out.str();
  }
  void on_pause(const PauseRecord& pause) override { records.pauses.push_back(pause); }
  void on_cycle(const CycleRecord& cycle) override { records.cycles.push_back(cycle); }

  GcLog records;
  std::string text;
};

/// The parts of a pause that a log holds exactly.
std::string exact_parts(const PauseRecord& pause) {
  std::string text = fmt::format("GC({}) {} ({}) failed {} upgraded {}", pause.id, name_of(pause.kind),
                                 pause.cause, pause.evacuation_failed, pause.upgraded_to_full);
  if (const auto& heap = pause.heap) {
    for (const Bytes size : {heap->used.before, heap->used.after, heap->committed})
      text += fmt::format(" {}M", floor_div(size, mib(1)));
  }
  if (const auto& counts = pause.regions) {
    for (const Change<int> change :
         {counts->eden, counts->survivor, counts->old, counts->archive, counts->humongous})
      text += fmt::format(" {}->{}", change.before, change.after);
    text +=
        fmt::format(" target {} cap {} workers {}", counts->eden_target, counts->survivor_cap, pause.workers);
  }
  if (const auto& tenuring = pause.tenuring)
    text += fmt::format(" threshold {} for {}", tenuring->threshold, tenuring->desired_survivor_size.count());
  for (const Bytes size : pause.ages.value_or(AgeTable())) text += fmt::format(" {}", size.count());
  return text;
}

bool within(Duration a, Duration b, Duration tolerance) {
  return std::max(a - b, b - a) <= tolerance;
}

void check_reads_back(const OwnRun& run) {
  const GcLog log = runs_in({run.text}).at(0);
  CHECK(log.header.simulated);
  CHECK(log.header.max_heap == mib(128));
  CHECK(join(log.warnings, "\n") == "");
  REQUIRE(log.pauses.size() == run.records.pauses.size());
  for (std::size_t i = 0; i < log.pauses.size(); ++i) {
    const PauseRecord& simulated = run.records.pauses[i];
    REQUIRE(exact_parts(log.pauses[i]) == exact_parts(simulated));
    REQUIRE(within(log.pauses[i].duration, simulated.duration, microseconds(1)));
    REQUIRE(within(log.pauses[i].start, simulated.start, milliseconds(1)));
  }
  REQUIRE(log.cycles.size() == run.records.cycles.size());
  for (std::size_t i = 0; i < log.cycles.size(); ++i) {
    const CycleRecord& simulated = run.records.cycles[i];
    CAPTURE(simulated.id);
    REQUIRE(log.cycles[i].id == simulated.id);
    REQUIRE(log.cycles[i].outcome == simulated.outcome);
    REQUIRE(within(log.cycles[i].duration, simulated.duration, milliseconds(2)));
  }
}

/// Each kind of line inside collections: its tags and its words, without numbers and remarks in parentheses.
std::set<std::string> line_forms(const std::string& text) {
  std::set<std::string> forms;
  for (const std::string& whole : split(text, '\n')) {
    const LogLine line = split_log_line(whole);
    if (!line.id) continue;
    std::string form = std::string(line.tags) + ":";
    int depth = 0;
    for (const char c : line.message) {
      if (c == '(') ++depth;
      if (depth == 0 && !is_digit(c) && c != ' ') form += c;
      if (c == ')') --depth;
    }
    if (!contains(form, "Undo")) forms.insert(form);  // which only some runs have
  }
  return forms;
}

}  // namespace

TEST_CASE("a simulated G1 log reads back as the records that it was written from") {
  for (const int jdk : {17, 21, 25}) {
    CAPTURE(jdk);
    const OwnRun run(jdk, "-XX:+UseG1GC");
    const Summary summary = summarize_log(run.records);
    REQUIRE(summary.count(PauseKind::mixed) > 0);
    REQUIRE(summary.forced_full_gcs > 0);
    check_reads_back(run);
  }
}

TEST_CASE("a simulated Shenandoah log reads back as the records that it was written from") {
  for (const int jdk : {17, 21, 25}) {
    CAPTURE(jdk);
    const OwnRun run(jdk, "-XX:+UseShenandoahGC");
    REQUIRE(summarize_log(run.records).degenerated_gcs > 0);
    check_reads_back(run);
  }
}

TEST_CASE("a simulated G1 log has the lines of a real one of its JDK") {
  for (const int jdk : {17, 21, 25}) {
    CAPTURE(jdk);
    const std::set<std::string> ours = line_forms(OwnRun(jdk, "-XX:+UseG1GC").text);
    const std::set<std::string> real = line_forms(recorded_log_text(fmt::format("g1-jdk{}", jdk)));
    for (const std::string& form : ours) CHECK_MESSAGE(real.contains(form), "only simulated: ", form);
    for (const std::string& form : real) {
      // An optional increment is part of the simulated evacuation.
      if (!contains(form, "Optional")) CHECK_MESSAGE(ours.contains(form), "only real: ", form);
    }
  }
}

}  // namespace heapcast::testing
