#include "models/collectors/parts/age_tenuring.hpp"

#include <doctest/doctest.h>

#include "models/jvm/flag_words.hpp"

namespace heapcast::age_tenuring_test {

// Ages and survivor space of a recorded Serial run, whose next threshold was 2.
Tenuring decided_with(const std::string& flags) {
  const Jvm jvm({.jdk = 17, .flags = split_flags(flags)});
  return AgeTenuring(jvm).decide(kib(1600), {Bytes(), Bytes(560'128), Bytes(556'032)});
}

TEST_CASE("the tenuring threshold follows from a survivor space of any size") {
  CHECK(decided_with("").desired_survivor_size == Bytes(819'200));
  CHECK(decided_with("").threshold == 2);
  CHECK(decided_with("-XX:TargetSurvivorRatio=30").threshold == 1);
  CHECK(decided_with("-XX:TargetSurvivorRatio=90 -XX:MaxTenuringThreshold=6").threshold == 6);
  CHECK(decided_with("-XX:+AlwaysTenure").threshold == 0);
  CHECK(decided_with("-XX:+NeverTenure").threshold > oldest_age);
}

}  // namespace heapcast::age_tenuring_test
