#include "models/collectors/parts/survivor_dealer.hpp"

#include <doctest/doctest.h>

#include "support/near.hpp"

namespace heapcast::survivor_dealer_test {

TEST_CASE("each region gets its share of every fate, and every age is dealt once") {
  Fates fates;
  const FateId often = fates.add({Curve::Kind::exponential, 1});
  const FateId seldom = fates.add({});
  SlicePile pile(fates);
  for (std::uint8_t age = 1; age <= 10; ++age) {
    pile.add({.fate = often, .bytes = kib(300), .object_size = 32, .age = age});
    pile.add({.fate = seldom, .bytes = kib(100), .object_size = 32, .age = age});
  }
  SurvivorDealer dealer(pile, fates);
  AgeTable ages{};
  for (int region = 0; region < 16; ++region) {
    std::vector<Slice> slices;
    dealer.deal(kib(250), slices);
    CHECK(slices.size() <= 4);
    Bytes of_often;
    for (const Slice& slice : slices) {
      ages.at(slice.age) += slice.bytes;
      of_often += slice.fate == often ? slice.bytes : Bytes();
    }
    CHECK(of_often / kib(250) == testing::near(0.75, 1e-4));
  }
  for (int age = 0; age <= oldest_age; ++age) CHECK(ages.at(age) == kib(age >= 1 && age <= 10 ? 400 : 0));
}

}  // namespace heapcast::survivor_dealer_test
