#pragma once

#include <vector>

#include "sim/core/records.hpp"
#include "sim/heap/slice_pile.hpp"

namespace heapcast {

/// Deals survivors out to regions, each of which gets the same share of every fate. Where a fate has no
/// memory, its GC ages die alike, so they go one after the other and spare each region a slice for every age.
class SurvivorDealer {
 public:
  /// Every slice has an age of at least 1.
  SurvivorDealer(const SlicePile& survivors, const Fates& fates);

  void deal(Bytes amount, std::vector<Slice>& destination);

 private:
  /// What is left of one fate and site.
  struct Stock {
    FateId fate;
    SiteId site = 0;
    AgeTable by_age{};
    std::uint8_t youngest = 1;
  };

  Stock& stock_of(const Slice& slice);

  SlicePile pile_;  ///< in which the slices of the stocks have age 0
  std::vector<Stock> stocks_;
};

}  // namespace heapcast
