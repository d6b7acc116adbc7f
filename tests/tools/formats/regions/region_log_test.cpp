#include <fmt/core.h>

#include <sstream>

#include "support/messages.hpp"
#include "support/program.hpp"
#include "tools/formats/regions/frame_thinner.hpp"
#include "tools/formats/regions/region_log_writer.hpp"
#include "tools/report/text/region_picture.hpp"
#include "tools/support/text.hpp"

namespace heapcast::testing {
namespace {

constexpr const char* two_snapshots =
    "10000000 0 4 256 2\n648518346342989924 936748749336608868 288230376151711744 0\n"
    "50000000 32 4 256 2\n1513209474798127716 939000549150306916 720576627574046740 288230376151711744\n";

/// The frames as heapcast would write them and then the warnings, or the error.
std::string reread(const std::string& text, const RegionLogLimits& limits = {}) {
  const Sandbox sandbox;
  sandbox.write("r.log", text);
  std::string frames;
  const std::string error = input_error_of([&] {
    const auto add = [&](const RegionFrame& frame) { frames += frame_text(frame); };
    const std::vector<std::string> warnings = read_region_log(sandbox.path("r.log"), add, limits);
    frames += join(warnings, "\n");
  });
  return error == "accepted" ? frames : error;
}

/// A pause of 5 ms every second, and one Full GC.
void offer_long_run(FrameThinner& thinner, int pauses, int full_gc) {
  for (int second = 0; second < pauses; ++second) {
    const Activity pause = second == full_gc ? Activity{.global = Activity::Phase::evacuating, .full = true}
                                             : Activity{.young = Activity::Phase::evacuating};
    thinner.offer(RegionFrame{seconds(second)});
    thinner.offer(RegionFrame{seconds(second + 0.5), pause});
    thinner.offer(RegionFrame{seconds(second + 0.505)});
  }
}

}  // namespace

TEST_CASE("a region log reads back as it was written, with or without the JVM's decorations") {
  CHECK(reread(two_snapshots) == two_snapshots);
  std::string decorated = "[0.001s][info][gc] Using Shenandoah\r\n";
  for (const std::string& line : split(two_snapshots, '\n'))
    decorated +=
        "[0.148s][trace][gc,region] GC(3) " + line + "\r\n[0.2s][info][gc,stats] 5 Completed GCs\r\n\r\n";
  CHECK(reread(decorated) == two_snapshots);
  CHECK(reread("1000000 4 1 256 1\n0\n2000000 4 1 256\n0") == "1000000 3 1 256 2\n0\n2000000 3 1 256 2\n0\n");
}

TEST_CASE("a region log that is cut anywhere in its last snapshot keeps the earlier ones") {
  const std::string text = two_snapshots;
  const std::size_t second = text.find("50000000 ");
  for (std::size_t cut = second + 1; cut + 1 < text.size(); ++cut) {
    const std::string read = reread(text.substr(0, cut));
    CHECK(read.starts_with(text.substr(0, second) + "/"));
    check_holds(read, "cut short");
  }
  CHECK(reread(text.substr(0, text.size() - 1)) == text);
  check_holds(reread("0 0 0 0 0 0\n" + text), "begins inside a snapshot");
}

TEST_CASE("a bad region log is refused with its line") {
  check_holds(reread("1 0 2 256 2\n0\n"), "r.log:2: the header announces 2 regions, but the line holds 1");
  check_holds(reread("1 0 2 256 2\n0 -1\n"), "r.log:2: '-1' is not a whole number");
  check_holds(reread("1 0 1 256 2\n99999999999999999999\n"), "not a whole number");
  check_holds(reread("1 0 1 256 2\n2882303761517117440\n"),
              "region 0: 2882303761517117440 is not a region word");
  check_holds(reread("1 0 1 256 3\n0\n"), "version 3");
  check_holds(reread("1 999 1 256 2\n0\n"), "999 is not a status");
  check_holds(reread("1 0 1 0 2\n0\n"), "region size of 0");
  check_holds(reread("9 0 1 256 2\n0\n8 0 1 256 2\n0\n"), "r.log:3: time runs backwards");
  check_holds(reread("1 0 1 256 2\n0\n2 0 2 256 2\n0 0\n"), "changes here");
  check_holds(reread("1 0 99999999999 256 2\n0\n"), "outside the limits");
  check_holds(reread(two_snapshots, {.frames = 1}), "limit of 1 snapshots");
  check_holds(reread("[0.1s][trace][gc,region] G1HR COMMIT(FREE) [0x0, 0x0, 0x1]\n"), "G1's region events");
  check_holds(reread("[0.1s][info][gc] Using G1\n"), "is not a region log");
}

TEST_CASE("a trace has the totals of each frame, and a picture") {
  const Sandbox sandbox;
  sandbox.write("r.log", two_snapshots);
  const RegionTrace trace = read_region_trace(sandbox.path("r.log"));
  REQUIRE(trace.totals.size() == 2);
  CHECK(trace.totals[0].used == kib(512));
  CHECK(trace.totals[0].committed == kib(768));
  CHECK(floor_div(trace.totals[1].used, kib(1)) == 563);
  CHECK(floor_div(trace.totals[1].live, kib(1)) == 307);
  CHECK(floor_div(trace.totals[1].collection_set_live, kib(1)) == 51);
  const std::string picture = region_picture(trace);
  check_holds(picture, "0.010s  th._    512 KiB  idle");
  check_holds(picture, "At 0.050s, young evacuating");
  check_holds(picture, " 0  chP.\n");
  for (const RegionKindName& kind : region_kind_names()) check_holds(picture, std::string(kind.label));
  check_holds(region_trace_json(trace), R"("time_s":0.01,"status":0,"phase":"idle")");
  CHECK(read_region_trace(sandbox.path("r.log"), {.at = milliseconds(49)}).chosen.time == milliseconds(10));
  CHECK(read_region_trace(sandbox.path("r.log"), {.from = milliseconds(11)}).totals.size() == 1);
  check_holds(input_error_of([&] { read_region_trace(sandbox.path("r.log"), {.from = seconds(1)}); }),
              "no snapshot");
}

TEST_CASE("thinning covers the whole run, and keeps whole pauses and the one Full GC") {
  FrameThinner short_run(100);
  offer_long_run(short_run, 33, 7);
  CHECK(short_run.frames().size() == 99);

  FrameThinner thinner(100);
  offer_long_run(thinner, 20'000, 12'345);
  const std::vector<RegionFrame>& frames = thinner.frames();
  CHECK(frames.size() <= 100);
  CHECK(frames.size() >= 45);
  CHECK(frames.back().time > seconds(18'500));
  int full_gcs = 0;
  for (std::size_t i = 0; i + 1 < frames.size(); ++i) {
    const Duration step = frames[i + 1].time - frames[i].time;
    CHECK(step < seconds(1500));
    if (encode_status(frames[i].activity) != 0) CHECK(step == milliseconds(5));
    if (frames[i].activity.full) ++full_gcs;
  }
  CHECK(full_gcs == 1);
}

TEST_CASE("a trace with a set interval is not thinned, and stops at the limit") {
  std::ostringstream out;
  const auto writer = make_region_log_writer(out, milliseconds(1), {.frames = 3000});
  CHECK(writer->interests().heap_interval == milliseconds(1));
  const std::vector<Region> regions(1);
  const auto show = [&] { writer->on_heap({seconds(1), {}, mib(1), regions}); };
  for (int i = 0; i < 3000; ++i) show();
  CHECK(split(out.str(), '\n').size() == 6001);
  check_holds(input_error_of(show), "--region-interval");
}

}  // namespace heapcast::testing
