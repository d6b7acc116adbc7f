#include "models/collectors/parts/survivor_dealer.hpp"

#include <algorithm>

namespace heapcast {

SurvivorDealer::SurvivorDealer(const SlicePile& survivors, const Fates& fates) : pile_(fates) {
  for (Slice slice : survivors.slices()) {
    if (fates.is_memoryless(slice.fate) && !fates.is_handle(slice.fate)) {
      stock_of(slice).by_age[slice.age] += slice.bytes;
      slice.age = 0;
    }
    pile_.add(slice);
  }
}

SurvivorDealer::Stock& SurvivorDealer::stock_of(const Slice& slice) {
  for (Stock& stock : stocks_) {
    if (stock.fate == slice.fate && stock.site == slice.site) return stock;
  }
  return stocks_.emplace_back(Stock{slice.fate, slice.site});
}

void SurvivorDealer::deal(Bytes amount, std::vector<Slice>& destination) {
  const std::size_t first = destination.size();
  pile_.deal(amount, destination);
  for (std::size_t i = first; i < destination.size(); ++i) {
    Slice& slice = destination[i];
    if (slice.age > 0) continue;
    Stock& stock = stock_of(slice);
    while (!stock.by_age.at(stock.youngest).positive()) ++stock.youngest;
    Slice rest = slice;
    slice.age = stock.youngest;
    slice.bytes = std::min(slice.bytes, stock.by_age[slice.age]);
    stock.by_age[slice.age] -= slice.bytes;
    rest.bytes -= slice.bytes;
    if (!rest.bytes.positive()) continue;
    rest.dither = dither_from(mix(rest.bytes.count(), slice.age));
    destination.push_back(rest);
  }
}

}  // namespace heapcast
