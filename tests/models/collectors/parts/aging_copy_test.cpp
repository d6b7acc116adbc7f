#include "models/collectors/parts/aging_copy.hpp"

#include <doctest/doctest.h>

#include <stdexcept>

#include "models/collectors/parts/space_room.hpp"
#include "support/bare_simulation.hpp"

namespace heapcast::aging_copy_test {

using testing::small_objects;

/// An eden, two survivor spaces and old, with one worker.
struct Spaces : testing::BareSimulation {
  Spaces() : BareSimulation(32) {}

  /// Copies, and frees the sources unless that failed. No live data may get lost either way.
  ScanState collect(int threshold) {
    std::vector<int> sources = from.regions();
    sources.insert(sources.end(), eden.regions().begin(), eden.regions().end());
    const auto count = static_cast<int>(sources.size());
    const Bytes reachable = heap.reachable(fates);
    AgingCopy copy(sim, {sources, count}, threshold);
    copy.trace();
    SpaceRoom room(to, old, growth);
    ScanStateSet states(1, count, false);
    const Shift shift{.share = 1};
    copy.copy(room, {{&shift, 1}, plabs, plabs}, {random, kib(14)}, states);
    overflow_share = copy.overflow_share();
    for (std::size_t i = 0; i < sources.size(); ++i) left += copy.left_in(i);
    if (!left.positive()) {
      eden.reclaim_all();
      from.reclaim_all();
      std::swap(from, to);
    }
    REQUIRE(heap.reachable(fates) == reachable);
    heap.check();
    for (const HeapSpace* space : {&eden, &from, &to, &old}) space->check();
    return states.flush();
  }

  HeapSpace eden{heap, Generation::young, mib(8)};
  HeapSpace from{heap, Generation::young, kib(1600)};
  HeapSpace to{heap, Generation::young, kib(1600)};
  HeapSpace old{heap, Generation::old, {}};
  OldGrowth growth{.limit = mib(16), .step = kib(192)};
  const PlabSizer* plabs = nullptr;
  Random random{1, "copy"};
  double overflow_share = 0;
  Bytes left;
};

TEST_CASE_FIXTURE(Spaces, "survivors age with each copy up to the threshold, and the dead are dropped") {
  const FateId handle = fates.acquire_handle();
  eden.append(small_objects(handle, mib(3)), Lab::tlab);
  eden.append(small_objects(immortal, kib(1200)), Lab::tlab);
  fates.release(handle);
  CHECK(collect(2).ages == AgeTable{Bytes(), kib(1200)});
  CHECK(collect(2).ages == AgeTable{Bytes(), Bytes(), kib(1200)});
  CHECK(old.used() == Bytes());
  CHECK(collect(2).ages == AgeTable{});
  CHECK(heap.used() == kib(1200));
  CHECK(old.used() == kib(1200));
  CHECK(old.capacity() == kib(192) * 7);
}

TEST_CASE_FIXTURE(Spaces, "what the survivor space cannot take goes to old") {
  eden.append(small_objects(immortal, kib(6400)), Lab::tlab);
  CHECK(collect(15).copied() == kib(6400));
  CHECK(from.used() == kib(1600));
  CHECK(old.used() == kib(4800));
  CHECK(sim.costs_of(0).promoted == kib(4800));
  CHECK(overflow_share == 0.75);
}

TEST_CASE_FIXTURE(Spaces, "the unused ends of buffers count as used") {
  const PlabSizer sizer({.initial_total = kib(32), .largest = kib(32), .resize = false});
  plabs = &sizer;
  eden.append(small_objects(immortal, kib(100)), Lab::tlab);
  collect(15);
  CHECK(from.used() == kib(128));
}

TEST_CASE_FIXTURE(Spaces, "when old is full, only what was bound for it stays behind, with its age") {
  growth.limit = {};
  from.append(small_objects(immortal, kib(900), 3), Lab::gclab);
  eden.append(small_objects(immortal, kib(1500)), Lab::tlab);
  CHECK(collect(3).ages[1] == kib(1500));
  CHECK(left == kib(900));
  CHECK(heap[from.regions().front()].slices.at(0).age == 3);
}

TEST_CASE("a failed promotion fills old, and loses nothing whatever the mix of ages") {
  Random random(1, "mixes");
  for (int round = 0; round < 200; ++round) {
    Spaces spaces;
    const Bytes tenured = kib(1) + kib(799) * random.uniform();
    const Bytes aged = kib(800) * random.uniform();
    const Bytes fresh = mib(4) * random.uniform();
    const Bytes bound_for_old = tenured + std::max(aged + fresh - kib(1600), Bytes());
    spaces.growth.limit = bound_for_old * (round % 4 / 4.0);
    spaces.from.append(small_objects(spaces.immortal, aged, 1), Lab::gclab);
    spaces.from.append(small_objects(spaces.immortal, tenured, 2), Lab::gclab);
    spaces.eden.append(small_objects(spaces.immortal, fresh), Lab::tlab);
    spaces.collect(2);
    CHECK(spaces.to.used() == std::min(aged + fresh, kib(1600)));
    // Each of the six sources at most rounds what it keeps up by a byte.
    CHECK(spaces.growth.limit - spaces.old.used() <= Bytes(6));
    CHECK(spaces.left + spaces.old.used() == bound_for_old);
  }
}

TEST_CASE_FIXTURE(Spaces, "a copy refuses a survivor space that is in use") {
  to.append(small_objects(immortal, kib(1)), Lab::gclab);
  CHECK_THROWS_AS(SpaceRoom(to, old, growth), std::logic_error);
}

}  // namespace heapcast::aging_copy_test
