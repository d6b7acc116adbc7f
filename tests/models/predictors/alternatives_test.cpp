#include <doctest/doctest.h>

#include <cmath>

#include "models/collectors/g1/tenuring.hpp"
#include "models/collectors/g1/young_sizing.hpp"
#include "models/predictors/survivor_predictor.hpp"
#include "models/registry.hpp"
#include "support/near.hpp"

namespace heapcast::alternatives_test {
namespace {

using testing::near;
using Rates = std::vector<double>;

std::unique_ptr<SurvivorPredictor> trained(const HeuristicChoice& choice, const std::vector<Rates>& pauses) {
  auto predictor = Registry::built_in().survivor_predictors.make(choice, Jvm(JvmLaunch()));
  for (const Rates& rates : pauses) {
    predictor->close(static_cast<int>(rates.size()));
    predictor->observe(rates, true);
  }
  return predictor;
}

TEST_CASE("every predictor starts from HotSpot's guess, and returns to it after a Full GC") {
  for (const auto& entry : Registry::built_in().survivor_predictors.entries()) {
    const auto predictor = trained({entry.first}, {{0.9, 0.1}, {}, {0, 0, 0}});
    CHECK(std::isfinite(predictor->accumulated(1000)));
    predictor->reset();
    CHECK_MESSAGE(predictor->accumulated(9) == near(4), entry.first);
  }
}

TEST_CASE("a JDK's way to start a new age can be chosen on any JDK") {
  for (const auto& [name, rate] : {std::pair("jdk17", 0.0), {"jdk21", 0.0}, {"jdk25", 0.2}}) {
    const auto predictor = trained({name, {{"margin", 0}}}, {{0.2}});
    predictor->close(2);
    CHECK(predictor->rate(1) == near(rate));
  }
}

TEST_CASE("last value repeats the last pause, and its oldest region for higher ages") {
  const auto predictor = trained({"last_value", {{"factor", 2}}}, {{0.1}, {0.6, 0.2, 0.1}});
  CHECK(predictor->rate(0) == 1);
  CHECK(predictor->accumulated(4) == near(1 + 0.4 + 3 * 0.2));
}

TEST_CASE("a window's quantile is by nearest rank, over the last pauses alone") {
  const auto predictor = trained({"window_quantile", {{"window", 4}, {"quantile", 0.75}}},
                                 {{0.9}, {0.1}, {0.4, 0.05}, {0.3}, {0.2}});
  CHECK(predictor->rate(0) == 0.3);
  CHECK(predictor->rate(1) == 0.2);
}

TEST_CASE("a fitted curve carries on past the ages that it has seen, and never rises") {
  const auto curve = [](int age) { return 0.02 + 0.5 * std::exp(-age / 8.0); };
  Rates rates;
  for (int age = 0; age < 30; ++age) rates.push_back(curve(age));
  const auto predictor = trained({"fitted_curve", {{"margin", 0}}}, {rates});
  for (const int age : {0, 10, 29, 55}) CHECK(std::abs(predictor->rate(age) - curve(age)) < 0.003);
  const auto rising = trained({"fitted_curve", {{"margin", 0}}}, {{0.1, 0.2, 0.3}});
  CHECK(rising->rate(2) == near(0.2));
}

TEST_CASE("feedback sizing leaves room for recent overruns, up to a limit") {
  const Jvm jvm({.flags = {"-Xmx2g", "-XX:MaxGCPauseMillis=120"}});
  const auto rates = trained({"last_value"}, {{0.0}});
  const g1::PauseModel costs(jvm);
  const g1::YoungSizingInputs inputs{.committed = 2048, .free = 2048, .forecast = {*rates, costs, mib(1)}};
  const auto eden_after = [&](double overrun) {
    const auto sizing = Registry::built_in().young_sizings.make({"feedback", {{"most", 1.5}}}, jvm);
    sizing->observe_pause(milliseconds(100), milliseconds(100 * overrun));
    return sizing->decide(inputs).regions;
  };
  const int usual = g1::HotSpotYoungSizing(jvm).decide(inputs).regions;
  CHECK(eden_after(0.5) == usual);
  CHECK(std::abs(eden_after(1.2) - usual / 1.2) <= 1);
  CHECK(std::abs(eden_after(9) - usual / 1.5) <= 1);
}

TEST_CASE("tenuring by mortality promotes what lasts, and looks again now and then") {
  const Jvm jvm({.flags = {"-Xmx2g"}});
  const auto thresholds_when = [&](double of_first_age, double of_later_ages) {
    const auto rule = Registry::built_in().tenuring_rules.make({"mortality", {{"period", 8}}}, jvm);
    AgeTable ages{};
    std::vector<int> thresholds;
    for (int pause = 0; pause < 16; ++pause) {
      const int threshold = thresholds.emplace_back(rule->decide({1000, ages}).tenuring.threshold);
      for (int age = oldest_age; age > 0; --age) {
        const Bytes copied = age == 1 ? mib(1) : ages[age - 1] * (age == 2 ? of_first_age : of_later_ages);
        ages[age] = age <= threshold ? copied : Bytes();
      }
    }
    return std::vector(thresholds.begin() + 7, thresholds.begin() + 11);
  };
  CHECK(thresholds_when(0.9, 0.9) == std::vector{0, 2, 2, 0});
  CHECK(thresholds_when(0.2, 0.9) == std::vector{1, 3, 3, 1});
  CHECK(thresholds_when(0.2, 0.2) == std::vector{15, 15, 15, 15});
}

}  // namespace
}  // namespace heapcast::alternatives_test
