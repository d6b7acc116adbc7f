#include "support/messages.hpp"
#include "support/program.hpp"

namespace heapcast::testing {

TEST_CASE("help and the version go to standard output") {
  const Sandbox box;
  for (const char* arguments : {"--help", "help run", "run --help", "init -h"}) {
    const ProgramResult result = box.run(arguments);
    CHECK(result.status == 0);
    check_holds(result.out, "Examples:");
  }
  CHECK(box.run("--version").out == "heapcast " HEAPCAST_VERSION "\n");
}

TEST_CASE("bash completes commands, and the options of the command that is typed") {
  const Sandbox box;
  box.write("try", R"(source <("$1" completion bash)
offer() { COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _heapcast; echo "${COMPREPLY[*]}"; }
offer heapcast wh
offer heapcast tune gc.log --mi
offer heapcast schema --
offer heapcast tune gc
offer heapcast --v
offer heapcast completion z
offer heapcast init small
)");
  CHECK(box.shell(R"(bash try "$HEAPCAST")").out ==
        "whatif\n--minimize\n--help --markdown\n\n--version\nzsh\nsmall-pod\n");
  check_holds(box.run("completion fish").out, "_is tune' -l minimize -r -d");
  CHECK(box.run("completion zsh").out.starts_with("#compdef heapcast\n"));
  check_holds(box.run("completion bsh").err, "did you mean 'bash'?");
}

TEST_CASE("the man page has each command's options, with hyphens that can be pasted") {
  const std::string page = Sandbox().run("manual").out;
  check_holds(page, ".SS whatif\n");
  check_holds(page, R"(\-\-time\-limit\fR \fI\&TIME)");
}

TEST_CASE("a run shows the class table only if the scenario declares classes") {
  const Sandbox box;
  box.write("plain.yaml", "workload: {kind: kmeans, points: 1000, loops: 1}\n");
  box.write("classes.yaml",
            box.read("plain.yaml") + "class_loaders: [{name: app, classes: [{name: Cart}]}]\n");
  CHECK(box.run("run plain.yaml --outputs summary").out.find("Class table") == std::string::npos);
  check_holds(box.run("run classes.yaml --outputs summary").out, "Class table");
}

TEST_CASE("a bad command line exits with 2, says why, and writes nothing") {
  const Sandbox box;
  box.write("k.yaml", "workload: {kind: kmeans}\n");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "no command"},
      {"rnu", "did you mean 'run'?"},
      {"run", "SCENARIO is missing"},
      {"run k.yaml k.yaml", "unexpected word"},
      {"run none.yaml", "none.yaml"},
      {"run k.yaml --output log", "did you mean '--outputs'?"},
      {"run k.yaml --outputs sumary", "did you mean 'summary'?"},
      {"run k.yaml -json", "two dashes"},
      {"run k.yaml --seed", "seed"},
      {"run k.yaml --out --json", "out"},
      {"run k.yaml --seed 1 --seed 2", "twice"},
      {"run k.yaml --memory 16", "--memory: '16' needs a unit"},
      {"run k.yaml --set workload.points", "PATH=VALUE"},
      {"run k.yaml --set workload.points=-1", "out of range"},
      {"run k.yaml -XX:+UseConcMarkSweepGC", "CMS"},
      {"run k.yaml --out k.yaml/inside", "cannot make the folder"},
  };
  for (const auto& [arguments, message] : cases) {
    const ProgramResult result = box.run(arguments);
    CHECK(result.status == 2);
    CHECK(result.out.empty());
    check_holds(result.err, message);
  }
  CHECK(box.list("") == std::vector<std::string>{"k.yaml"});
}

TEST_CASE("results that cannot be written are an error") {
  const ProgramResult result = Sandbox().run("schema >/dev/full");
  CHECK(result.status == 1);
  check_holds(result.err, "cannot write to standard output");
}

TEST_CASE("init copies a scenario, and keeps a file that is there") {
  const Sandbox box;
  CHECK(box.shell(R"("$HEAPCAST" init && cmp kmeans.yaml "$SOURCE/scenarios/kmeans.yaml")").status == 0);
  box.write("kmeans.yaml", "mine");
  CHECK(box.run("init kmeans").status == 2);
  CHECK(box.read("kmeans.yaml") == "mine");
  check_holds(box.run("init kmaens").err, "did you mean 'kmeans'?");
}

}  // namespace heapcast::testing
