#include "support/gc_logs.hpp"
#include "support/messages.hpp"

namespace heapcast::testing {

TEST_CASE("inspect reads gzip from standard input, and prints JSON") {
  const ProgramResult result = Sandbox().run("inspect - --json < '" + recorded_log_path("g1-jdk21") + "'");
  CHECK(result.status == 0);
  CHECK(result.err == "");
  for (const char* part : {R"("collector": "g1")", R"("pauses": 25,)", R"("pause_total_ms": 72.895,)",
                           R"("pause_max_ms": 8.254,)", R"("full_gcs": 2,)"})
    check_holds(result.out, part);
}

TEST_CASE("inspect lists several runs, and shows the one that is asked for") {
  const Sandbox sandbox;
  sandbox.write("gc.log", recorded_log_text("g1-jdk21") + recorded_log_text("shenandoah-jdk17"));
  check_holds(sandbox.run("inspect gc.log").err, "2 JVM runs");
  const ProgramResult first = sandbox.run("inspect gc.log --run 1");
  check_holds(first.out, "1 (above)  G1 on JDK 21");
  check_holds(first.out, "2 (1 by System.gc())");
  check_holds(sandbox.run("inspect gc.log --run 2 --json").out, R"("shenandoah_mode": "satb")");
  CHECK(sandbox.run("inspect gc.log --run 3").status == 2);
  CHECK(sandbox.run("inspect missing.log").status == 2);
}

TEST_CASE("a log store's export is no scenario, and its warnings are in the JSON of a what-if") {
  const Sandbox sandbox;
  sandbox.shell("gzip -dc '" + recorded_log_path("handled/json-message") +
                "' | grep -v 'GC(5)' >export.json");
  for (const char* command : {"inspect export.json --json", "whatif export.json -Xmx256m --json"})
    check_holds(sandbox.run(command).out, "1 GC cycle is missing");
}

TEST_CASE("a plain log of generational Shenandoah is taken to be from a JDK that has that mode") {
  const ProgramResult result =
      Sandbox().run("whatif -Xmx256m '" + recorded_log_path("generational-shenandoah-plain") + "'");
  check_holds(result.out, "in JDK 25");
  check_holds(result.out, "ShenandoahGCMode=generational");
}

}  // namespace heapcast::testing
