#include "support/recordings.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "sim/core/random.hpp"
#include "support/gc_logs.hpp"
#include "support/messages.hpp"
#include "support/near.hpp"
#include "tools/collectors/parts/fit/observations.hpp"
#include "tools/collectors/parts/jfr/recorded_program.hpp"
#include "tools/collectors/parts/jfr/recordings.hpp"

namespace heapcast::testing {
namespace {

constexpr std::array recorded_runs{"churn-g1",         "churn-parallel", "churn-serial",
                                   "churn-shenandoah", "churn-zgc",      "churn-zgc-single"};

/// A recording, and the part of the same run's log that it covers.
struct BothViews {
  GcLog recording;
  GcLog log;

  explicit BothViews(const std::string& name)
      : recording(read_gc_logs({recording_path(name)})), log(read_gc_logs({recorded_log_path(name)})) {
    // It may have begun within its first collection.
    const int first = std::ranges::min(recording.pauses, {}, &PauseRecord::id).id;
    const auto is_first = [&](const auto& record) { return record.id == first; };
    std::erase_if(recording.pauses, is_first);
    std::erase_if(recording.phases, is_first);
    std::erase_if(recording.cycles, is_first);
    std::set<int> ids;
    for (const PauseRecord& pause : recording.pauses) ids.insert(pause.id);
    for (const CycleRecord& cycle : recording.cycles) ids.insert(cycle.id);
    const auto outside = [&](const auto& record) { return !ids.contains(record.id); };
    // A collection is recorded when it ends, so one that outlasts the recording is missing.
    const Duration last_end = recording.pauses.back().end();
    for (const PauseRecord& pause : log.pauses) {
      const auto cycle = std::ranges::find(log.cycles, pause.id, &CycleRecord::id);
      const bool outlasts = cycle == log.cycles.end() ? !log.cycles.empty() : cycle->end() > last_end;
      CHECK((!outside(pause) || pause.id < *ids.begin() || pause.end() > last_end || outlasts));
    }
    std::erase_if(log.pauses, outside);
    std::erase_if(log.phases, outside);
    std::erase_if(log.cycles, outside);
    // The log's stamps are too coarse to order pauses that nearly meet.
    for (GcLog* each : {&recording, &log}) std::ranges::stable_sort(each->pauses, {}, &PauseRecord::id);
  }
};

double paused_ms(const GcLog& log) {
  double total = 0;
  for (const PauseRecord& pause : log.pauses) total += to_ms(pause.duration);
  return total;
}

std::vector<GcLog> runs_recorded_in(const std::vector<std::string>& files, const LogLimits& limits = {}) {
  Recordings recordings(limits);
  for (const std::string& bytes : files) recordings.read("a.jfr", in_one_piece(bytes));
  return recordings.finish();
}

}  // namespace

TEST_CASE("a recording has the collections of the same run's log") {
  for (const std::string name : recorded_runs) {
    CAPTURE(name);
    const BothViews run(name);
    const GcLog& ours = run.recording;
    CHECK(ours.collector == run.log.collector);
    CHECK(ours.warnings.empty());
    CHECK(ours.header.version == run.log.header.version);
    CHECK(ours.header.max_heap == run.log.header.max_heap);
    CHECK(ours.header.cpus == run.log.header.cpus);
    REQUIRE(ours.pauses.size() == run.log.pauses.size());
    REQUIRE(ours.pauses.size() > 10);
    // The recorder starts its clock once the heap is set up.
    const Duration lag = run.log.pauses[0].end() - ours.pauses[0].end();
    CHECK((lag > Duration() && lag < seconds(0.5)));
    CHECK(ours.from_jvm_start);
    for (std::size_t i = 0; i < ours.pauses.size(); ++i) {
      const PauseRecord& logged = run.log.pauses[i];
      const PauseRecord& pause = ours.pauses[i];
      CAPTURE(logged.id);
      CHECK((pause.id == logged.id && pause.kind == logged.kind && pause.cause == logged.cause));
      CHECK(pause.evacuation_failed == logged.evacuation_failed);
      CHECK(std::abs(to_ms(logged.end() - pause.end() - lag)) < 10);
      if (logged.heap && !logged.is(Role::aside))
        CHECK(floor_div(pause.heap->used.after, mib(1)) == floor_div(logged.heap->used.after, mib(1)));
    }
    // The log's timers also run while it writes its own lines, which shows in pauses of microseconds.
    const double writing_ms = name == "churn-shenandoah" ? 0.025 : 0;
    CHECK(std::abs(paused_ms(ours) - paused_ms(run.log)) <
          std::max(0.02 * paused_ms(run.log), writing_ms * static_cast<double>(ours.pauses.size())));
    REQUIRE(ours.cycles.size() == run.log.cycles.size());
    for (std::size_t i = 0; i < ours.cycles.size(); ++i)
      CHECK(
          (ours.cycles[i].id == run.log.cycles[i].id && ours.cycles[i].outcome == run.log.cycles[i].outcome));
  }
}

TEST_CASE("the spaces that a recording leaves out are worked out as the log has them") {
  for (const std::string name : {"churn-g1", "churn-parallel", "churn-serial"}) {
    CAPTURE(name);
    const BothViews run(name);
    const auto mean_of = [](const GcLog& log, Change<Bytes> Spaces::*space, Bytes Change<Bytes>::*when) {
      double sum = 0;
      for (const PauseRecord& pause : log.pauses)
        sum += pause.spaces ? to_mib(*pause.spaces.*space.*when) : 0;
      return sum;
    };
    const auto check = [&](auto space, auto when, double tolerance) {
      CHECK(mean_of(run.recording, space, when) == near(mean_of(run.log, space, when), tolerance));
    };
    check(&Spaces::eden, &Change<Bytes>::before, 0.02);
    check(&Spaces::survivor, &Change<Bytes>::after, 0.05);
    check(&Spaces::old, &Change<Bytes>::after, 0.05);
    check(&Spaces::large, &Change<Bytes>::before, 0.25);
  }
}

TEST_CASE("a recording shows as much allocation as the log") {
  for (const std::string name : recorded_runs) {
    CAPTURE(name);
    BothViews run(name);
    run.log.from_jvm_start = run.recording.from_jvm_start;
    CHECK(fit::observe(run.recording).allocated.real() == near(fit::observe(run.log).allocated.real(), 0.1));
  }
}

TEST_CASE("a recording tells the flags without the properties, and the allocation sites") {
  const GcLog log = read_gc_logs({recording_path("churn-g1")});
  CHECK(join(log.header.flags, " ") == "-XX:+UseG1GC -Xms128m -Xmx128m -XX:MaxGCPauseMillis=50");
  const std::vector<RecordedSite>& sites = log.plug_ins.get<RecordedProgram>().sites;
  CHECK(std::ranges::max(sites, {}, &RecordedSite::share).stack == "Churn.main;Churn.scratch");
  CHECK(std::ranges::max(sites, {}, &RecordedSite::surviving_share).stack == "Churn.main;Churn.entry");
}

TEST_CASE("the chunks of a recording count once, in any order and in any files") {
  const std::string whole = recording_bytes("churn-g1");
  const std::string first = whole.substr(0, jfr::read_chunk_header(whole).size);
  const std::string second = whole.substr(first.size());
  const GcLog expected = runs_recorded_in({whole}).at(0);
  CHECK(runs_recorded_in({first}).at(0).pauses.size() < expected.pauses.size());
  for (const std::vector<std::string>& files :
       {std::vector{second, first}, std::vector{first, whole, second}, std::vector{whole + whole}}) {
    const std::vector<GcLog> runs = runs_recorded_in(files);
    REQUIRE(runs.size() == 1);
    CHECK(runs[0].pauses.size() == expected.pauses.size());
    CHECK(paused_ms(runs[0]) == paused_ms(expected));
    CHECK(runs[0].elapsed() == expected.elapsed());
  }
  const GcLog late = runs_recorded_in({second}).at(0);
  CHECK_FALSE(late.from_jvm_start);
  CHECK(late.end == expected.end);
  CHECK(runs_recorded_in({whole + recording_bytes("churn-zgc")}).size() == 2);

  const GcLog cut = runs_recorded_in({whole.substr(0, whole.size() - 2000)}).at(0);
  check_holds(cut.warnings.at(0), "a.jfr: is cut short");
  CHECK(cut.pauses.size() >= runs_recorded_in({first}).at(0).pauses.size());
  check_holds(input_error_of([&] { runs_recorded_in({whole}, {.records = 10}); }), "limit of 10 pauses");
  check_holds(input_error_of([&] {
                read_gc_logs({recording_path("churn-g1"), recorded_log_path("churn-g1")});
              }),
              "give either");
}

TEST_CASE("a recording of Epsilon, which calls its collector Serial's names, is refused") {
  check_holds(input_error_of([] { read_gc_logs({recording_path("churn-epsilon")}); }),
              "give its GC log instead");
}

TEST_CASE("a recording with changed bytes is read or refused") {
  Random random(1, "damage");
  int refused = 0;
  for (const std::string name : recorded_runs) {
    const std::string good = recording_bytes(name);
    for (int trial = 0; trial < 10; ++trial) {
      std::string bytes = good;
      for (int i = 0; i < 4; ++i)
        bytes[static_cast<std::size_t>(random.uniform() * static_cast<double>(bytes.size()))] ^= '\xC5';
      const std::string error = input_error_of([&] { runs_recorded_in({bytes}); });
      CHECK((error == "accepted" || error.starts_with("a.jfr: ")));
      refused += error != "accepted" ? 1 : 0;
    }
  }
  CHECK(refused > 0);
}

}  // namespace heapcast::testing
