#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "support/messages.hpp"
#include "support/near.hpp"
#include "support/program.hpp"
#include "tools/support/text.hpp"

namespace heapcast::testing {
namespace {

/// 48 runs. 8m cannot hold the cache, and JDK 25 refuses G1UsePreventiveGC.
const std::string small_sweep = "\"$HEAPCAST\" sweep s.yaml --seeds 2 --vary heap=8m,96m..256m:count=5 ";

struct SweepBox : Sandbox {
  SweepBox() {
    write("s.yaml", R"(
workload:
  kind: statistical
  populations: [{name: cache, lifetime: cache, capacity: 30m, share: 5%}]
  phases: [{duration: 10s, allocation_rate: 200m/s}]
sweep:
  vary: {jdk: [17, 25], G1UsePreventiveGC: [false], MaxGCPauseMillis: [5, 200]}
)");
    REQUIRE(shell(small_sweep + "--jobs 1 --out plain").status == 0);
  }

  void check_same_as_plain(const std::string& folder) const {
    for (const std::string name : {"/results.csv", "/points.csv", "/sweep.json"}) {
      CHECK(read(folder + name) == read("plain" + name));
    }
  }
};

}  // namespace

TEST_CASE("a sweep has a row per point and seed, also where the JVM would not start or runs out of memory") {
  const SweepBox box;
  const std::vector<std::string> rows = split(trim(box.read("plain/results.csv")), '\n');
  REQUIRE(rows.size() == 49);
  CHECK(
      rows[0].starts_with("point,jdk,G1UsePreventiveGC,MaxGCPauseMillis,heap,seed,outcome,max_heap_bytes,"));
  CHECK(rows[1].starts_with("1,17,false,5,8m,1,out-of-memory,8388608,"));
  CHECK(rows[4].starts_with("2,17,false,5,96m,2,completed,100663296,"));
  CHECK(rows[48].starts_with("24,25,false,200,256m,2,refused,,"));
  check_holds(rows[48], "JDK 25 would not start");

  const ProgramResult alone = box.run(
      "run s.yaml --jdk 17 -Xms96m -Xmx96m -XX:MaxGCPauseMillis=5 --seed 2 --json "
      "-XX:+UnlockDiagnosticVMOptions -XX:-G1UsePreventiveGC --outputs none");
  check_holds(alone.out, "\"elapsed_s\": " + split(rows[4], ',').at(8) + ",");

  const ProgramResult again = box.shell(small_sweep + "--out plain --require full_gcs=0 --minimize heap");
  check_holds(again.err, "48 of 48 runs are done already");
  for (const char* part :
       {"2 points ran out of memory", "12 points refused", "Best by max_heap_bytes", "Pareto"}) {
    check_holds(again.out, part);
  }
}

TEST_CASE("a sweep prints 80% confidence intervals, and its JSON keeps the 95% ones beside them") {
  const SweepBox box;
  const auto best = nlohmann::json::parse(box.read("plain/sweep.json"))["best"][0];
  const auto pause_total = [&](const char* part) { return best[part]["pause_total_ms"].get<double>(); };
  // Student's t for two seeds.
  CHECK(pause_total("ci80") / pause_total("ci95") == near(3.077684 / 12.706205, 1e-3));

  const std::string text = box.shell(small_sweep + "--out plain").out;
  const double percent = 100 * pause_total("ci80") / pause_total("mean");
  check_holds(text, "80% confidence interval");
  check_holds(text, fmt::format("ms +-{:.{}f}%", percent, percent < 1 ? 1 : 0));
}

TEST_CASE("a sweep's files are the same for any number of jobs, from its own plan, and from shards") {
  const SweepBox box;
  box.shell(small_sweep + "--jobs 5 --out five");
  box.check_same_as_plain("five");
  box.run("sweep plain/plan.yaml --out planned");
  box.check_same_as_plain("planned");

  box.shell(small_sweep + "--shard 1/3; " + small_sweep + "--shard 3/3");
  const ProgramResult early = box.run("merge heapcast-out --out whole");
  CHECK(early.status == 2);
  check_holds(early.err, "shard 2/3 is missing");
  CHECK(!box.has("whole"));
  box.shell(small_sweep + "--shard 2/3 --out second");
  CHECK(box.run("merge second heapcast-out --out whole").status == 0);
  box.check_same_as_plain("whole");

  box.shell(small_sweep + "--shard 2/3 --seed 9 --out foreign");
  check_holds(box.run("merge heapcast-out foreign --out mixed").err,
              "foreign holds a sweep of another scenario");
  check_holds(box.run("merge heapcast-out second --out second --replace").err, "is one of the shards");
}

TEST_CASE("after a signal or a full disk, the same sweep carries on to the same files") {
  const SweepBox box;
  const std::string longer = small_sweep + "--set workload.repeat=30 --jobs 2 ";
  box.shell(longer + "--out plain --replace");
  const std::string into = longer + "--out ";
  for (const std::string signal : {"KILL", "INT"}) {
    const ProgramResult stopped =
        box.signal_when(into + signal, "grep -qs '^9' " + signal + "/journal.tsv", signal);
    CHECK(stopped.status == (signal == "KILL" ? 137 : 1));
    CHECK(!box.has(signal + "/results.csv"));
    check_holds(box.shell(into + signal).err, "runs are done already");
    box.check_same_as_plain(signal);
  }

  const ProgramResult full = box.shell("ulimit -f 8; " + longer + "--out full");
  CHECK(full.status == 1);
  check_holds(full.err, "the same command carries on");
  CHECK(box.shell(longer + "--out full").status == 0);
  box.check_same_as_plain("full");
}

TEST_CASE("a sweep that cannot run is refused before it writes anything") {
  const SweepBox box;
  const std::string before = box.read("plain/results.csv");
  box.write("plan.yaml", "mine");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"--seed 2 --out plain", "plain holds a sweep of another scenario"},
      {"--vary workload.repeat=1..10000 --vary workload.threads=1..100", "24,000,000 points"},
      {"--vary heuristics.tenuring=hotspot,nobody", "there is no 'nobody'"},
      {"--vary heap=1g", "set the same thing"},
      {"--minimize speed", "unknown metric"},
      {"--shard 0/2", "K from 1"},
      {"--out .", "would replace ./plan.yaml"},
  };
  for (const auto& [options, message] : cases) {
    const ProgramResult result = box.shell(small_sweep + options);
    CHECK(result.status == 2);
    check_holds(result.err, message);
  }
  check_holds(box.shell("PATH=/nowhere " + small_sweep + "--slurm 2").err, "needs Slurm's sbatch");
  CHECK(box.list("") == std::vector<std::string>{"plain", "plan.yaml", "s.yaml"});
  CHECK(box.read("plain/results.csv") == before);
}

}  // namespace heapcast::testing
