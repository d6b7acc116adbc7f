#include "tools/formats/scenario/scenario_file.hpp"

#include "support/messages.hpp"
#include "tools/formats/scenario/key_info.hpp"
#include "tools/formats/scenario/shipped.hpp"
#include "tools/support/text_file.hpp"

namespace heapcast::testing {
namespace {

constexpr const char* service_yaml = R"(jvm:
  flags: [-Xms1g -Xmx1g, "-Dgreeting=a: b #c"]
workload:
  kind: statistical
  object_size: 64
  populations:
    - {name: sessions, lifetime: lognormal, mean: 30s, share: 2%}
    - {name: "123", lifetime: cache, capacity: 1.5 GiB, share: 0.01}
  phases:
    - &busy {name: day, duration: 10min, allocation_rate: 200m/s, shares: {sessions: 0.1}}
    - {<<: *busy, name: night, allocation_rate: 1g/min, then_collect: System.gc()}
heuristics: {survivor_predictor: {name: ewma, alpha: 0.3}}
fit: {live: 0.2, notes: ["a \"b\",\nc: d"]}
)";

std::string refusal_with(const std::string& from, const std::string& to) {
  std::string text = service_yaml;
  text.replace(text.find(from), from.size(), to);
  return input_error_of([&] { parse_scenario(text, "s.yaml"); });
}

}  // namespace

TEST_CASE("a scenario is read with its units, aliases and merge keys") {
  const Scenario scenario = parse_scenario(service_yaml);
  const auto& spec = std::get<StatisticalSpec>(scenario.workload);
  CHECK(scenario.jvm.flags == std::vector<std::string>{"-Xms1g", "-Xmx1g", "-Dgreeting=a: b #c"});
  CHECK(spec.object_size == Bytes(64));
  CHECK(spec.populations.at(0).mean == Span(seconds(30)));
  CHECK(spec.populations.at(1).capacity == mib(1536));
  CHECK(spec.phases.at(1).duration == seconds(600));
  CHECK(spec.phases.at(1).name == "night");
  CHECK(scenario.heuristics.survivor_predictor.parameters.at("alpha") == 0.3);
}

TEST_CASE("no-break spaces from a pasted page are spaces") {
  const Scenario scenario = parse_scenario("jvm:\u00a0{flags: -Xms1g\u00a0-Xmx2g}\nworkload: {kind: kmeans}");
  CHECK(scenario.jvm.flags == std::vector<std::string>{"-Xms1g", "-Xmx2g"});
}

TEST_CASE("a written scenario reads back the same, with or without defaults and comments") {
  Scenario scenario = parse_scenario(service_yaml);
  scenario.seed = ~std::uint64_t(0);
  scenario.costs.noise = 1.0 / 3;
  const std::string full = write_scenario(scenario);
  const std::string brief = write_scenario(
      scenario,
      {.omit_defaults = true,
       .comments = {
           {"", "Top\nmore"}, {"workload.phases.night.duration", "quiet"}, {"workload.load", "scale"}}});
  for (const std::string& text : {full, brief}) {
    const Scenario again = parse_scenario(text);
    CHECK(write_scenario(again) == full);
    CHECK(again.costs.noise == scenario.costs.noise);
    CHECK(again.fit.notes == scenario.fit.notes);
    CHECK(again.jvm.flags == scenario.jvm.flags);
  }
  CHECK(brief.starts_with("# Top\n# more\nversion: 1\n"));
  check_holds(brief, "    - {name: sessions, lifetime: lognormal, mean: 30s, share: 0.02}\n");
  check_holds(brief, "  load: 1  # scale\n");
  check_holds(brief, "# quiet\n");
  CHECK(brief.find("pause_fixed") == std::string::npos);
}

