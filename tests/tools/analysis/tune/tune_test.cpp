#include "tools/analysis/tune/tune.hpp"

#include "models/jvm/flag_words.hpp"
#include "support/messages.hpp"
#include "tools/analysis/tune/knobs.hpp"
#include "tools/formats/scenario/scenario_file.hpp"
#include "tools/report/text/tune_text.hpp"
#include "tools/support/text.hpp"

namespace heapcast::testing {
namespace {

TuneRequest tune_request(const std::string& flags, const std::string& requirement, const char* minimize) {
  TuneRequest request{.scenario = parse_scenario(R"(
machine: {cpus: 2, memory: 2g}
workload:
  kind: statistical
  populations:
    - {name: cache, lifetime: cache, capacity: 100m, share: 10%}
  phases: [{duration: 10s, allocation_rate: 300m/s}]
)"),
                      .goal = {{parse_requirement(requirement)}, find_figure(minimize)},
                      .jobs = 2,
                      .time_limit = seconds(3600)};
  request.scenario.jvm.flags = split_flags(flags);
  return request;
}

double advised_median(const TuneResult& result, const char* figure) {
  return result.advised.figures[find_figure(figure)].value().median;
}

}  // namespace

TEST_CASE("the young generation that tune tries stays within the heap that it tries") {
  const JvmLaunch sized{.flags = {"-XX:+UseSerialGC", "-Xmx1g", "-Xmn600m"}};
  CHECK(Jvm(JvmLaunch{.flags = flags_with(sized, {mib(400)})}).size("NewSize") == mib(300));
  CHECK(Jvm(JvmLaunch{.flags = flags_with(sized, {mib(900)})}).size("NewSize") == mib(600));
  const TuneSetting roomy = TuneSetting{gib(4)}.with({.name = "Xmn", .share_of_heap = 0.6});
  CHECK(Jvm(JvmLaunch{.flags = flags_with(sized, roomy.with_heap(mib(200)))}).size("NewSize") == mib(120));
}

TEST_CASE("heap sizes step through round numbers") {
  CHECK(step_heap(gib(1), 1) == mib(1088));
  CHECK(step_heap(gib(1), -1) == mib(992));
  CHECK(step_heap(gib(1), -16) == mib(512));
  CHECK(step_heap(mib(1000), 1) == gib(1));
  CHECK(step_heap(mib(1000), -1) == mib(992));
  CHECK(step_heap(mib(12), -9) == mib(8));
}

TEST_CASE("a setting keeps the user's other flags, and a fixed heap stays fixed") {
  const JvmLaunch fixed{.flags = split_flags("-Dx=1 -Xms1g -Xmx1g -Xmn200m -XX:G1ReservePercent=20")};
  const TuneSetting larger{gib(2)};
  CHECK(flags_with(fixed, present_setting(fixed)) == fixed.flags);
  CHECK(join_flags(flags_with(fixed, larger.with(back_to_defaults(fixed)))) == "-Dx=1 -Xms2g -Xmx2g");
  CHECK(join_flags(flags_with(fixed, larger.with(collector_change(fixed, CollectorKind::shenandoah)))) ==
        "-Dx=1 -Xmn200m -Xms2g -Xmx2g -XX:+UseShenandoahGC");
  CHECK(join_flags(flags_with({.flags = {"-Xms256m", "-Xmx1g"}}, larger)) == "-Xms256m -Xmx2g");
}

TEST_CASE("the smallest heap without Full GCs lies a little above the live set, for any number of jobs") {
  TuneRequest request = tune_request("-Xms1g -Xmx1g", "full_gcs=0", "heap");
  const TuneResult result = tune(request);
  CHECK(result.verdict == TuneResult::Verdict::change);
  CHECK(advised_median(result, "heap") > mib(100).real());
  CHECK(advised_median(result, "heap") < mib(250).real());
  CHECK(result.advised_with_margin.met >= 18);
  request.jobs = 3;
  CHECK(tune_json(request, tune(request)) == tune_json(request, result));

  request.scenario.jvm.flags = result.flags;
  CHECK(tune(request).verdict == TuneResult::Verdict::keep);
}

TEST_CASE("a flag that defeats the pause goal is taken out") {
  const TuneResult result =
      tune(tune_request("-Xms1g -Xmx1g -Xmn600m -XX:MaxGCPauseMillis=10", "pause_p90<20ms", "gc_cpu"));
  CHECK(result.present.met == 0);
  CHECK(result.verdict == TuneResult::Verdict::change);
  CHECK(advised_median(result, "pause_p90") < 20);
  CHECK(join(result.removed, " ").starts_with("-Xmn600m"));
}

TEST_CASE("a goal that nothing meets is called so") {
  const TuneRequest request = tune_request("-Xmx1g", "heap<=64m", "pause_total");
  const TuneResult result = tune(request);
  CHECK(result.verdict == TuneResult::Verdict::unmet);
  check_holds(tune_text(request, result), "cannot be met");
  check_holds(tune_text(request, result), "leaves out the model's own\nerror");
}

}  // namespace heapcast::testing
