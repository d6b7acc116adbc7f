#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "models/simulate.hpp"
#include "support/messages.hpp"
#include "support/near.hpp"
#include "support/program.hpp"
#include "tools/analysis/profile/profile_diff.hpp"
#include "tools/analysis/profile/simulated_profile.hpp"
#include "tools/formats/scenario/scenario_file.hpp"

namespace heapcast::kmeans_profile_test {
namespace {

using testing::near;

const ProfileSpec as_async_profiler{Bytes(524'287)};

RunEnd run_for_sites(const Scenario& scenario) {
  struct : Observer {
    Interests interests() const override { return {.sites = true}; }
  } observer;
  return simulate(scenario, {&observer});
}

Scenario shipped(const std::string& name) {
  return read_scenario(HEAPCAST_SOURCE_DIR "/scenarios/" + name + ".yaml");
}

TEST_CASE("800 sampled iterations of K-means match async-profiler's profile of fj-kmeans") {
  Scenario scenario = shipped("kmeans");
  set_key(scenario, "workload.loops", "16");
  const Profile profile = simulated_profile(run_for_sites(scenario).sites, as_async_profiler, 1);
  const Bytes whole = profile.total(Measure::allocated).bytes;
  CHECK(whole / gib(37.3) == near(1, 0.05));
  const auto tallies = function_tallies(profile, Measure::allocated);
  for (const auto& recorded : {std::pair("Arrays.copyOf", 91.0),
                               {"findNearestCentroid", 4.4},
                               {"Task.collectClusters", 17.4},
                               {"lambda$merge$6", 75.6},
                               {"ArrayList.addAll", 56.4},
                               {"ArrayList.<init>", 18.9}}) {
    const auto& names = profile.functions();
    const auto found = std::find_if(names.begin(), names.end(),
                                    [&](const std::string& name) { return name.ends_with(recorded.first); });
    REQUIRE(found != names.end());
    // The real sampler over-counted small objects, which lowers the merge's share by about three points.
    const double tolerance = found->ends_with("merge$6") ? 3.6 : 3;
    const double percent = 100 * (tallies[found - names.begin()].total.bytes / whole);
    CHECK_MESSAGE(std::abs(percent - recorded.second) < tolerance, *found);
  }
}

TEST_CASE("an exact profile adds up to the run's figures") {
  for (const char* name : {"kmeans", "kmeans-presized", "phase-change"}) {
    const RunEnd end = run_for_sites(shipped(name));
    const Profile profile = simulated_profile(end.sites, {}, 1);
    CHECK(profile.total(Measure::allocated).bytes == end.allocated);
    // The JVM's own archived objects have no site.
    CHECK(profile.total(Measure::retained).bytes <= end.reachable);
    CHECK(profile.total(Measure::retained).bytes > end.reachable - mib(2));
    CHECK(profile.total(Measure::copied).bytes >= profile.total(Measure::promoted).bytes);
  }
}

TEST_CASE(
    "runs that differ only in seed seldom show a significant row, and the pre-sized merge always does") {
  const auto sampled = [](Scenario scenario, std::uint64_t seed) {
    scenario.seed = seed;
    set_key(scenario, "workload.loops", "1");
    return simulated_profile(run_for_sites(scenario).sites, as_async_profiler, seed);
  };
  const Scenario plain = shipped("kmeans");
  const Scenario presized = shipped("kmeans-presized");
  int quiet = 0;
  int savings = 0;
  for (std::uint64_t pair = 0; pair < 100; ++pair) {
    const Profile base = sampled(plain, 3 * pair);
    quiet += diff_profiles(base, sampled(plain, 3 * pair + 1)).significant_rows() == 0 ? 1 : 0;
    const DiffRow whole = diff_profiles(base, sampled(presized, 3 * pair + 2)).measures[0].whole;
    savings += whole.verdict == Verdict::significant && whole.delta() < Bytes() ? 1 : 0;
  }
  CHECK(quiet >= 90);
  CHECK(savings == 100);
}

TEST_CASE("heapcast diff takes folders, pprof files and collapsed stacks") {
  const testing::Sandbox sandbox;
  const std::string options = ".yaml --set workload.loops=1 --outputs profile --out ";
  REQUIRE(sandbox.run("run $SOURCE/scenarios/kmeans" + options + "a").status == 0);
  REQUIRE(sandbox.run("run $SOURCE/scenarios/kmeans-presized" + options + "b").status == 0);
  const auto summary = [&](const std::string& words) {
    const std::string out = sandbox.run("diff " + words).out;
    const std::size_t from = out.find("\nAllocated ");
    return out.substr(from, out.find(')', from) - from);
  };
  testing::check_holds(summary("a b"), "GiB (-");
  CHECK(summary("a/alloc.pb.gz b/alloc.collapsed") == summary("a b"));
  testing::check_holds(sandbox.read("a/alloc.md"),
                       "`JavaKMeans.lambda$merge$6 > ArrayList.addAll > ArrayList.grow > Arrays.copyOf`");
  CHECK(sandbox.run("diff a missing").status == 2);
}

TEST_CASE("declared classes cause metadata collections, which MetaspaceSize moves") {
  struct Counter : Observer {
    void on_pause(const PauseRecord& pause) override {
      if (pause.kind == PauseKind::concurrent_start && pause.cause == "Metadata GC Threshold" &&
          pause.metaspace)
        at.push_back(std::round(to_mib(pause.metaspace->committed.before)));
    }
    std::vector<double> at;
  };
  const auto collections = [](const std::string& flags, const std::string& loader_keys) {
    Counter counter;
    simulate(parse_scenario("jvm: {flags: -Xms1g " + flags + R"(}
workload: {kind: statistical, phases: [{duration: 100s, allocation_rate: 1m/s}]}
class_loaders: [{name: scripts, every: 100ms, classes: [{name: Script, count: 10, metadata: 11k}])" +
                            loader_keys + "}]"),
             {&counter});
    return counter.at;
  };
  const std::vector<double> steady = collections("", "");
  REQUIRE(steady.size() == 4);
  CHECK(steady[0] == 21);
  CHECK(std::abs(steady[1] - 21 / 0.6) <= 1);
  CHECK(collections("-XX:MetaspaceSize=80m", "") == std::vector{80.0});
  // Unloading keeps the threshold where it began.
  const std::vector<double> unloading = collections("", ", lifetime: 1s");
  REQUIRE(unloading.size() >= 5);
  CHECK(*std::max_element(unloading.begin(), unloading.end()) <= 22);
}

}  // namespace
}  // namespace heapcast::kmeans_profile_test
