#include "sim/heap/heap.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <stdexcept>

#include "sim/core/normal_cdf.hpp"
#include "sim/heap/plabs.hpp"
#include "sim/heap/slice_pile.hpp"
#include "sim/heap/tlabs.hpp"
#include "support/near.hpp"

namespace heapcast::heap_test {

using testing::near;

Slice slice_of(FateId fate, Bytes bytes, BirthRange born = {}) {
  return {.fate = fate, .born = born, .bytes = bytes, .object_size = 16, .dither = 0.5};
}

TEST_CASE("a heap refuses illegal changes of state and overfull regions") {
  Heap heap(mib(1), 4, false);
  CHECK_THROWS_AS(heap.transition(0, RegionState::collection_set), std::logic_error);
  heap.open(0, Generation::young);
  CHECK_THROWS_AS(heap.open(0, Generation::young), std::logic_error);
  CHECK_THROWS_AS(heap.transition(0, RegionState::empty_committed), std::logic_error);
  heap.fill(0, Lab::tlab, kib(1000));
  CHECK_THROWS_AS(heap.fill(0, Lab::tlab, kib(25)), std::logic_error);
  heap.reclaim(0);
  CHECK(heap.used() == Bytes());
  CHECK(heap.peak_used() == kib(1000));
  CHECK(heap.committed() == mib(1));
}

TEST_CASE("a humongous object takes the lowest run that is long enough") {
  Heap heap(mib(1), 8, false);
  Fates fates;
  heap.open(1, Generation::old);
  REQUIRE(heap.lowest_empty_run(3, false) == 2);
  CHECK(heap.lowest_empty_run(3, true) == no_region);
  CHECK(heap.lowest_empty_run(7, false) == no_region);
  heap.place_humongous(2, slice_of(fates.add({}), mib(2.5)), Generation::old, true);
  CHECK(heap.humongous_length(2) == 3);
  CHECK(heap[4].state == RegionState::humongous_continuation);
  CHECK(heap.used() == mib(3));
  CHECK(heap.take_first_touches() == mib(4));
  heap.check();
}

TEST_CASE("the normal distribution function agrees with the library's") {
  for (int step = -9000; step <= 9000; step += 7) {
    const double z = step / 1000.0;
    CHECK(std::abs(normal_cdf(z) - std::erfc(-z / std::sqrt(2.0)) / 2) < 2e-9);
  }
}

TEST_CASE("survival curves have their closed forms") {
  CHECK(Curve{Curve::Kind::exponential, 10}.share_alive({0, 0}, 10) == near(std::exp(-1)));
  CHECK(Curve{Curve::Kind::exponential, 10}.share_alive({0, 20}, 20) == near((1 - std::exp(-2)) / 2));
  CHECK(Curve{Curve::Kind::fixed, 5}.share_alive({0, 20}, 20) == near(0.25));
  // Half are gone at the median, and a cohort as wide as any life holds one mean life's worth.
  const Curve lognormal{Curve::Kind::lognormal, 10, 1};
  CHECK(lognormal.share_alive({0, 0}, 10 * std::exp(-0.5)) == near(0.5));
  CHECK(lognormal.share_alive({0, 1e5}, 1e5) == near(1e-4));
}

TEST_CASE("decay agrees with the library's exponential") {
  for (int step = 0; step < 30'000; step += 7) CHECK(decay(step / 1e3) == near(std::exp(-step / 1e3), 1e-10));
  CHECK(decay(30) == 0);
  CHECK(decay(1e300) == 0);
  for (const double width : {1e-9, 0.019, 0.021, 1.0, 50.0})
    CHECK(mean_decay(width) == near(-std::expm1(-width) / width, 1e-6));
}

TEST_CASE("a slice's live bytes never rise, and the last few are whole objects") {
  Fates fates;
  const FateId fate = fates.add({Curve::Kind::exponential, 1});
  for (const float dither : {0.0F, 0.5F, 0.999F}) {
    Slice slice = slice_of(fate, Bytes(16 * 128));
    slice.dither = dither;
    Bytes before = slice.bytes;
    for (int step = 0; step < 20'000; ++step) {
      fates.set_clock(fate, step / 1e3);
      const Bytes live = fates.reachable(slice);
      REQUIRE(live <= before);
      REQUIRE(std::abs(live.real() - fates.expected_reachable(slice)) <= 16);
      if (live < Bytes(16 * 64)) REQUIRE(live.count() % 16 == 0);
      before = live;
    }
    CHECK(before == Bytes());
  }
}

TEST_CASE("survivors that join a pile keep their bytes and their objects") {
  Fates fates;
  Slice slice = slice_of(fates.add({Curve::Kind::exponential, 1}), kib(64));
  SlicePile pile(fates);
  pile.add_survivors(slice, Bytes(1600));
  slice.object_size = 64;
  pile.add_survivors(slice, Bytes(6400));
  ++slice.age;
  pile.add_survivors(slice, Bytes(64));
  REQUIRE(pile.slices().size() == 2);
  CHECK(pile.slices()[0].bytes == Bytes(8000));
  CHECK(pile.slices()[0].object_size == 40);
  CHECK(pile.bytes() == Bytes(8064));
}

TEST_CASE("copying a slice does not change when its objects die") {
  for (const Curve curve : {Curve{Curve::Kind::exponential, 10}, Curve{Curve::Kind::fixed, 10},
                            Curve{Curve::Kind::lognormal, 10, 1}}) {
    Fates fates;
    const FateId fate = fates.add(curve);
    const Slice untouched = slice_of(fate, mib(8), {0, 8});
    Slice copied = untouched;
    fates.set_clock(fate, 12);
    fates.settle(copied, fates.reachable(copied));
    fates.set_clock(fate, 16);
    CHECK(fates.reachable(copied).real() == near(fates.reachable(untouched).real(), 1e-4));
  }
}

TEST_CASE("a released handle is dead, but its dead old part holds the rest until marking") {
  Fates fates;
  const FateId plain = fates.acquire_handle();
  fates.release(plain);
  const FateId reused = fates.acquire_handle();
  CHECK(fates.reachable(slice_of(plain, kib(1))) == Bytes());
  CHECK(fates.reachable(slice_of(reused, kib(1))) == kib(1));
  fates.note_tenured(reused);
  fates.release(reused);
  CHECK(fates.reachable(slice_of(reused, kib(1))) == Bytes());
  CHECK(fates.held_by_dead_objects(reused));
  fates.forget_dead_holders();
  CHECK_FALSE(fates.held_by_dead_objects(reused));
}

TEST_CASE("a pile merges slices of one fate, and deals every byte once") {
  Fates fates;
  const FateId first = fates.add({});
  const FateId second = fates.add({});
  SlicePile pile(fates);
  for (int i = 0; i < 100; ++i) pile.add(slice_of(i % 4 == 0 ? first : second, Bytes(10'001)));
  REQUIRE(pile.slices().size() == 2);
  std::vector<Slice> dealt;
  pile.deal(Bytes(400'000), dealt);
  CHECK(dealt[0].bytes.real() == near(100'000, 1e-4));
  CHECK(dealt[0].bytes + dealt[1].bytes == Bytes(400'000));
  CHECK(pile.bytes() == Bytes(600'100));
}

TEST_CASE("the parts of a wide cohort join again") {
  Fates fates;
  const Slice cohort = slice_of(fates.add({Curve::Kind::fixed, 0}), mib(1), {1, 100});
  SlicePile pile(fates);
  for (int i = 0; i < 10; ++i) pile.add(cohort);
  CHECK(pile.slices().size() == 1);
}

TEST_CASE("copy buffers are sized as HotSpot sizes them") {
  const PlabSettings settings{.initial_total = word_size * 8192, .largest = kib(512)};
  PlabSizer sizer(settings);
  sizer.observe({.used = Bytes(389'008)});
  CHECK(sizer.total() == Bytes(77'800));
  sizer.observe({.used = word_size * 100'000});
  CHECK(sizer.total() == word_size * 17'431);
  CHECK(sizer.size_for(2) == word_size * 8715);
  PlabSizer idle(settings);
  idle.observe({});
  CHECK(idle.total() == Bytes(2064));
}

TEST_CASE("allocation buffers waste about their target") {
  Tlabs tlabs({.smallest = kib(2), .largest = mib(4)});
  tlabs.resize(mib(400), 4);
  CHECK(tlabs.size() == mib(2));
  CHECK(tlabs.waste_share() == near(0.01, 0.01));
}

}  // namespace heapcast::heap_test
