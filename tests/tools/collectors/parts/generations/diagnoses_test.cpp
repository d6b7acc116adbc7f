#include <doctest/doctest.h>

#include "support/story.hpp"
#include "tools/analysis/diagnosis/findings.hpp"
#include "tools/collectors/parts/runs/summarized_run.hpp"

namespace heapcast::testing::generation_diagnoses_test {

/// The finding of this title must come up, and its flags must cut the time in pauses, or else what is
/// promoted.
void check_advice(const StatisticalSpec& program, const std::string& flags, const std::string& title,
                  bool cuts_pauses = true) {
  CAPTURE(flags);
  Scenario scenario{.jvm = {.jdk = 21, .flags = split_flags(flags)}, .workload = program};
  const Jvm jvm(scenario.jvm);
  html::EvidenceObserver observer(jvm);
  const Summary before = summarize_run(scenario, {&observer});
  const std::vector<html::Finding> findings = html::make_findings(jvm, before, observer.evidence());
  const auto found = std::ranges::find(findings, title, &html::Finding::title);
  REQUIRE(found != findings.end());
  scenario.jvm.flags = add_flags(scenario.jvm.flags, found->flags);
  const Summary after = summarize_run(scenario);
  CHECK(after.outcome == Outcome::completed);
  CHECK((cuts_pauses ? after.pause_total < before.pause_total : after.promoted < before.promoted));
}

TEST_CASE("Full GCs that come back to back are ended by a larger old generation") {
  const StatisticalSpec program = steady_program(
      60, {{.name = "cache", .lifetime = Lifetime::cache, .capacity = mib(205), .share = 0.05}});
  for (const std::string collector : {"-XX:+UseSerialGC", "-XX:+UseParallelGC"})
    check_advice(program, collector + " -Xms300m -Xmx300m", "Full GCs come back to back");
}

TEST_CASE("premature promotion is eased by a larger young generation") {
  const StatisticalSpec program = steady_program(60, {{.name = "requests", .mean = mib(60), .share = 0.5}});
  for (const std::string collector : {"-XX:+UseSerialGC", "-XX:+UseParallelGC"})
    check_advice(program, collector + " -Xms200m -Xmx200m -Xmn40m", "Objects are promoted prematurely");
}

TEST_CASE("survivor overflow is eased by larger survivor spaces") {
  check_advice(steady_program(30, {{.name = "requests", .mean = mib(20), .share = 0.9}}),
               "-XX:+UseSerialGC -Xms300m -Xmx300m", "Survivor space overflows", false);
}

TEST_CASE("a heap that grows by Full GCs is told to start larger") {
  check_advice(steady_program(5, {{.name = "kept", .lifetime = Lifetime::immortal, .share = 0.2}}),
               "-XX:+UseSerialGC -Xms16m -Xmx512m", "Full GCs occur while the heap is still growing");
}

}  // namespace heapcast::testing::generation_diagnoses_test
