#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "support/near.hpp"
#include "tools/report/html/mutator_utilisation.hpp"
#include "tools/report/html/pause_distribution.hpp"

namespace heapcast::html {
namespace {

using testing::near;

TEST_CASE("minimum mutator utilisation of two pauses, worked out on paper") {
  MutatorUtilisation utilisation(
      {milliseconds(5), milliseconds(20), milliseconds(25), milliseconds(100), seconds(1)});
  utilisation.add_stop(milliseconds(50), milliseconds(10));
  utilisation.add_stop(milliseconds(70), milliseconds(10));
  const auto curve = utilisation.curve(milliseconds(200));
  REQUIRE(curve.size() == 4);
  CHECK(curve[0].share == 0);
  CHECK(curve[1].share == near(0.5));
  CHECK(curve[2].share == near(0.4));
  CHECK(curve[3].share == near(0.8));
}

TEST_CASE("stops that overlap, as in a log with whole milliseconds, are not counted twice") {
  MutatorUtilisation utilisation({milliseconds(10)});
  utilisation.add_stop(milliseconds(0), milliseconds(4));
  utilisation.add_stop(milliseconds(3), milliseconds(3));
  utilisation.add_stop(milliseconds(4), milliseconds(1));
  CHECK(utilisation.curve(seconds(1))[0].share == near(0.4));
}

TEST_CASE("minimum mutator utilisation equals a search of every window") {
  for (unsigned seed = 1; seed <= 20; ++seed) {
    std::mt19937 random(seed);
    MutatorUtilisation utilisation({Duration(3), Duration(17), Duration(60), Duration(200)});
    std::vector<int> stopped;
    while (stopped.size() < 600) {
      stopped.resize(stopped.size() + random() % 30, 0);
      const auto length = static_cast<int>(1 + random() % 12);
      utilisation.add_stop(Duration(std::ssize(stopped)), Duration(length));
      stopped.resize(stopped.size() + length, 1);
    }
    for (const auto& [window, share] : utilisation.curve(Duration(std::ssize(stopped)))) {
      int most = 0;
      for (auto from = stopped.begin(); stopped.end() - from >= window.count(); ++from)
        most = std::max(most, std::accumulate(from, from + window.count(), 0));
      CHECK(share == near(1 - most / window.real()));
    }
  }
}

TEST_CASE("percentiles are within 1% of the exact ones, and end at the longest pause") {
  PauseDistribution distribution;
  for (int i = 1; i <= 5000; ++i) distribution.add({.kind = PauseKind::young, .duration = microseconds(i)});
  const auto steps = distribution.steps();
  for (const double share : {0.5, 0.9, 0.99}) {
    const auto step =
        std::find_if(steps.begin(), steps.end(), [&](const auto& s) { return s.share >= share; });
    const Duration exact = microseconds(5000 * share);
    CHECK(step->length >= exact);
    CHECK(step->length.real() == near(exact.real(), 0.01));
  }
  CHECK(steps.back().share == 1);
  CHECK(steps.back().length == milliseconds(5));
  CHECK(distribution.of_kind(PauseKind::young).total == microseconds(5000.0 * 5001 / 2));
}

}  // namespace
}  // namespace heapcast::html
