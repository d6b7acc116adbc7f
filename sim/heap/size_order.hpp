#pragma once

#include <vector>

#include "sim/core/units.hpp"

namespace heapcast {

struct SizedItem {
  Bytes size;
  int item = 0;
};

/// The items from the least size up, and equals in their present order. No size is negative or above `most`.
std::vector<int> by_size(std::vector<SizedItem> items, Bytes most);

}  // namespace heapcast
