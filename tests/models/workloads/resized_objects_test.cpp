#include "models/workloads/resized_objects.hpp"

#include <doctest/doctest.h>

#include "models/scenario_warnings.hpp"
#include "support/messages.hpp"
#include "support/near.hpp"
#include "support/story.hpp"

namespace heapcast::resized_objects_test {

using testing::near;

StatisticalSpec program() {
  StatisticalSpec spec = testing::steady_program(
      1,
      {{.name = "cache", .lifetime = Lifetime::cache, .capacity = mib(100), .share = 0.2},
       {.name = "buffers", .mean = mib(10), .share = 0.3, .shape = Shape::primitive_array, .size = kib(8)},
       {.name = "tables", .mean = mib(10), .share = 0.1, .shape = Shape::reference_array, .size = kib(8)}});
  spec.layout = {.reference_share = 0.25, .mean_object = Bytes(40)};
  return spec;
}

TEST_CASE("objects grow by their references and headers, and arrays by their elements") {
  const StatisticalSpec wide = with_layout(program(), {.reference = Bytes(8)});
  CHECK(wide.populations[0].capacity == mib(125));
  CHECK(wide.populations[1].size == kib(8));
  CHECK(wide.populations[2].size == kib(16));
  CHECK(wide.phases[0].allocation_rate.per_second == near(mib(60 * 1.25 + 30 + 10 * 2).real()));
  CHECK(with_layout(program(), {.header = Bytes(8)}).populations[0].capacity == mib(90));
  CHECK(with_layout(program(), {.alignment = Bytes(16)}).populations[0].capacity == mib(110));
}

TEST_CASE("a workload that states no layout keeps its sizes, with a warning") {
  Scenario scenario{.jvm = {.flags = {"-XX:-UseCompressedOops"}}, .workload = program()};
  CHECK(warnings_of(scenario, Jvm(scenario.jvm)).empty());
  auto& spec = std::get<StatisticalSpec>(scenario.workload);
  spec.layout.reset();
  CHECK(with_layout(spec, {.reference = Bytes(8)}).populations[0].capacity == mib(100));
  testing::check_holds(warnings_of(scenario, Jvm(scenario.jvm)).at(0), "8-byte references");
}

TEST_CASE("clumps leave the volume of a population as it is, and most regions without it") {
  const auto run_with = [](std::optional<Bytes> clump) {
    return testing::story_of(
        testing::steady_program(
            20, {{.name = "kept", .lifetime = Lifetime::immortal, .share = 0.002, .clump = clump}}),
        "-XX:+UseShenandoahGC -Xms512m -Xmx512m");
  };
  const auto copying_cycles = [](const testing::RunStory& story) {
    return story.count(PauseKind::init_update_refs);
  };
  const testing::RunStory even = run_with(std::nullopt);
  const testing::RunStory clumped = run_with(kib(64));
  CHECK(clumped.cycles.back().live.value().real() == near(even.cycles.back().live.value().real(), 0.1));
  CHECK(copying_cycles(even) == std::ssize(even.cycles));
  CHECK(copying_cycles(clumped) < copying_cycles(even) / 2);
}

}  // namespace heapcast::resized_objects_test
