#include <nlohmann/json.hpp>

#include "support/gc_logs.hpp"
#include "support/messages.hpp"

namespace heapcast::testing::advice_test {

nlohmann::json answer_to(const std::string& command, const std::string& log, const std::string& options) {
  const ProgramResult result = Sandbox().run(fmt::format("{} '{}' {} --json", command, log, options));
  REQUIRE_MESSAGE(result.status == 0, result.err);
  return nlohmann::json::parse(result.out);
}

const std::string orders = HEAPCAST_SOURCE_DIR "/examples/logs/orders-240m.log.gz";

TEST_CASE("tune advises no heap for a leak, unless it is told how long the program runs") {
  const auto answer = answer_to("tune", recorded_log_path("tomcat-leak"), "--require full_gcs=0");
  CHECK(answer["verdict"] == "withheld");
  CHECK(answer["added"].empty());
  check_holds(answer["cautions"].at(0), "live set climbs");
}

TEST_CASE("whatif infers a raised marking threshold, and its caution quotes the table's figure") {
  const auto raised = answer_to("whatif", recorded_log_path("peak-used-missing"), "");
  check_holds(raised["cautions"].dump(), "InitiatingHeapOccupancyPercent=75");

  const auto missed = answer_to("whatif", recorded_log_path("caution-figures"), "");
  const int collections = missed["reproduced"]["collections"]["value"];
  check_holds(missed["cautions"].at(0), fmt::format("({} collections against 71", collections));
}

TEST_CASE("the JSON of an answer has what standard error has") {
  const std::string unmodelled = "-XX:+UseStringDeduplication";
  for (const char* command : {"whatif", "compare", "tune"}) {
    CAPTURE(command);
    const auto answer = answer_to(command, HEAPCAST_SOURCE_DIR "/examples/logs/cache-512m.log.gz",
                                  unmodelled + " --require full_gcs=0");
    check_holds(answer["warnings"].dump(), "UseStringDeduplication");
  }
}

TEST_CASE("compare names the collectors for which it found no heap") {
  const auto answer = answer_to("compare", orders, "--require 'pause_max<2ms'");
  check_holds(answer["verdicts"].dump(), "No smallest heap was found for G1");
}

TEST_CASE("compare takes a CMS log to a newer JDK, without the flags that it would refuse") {
  const auto answer =
      answer_to("compare", recorded_log_path("cms-jdk8"), "--jdk 17 -XX:+UseCMSInitiatingOccupancyOnly");
  CHECK(answer["collectors"].at(0)["title"] == "G1");
  CHECK(answer["collectors"].dump().find("CMS") == std::string::npos);
  check_holds(answer["notes"].dump(), "remove them");
}

TEST_CASE("only run takes CMS under other flags, and says what is not simulated") {
  const Sandbox box;
  box.write("app.yaml", "workload: {kind: statistical, phases: [{duration: 1s, allocation_rate: 100m/s}]}\n");
  const std::string cms = " app.yaml --jdk 8 -Xmx64m -XX:+UseConcMarkSweepGC";
  const ProgramResult run = box.run("run" + cms + " --outputs none");
  CHECK(run.status == 0);
  check_holds(run.err, "CMS is not simulated");
  CHECK(box.run("whatif" + cms).status == 2);
}

TEST_CASE("tune does not meet a pause goal with a heap that merely outlasts the log") {
  const auto answer = answer_to("tune", orders, "--require 'pause_max<30ms' --time-limit 5s");
  CHECK(answer["advised"]["max_heap_bytes"]["median"] < 2'000'000'000);
}

TEST_CASE("tune leaves guessed flags out of its advice, and goes no lower than the logged live set") {
  const Sandbox box;
  box.write("app.yaml", R"(
jvm: {flags: -Xms512m -Xmx512m -XX:MaxGCPauseMillis=20}
workload: {kind: statistical, phases: [{duration: 5s, allocation_rate: 100m/s, then_collect: System.gc()}]}
fit: {live_bound: 200m, guessed_flags: ["-XX:MaxGCPauseMillis=20"]}
)");
  const auto answer = answer_to("tune", box.path("app.yaml"), "--require 'full_gcs<=1' --time-limit 1h");
  CHECK(answer["flags"].dump() == R"(["-Xms200m","-Xmx200m"])");
  check_holds(answer["cautions"].dump(), "MaxGCPauseMillis=20");
  check_holds(answer["notes"].dump(), "System.gc() causes 1 Full GC");

  const auto unsure =
      answer_to("tune", box.path("app.yaml"), "--require 'full_gcs<=1' --set fit.misfit=Off.");
  CHECK(unsure["verdict"] == "withheld");
  CHECK(unsure["cautions"].at(0) == "Off.");
}

TEST_CASE("whatif names pinning, gives peak heap used, and says what more load assumes") {
  const Sandbox box;
  const std::string text =
      box.run("whatif '" + recorded_log_path("pinned-evacuation-failure") + "' --load 2").out;
  for (const char* part : {"JNI code had pinned", "Peak used", "ask with --traffic instead"})
    check_holds(text, part);
  CHECK(text.find("failures no longer occur") == std::string::npos);
}

TEST_CASE("an unmet requirement gives status 3 under --check alone") {
  const Sandbox box;
  box.write("gc.log", recorded_log_text("g1-jdk21"));
  box.write("app.yaml",
            "workload: {kind: statistical, phases: [{duration: 2s, allocation_rate: 100m/s}]}\njvm: {flags: "
            "-Xmx32m}\n");
  for (const std::string command :
       {"inspect gc.log", "run app.yaml --outputs none", "whatif app.yaml", "validate app.yaml gc.log",
        "sweep app.yaml --vary Xmx=32m,40m", "tune app.yaml --require 'heap<=40m'"}) {
    CAPTURE(command);
    CHECK(box.run(command + " --require 'collections<2'").status == 0);
    CHECK(box.run(command + " --require 'collections<2' --check").status == 3);
    CHECK(box.run(command + " --require 'collections>2' --check").status == 0);
  }
  CHECK(box.run("inspect gc.log --check").status == 2);
  const auto json = nlohmann::json::parse(box.run("inspect gc.log --require full_gcs=0 --check --json").out);
  CHECK(json["requirements"].dump() == R"([{"met":false,"require":"full_gcs=0","value":2}])");
}

TEST_CASE("compare tells a slow heap from a failing one, and praises no short pauses in it") {
  const auto answer = answer_to("compare", HEAPCAST_SOURCE_DIR "/examples/logs/cache-512m.log.gz", "");
  // The real run had no Full GC, and was paused for 31% of its time.
  CHECK(answer["collectors"].at(0)["is_only_slow"] == true);
  check_holds(answer["verdicts"].dump(), "This heap works for G1");
  CHECK(answer["verdicts"].dump().find("Lowest maximum pause") == std::string::npos);
}

TEST_CASE("compare does not blame the heap's size for a pause that is longer than required") {
  const auto answer = answer_to("compare", HEAPCAST_SOURCE_DIR "/examples/logs/cache-512m.log.gz",
                                "--require 'pause_max<5ms'");
  CHECK(answer["collectors"].at(0)["misses_requirement"] == true);
  check_holds(answer["verdicts"].dump(),
              "This heap works for G1, Serial, Parallel, but without meeting pause_max<5ms.");
  check_holds(answer["verdicts"].dump(), "This heap is too small for ZGC");
}

TEST_CASE("inspect counts the pauses over the logged goal in its JSON too") {
  const auto answer = answer_to("inspect", orders, "--no-simulation --logged-flags=-XX:MaxGCPauseMillis=1");
  CHECK(answer["pause_goal_ms"] == 1);
  CHECK(answer["pauses_over_goal"] == 28);
}

TEST_CASE("whatif doubts its own figures for a tenuring threshold of 0") {
  check_holds(answer_to("whatif", orders, "-XX:MaxTenuringThreshold=0")["cautions"].dump(),
              "Test it under load");
  const std::string usual = answer_to("whatif", orders, "-XX:+UseZGC --jdk 25")["cautions"].dump();
  CHECK(usual.find("MaxTenuringThreshold") == std::string::npos);
}

TEST_CASE("whatif shows the stalls that Shenandoah's pacer logged") {
  const auto answer = answer_to("whatif", recorded_log_path("shenandoah-jdk25"), "");
  CHECK(std::lround(answer["logged"]["stall_total_ms"].get<double>()) == 157);
}

TEST_CASE("compare has every collector of the JDK, each with a smallest heap above the live set") {
  const Sandbox box;
  box.write("app.yaml", R"(
machine: {cpus: 4, memory: 8g}
jvm: {jdk: 25, flags: -Xms512m -Xmx512m -XX:MaxGCPauseMillis=100}
workload:
  kind: statistical
  populations: [{name: cache, lifetime: cache, capacity: 80m, initial: 80m, share: 2%}]
  phases: [{duration: 20s, allocation_rate: 100m/s}]
)");
  const auto answer = answer_to("compare", box.path("app.yaml"), "");
  std::vector<std::string> titles;
  for (const auto& each : answer["collectors"]) {
    titles.push_back(each["title"]);
    CHECK(each["smallest_heap"]["max_heap_bytes"] > mib(80).count());
    CHECK(each["smallest_heap"]["max_heap_bytes"] < mib(512).count());
  }
  std::sort(titles.begin() + 1, titles.end());
  CHECK(join(titles, ", ") == "G1, Generational Shenandoah, Parallel, Serial, Shenandoah, ZGC");
  CHECK(answer["verdicts"].size() >= 4);
}

}  // namespace heapcast::testing::advice_test
