#pragma once

#include <string>

#include "sim/core/units.hpp"

namespace heapcast {

/// A size as HotSpot rounds it for reading: cut to the largest unit that leaves three digits.
std::string log_size(Bytes size);
/// A size in the largest unit that divides it.
std::string exact_log_size(Bytes size);
inline std::int64_t whole_kib(Bytes size) {
  return floor_div(size, kib(1));
}
inline std::int64_t whole_mib(Bytes size) {
  return floor_div(size, mib(1));
}

}  // namespace heapcast
