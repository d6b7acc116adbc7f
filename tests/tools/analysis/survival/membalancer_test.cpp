#include <doctest/doctest.h>

#include <sstream>

#include "support/listings.hpp"
#include "support/messages.hpp"
#include "support/near.hpp"
#include "support/program.hpp"
#include "tools/support/text_file.hpp"

namespace heapcast::membalancer_test {
namespace {

using testing::near;

TEST_CASE("under the example's rule, memory at four times the price buys half the extra heap") {
  const testing::Sandbox sandbox;
  // Next to nothing survives, so every pause takes about as long, and all of the heap is extra.
  sandbox.write("churn.yaml", R"(
machine: {costs: {pause_fixed: 10ms, per_region: 0, noise: 0}}
jvm: {flags: -Xms8m -Xmx4g -XX:G1HeapRegionSize=1m}
workload: {kind: statistical, phases: [{duration: 1min, allocation_rate: 500m/s}]}
)");
  const auto result = sandbox.shell("'" MEMBALANCER_PROGRAM "' churn.yaml");
  REQUIRE(result.status == 0);
  std::vector<double> committed;
  std::istringstream lines(result.out);
  for (std::string line; std::getline(lines, line);)
    committed.push_back(std::stod(line.substr(line.find(' '))));
  REQUIRE(committed.size() == 4);
  CHECK(committed[1] / committed[2] == near(2, 0.05));
  CHECK(committed[2] / committed[3] == near(2, 0.05));
}

TEST_CASE("the listings in the manual are the example's own") {
  const std::string source = read_text_file(HEAPCAST_SOURCE_DIR "/examples/membalancer.cpp", mib(1));
  CHECK(testing::check_listings("guide/try-a-heuristic.md", source) == 2);
}

}  // namespace
}  // namespace heapcast::membalancer_test
