#include <doctest/doctest.h>

#include <cmath>

#include "models/jvm/causes.hpp"
#include "models/simulate.hpp"
#include "support/near.hpp"
#include "tools/analysis/fit/calibrate.hpp"
#include "tools/collectors/parts/logs/read_logs.hpp"
#include "tools/support/statistics.hpp"

namespace heapcast::metaspace_fit_test {
namespace {

using testing::near;

struct MetadataPauses : Observer {
  void on_pause(const PauseRecord& pause) override {
    if (pause.cause == cause::metadata && count++ == 0) first = pause.start;
  }
  int count = 0;
  Duration first;
};

// The log and the counts are of tools/dev/probe/LoadClasses.java on JDK 25. It commits a fifth more than it
// uses.
TEST_CASE("a log of steady class loading foretells the metadata collections under another MetaspaceSize") {
  const GcLog log = read_gc_logs({HEAPCAST_SOURCE_DIR "/tests/recorded/class-loading.log.gz"});
  const Scenario fitted = calibrate(log, {.flags = {{"-Xms1g", "-Xmx1g"}}}).scenario;
  const auto simulated = [&](const std::string& size, std::uint64_t seed) {
    Scenario scenario = fitted;
    scenario.seed = seed;
    scenario.jvm.flags.push_back("-XX:MetaspaceSize=" + size);
    MetadataPauses pauses;
    simulate(scenario, {&pauses});
    return pauses;
  };
  // Over several seeds, because a second crossing during marking may save a later collection.
  const auto typical_count = [&](const std::string& size) {
    std::vector<double> counts;
    for (std::uint64_t seed = 1; seed <= 15; ++seed) counts.push_back(simulated(size, seed).count);
    return median(counts);
  };
  CHECK(typical_count("64m") == 2);
  CHECK(std::abs(typical_count("8m") - 7) <= 1);

  MetadataPauses logged;
  for (const PauseRecord& pause : log.pauses) logged.on_pause(pause);
  CHECK(simulated("21m", 1).first / (logged.first - log.program_start) == near(1, 0.06));
}

}  // namespace
}  // namespace heapcast::metaspace_fit_test
