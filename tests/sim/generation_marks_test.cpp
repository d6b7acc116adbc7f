#include "sim/heap/generation_marks.hpp"

#include <doctest/doctest.h>

#include <stdexcept>

#include "support/bare_simulation.hpp"

namespace heapcast::generation_marks_test {

using testing::small_objects;
constexpr Generation young = Generation::young;
constexpr Generation old = Generation::old;

struct MarkedHeap : testing::BareSimulation {
  MarkedHeap() : BareSimulation(8) {}

  /// Adds 100 KiB of this fate and 300 KiB of garbage.
  void add(int region, Generation generation, FateId fate) {
    if (heap[region].empty()) heap.open(region, generation);
    heap.fill(region, Lab::shared, kib(400));
    heap[region].slices.push_back(small_objects(fate, kib(100)));
  }

  GenerationMarks marks{heap, fates};
};

TEST_CASE_FIXTURE(MarkedHeap, "a marking keeps what dies or is allocated after its start") {
  const FateId handle = fates.acquire_handle();
  add(0, young, handle);
  CHECK(marks.start(young, MarkFrom::roots).bytes == kib(100));
  fates.release(handle);
  add(0, young, immortal);
  add(1, young, immortal);
  CHECK(marks.finish(young) == kib(900));
  CHECK(heap[0].live == kib(500));
  CHECK(marks.marked_in(0).objects == 3200);
  CHECK(marks.covers(0));
  CHECK(!marks.covers(1));
}

TEST_CASE_FIXTURE(MarkedHeap, "young markings come and go within an old one") {
  const FateId handle = fates.acquire_handle();
  add(0, old, handle);
  add(1, young, immortal);
  marks.start(old, MarkFrom::roots);
  fates.release(handle);
  CHECK(marks.start(young, MarkFrom::roots).bytes == kib(100));
  CHECK(marks.finish(young) == kib(100));
  CHECK(marks.in_progress(old));
  CHECK(!marks.in_progress(young));
  heap[1].generation = old;
  CHECK(marks.finish(old) == kib(500));
  CHECK(heap[1].live == kib(400));
  marks.start(old, MarkFrom::roots);
  CHECK(marks.finish(old) == kib(100));
}

TEST_CASE_FIXTURE(MarkedHeap, "marks do not pass to the next use of a region") {
  add(0, old, immortal);
  marks.start(old, MarkFrom::roots);
  heap.reclaim(0);
  add(0, old, immortal);
  CHECK(marks.marked_in(0).bytes == Bytes());
  CHECK(marks.finish(old) == kib(400));
}

TEST_CASE_FIXTURE(MarkedHeap, "marking young alone keeps what dead old objects hold") {
  const FateId handle = fates.acquire_handle();
  add(0, young, handle);
  fates.note_tenured(handle);
  fates.release(handle);
  CHECK(marks.start(young, MarkFrom::roots_and_old_objects).bytes == kib(100));
  marks.finish(young);
  CHECK(marks.start(young, MarkFrom::roots).bytes == Bytes());
}

TEST_CASE_FIXTURE(MarkedHeap, "the regions of a humongous object live and die together") {
  const FateId handle = fates.acquire_handle();
  heap.place_humongous(0, small_objects(immortal, mib(2.5)), old, false);
  heap.place_humongous(3, small_objects(handle, mib(1.5)), old, false);
  fates.release(handle);
  CHECK(marks.start(old, MarkFrom::roots).bytes == mib(2.5));
  CHECK(marks.finish(old) == mib(2.5));
  CHECK(heap[2].live == mib(0.5));
  heap.check();
}

TEST_CASE_FIXTURE(MarkedHeap, "an abandoned marking shows no garbage, and spares the other generation's") {
  add(0, old, immortal);
  add(1, young, immortal);
  marks.start(young, MarkFrom::roots);
  marks.start(old, MarkFrom::roots);
  CHECK_THROWS_AS(marks.start(old, MarkFrom::roots), std::logic_error);
  marks.abandon(old);
  CHECK(marks.live_in(0) == kib(400));
  CHECK(marks.live_in(1) == kib(100));
  CHECK_THROWS_AS(marks.finish(old), std::logic_error);
}

}  // namespace heapcast::generation_marks_test
