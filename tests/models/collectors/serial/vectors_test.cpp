#include <doctest/doctest.h>

#include "models/collectors/serial/heuristics.hpp"
#include "models/jvm/flag_words.hpp"

namespace heapcast::serial::vectors_test {

// The figures are those of real runs.
using namespace generations;

Jvm serial_jvm(const std::string& flags, int jdk = 17) {
  return Jvm({.jdk = jdk, .flags = split_flags("-XX:+UseSerialGC " + flags)});
}

TEST_CASE("Serial grows its generations at once, and shrinks them in rising steps") {
  const Jvm jvm = serial_jvm("-Xms48m -Xmx384m");
  const Bounds bounds = bounds_of(jvm, space_alignment);
  CHECK(bounds.old.initial == kib(32768));
  CHECK(bounds.young.initial == kib(16384));
  FreeRatioSizing size_old(jvm);
  const YoungSizing young(jvm);
  const auto check = [&](double used, double before, double old, double whole, double eden, double survivor) {
    CAPTURE(before);
    const Bytes decided = size_old({kib(used), kib(before), {}, bounds.old}).size;
    CHECK(decided == kib(old));
    const YoungLayout layout = young.layout_of(young.size_beside(decided, 1));
    CHECK(layout.size == kib(whole));
    CHECK(layout.eden == kib(eden));
    CHECK(layout.from.size() == kib(survivor));
  };
  check(28703.8, 33344, 47840, 23936, 19200, 2368);
  CHECK(size_old({kib(1295.8), kib(175556), {}, bounds.old}).size == kib(175556));
  check(1295.8, 175556, 161280, 80704, 64576, 8064);
  check(1295.8, 161280, 109876, 54976, 44096, 5440);
  check(458.8, 109876, 32772, 16448, 13248, 1600);
}

TEST_CASE("Serial promotes from the age at which survivors exceed half their space") {
  const Survivors survivors{kib(1600), {Bytes(), Bytes(560'128), Bytes(556'032)}};
  const Tenuring tenuring = HalfFullSurvivors(serial_jvm(""))(survivors);
  CHECK(tenuring.threshold == 2);
  CHECK(tenuring.desired_survivor_size == Bytes(819'200));
}

TEST_CASE("Serial's guarantee counts the room that the old generation could grow by") {
  const PromotionGuarantee why_full(serial_jvm("", 21));
  PromotionOutlook outlook{.expected = Bytes(2'373'622),
                           .young_used = Bytes(7'602'176),
                           .old_used = mib(100),
                           .old_committed = mib(100),
                           .old_most = mib(100) + Bytes(431'304)};
  CHECK_FALSE(why_full(outlook).empty());
  outlook.old_most = mib(100) + outlook.expected;
  CHECK(why_full(outlook).empty());

  outlook.after_young_pause = outlook.old_grew = true;
  CHECK_FALSE(why_full(outlook).empty());
  CHECK(PromotionGuarantee(serial_jvm("", 25))(outlook).empty());
}

TEST_CASE("Serial keeps dead runs up to a twentieth of the old generation, except in every fourth Full GC") {
  const DeadSpace rule(serial_jvm(""));
  const std::vector<OldSurvey::Part> parts{
      {mib(4), {}}, {mib(1), mib(3)}, {{}, mib(1)}, {{}, mib(4)}, {mib(4), {}}};
  CHECK(rule({.parts = parts, .committed = mib(100), .number = 1}).parts == 2);
  CHECK(rule({.parts = parts, .committed = mib(200), .number = 3}).parts == 5);
  CHECK(rule({.parts = parts, .committed = mib(200), .number = 8}).parts == 1);
  CHECK(rule({.parts = parts, .committed = mib(200), .number = 1, .thorough = true}).parts == 1);
}

}  // namespace heapcast::serial::vectors_test
