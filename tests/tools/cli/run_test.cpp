#include <unistd.h>

#include <map>

#include "support/messages.hpp"
#include "support/program.hpp"
#include "tools/report/run/outputs.hpp"

namespace heapcast::testing {
namespace {

const std::string short_run = "run \"$SOURCE/scenarios/kmeans.yaml\" --set workload.loops=1 -Xmx128m ";

std::map<std::string, std::string> files_of_folder(const Sandbox& box, const std::string& folder) {
  std::map<std::string, std::string> files;
  const std::string prefix = folder + "/";
  for (const std::string& name : box.list(folder)) files[name] = box.read(prefix + name);
  return files;
}

}  // namespace

TEST_CASE("a long run's survival table keeps fewer ages, unless every one is asked for") {
  const Sandbox box;
  box.write("long.yaml",
            "jvm: {flags: -Xms2g -Xmx2g -Xmn1g -XX:G1HeapRegionSize=1m}\n"
            "workload: {kind: statistical, phases: [{duration: 200s, allocation_rate: 1g/s}]}\n");
  const auto rows = [&](const std::string& options) {
    REQUIRE(box.run("run long.yaml --outputs survival --out out " + options).status == 0);
    return std::ranges::count(box.read("out/survival.csv"), '\n');
  };
  CHECK(rows("--every-age") > 190'000);
  CHECK(std::abs(rows("") - 102'000) < 2'000);
}

TEST_CASE("a run writes every output, and its scenario.yaml reruns to the same bytes") {
  const Sandbox box;
  for (const std::string collector : {"-XX:+UseG1GC", "-XX:+UseShenandoahGC"}) {
    const ProgramResult first = box.run(short_run + collector + " --seed 7 --jdk 21 --json --out first");
    REQUIRE(first.status == 0);
    CHECK(first.out == box.read("first/summary.json"));
    for (const OutputKind& output : all_outputs()) {
      for (const std::string& file : output.files) CHECK_MESSAGE(!box.read("first/" + file).empty(), file);
    }
    REQUIRE(box.run("run first/scenario.yaml --out second").status == 0);
    for (const std::string& name : box.list("first")) {
      CHECK_MESSAGE((box.read("first/" + name) == box.read("second/" + name)), name);
    }
  }
}

TEST_CASE("the figures do not depend on the outputs asked for, and do depend on the seed") {
  const Sandbox box;
  const std::string with_all = box.run(short_run + "--json").out;
  CHECK(box.run(short_run + "--json --outputs none --out nothing").out == with_all);
  CHECK(!box.has("nothing"));
  box.run(short_run + "--outputs pauses --seed 2 --out other");
  CHECK(box.list("other") == std::vector<std::string>{"pauses.csv"});
  CHECK((box.read("other/pauses.csv") != box.read("heapcast-out/pauses.csv")));
}

TEST_CASE("running out of simulated memory is a result") {
  const ProgramResult result = Sandbox().run(short_run + "-Xmx16m --json");
  CHECK(result.status == 0);
  check_holds(result.out, R"("outcome": "out-of-memory")");
}

TEST_CASE("a run that fails leaves the earlier results whole") {
  const Sandbox box;
  REQUIRE(box.run(short_run + "--outputs summary,log,pauses").status == 0);
  const auto earlier = files_of_folder(box, "heapcast-out");
  const std::string other_run = "\"$HEAPCAST\" " + short_run + "--seed 2 ";
  const auto check_failure = [&](const ProgramResult& result, int status, const std::string& message) {
    CHECK(result.status == status);
    check_holds(result.err, message);
    CHECK((files_of_folder(box, "heapcast-out") == earlier));
  };

  check_failure(box.shell(other_run + "--set heuristics.tenuring=nobody"), 2, "there is no 'nobody'");
  check_failure(box.shell("ulimit -f 8; " + other_run), 1, "File too large");
  check_failure(box.signal_when(other_run + "--set workload.loops=100000", "ls heapcast-out/.*.part", "INT"),
                1, "interrupted; earlier results are unchanged");
  // Root may write anywhere, unless it gives that right up.
  const std::string as_user = geteuid() == 0 ? "setpriv --bounding-set=-dac_override " : "";
  check_failure(box.shell("chmod a-w heapcast-out; " + as_user + other_run), 2, "Permission denied");
  box.shell("chmod u+w heapcast-out");
}

}  // namespace heapcast::testing
