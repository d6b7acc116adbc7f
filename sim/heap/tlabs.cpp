#include "sim/heap/tlabs.hpp"

#include <algorithm>

namespace heapcast {
namespace {

// The tail that is too short for the next object: half of a typical small array (a guess).
constexpr Bytes typical_tail{128};

}  // namespace

void Tlabs::resize(Bytes capacity, double threads) {
  threads = std::max(1.0, threads);
  capacity = std::max(capacity, settings_.smallest);
  const int refills = std::max(2, 100 / (2 * settings_.waste_target_percent));
  const Bytes desired =
      settings_.fixed_size.positive() ? settings_.fixed_size : capacity / (threads * refills);
  size_ = std::min(std::max(desired, settings_.smallest), settings_.largest);

  const double lost_on_refill = std::min(typical_tail, size_ / settings_.refill_waste_fraction) / size_;
  const double unused_when_retired = threads * (size_ / capacity) / 2;
  waste_share_ = lost_on_refill + std::min(1.0, unused_when_retired);
}

}  // namespace heapcast
