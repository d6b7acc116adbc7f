#include "models/collectors/shenandoah/own_memory.hpp"

#include "models/collectors/parts/side_tables.hpp"
#include "models/collectors/shenandoah/settings.hpp"

namespace heapcast::shenandoah {

Bytes own_memory(const Jvm& jvm, const HeapFootprint& heap) {
  constexpr Bytes bookkeeping =
      mib(2);                 // regions and queues, as tools/dev/probe/native_memory.py measures them
  constexpr int bitmaps = 2;  // for strong and for weak marks
  // Two card tables, and the first and last object of each card, which take two more.
  const int card_tables = is_generational(jvm) ? 4 : 0;
  const bool marked = jvm.enabled("AlwaysPreTouch") || heap.had_cycle || heap.had_full_gc;
  return bookkeeping + bitmap_of_words(heap.touched) * (marked ? bitmaps : 0) +
         table_of_cards(jvm.size("MaxHeapSize")) * card_tables;
}

}  // namespace heapcast::shenandoah
