#include "models/collectors/parts/card_count.hpp"

#include <doctest/doctest.h>

namespace heapcast::card_count_test {

TEST_CASE("stores hit ever fewer new cards, and no more than old has") {
  CardCount cards;
  cards.dirty(3072);
  CHECK(cards.to_young(gib(1)) == 2048);
  cards.dirty(5120);
  CHECK(cards.to_young(gib(1)) == 4096);
  CHECK(cards.to_young(kib(50)) == 100);
  CHECK(cards.unbounded() == 4096);
}

TEST_CASE("the cards of a range are counted apart from those of stores") {
  CardCount cards;
  cards.dirty_range(mib(1));
  CHECK(cards.in_ranges() == 1433);  // 2048 cards that count 0.7 each
  CHECK(cards.to_young(gib(1)) == 0);
}

}  // namespace heapcast::card_count_test
