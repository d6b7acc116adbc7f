#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "support/messages.hpp"
#include "support/near.hpp"
#include "tools/analysis/profile/significance.hpp"
#include "tools/analysis/profile/simulated_profile.hpp"
#include "tools/formats/profile/frames.hpp"
#include "tools/report/profile/profile_report.hpp"

namespace heapcast::profile_test {
namespace {

using testing::check_holds;
using testing::near;

constexpr Bytes interval{524'287};

SiteTotals site(std::vector<std::string> frames, Bytes size, std::int64_t objects, Bytes uncollected = {}) {
  return {.frames = std::move(frames), .allocated = {{size * objects, objects}}, .uncollected = uncollected};
}

const DiffRow& row_of(const std::vector<DiffRow>& rows, const std::string& name) {
  const auto found =
      std::find_if(rows.begin(), rows.end(), [&](const DiffRow& row) { return row.name == name; });
  REQUIRE_MESSAGE(found != rows.end(), name);
  return *found;
}

TEST_CASE("a frame loses what differs between runs and between profilers") {
  CHECK(function_name("java/util/Arrays.copyOf_[j]") == "java.util.Arrays.copyOf");
  CHECK(function_name("java.util.Arrays.copyOf(Object[], int):3481") == "java.util.Arrays.copyOf");
  CHECK(function_name("java/lang/invoke/LambdaForm$MH.0x0000007001009800.invoke") ==
        "java.lang.invoke.LambdaForm$MH.invoke");
  CHECK(function_name("a.B$$Lambda$12/0x0000000800c01234.apply") == "a.B$$Lambda.apply");
  CHECK(function_name("a.B$$Lambda$12+0x0000000800c01234.1234567.apply") == "a.B$$Lambda.apply");
  CHECK(function_name("[main tid=4711]") == "[main]");
  CHECK(function_name("a.B.lambda$merge$6") == "a.B.lambda$merge$6");
  CHECK(function_name("bytes.(*Buffer).grow") == "bytes.(*Buffer).grow");
  CHECK(function_name("12") == "12");
  CHECK(function_name("a\nb") == "a_b");
  CHECK(category_of("javafx.Main.run") == Category::ours);
  CHECK(category_of("scala.List.map") == Category::standard_library);
}

TEST_CASE("recursion adds nothing to a function's total") {
  const Profile profile =
      simulated_profile({site({"f", "g", "f"}, Bytes(24), 10), site({"f", "g"}, Bytes(16), 1)}, {}, 1);
  const auto tallies = function_tallies(profile, Measure::allocated);
  CHECK(tallies[0].self == Tally{Bytes(240), 10});
  CHECK(tallies[0].total == Tally{Bytes(256), 11});
  CHECK(tallies[1].self == Tally{Bytes(16), 1});
}

TEST_CASE("async-profiler's weighting under-reports objects near the interval, and the other does not") {
  const auto reported_share = [](Bytes size, SampleWeighting weighting) {
    const std::int64_t objects = floor_div(gib(500), size);
    const Profile profile = simulated_profile({site({"f"}, size, objects)}, {interval, weighting}, 1);
    return profile.total(Measure::allocated).bytes / (size * objects);
  };
  for (const auto& [size, share] :
       {std::pair(2'000, 0.998), {100'000, 0.910}, {524'287, 0.632}, {2'097'148, 0.982}}) {
    CHECK(std::abs(reported_share(Bytes(size), SampleWeighting::async_profiler) - share) < 0.005);
    CHECK(std::abs(reported_share(Bytes(size), SampleWeighting::unbiased) - 1) < 0.005);
  }
}

TEST_CASE("few samples scatter as a Poisson count does") {
  constexpr int runs = 2000;
  double sum = 0;
  double squares = 0;
  for (int seed = 0; seed < runs; ++seed) {
    const Profile profile =
        simulated_profile({site({"f"}, Bytes(32), interval.count() * 9 / 32)}, {interval}, seed);
    const auto count = static_cast<double>(profile.total(Measure::allocated).count);
    sum += count;
    squares += (count - 9) * (count - 9);
  }
  CHECK(std::abs(sum / runs - 9) < 0.25);
  CHECK(std::abs(squares / runs - 9) < 1);
}

TEST_CASE("the chance of a difference is that of the exact tests") {
  CHECK(std::abs(chance_of_difference({137, 1}, {194, 1}) - 0.0020) < 0.0001);
  CHECK(chance_of_difference({0, 1}, {5, 1}) == near(2.0 / 32));
  CHECK(std::abs(chance_of_difference({69'267, 1}, {69'036, 1}) - 0.536) < 0.002);
  CHECK(chance_of_difference({300, 0}, {0, 100}) == near(2 * std::exp(-3)));
  CHECK(chance_of_difference({0, 0}, {100, 100}) == 0);
  CHECK(chance_of_difference({800, 1}, {800, 8}) > 0.9);
  CHECK(holm_rejections({0.04, 0.01, 0.03}, 0.05) == std::vector{false, true, false});
  CHECK(holm_rejections({0.04, 0.01, 0.02}, 0.05) == std::vector{true, true, true});
}

TEST_CASE("the chance of a difference holds far out in the tails, and without samples") {
  CHECK(chance_of_difference({0, 1}, {100, 1}) == near(2 * std::pow(0.5, 100)));
  CHECK(chance_of_difference({1, 0}, {1e15, 1e9}) == 0);
  CHECK(chance_of_difference({1, 1}, {1e18, 1e9}) == 0);
  CHECK(chance_of_difference({0, 1}, {0, 8}) == 1);
  CHECK(chance_of_difference({0, 0}, {0, 8}) == 1);
}

TEST_CASE("a diff sums hidden classes' frames, and names what is new and removed") {
  const Profile base =
      simulated_profile({site({"a.B$$Lambda.0x70010.apply"}, kib(1), 379),
                         site({"a.B$$Lambda.0x70020.apply"}, kib(1), 133), site({"a.B.old"}, kib(1), 2)},
                        {}, 1);
  const Profile current = simulated_profile(
      {site({"a.B$$Lambda.0x80010.apply"}, kib(1), 320), site({"a.B$$Lambda.0x80020.apply"}, kib(1), 99),
       site({"a.B|`<i>.young"}, kib(1), 3)},
      {}, 1);
  const ProfileDiff diff = diff_profiles(base, current);
  REQUIRE(diff.measures[0].self.size() == 3);
  CHECK(diff.measures[0].self[0].name == "a.B$$Lambda.apply");
  CHECK(diff.measures[0].self[0].delta() == kib(419 - 512));
  const std::string text = diff_markdown(diff);
  check_holds(text, "Allocated 514 KiB → 422 KiB (-92 KiB, -17.9%) over 514 → 422 objects (1 KiB each).");
  check_holds(text, "|    new | +3 KiB | 0.0% → 0.7% | 0 B → 3 KiB |   0 → 3 | `young`  | `a.B\\|'<i>` |");
  check_holds(text, "| removed |");
}

TEST_CASE("more garbage at the end of a run is put down to the last GC, and a leak is not") {
  const auto run = [](Bytes garbage, Bytes leak) {
    return simulated_profile(
        {site({"churn"}, Bytes(64), 500'000'000, garbage), site({"leak"}, Bytes(64), 4'000'000, leak)},
        {interval}, 1);
  };
  const ProfileDiff diff = diff_profiles(run(mib(10), mib(20)), run(mib(200), mib(200)));
  CHECK(row_of(diff.measures[1].self, "churn").verdict == Verdict::last_gc);
  CHECK(row_of(diff.measures[1].self, "leak").verdict == Verdict::significant);
}

TEST_CASE("what is reachable is not compared with what is uncollected") {
  const std::vector sites{site({"f"}, Bytes(64), 100'000'000, mib(50))};
  const ProfileDiff diff = diff_profiles(simulated_profile(sites, {}, 1),
                                         simulated_profile(sites, {interval, SampleWeighting::unbiased}, 1));
  CHECK(diff.measures[1].measure == Measure::copied);
  CHECK(diff.measures[0].whole.verdict == Verdict::noise);
  check_holds(diff.notes.at(0), "retained bytes are left out");
}

}  // namespace
}  // namespace heapcast::profile_test
