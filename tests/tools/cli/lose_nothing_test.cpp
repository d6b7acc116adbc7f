#include "support/messages.hpp"
#include "support/program.hpp"
#include "tools/support/text.hpp"

namespace heapcast::testing::lose_nothing_test {

struct Box : Sandbox {
  Box() {
    write("s.yaml",
          "jvm: {flags: -Xms64m -Xmx64m}\nworkload:\n  kind: statistical\n"
          "  populations: [{name: cache, lifetime: cache, capacity: 9m, share: 5%}]\n"
          "  phases: [{duration: 2s, allocation_rate: 200m/s}]\n");
  }
  void must(const std::string& commands) const {
    const ProgramResult result = shell("set -e; h() { \"$HEAPCAST\" \"$@\"; }\n" + commands);
    REQUIRE_MESSAGE(result.status == 0, commands, result.err);
  }
  void refuses(const std::string& arguments, const std::string& message) const {
    const ProgramResult result = run(arguments);
    CHECK_MESSAGE(result.status == 2, arguments);
    check_holds(result.err, message);
  }
};

TEST_CASE("no command replaces a file that it did not write, without --replace") {
  const Box box;
  box.must("h run s.yaml --out own");
  const std::vector<std::pair<std::string, std::string>> writers{
      {"run s.yaml", "gc.log"},
      {"run s.yaml", "alloc.collapsed"},
      {"whatif s.yaml", "whatif.html"},
      {"validate s.yaml own/gc.log", "validate.html"},
      {"regions own/regions.log", "regions.html"},
      {"diff own own", "diff.md"},
      {"survival s.yaml --seeds 1", "survival.json"},
      {"sweep s.yaml --seeds 2", "results.csv"},
      {"sweep s.yaml --seeds 2", "plan.yaml"},
      {"sweep s.yaml --seeds 2", "journal.tsv"},
      {"init", "kmeans.yaml"}};
  for (const auto& writer : writers) {
    box.must("rm -rf o; mkdir o; echo mine >o/" + writer.second);
    box.refuses(writer.first + " --out o", writer.second);
    CHECK(box.list("o") == std::vector{writer.second});
    CHECK(box.read("o/" + writer.second) == "mine\n");
    box.must("h " + writer.first + " --out o --replace");
    CHECK(box.read("o/" + writer.second) != "mine\n");
  }
  box.must("echo mine >own/gc.log");  // in place, as a JVM would
  box.refuses("run s.yaml --out own", "was changed after heapcast wrote it");
}

TEST_CASE("an input is never replaced, and a glob after --out costs no log") {
  const Box box;
  box.must(
      "h run s.yaml --out o; cp o/gc.log o/gc.log.0; cp s.yaml scenario.yaml; cp s.yaml plan.yaml; echo "
      "-Xmx64m >pauses.csv");
  const std::string log = box.read("o/gc.log");
  box.refuses("calibrate --out o/gc.log*", "a file that calibrate did not write");
  box.refuses("calibrate o/gc.log --out o/gc.log --replace", "another input");
  box.refuses("calibrate - --out o/gc.log --replace <o/gc.log", "another input");
  box.refuses("run scenario.yaml --out . --replace", "which is an input");
  box.refuses("run s.yaml --jvm-flags-file pauses.csv --outputs pauses --out . --replace",
              "which is an input");
  box.refuses("sweep plan.yaml --seeds 2 --out . --replace", "which is its input");
  CHECK(box.read("o/gc.log") == log);
}

TEST_CASE("a rerun replaces heapcast's own results, also in a copy of their folder") {
  const Box box;
  const std::string all =
      "h run s.yaml --out $o; h diff $o $o --out $o; h survival s.yaml --seeds 1 --out $o\n"
      "h sweep s.yaml --seeds 2 --out $o; h calibrate $o/gc.log --out $o/fitted.yaml\n";
  box.must("o=first; " + all + "cp -r first copy; o=copy; " + all);
  box.must("echo '# edited' >>first/scenario.yaml; h run first/scenario.yaml --seed 5 --out first");
  check_holds(box.read("first/scenario.yaml"), "seed: 5");
}

TEST_CASE("--out is checked before the input is read") {
  const Box box;
  for (const std::string command :
       {"calibrate", "whatif", "survival", "regions", "diff a", "validate a", "merge"})
    box.refuses(command + " absent.log --out s.yaml/inner/x", "cannot make the folder");
}

TEST_CASE("the page is written although standard output is closed") {
  const Box box;
  CHECK(box.run("whatif s.yaml --out closed >&-").status == 1);
  CHECK(box.read("closed/whatif.html").starts_with("<!doctype"));
  // A pipe whose reader has gone.
  box.must("mkfifo p; exec 3<>p 4>p 3<&-; h whatif s.yaml --out piped >&4");
  CHECK(box.read("piped/whatif.html") == box.read("closed/whatif.html"));
  box.must("h sweep s.yaml --seeds 2 --out plain");
  box.run("sweep s.yaml --seeds 2 --out mute >&- 2>&-");
  CHECK(box.read("mute/results.csv") == box.read("plain/results.csv"));
  CHECK(box.read("mute/journal.tsv").size() == box.read("plain/journal.tsv").size());
}

TEST_CASE("a line break in then_collect, and a quote that is never closed, are refused with their line") {
  const Box box;
  box.write("a.yaml",
            "workload:\n  kind: statistical\n  phases:\n    - {duration: 1s, allocation_rate: 1m/s, "
            "then_collect: \"a\\nb\"}\n");
  box.refuses("run a.yaml", "a.yaml:4:");
  box.refuses(R"(run s.yaml --set 'workload.phases.0.then_collect="a\rb"')", "line break");
  for (const std::string rest : {"\"-Xmx256m\n  jdk: 17\n", "'-Xmx256m\n  jdk: 17"}) {
    box.write("q.yaml", "workload: {kind: kmeans}\njvm:\n  flags: " + rest);
    box.refuses("run q.yaml", "q.yaml:3: a quote opens here");
  }
}

TEST_CASE("an empty journal is one with no runs") {
  const Box box;
  box.must("h sweep s.yaml --seeds 2 --out o; cp o/results.csv whole; : >o/journal.tsv; : >o/plan.yaml");
  box.refuses("merge o", "holds no runs");
  box.must("h sweep s.yaml --seeds 2 --out o; cmp whole o/results.csv; h merge o --out again");
  box.must(
      "for k in 1 2; do h sweep s.yaml --seeds 2 --shard $k/2; done; : "
      ">heapcast-out/shard-2-of-2/journal.tsv");
  box.refuses("merge heapcast-out", "shard 2/2 is missing");
}

TEST_CASE("sbatch options of the user's leave the merge waiting for the shards") {
  const Box box;
  box.write("sbatch", "#!/bin/sh\necho \"$SBATCH_ARRAY_INX$*\" >>calls; echo 7\n");
  const std::string submit =
      "chmod +x sbatch; rm -f calls; export PATH=$PWD:$PATH SBATCH_ARRAY_INX=3\n"
      "\"$HEAPCAST\" sweep s.yaml --seeds 4 --slurm 2 --sbatch=--time=9 ";
  for (const std::string options :
       {"--sbatch=--dependency=afterok:5 --sbatch=--array=1-2%1",
        "--sbatch=-d --sbatch=afterok:5 --sbatch=-a%1", "--sbatch=--dep=afterok:5 --sbatch=--array=%1"}) {
    box.must(submit + options);
    const auto calls = split(box.read("calls"), '\n');
    CHECK(calls.at(0).starts_with("--parsable --dependency=afterok:5 --array=1-2%1 "));
    CHECK(calls.at(1).starts_with("--parsable --dependency=afterany:7 --job-name"));
    check_holds(calls[1], ".log --time=9 /");
  }
  check_holds(box.shell(submit + "--sbatch=--array=0-9").err, "would not run the 2 shards");
  CHECK(!box.has("calls"));
}

}  // namespace heapcast::testing::lose_nothing_test
