#include <doctest/doctest.h>

#include <algorithm>

#include "models/jvm/flag_value.hpp"
#include "models/jvm/flag_words.hpp"
#include "models/jvm/jvm.hpp"
#include "sim/core/input_error.hpp"
#include "sim/core/spelling.hpp"

namespace heapcast::flags_test {

using Words = std::vector<std::string>;

Jvm start(const std::string& flags, int jdk = 25) {
  return Jvm({.jdk = jdk, .flags = split_flags(flags)});
}

/// Empty if the JVM starts.
std::string refusal(const std::string& flags, int jdk = 25) {
  try {
    start(flags, jdk);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

bool holds(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

bool warns(const Jvm& jvm, std::string_view part) {
  return std::any_of(jvm.warnings().begin(), jvm.warnings().end(),
                     [&](const auto& text) { return holds(text, part); });
}

struct ObservedSizes {
  int jdk;
  const char* flags;
  std::int64_t largest, initial, least, region, parallel, concurrent;
  bool compressed;
};

TEST_CASE("heap, region and worker sizes are those that real JVMs print") {
  // From -XX:+PrintFlagsFinal on 17.0.15, 21.0.10 and 25.0.2.
  // clang-format off
  const std::vector<ObservedSizes> rows{
    {17, "-XX:+UseG1GC -XX:MaxRAM=96m -XX:ActiveProcessorCount=1",
     50331648, 8388608, 8388608, 1048576, 1, 1, true},
    {21, "-XX:+UseG1GC -XX:MaxRAM=250m -XX:ActiveProcessorCount=2",
     132120576, 8388608, 8388608, 1048576, 2, 1, true},
    {25, "-XX:+UseG1GC -XX:MaxRAM=9000m -XX:ActiveProcessorCount=9",
     2359296000, 148897792, 8388608, 2097152, 8, 2, true},
    {17, "-XX:+UseG1GC -XX:MaxRAM=33g -XX:ActiveProcessorCount=14",
     8858370048, 553648128, 8388608, 8388608, 11, 3, true},
    {21, "-XX:+UseG1GC -XX:MaxRAM=126g -XX:ActiveProcessorCount=48",
     33822867456, 2113929216, 16777216, 16777216, 33, 8, false},
    {25, "-XX:+UseG1GC -XX:MaxRAM=512g -XX:ActiveProcessorCount=128",
     137438953472, 8589934592, 33554432, 33554432, 83, 21, false},
    {17, "-XX:+UseG1GC -XX:MaxRAM=8g -XX:ActiveProcessorCount=4 -Xmx1001m -Xms333m",
     1050673152, 350224384, 350224384, 1048576, 4, 1, true},
    {25, "-XX:+UseG1GC -XX:MaxRAM=8g -XX:ActiveProcessorCount=4 -Xms9g",
     9663676416, 9663676416, 9663676416, 8388608, 4, 1, true},
    {21, "-XX:+UseG1GC -XX:MaxRAM=8g -XX:ActiveProcessorCount=4 -Xmx32736m",
     34326183936, 134217728, 16777216, 16777216, 4, 1, false},
    {25, "-XX:+UseG1GC -XX:MaxRAM=8g -XX:ActiveProcessorCount=4 -Xmx32736m",
     34326183936, 134217728, 16777216, 16777216, 4, 1, true},
    {25, "-XX:+UseG1GC -XX:MaxRAM=4g -XX:ActiveProcessorCount=4 -XX:MaxRAMPercentage=75",
     3221225472, 67108864, 8388608, 2097152, 4, 1, true},
    {21, "-XX:+UseG1GC -XX:MaxRAM=4g -XX:ActiveProcessorCount=4 -XX:G1HeapRegionSize=3m",
     1073741824, 67108864, 8388608, 4194304, 4, 1, true},
    {17, "-XX:+UseShenandoahGC -XX:MaxRAM=96m -XX:ActiveProcessorCount=1",
     50331648, 6815744, 6815744, 262144, 1, 1, true},
    {21, "-XX:+UseShenandoahGC -XX:MaxRAM=9000m -XX:ActiveProcessorCount=14",
     2359296000, 147849216, 7340032, 1048576, 7, 3, true},
    {25, "-XX:+UseShenandoahGC -XX:MaxRAM=512g -XX:ActiveProcessorCount=128",
     137438953472, 8589934592, 33554432, 33554432, 64, 32, false},
    {25, "-XX:+UseShenandoahGC -XX:MaxRAM=8g -XX:ActiveProcessorCount=2 -Xmx1001m -XX:ConcGCThreads=3",
     1049624576, 134217728, 6815744, 262144, 3, 3, true},
  };
  // clang-format on
  for (const auto& row : rows) {
    INFO(row.jdk, " ", std::string(row.flags));
    const Jvm jvm = start(row.flags, row.jdk);
    CHECK(jvm.integer("MaxHeapSize") == row.largest);
    CHECK(jvm.integer("InitialHeapSize") == row.initial);
    CHECK(jvm.integer("MinHeapSize") == row.least);
    CHECK(jvm.integer(jvm.collector() == CollectorKind::g1 ? "G1HeapRegionSize" : "ShenandoahRegionSize") ==
          row.region);
    CHECK(jvm.integer("ParallelGCThreads") == row.parallel);
    CHECK(jvm.integer("ConcGCThreads") == row.concurrent);
    CHECK(jvm.enabled("UseCompressedOops") == row.compressed);
  }
}

TEST_CASE("without RAM flags, memory counts up to 128 GiB and references stay compressed") {
  CHECK(Jvm({.memory = Bytes(25'273'536'512)}).integer("MaxHeapSize") == 6'320'816'128);
  const Jvm large({.memory = gib(1024)});
  CHECK(large.size("MaxHeapSize") == gib(30) - mib(32));
  CHECK(large.size("InitialHeapSize") == gib(2));
  CHECK(large.enabled("UseCompressedOops"));
}

TEST_CASE("flags settle each other") {
  const Jvm young = start("-Xmx1g -Xmn333m -XX:NewRatio=3 -XX:MaxGCPauseMillis=50");
  CHECK((young.given("NewSize") && young.given("MaxNewSize") && !young.given("NewRatio")));
  CHECK(young.integer("GCPauseIntervalMillis") == 51);
  CHECK(start("-XX:+NeverTenure").integer("MaxTenuringThreshold") == 16);
  CHECK(start("-XX:+NeverTenure -XX:+AlwaysTenure").integer("MaxTenuringThreshold") == 0);
  CHECK(start("-Xmx1g", 21).integer("G1EagerReclaimRemSetThreshold") == 12);
  CHECK(start("-XX:MaxRAMFraction=2", 17).size("MaxHeapSize") == gib(12));

  const Jvm compact = start(
      "-XX:+UseShenandoahGC -XX:ShenandoahGCHeuristics=compact -XX:+UnlockExperimentalVMOptions "
      "-XX:ShenandoahGarbageThreshold=40");
  CHECK(compact.integer("ShenandoahGarbageThreshold") == 40);
  CHECK(compact.integer("ShenandoahAllocationThreshold") == 10);
  CHECK(compact.enabled("ExplicitGCInvokesConcurrent"));
  CHECK_FALSE(start("-XX:+UseShenandoahGC -Xms1g -Xmx1g").enabled("ShenandoahUncommit"));
}

TEST_CASE("a refusal names its cause") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"-XX:G1ReservePercent=51", "0..50"},
      {"-XX:G1NewSizePercent=30 -XX:+UnlockExperimentalVMOptions", "before it"},
      {"-Xms2g -Xmx1g", "(-Xms) is larger than"},
      {"-Xmx512", "unit"},
      {"-Xmx1.5g", "whole number"},
      {"-Xmx$HEAP", "variable"},
      {"-Xmx99999999999999999999999g", "whole number"},
      {"Xmx4g", "not a JVM flag"},
      {"\u2013Xmx4g", "not a JVM flag"},
      {"exec java -Xmx4g", "'exec'"},
      {"-XX:", "not a JVM flag"},
      {"-XX:UseG1GC", "-XX:+UseG1GC"},
      {"-XX:+MaxGCPauseMillis=5", "=VALUE"},
      {"-XX:MaxGCPauseMilis=50", "did you mean MaxGCPauseMillis"},
      {"-XX:ParallelGCThread=4", "did you mean ParallelGCThreads"},
      {"-XX:MaxRAMFraction=2", "JDK 25"},
      {"-XX:+UseG1GC -XX:+UseShenandoahGC", "one collector"},
      {"-XX:+UseZGC -XX:ConcGCThreads=0", "ConcGCThreads"},
      {"-XX:+UseConcMarkSweepGC", "CMS"},
      {"-XX:+UseShenandoahGC -XX:ShenandoahGCMode=passive", "UnlockDiagnostic"},
      {"-XX:ParallelGCThreads=4097", "4096"},
      {"-Xmx300g -XX:G1HeapRegionSize=1m", "262144"},
      {"-Xmx9t", "8t"},
  };
  for (const auto& [flags, cause] : cases) {
    const std::string message = refusal(flags);
    INFO(message);
    CHECK(holds(message, cause));
  }
  CHECK(holds(refusal("", 7), "JDK 7"));
  CHECK(refusal("-XX:MaxRAMFraction=2 -XX:+IgnoreUnrecognizedVMOptions").empty());
  CHECK(refusal("-XX:+UseZGC -XX:-UseZGC").empty());
}

TEST_CASE("warnings") {
  CHECK(
      start("java -server -Da=b -Xss1m -cp lib --add-opens a/b=c -XX:+TieredCompilation -jar a.jar --port 80")
          .warnings()
          .empty());
  CHECK(warns(start("-XX:+UseStringDeduplication"), "not modelled"));
  CHECK(warns(start("-XX:-UseTLAB"), "not modelled"));
  CHECK(warns(start("-XX:+Frobnicate"), "not a flag that heapcast knows"));
  CHECK(warns(start("-Xmn1g -XX:MaxGCPauseMillis=50"), "fixes the young generation"));
  CHECK(warns(start("-XX:InitiatingHeapOccupancyPercent=30"), "-G1UseAdaptiveIHOP"));
  CHECK(warns(start("-XX:+UseShenandoahGC -XX:MaxGCPauseMillis=50"), "no effect under Shenandoah"));
  CHECK(warns(start("-jar a.jar -Xmx1g"), "goes to the program"));
  CHECK(warns(start("-XX:+PrintGCDateStamps"), "would not start"));
  CHECK(warns(start("", 15), "JDK 17"));
  CHECK(start("", 26).jdk() == 25);
}

TEST_CASE("every flag's default is in its range, and can be given") {
  for (const auto& flag : flag_table()) {
    INFO(flag.name);
    int jdks = 0;
    for (const int jdk : modelled_jdks) {
      const auto value = flag.default_for(jdk);
      if (!value) continue;
      ++jdks;
      CHECK(in_domain(flag.domain, *value));
      const std::string text =
          flag_value_text(flag.domain.type, start("", jdk).settings().find(flag.name)->second.value);
      if (text == "unlimited" || flag.name == "GCPauseIntervalMillis") continue;
      CHECK(Jvm({.jdk = jdk, .flags = flag_word(flag.name, text)}).given(flag.name));
    }
    CHECK(jdks > 0);
  }
}

TEST_CASE("flags split and join as in a shell") {
  const Words words{"-Da=b c", "it's", "-Xlog:gc*", "", "C:\\logs"};
  CHECK(split_flags("-Da=\"b c\" \\\r\n it\\'s\t'-Xlog:gc*' '' C:\\logs") == words);
  CHECK(split_flags(join_flags(words)) == words);
  CHECK_THROWS_AS(split_flags("-Da=\"b"), InputError);
}

TEST_CASE("added flags win") {
  const auto added = [](const char* base, const char* more) {
    return join_flags(add_flags(split_flags(base), split_flags(more)));
  };
  CHECK(added("-Xms4g -Xmx4g", "-Xmx2g") == "-Xms2g -Xmx2g");
  CHECK(added("-Xms4g -Xmx4g", "-Xmx8g") == "-Xms4g -Xmx8g");
  CHECK(added("-XX:MaxHeapSize=1g", "-Xms2g") == "-XX:MaxHeapSize=2g -Xms2g");
  CHECK(added("-XX:+UseParallelGC -Xmx1g", "-XX:+UseShenandoahGC") == "-Xmx1g -XX:+UseShenandoahGC");
  // JDK 8 would end with "Conflicting collector combinations".
  CHECK(added("-XX:+UseConcMarkSweepGC -XX:+UseParNewGC", "-XX:+UseG1GC") == "-XX:+UseG1GC");
  CHECK(added("-XX:+UseParallelOldGC", "-XX:+UseSerialGC") == "-XX:+UseSerialGC");
  CHECK(added("-XX:+UseParNewGC", "-Xmx1g") == "-XX:+UseParNewGC -Xmx1g");
  CHECK(added("-Xmx1g -jar a.jar", "-Xmx2g") == "-jar -Xmx2g a.jar");
  CHECK(added("-Xmx1g", "-Xms4g -Xmx2g") == "-Xms4g -Xmx2g");
}

TEST_CASE("a sweep axis becomes flag words") {
  CHECK(flag_word("Xmx", "4g") == Words{"-Xmx4g"});
  CHECK(flag_word("G1UseAdaptiveIHOP", "false") == Words{"-XX:-G1UseAdaptiveIHOP"});
  CHECK(flag_word("G1NewSizePercent", "9") ==
        Words{"-XX:+UnlockExperimentalVMOptions", "-XX:G1NewSizePercent=9"});
  CHECK_THROWS_AS(flag_word("G1UseAdaptiveIHOP", "maybe"), InputError);
  CHECK_THROWS_AS(flag_word("Xmz", "4g"), InputError);
}

TEST_CASE("text that holds no flag at all is refused") {
  CHECK(holds(refusal("big heap"), "begin with 'big'"));
  CHECK(refusal("java Main argument").empty());
}

TEST_CASE("the nearest name is offered only if it is near") {
  CHECK(edit_distance("pionts", "Points") == 1);
  CHECK(edit_distance("kitten", "sitting") == 3);
  CHECK(nearest_name("thread", {"points", "threads"}).value_or("") == "threads");
  CHECK_FALSE(nearest_name("zebra", {"points", "threads"}).has_value());
}

}  // namespace heapcast::flags_test
