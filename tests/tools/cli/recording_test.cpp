#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "support/messages.hpp"
#include "support/program.hpp"
#include "support/recordings.hpp"
#include "tools/formats/profile/profile_file.hpp"

namespace heapcast::testing {

TEST_CASE("a scenario fitted to a recording has its flags, and its profile names the recorded methods") {
  const Sandbox sandbox;
  REQUIRE(sandbox.run("calibrate - --out app.yaml <" + recording_path("churn-g1")).status == 0);
  check_holds(sandbox.read("app.yaml"), "-XX:MaxGCPauseMillis=50");
  CHECK(sandbox.read("app.yaml").find("secret") == std::string::npos);
  REQUIRE(sandbox.run("run app.yaml --outputs summary,profile --out run").status == 0);

  const Profile profile = read_profile(sandbox.path("run"));
  const auto summary = nlohmann::json::parse(sandbox.read("run/summary.json"));
  CHECK(profile.total(Measure::allocated).bytes.count() == summary["allocated_bytes"].get<std::int64_t>());
  const auto largest = [&](Measure measure) {
    const std::vector<FunctionTally> tallies = function_tallies(profile, measure);
    const auto most = std::ranges::max_element(tallies, {}, [](const auto& each) { return each.self.bytes; });
    return profile.functions()[most - tallies.begin()];
  };
  CHECK(largest(Measure::allocated) == "Churn.scratch");
  CHECK(largest(Measure::copied) == "Churn.entry");
}

TEST_CASE("diff takes two recordings") {
  // The second run's scratch arrays are a fifteenth of the first's.
  const Sandbox sandbox;
  const ProgramResult result =
      sandbox.run("diff " + recording_path("churn-parallel") + " " + recording_path("churn-serial"));
  REQUIRE(result.status == 0);
  check_holds(result.out, "Flight Recorder");
  const std::size_t decreases = result.out.find("Largest decreases");
  REQUIRE(decreases != std::string::npos);
  const std::size_t first_name = result.out.find('`', decreases);
  CHECK(result.out.substr(first_name, 9) == "`scratch`");
}

TEST_CASE("what-ifs from a recording and from the same run's log lie within each other's ranges") {
  const Sandbox sandbox;
  const auto answer = [&](const std::string& input) {
    const ProgramResult result =
        sandbox.run("whatif $SOURCE/tests/recorded/" + input + " -Xms192m -Xmx192m --json");
    REQUIRE(result.status == 0);
    return nlohmann::json::parse(result.out)["changed"]["pause_total_ms"];
  };
  const nlohmann::json recorded = answer("churn-parallel.jfr.gz");
  const nlohmann::json logged = answer("churn-parallel.log.gz");
  CHECK((recorded["value"] >= logged["low"] && recorded["value"] <= logged["high"]));
  CHECK((logged["value"] >= recorded["low"] && logged["value"] <= recorded["high"]));
}

}  // namespace heapcast::testing
