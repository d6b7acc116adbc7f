#include <nlohmann/json.hpp>

#include "support/messages.hpp"
#include "support/near.hpp"
#include "support/program.hpp"

namespace heapcast::testing::whatif_test {

using nlohmann::json;

const std::string logs = "\"$SOURCE\"/examples/logs/";

json json_of(const Sandbox& box, const std::string& arguments) {
  const ProgramResult result = box.run(arguments + " --json");
  REQUIRE_MESSAGE(result.status == 0, result.err);
  return json::parse(result.out);
}

TEST_CASE("a scenario fitted to its own log agrees with the original under other heap sizes") {
  const Sandbox box;
  box.write("app.yaml", R"(
    jvm: {jdk: 21, flags: -Xms512m -Xmx512m -XX:G1ReservePercent=20}
    workload:
      kind: statistical
      populations:
        - {name: requests, lifetime: exponential, mean: 20m, share: 20%}
        - {name: sessions, lifetime: queue, capacity: 80m, share: 3%}
        - {name: tables, lifetime: immortal}
      phases:
        - {duration: 1s, allocation_rate: 200m/s, shares: {tables: 30%}}
        - {duration: 1min, allocation_rate: 400m/s}
  )");
  json_of(box, "run app.yaml --outputs log --out first");
  json_of(box, "calibrate first/gc.log -XX:G1ReservePercent=20 --out fitted.yaml");
  for (const std::string heap : {"-Xms384m -Xmx384m", "-Xms1g -Xmx1g"}) {
    CAPTURE(heap);
    const json original = json_of(box, "run app.yaml --outputs none " + heap);
    const json fitted = json_of(box, "run fitted.yaml --outputs none " + heap);
    for (const auto& [key, slack] :
         {std::pair{"collections", 0.1}, {"heap_after_gc_bytes", 0.1}, {"pause_total_ms", 0.18}}) {
      const std::string name = key;
      CHECK_MESSAGE(fitted[key].get<double>() == near(original[key].get<double>(), slack), name);
    }
  }
}

TEST_CASE("whatif says that Full GCs appear, go or end in OutOfMemoryError, and why") {
  const Sandbox box;
  const ProgramResult smaller = box.run("whatif " + logs + "cache-512m.log.gz -Xmx224m");
  check_holds(smaller.out, "As logged");
  check_holds(smaller.out, "Full GCs appear, because");
  check_holds(box.run("whatif " + logs + "cache-256m.log.gz -Xms1g -Xmx1g").out, "Full GCs no longer occur");
  const json answer = json_of(box, "whatif " + logs + "cache-512m.log.gz --live 6");
  CHECK(answer["logged"]["collections"] == 57);
  CHECK(answer["changed"]["outcome"] == "out-of-memory");
  check_holds(answer["findings"][0], "OutOfMemoryError appears");
}

TEST_CASE("whatif takes the CPUs that a plain log does not show") {
  const Sandbox box;
  REQUIRE(box.shell("zgrep -E '\\[gc *\\]' " + logs + "cache-512m.log.gz >plain.log").status == 0);
  const std::string question = "whatif plain.log -XX:ParallelGCThreads=1";
  check_holds(json_of(box, question)["notes"].dump(), "--logged-cpus");
  const json answer = json_of(box, question + " --logged-cpus 2");
  CHECK(answer["notes"].dump().find("--logged-cpus") == std::string::npos);
  // The median of three real runs with one worker.
  CHECK(answer["changed"]["pause_total_ms"]["value"].get<double>() == near(3636, 0.2));
}

TEST_CASE("whatif gives ranges, the same for any number of jobs, and warns far from the log") {
  const Sandbox box;
  const std::string question = "whatif " + logs + "cache-512m.log.gz -Xmn8m --load 2";
  const json answer = json_of(box, question + " --jobs 1");
  CHECK(answer == json_of(box, question + " --jobs 3"));
  const json& rate = answer["changed"]["allocated_bytes"];
  CHECK(rate["value"].get<double>() ==
        near(2 * answer["reproduced"]["allocated_bytes"]["value"].get<double>(), 0.01));
  CHECK(rate["low"] < rate["value"]);
  CHECK(rate["high"] > rate["value"]);
  check_holds(answer["cautions"].dump(), "far from what the log shows");
}

TEST_CASE("validate takes the later run's heap from its log, and holds it against the ranges") {
  const Sandbox box;
  json_of(box, "calibrate " + logs + "cache-512m.log.gz --out app.yaml");
  const json result = json_of(box, "validate app.yaml " + logs + "cache-256m.log.gz");
  check_holds(result["predicted"]["flags"].dump(), "-Xmx256m");
  CHECK(result["real"]["full_gcs"] > 0);
  CHECK(result["within_range"]["collections"] == true);
  CHECK(result["within_range"]["heap_after_gc_bytes"] == true);
}

TEST_CASE("a fit's ranges hold the peaks of its own log, which shows no empty survivor space") {
  const Sandbox box;
  for (const std::string log : {"cache-parallel", "cache-serial", "versions-192m"}) {
    const std::string path = "\"$SOURCE\"/tests/recorded/" + log + ".log.gz";
    json_of(box, fmt::format("calibrate {} --out {}.yaml", path, log));
    const json held = json_of(box, fmt::format("validate {}.yaml {}", log, path))["within_range"];
    CHECK_MESSAGE(held["peak_used_bytes"] == true, log);
    CHECK_MESSAGE(held["peak_committed_bytes"] == true, log);
  }
}

TEST_CASE("calibrate never writes over its log") {
  const Sandbox box;
  const ProgramResult result = box.shell(
      "gzip -dc " + logs + "cache-512m.log.gz >gc.log; \"$HEAPCAST\" calibrate gc.log --out ./gc.log");
  CHECK(result.status == 2);
  check_holds(box.read("gc.log"), "Using G1");
}

TEST_CASE(
    "on a small machine the JVM switches to Serial unless the flags name a collector, and whatif says so "
    "first") {
  const Sandbox box;
  const std::string question = "whatif " + logs + "cache-512m.log.gz --cpus 1 --memory 1g";
  const ProgramResult unnamed = box.run(question + " --logged-flags=-Xmx512m");
  CHECK(unnamed.out.starts_with("The JVM switches from G1 to Serial"));
  const json named = json_of(box, question + " --logged-flags=-XX:+UseG1GC");
  CHECK(named["changed"]["collector"] == "g1");
  CHECK(named["cautions"].dump().find("switches") == std::string::npos);
}

}  // namespace heapcast::testing::whatif_test
