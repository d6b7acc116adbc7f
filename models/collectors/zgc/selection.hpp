#pragma once

#include <array>
#include <span>

#include "sim/core/records.hpp"

namespace heapcast::zgc {

/// Of pages of one size that are sorted by their live share, how many of the first are relocated. It goes as
/// far as each further step frees more than `limit` of the pages that it takes.
std::size_t pages_to_relocate(std::span<const double> live_shares, double limit);

struct AgeCensus {
  AgeTable live{};  ///< by the age of the pages, eden's first
  Bytes allocated_while_marking;
  Bytes last_garbage;  ///< that the young collection before found
};
/// Young objects may stay the longer, the less of the heap they take and the faster they die.
int tenuring_threshold(const AgeCensus& census, Bytes soft_capacity, int most);

}  // namespace heapcast::zgc
