#include <nlohmann/json.hpp>

#include "support/messages.hpp"
#include "support/near.hpp"
#include "support/program.hpp"

// The files in released/ are as the first release wrote them. They are never written anew.
namespace heapcast::testing::released_test {

struct ReleasedBox : Sandbox {
  ReleasedBox() { REQUIRE(shell("cp -r \"$SOURCE\"/tests/tools/cli/released/* .").status == 0); }
};

// Its plan states a cost that is the default now, so it would be written differently today.
TEST_CASE("a released sweep opens whole, in place and into another folder, and is not run on") {
  const ReleasedBox box;
  const std::string rows = box.read("sweep/results.csv");
  for (const std::string folders : {"sweep --out sweep", "sweep --out copy", "copy --out again"}) {
    const ProgramResult result = box.run("merge --minimize heap " + folders);
    REQUIRE_MESSAGE(result.status == 0, result.err);
    check_holds(result.err, "another version of the model");
  }
  CHECK(box.read("sweep/results.csv") == rows);
  CHECK(box.read("again/results.csv") == rows);
  check_holds(box.run("sweep sweep/plan.yaml --out copy").err, "`heapcast merge` reads it");

  REQUIRE(box.run("sweep sweep/plan.yaml --out new").status == 0);
  check_holds(box.run("merge sweep new --out mixed").err, "does not go with sweep");
  box.shell("sed -i s/512m/640m/ sweep/plan.yaml");
  check_holds(box.run("merge sweep --out changed").err, "was changed after its sweep began");
}

TEST_CASE("a released sweep keeps its columns, and says that it lacks a newer figure") {
  const ReleasedBox box;
  REQUIRE(box.run("merge sweep --out copy").status == 0);
  CHECK(box.read("copy/journal.tsv").size() == box.read("sweep/journal.tsv").size());
  check_holds(box.read("copy/points.csv"), ",peak_committed_bytes_ci95,note\n");
  check_holds(box.run("merge sweep --out copy --minimize stalled_cycles").err,
              "did not record stalled_cycles");
}

TEST_CASE("a released fitted scenario still reproduces its log") {
  const ProgramResult result = ReleasedBox().run("run fitted.yaml --outputs none --json");
  REQUIRE_MESSAGE(result.status == 0, result.err);
  const auto summary = nlohmann::json::parse(result.out);
  CHECK(summary["collections"].get<double>() == near(57, 0.1));
  CHECK(summary["pause_total_ms"].get<double>() == near(1893, 0.15));
}

}  // namespace heapcast::testing::released_test
