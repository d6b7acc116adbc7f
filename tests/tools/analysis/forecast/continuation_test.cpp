#include "tools/analysis/forecast/continuation.hpp"

#include <doctest/doctest.h>

#include "models/simulate.hpp"
#include "support/gc_logs.hpp"
#include "support/near.hpp"
#include "tools/analysis/fit/calibrate.hpp"
#include "tools/analysis/forecast/leak_outlook.hpp"
#include "tools/collectors/parts/runs/summarized_run.hpp"
#include "tools/formats/scenario/scenario_file.hpp"

namespace heapcast::continuation_test {

using testing::near;

Scenario fitted_to(const std::string& name, std::optional<Duration> until = std::nullopt) {
  return calibrate(read_gc_logs({testing::recorded_log_path(name)}), {.to = until, .jobs = 2}).scenario;
}

const Scenario& written() {
  static const Scenario scenario = parse_scenario(R"(
jvm: {flags: -Xmx1g}
workload:
  kind: statistical
  populations:
    - {name: sessions, lifetime: fixed, mean: 2s, share: 10%}
    - {name: cache, lifetime: cache, capacity: 50m, share: 20%}
  phases: [{duration: 1s, allocation_rate: 10m/s, metaspace_loaded: 5m}, {duration: 9s, allocation_rate: 100m/s}]
)");
  return scenario;
}

TEST_CASE("a written program goes on with its last phase, or ends early") {
  const RunEnd longer = simulate(continued(written(), seconds(25)), {});
  CHECK(longer.program_time == seconds(25));
  CHECK(to_mib(longer.allocated) == near(2410, 0.001));
  CHECK(to_mib(simulate(continued(written(), seconds(3)), {}).allocated) == near(210, 0.001));
  const Scenario reread = parse_scenario(write_scenario(continued(written(), seconds(25))));
  CHECK(simulate(reread, {}).time == longer.time);
}

TEST_CASE("with more traffic, sessions grow and a cache does not") {
  CHECK(to_mib(simulate(written(), {}).reachable) == near(20 + 50 + 1, 0.03));
  const RunEnd busier = simulate(with_traffic(written(), 2), {});
  CHECK(to_mib(busier.reachable) == near(40 + 50 + 1, 0.03));
  CHECK(to_mib(busier.allocated) == near(2 * 910, 0.001));
}

TEST_CASE("a real server with sessions is foreseen at 1.39 times the traffic") {
  // The real run had 158 MiB after GC, where the logged one has 109.
  const Summary busier = summarize_run(with_traffic(fitted_to("tomcat-sessions"), 1.39));
  CHECK(to_mib(busier.mean_heap_after.value()) == near(158, 0.15));
}

TEST_CASE("a fitted program stays level beyond its log, unless it leaks") {
  const Scenario level = fitted_to("leak-plateau", seconds(12));
  const RunEnd later = simulate(continued(level, seconds(120)), {});
  CHECK(later.outcome == Outcome::completed);
  CHECK(later.reachable.real() == near(simulate(level, {}).reachable.real(), 0.15));

  // The real run ended after 42 s.
  Scenario leaking = fitted_to("leak-parallel", seconds(15));
  CHECK(simulate(continued(leaking, seconds(120)), {}).outcome == Outcome::out_of_memory);
  leaking.jvm.flags = add_flags(leaking.jvm.flags, {"-Xmx1g"});
  const double soon = foresee_leak(leaking, 2).out_of_memory.value().value;
  leaking.fit.leak /= 1000;
  CHECK(foresee_leak(leaking, 2).out_of_memory.value().value == near(1000 * soon, 0.5));
}

}  // namespace heapcast::continuation_test