TEST_CASE("a fault in a scenario is named with its line and its mend") {
  check_holds(refusal_with("object_size", "objet_size"),
              "s.yaml:5: workload.objet_size: unknown key 'objet_size'; did you mean 'object_size'?");
  check_holds(refusal_with("object_size", "kind"), "s.yaml:5: duplicate key 'kind', first given on line 4");
  check_holds(refusal_with("object_size: 64", "noise: .nan"),
              "s.yaml:5: workload.noise: '.nan' is not a number");
  check_holds(refusal_with("object_size: 64", "repeat: [2]"), "expected a single value, but found a list");
  check_holds(refusal_with("object_size: 64", "repeat: 0"), "must be from 1 to 1000000");
  check_holds(refusal_with("jvm:", "novelty: 1\nversion: 2\njvm:"),
              "s.yaml:2: version: this heapcast reads version 1");
  check_holds(refusal_with("mean: 30s, ", ""),
              "s.yaml:7: workload.populations.0: this lifetime needs a `mean`");
  check_holds(refusal_with("mean: 30s", "mean: 30"), "needs a unit");
  check_holds(refusal_with("share: 0.01", "shape: primitive_array"),
              "s.yaml:8: workload.populations.1: arrays need a `size`");
  check_holds(
      refusal_with("share: 0.01", "held_by: session"),
      "s.yaml:8: workload.populations.1.held_by: unknown population 'session'; did you mean 'sessions'?");
  check_holds(refusal_with("share: 0.01", "held_by: sessions"), "name one with `shape: reference_array`");
  check_holds(refusal_with("{sessions: 0.1}", "{session: 0.1}"), "did you mean 'sessions'?");
  check_holds(refusal_with("{sessions: 0.1}", "{sessions: 1}"),
              "s.yaml:10: workload.phases.0.shares: the shares of all populations add up to 1.01");
  check_holds(refusal_with("duration: 10min, ", ""), "the key 'duration' is missing");
  check_holds(refusal_with("fit:", "---\nfit:"), "a second YAML document");
  check_holds(input_error_of([] { parse_scenario(""); }), "empty");
  check_holds(input_error_of([] { parse_scenario("[0.003s][info][gc] Using G1\n"); }), "calibrate");
}

TEST_CASE("YAML that would grow without bound is refused") {
  std::string bomb = "a0: &a0 [x, x]\n";
  for (int i = 1; i < 28; ++i) {
    const std::string last = "*a" + std::to_string(i - 1);
    bomb.append("a" + std::to_string(i))
        .append(": &a" + std::to_string(i))
        .append(" [" + last)
        .append(", " + last)
        .append("]\n");
  }
  check_holds(input_error_of([&] { parse_scenario(bomb); }), "aliases expanded");
  check_holds(input_error_of([] { parse_scenario("a: &a [*a]"); }), "its own anchor");
  for (const int depth : {40, 1'000'000}) {
    check_holds(
        input_error_of([&] { parse_scenario("a: " + std::string(depth, '[') + std::string(depth, ']')); }),
        "nested more than 32");
  }
}

TEST_CASE("keys are set by path") {
  Scenario scenario = parse_scenario(service_yaml);
  const auto after = [&](const char* path, const char* value, const char* shown) {
    set_key(scenario, path, value);
    return get_key(scenario, shown);
  };
  CHECK(after("workload.phases.0.duration", "90 s", "workload.phases.day.duration") == "90s");
  CHECK(after("workload.phases.*.threads", "4", "workload.phases[1].threads") == "4");
  CHECK(after("workload.phases.day.threads", "null", "workload.phases.0.threads") == "null");
  CHECK(after("workload.phases.1.shares", "{sessions: 5%}", "workload.phases.1.shares.sessions") == "0.05");
  CHECK(after("heuristics.survivor_predictor.alpha", "1", "heuristics.survivor_predictor") ==
        "{name: ewma, alpha: 1}");
  CHECK(after("heuristics.survivor_predictor", "hotspot", "heuristics.survivor_predictor") == "hotspot");
  check_holds(input_error_of([&] { set_key(scenario, "workload.phases.2.idle", "0"); }), "from 0 to 1");
  check_holds(input_error_of([&] { set_key(scenario, "machine.cpu", "1"); }), "did you mean 'cpus'?");
  CHECK(after("workload.kind", "kmeans", "workload.points") == "500000");
}

TEST_CASE("every shipped scenario is valid and asks a question") {
  REQUIRE_FALSE(shipped_scenarios().empty());
  for (const ShippedScenario& shipped : shipped_scenarios()) {
    CHECK(input_error_of([&] { const Jvm jvm(parse_scenario(std::string(shipped.text)).jvm); }) ==
          "accepted");
    CHECK(shipped.question().ends_with('?'));
  }
}

TEST_CASE("the published keys are the declared ones; tools/dev/update-docs rewrites them") {
  CHECK((read_text_file(HEAPCAST_SOURCE_DIR "/docs/scenario.schema.json", mib(1)) == scenario_schema()));
  CHECK((read_text_file(HEAPCAST_SOURCE_DIR "/docs/reference/scenario-keys.md", mib(1)) ==
         scenario_reference()));
}

}  // namespace heapcast::testing
