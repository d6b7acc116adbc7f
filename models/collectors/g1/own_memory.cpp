#include "models/collectors/g1/own_memory.hpp"

#include "models/collectors/parts/side_tables.hpp"

namespace heapcast::g1 {

namespace {

/// What differs between the JDKs, by -XX:NativeMemoryTracking and the resident size.
struct MemoryTraits {
  int bitmaps = 1;
  int card_tables = 2;  ///< the cards themselves, block offsets, and formerly counts of hot cards
  bool pre_touches_mark_stack = false;
};

constexpr MemoryTraits memory_traits(JdkRelease release) {
  if (release.feature >= 21) return {};
  return {.bitmaps = 2, .card_tables = 3, .pre_touches_mark_stack = release.feature == 8};
}

constexpr Bytes mark_stack = mib(32);  // HotSpot's
// Remembered sets, region records and queues, as tools/dev/probe/native_memory.py measures them.
constexpr Bytes least_bookkeeping = mib(1.5);
constexpr double bookkeeping_share = 0.003;

}  // namespace

Bytes own_memory(const Jvm& jvm, const HeapFootprint& heap) {
  const MemoryTraits traits = memory_traits(jvm.release());
  const bool pre_touched = jvm.enabled("AlwaysPreTouch");
  const bool marked = pre_touched || heap.had_cycle || heap.had_full_gc;
  return table_of_cards(heap.committed) * traits.card_tables +
         bitmap_of_words(heap.touched) * (marked ? traits.bitmaps : 0) + least_bookkeeping +
         heap.touched * bookkeeping_share +
         (pre_touched && traits.pre_touches_mark_stack ? mark_stack : Bytes());
}

}  // namespace heapcast::g1
