#include <nlohmann/json.hpp>

#include "sim/core/units.hpp"
#include "support/messages.hpp"
#include "support/program.hpp"

namespace heapcast::testing::flag_cases_test {

const std::string cases = "\"$SOURCE\"/tests/tools/cli/flag_files/";

struct Settings {
  nlohmann::json json;

  explicit Settings(const std::string& file, const std::string& options = "--jdk 21") {
    const ProgramResult result =
        Sandbox().run("flags --json " + options + " --jvm-flags-file " + cases + file);
    REQUIRE_MESSAGE(result.status == 0, file, result.err);
    json = nlohmann::json::parse(result.out);
  }
  std::int64_t operator[](const char* flag) const { return json["flags"][flag]; }
  Bytes heap() const { return Bytes((*this)["MaxHeapSize"]); }
  bool given(const std::string& flag) const {
    return std::count(json["given"].begin(), json["given"].end(), flag) > 0;
  }
  std::string warnings() const { return json["warnings"].dump(); }
};

TEST_CASE("a heap of 3g and a goal of 100 ms are read from each form of file") {
  for (const std::string file :
       {"key-equals-first-flag.properties", "jcmd-vm-flags.txt", "J-prefix.ini", "argline.xml",
        "print-flags-final.txt", "heap-in-own-key.sh", "one-flag-per-key.conf"}) {
    INFO(file);
    const Settings settings(file);
    CHECK(settings.heap() == gib(3));
    CHECK(settings["MaxGCPauseMillis"] == 100);
  }
  CHECK(Settings("one-flag-per-key.conf").given("AlwaysPreTouch"));
  check_holds(Settings("heap-in-own-key.sh").warnings(), ":1: SOLR_HEAP is assumed to mean -Xmx3g");
}

TEST_CASE("the values that a running JVM chose are kept, and are not treated as set by you") {
  for (const std::string file : {"jcmd-vm-flags.txt", "print-flags-final.txt"}) {
    const Settings settings(file);
    CHECK(settings.json["given"] == nlohmann::json{"UseG1GC", "MaxHeapSize", "MaxGCPauseMillis"});
    CHECK(settings["InitialHeapSize"] == 396361728);
    CHECK(settings["MaxNewSize"] == 1931476992);
  }
}

TEST_CASE("of a driver and an executor, one must be chosen") {
  const ProgramResult both = Sandbox().run("flags --jvm-flags-file " + cases + "spark-defaults.conf");
  CHECK(both.status == 2);
  check_holds(both.err, "more than one JVM");
  const Settings driver("spark-defaults.conf:driver");
  CHECK(driver.heap() == gib(2));
  CHECK(driver["MaxGCPauseMillis"] == 50);
  for (const std::string file : {"spark-defaults.conf:5", "spark-submit.sh"}) {
    const Settings executor(file);
    CHECK(executor.heap() == gib(12));
    CHECK(executor["MaxGCPauseMillis"] == 200);
    CHECK(executor["InitiatingHeapOccupancyPercent"] == 35);
    CHECK(executor["G1HeapRegionSize"] == mib(16).count());
  }
}

TEST_CASE("a script gives the heap that a real JVM has under it") {
  CHECK(Settings("mx-alias.txt").heap() == gib(2));
  CHECK(Settings("mx-alias.txt")["InitialHeapSize"] == gib(1).count());
  CHECK(Settings("flags-inside-a-property.sh").heap() == gib(4));
  CHECK(Settings("two-exports.sh").heap() == gib(4));
  const Settings unused("variable-never-used.sh");
  CHECK(unused.heap() == gib(6));
  check_holds(unused.warnings(), ":1: not used: -Xmx4g; the java command of line 2 never passes JAVA_OPTS");
}

TEST_CASE("a settings file is read by itself, and where a flag names it") {
  const Settings settings("flags-file.hotspotrc");
  CHECK(settings.heap() == gib(1));
  CHECK(settings["MaxGCPauseMillis"] == 50);
  CHECK(settings["G1NewSizePercent"] == 20);
  const Sandbox box;
  box.write("rc", "MaxHeapSize=1g NewRatio=5");
  box.write("more", "-XX:MaxGCPauseMillis=7");
  box.write("args", "-Xmx2g -XX:Flags=rc -XX:VMOptionsFile=more");
  box.write("start", "java @args Main @absent");
  const auto flags = nlohmann::json::parse(box.run("flags --json --jvm-flags-file start").out)["flags"];
  CHECK(flags["MaxHeapSize"] == gib(2).count());
  CHECK(flags["NewRatio"] == 5);
  CHECK(flags["MaxGCPauseMillis"] == 7);
}

TEST_CASE("a percentage is taken of the limit, or says what was assumed") {
  CHECK(Settings("memory-limit.yaml").heap() == gib(2));
  CHECK(Settings("memory-limit.yaml", "--memory 8g").heap() == gib(4));
  const Sandbox box;
  check_holds(box.run("flags -XX:MaxRAMPercentage=50").err, "assumed to be 24g");
  CHECK(box.run("flags -XX:MaxRAMPercentage=50 --memory 24g").err == "");
}

TEST_CASE("flags that stop a real JVM are named as such") {
  check_holds(Settings("d64.txt", "--jdk 17").warnings(), "JDK 17 would not start with -d64");
  const Sandbox box;
  for (const std::string flag : {"-XX:ConcurrentGCThreads=2", "-XX:MaxMetaspaceSize=256", "-Xss256",
                                 "-Xincgc", "-XX:+UseSplitVerifier", "-XX:TieredCompilation=false",
                                 "-XX:+UseJVMCICompiler", "-XX:MaxDirectMemorySize=1gb"})
    check_holds(box.run("flags --jdk 21 " + flag).err, "JDK 21 would not start");
  check_holds(box.run("flags --jdk 8 -Xlog:gc").err, "JDK 8 would not start with -Xlog:gc");
  CHECK(box.run("flags --jdk 21 -Xss1m -ea -XX:-TieredCompilation -XX:StartFlightRecording:disk=true "
                "-Xshare:off")
            .err == "");
}

TEST_CASE("a scenario's flags that stop the JVM are blamed on their line, unless they are replaced") {
  const Sandbox box;
  box.write("app.yaml",
            "workload: {kind: statistical, phases: [{duration: 1s, allocation_rate: 10m/s}]}\n"
            "jvm:\n  flags: -Xms64m -Xmx32m\n");
  for (const std::string command : {"run", "whatif", "compare", "survival", "tune --require full_gcs=0",
                                    "judge --rule young_sizing=feedback"})
    check_holds(box.run(command + " app.yaml").err, "app.yaml:3: jvm.flags: JDK 25 would not start");
  CHECK(box.run("run app.yaml --outputs none -Xmx64m").status == 0);
  CHECK(box.run("sweep app.yaml --vary Xmx=64m,128m").status == 0);
  CHECK(box.run("run app.yaml -Xms128m -Xmx48m").err.starts_with("heapcast: JDK 25 would not start"));
}

TEST_CASE("compact headers from a file shrink what a program allocates") {
  const Sandbox box;
  const auto allocated = [&](const std::string& more) {
    const std::string run =
        "run \"$SOURCE\"/scenarios/kmeans.yaml --set workload.loops=1 --outputs none --json "
        "--jvm-flags-file ";
    return nlohmann::json::parse(box.run(run + cases + "compact-headers.txt" + more).out)["allocated_bytes"]
        .get<double>();
  };
  CHECK(allocated("") < allocated(" -XX:-UseCompactObjectHeaders"));
}

}  // namespace heapcast::testing::flag_cases_test
