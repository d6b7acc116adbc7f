#include "sim/heap/heap_space.hpp"

#include <doctest/doctest.h>

#include <stdexcept>

#include "support/bare_simulation.hpp"

namespace heapcast::heap_space_test {

using testing::BareSimulation;
using testing::small_objects;

TEST_CASE("a batch fills a space to its capacity in bytes, and the rest waits") {
  BareSimulation bare(4);
  HeapSpace eden(bare.heap, Generation::young, kib(1600));
  const Cohort cohort{.fate = bare.immortal, .bytes = kib(1600), .object_size = 32};
  const Batch batch{kib(3200), {&cohort, 1}};
  BatchCursor cursor{batch, batch.bytes};
  CHECK(bare.sim.place_in(eden, cursor) == kib(1600));
  CHECK(eden.regions().size() == 2);
  CHECK(bare.heap.reachable(bare.fates) == kib(800));
  CHECK(bare.sim.place_in(eden, cursor) == Bytes());
  eden.resize(kib(4000));
  CHECK(bare.sim.place_in(eden, cursor) == kib(1600));
  CHECK(eden.room() == kib(800));
  eden.check();
  eden.reclaim_all();
  CHECK(eden.room() == kib(4000));
  CHECK(bare.heap.used() == Bytes());
}

TEST_CASE("a large object lies across regions without waste, and dies whole") {
  BareSimulation bare(4);
  HeapSpace eden(bare.heap, Generation::young, mib(4));
  const FateId fate = bare.fates.add({Curve::Kind::exponential, 1});
  eden.append(small_objects(bare.immortal, kib(100)), Lab::tlab);
  bare.sim.place_in(eden, LargeObject{.size = mib(2.5), .fate = fate});
  CHECK(bare.heap.used() == kib(100) + mib(2.5));
  bare.heap.check();
  std::vector<Bytes> seen;
  for (int step = 0; step < 2000; ++step) {
    bare.fates.set_clock(fate, step / 50.0);
    const Bytes live = bare.heap.reachable(bare.fates) - kib(100);
    if (seen.empty() || seen.back() != live) seen.push_back(live);
  }
  CHECK(seen == std::vector{mib(2.5), Bytes()});
}

TEST_CASE("spaces that each end in mid-region all fit the regions counted for them") {
  const int regions = HeapSpace::regions_for(mib(4), 4, mib(1));
  BareSimulation bare(regions);
  for (const Bytes capacity : {kib(3136), kib(64), kib(64), kib(832)})
    HeapSpace(bare.heap, Generation::young, capacity)
        .append(small_objects(bare.immortal, capacity), Lab::shared);
  CHECK(bare.heap.committed_regions() == regions);
}

TEST_CASE("a region is promoted in place with its capacity and its garbage") {
  BareSimulation bare(4);
  HeapSpace young(bare.heap, Generation::young, mib(4));
  HeapSpace old(bare.heap, Generation::old, {});
  young.append(small_objects(bare.immortal, mib(1.5)), Lab::tlab);
  const int region = young.regions().front();
  CHECK_THROWS_AS(young.hand_over(region, old), std::logic_error);
  young.give_capacity(old, mib(1));
  young.hand_over(region, old);
  CHECK(bare.heap[region].generation == Generation::old);
  CHECK(young.room() == mib(2.5));
  CHECK(old.used() == mib(1));
  CHECK_THROWS_AS(young.reclaim(region), std::logic_error);
  old.reclaim(region);
  CHECK(old.room() == mib(1));
  CHECK(bare.heap[region].empty());
}

TEST_CASE("a space refuses to be overfull, and notices bytes that it was not told of") {
  BareSimulation bare(1);
  HeapSpace space(bare.heap, Generation::young, kib(100));
  HeapSpace other(bare.heap, Generation::old, kib(100));
  space.append(small_objects(bare.immortal, kib(60)), Lab::tlab);
  CHECK_THROWS_AS(space.append(small_objects(bare.immortal, kib(41)), Lab::tlab), std::logic_error);
  CHECK_THROWS_AS(space.resize(kib(59)), std::logic_error);
  CHECK_THROWS_AS(space.give_capacity(other, kib(41)), std::logic_error);
  CHECK_THROWS_AS(other.top_region(), std::logic_error);
  space.check();
  bare.heap.fill(space.top_region(), Lab::tlab, kib(1));
  CHECK_THROWS_AS(space.check(), std::logic_error);
}

}  // namespace heapcast::heap_space_test
