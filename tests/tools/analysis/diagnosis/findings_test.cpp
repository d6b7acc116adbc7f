#include "tools/analysis/diagnosis/findings.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>

#include "models/jvm/flag_words.hpp"
#include "models/simulate.hpp"
#include "tools/formats/scenario/scenario_file.hpp"
#include "tools/support/text.hpp"

namespace heapcast::html {
namespace {

Scenario service(std::string_view flags, std::string_view populations, std::string_view phases) {
  return parse_scenario(fmt::format(
      "version: 1\njvm: {{flags: {}}}\nworkload: {{kind: statistical, populations: [{}], phases: [{}]}}\n",
      flags, populations, phases));
}

struct DiagnosedRun {
  Outcome outcome;
  std::vector<Finding> findings;

  std::optional<Finding> titled(std::string_view title) const {
    const auto found = std::ranges::find(findings, title, &Finding::title);
    return found == findings.end() ? std::nullopt : std::optional(*found);
  }
};

DiagnosedRun diagnosed_run(const Scenario& scenario) {
  const Jvm jvm(scenario.jvm);
  SummaryObserver summary(summary_context(jvm, scenario.jvm.cpus));
  EvidenceObserver evidence(jvm);
  simulate(scenario, {&summary, &evidence});
  return {summary.summary().outcome, make_findings(jvm, summary.summary(), evidence.evidence())};
}

/// The finding is made, and with its flags it is made no more.
void check_advice_helps(Scenario scenario, std::string_view title) {
  const auto finding = diagnosed_run(scenario).titled(title);
  REQUIRE(finding);
  INFO(finding->evidence, " Try ", join(finding->flags, " "));
  scenario.jvm.flags = add_flags(scenario.jvm.flags, finding->flags);
  const DiagnosedRun advised = diagnosed_run(scenario);
  // A run that dies early loses its findings too.
  CHECK(advised.outcome == Outcome::completed);
  CHECK_FALSE(advised.titled(title));
}

constexpr std::string_view steady = "{duration: 20s, allocation_rate: 300m/s}";

TEST_CASE("a run without trouble has no finding above a note") {
  const DiagnosedRun run =
      diagnosed_run(service("-Xms512m -Xmx512m", "{name: a, mean: 10ms, share: 0.1}", steady));
  for (const Finding& finding : run.findings) CHECK(finding.severity == Severity::note);
}

TEST_CASE("advice helps: live data above the marking threshold") {
  check_advice_helps(parse_scenario("jvm: {flags: -Xms176m -Xmx176m}\nworkload: {kind: kmeans, loops: 1}"),
                     "Concurrent cycles use a large share of the CPU");
}

TEST_CASE("advice helps: out of memory") {
  check_advice_helps(service("-Xmx128m", "{name: a, lifetime: cache, capacity: 150m, share: 0.3}", steady),
                     "The program ran out of memory");
}

TEST_CASE("a leak that ends out of memory is offered no larger heap") {
  const DiagnosedRun run =
      diagnosed_run(service("-Xmx128m", "{name: a, lifetime: immortal, share: 0.03}", steady));
  CHECK(run.titled("The program ran out of memory").value().flags.empty());
}

TEST_CASE("advice helps: a heap that the live data nearly fills") {
  check_advice_helps(service("-Xmx128m", "{name: a, lifetime: cache, capacity: 112m, share: 0.05}", steady),
                     "The heap is too small to avoid Full GCs");
}

TEST_CASE("advice helps: marking that starts too late") {
  check_advice_helps(service("-Xms256m -Xmx256m -XX:-G1UseAdaptiveIHOP -XX:InitiatingHeapOccupancyPercent=95 "
                             "-XX:MaxTenuringThreshold=0",
                             "{name: a, lifetime: queue, capacity: 40m, share: 0.1}", steady),
                     "Marking starts too late");
}

TEST_CASE("advice helps: degenerated cycles and stalls") {
  const std::string_view cache = "{name: a, lifetime: cache, capacity: 90m, share: 0.1}";
  const std::string_view calm = "{duration: 20s, allocation_rate: 150m/s}";
  check_advice_helps(
      service("-XX:+UseShenandoahGC -Xmx128m -XX:+UnlockExperimentalVMOptions -XX:-ShenandoahPacing", cache,
              calm),
      "Cycles do not finish before memory runs out");
  check_advice_helps(
      service("-XX:+UseShenandoahGC -Xmx128m", cache, "{duration: 20s, allocation_rate: 100m/s}"),
      "The program waits for the collector");
}

TEST_CASE("advice helps: a pause goal that cannot be met") {
  check_advice_helps(
      service("-Xms1g -Xmx1g -XX:MaxGCPauseMillis=2", "{name: a, mean: 100ms, share: 0.3}", steady),
      "The pause goal cannot be met");
}

TEST_CASE("advice helps: humongous waste") {
  check_advice_helps(
      service("-Xms512m -Xmx512m", "{name: a, mean: 200ms, share: 0.5, shape: primitive_array, size: 1100k}",
              steady),
      "Humongous objects waste the heap");
}

TEST_CASE("advice helps: survivor overflow") {
  check_advice_helps(service("-Xms1g -Xmx1g -Xmn128m", "{name: a, mean: 200ms, share: 0.35}", steady),
                     "Survivor space overflows");
}

TEST_CASE("advice helps: System.gc() and class loading") {
  const Scenario scenario =
      service("-Xmx256m", "",
              "{duration: 5s, allocation_rate: 50m/s, metaspace_loaded: 150m, then_collect: System.gc()}");
  check_advice_helps(scenario, "System.gc() stops the program");
  check_advice_helps(scenario, "Class loading forces collections");
}

}  // namespace
}  // namespace heapcast::html
