#pragma once

#include "sim/core/units.hpp"

// The sizes of the tables that collectors keep beside the heap, as HotSpot lays them out.
namespace heapcast {

/// A byte for each card, as in a card table or a block offset table.
constexpr Bytes table_of_cards(Bytes covered) {
  return covered / card_size.count();
}

/// A bit for each word.
constexpr Bytes bitmap_of_words(Bytes covered) {
  return covered / (8 * word_size.count());
}

}  // namespace heapcast
