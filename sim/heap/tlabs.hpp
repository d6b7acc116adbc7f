#pragma once

#include "sim/core/units.hpp"

namespace heapcast {

struct TlabSettings {
  int waste_target_percent = 1;
  int refill_waste_fraction = 64;
  Bytes smallest;
  Bytes largest;
  Bytes fixed_size;  ///< 0 if buffers are resized
};

/// The program's thread-local allocation buffers, as the share of allocated space that they waste.
/// No buffer is tracked alone: a batch takes its bytes plus that share.
class Tlabs {
 public:
  explicit Tlabs(const TlabSettings& settings) : settings_(settings) {}

  /// Sizes the buffers for `threads` that will fill `capacity` before all buffers are retired.
  void resize(Bytes capacity, double threads);

  Bytes size() const { return size_; }
  double waste_share() const { return waste_share_; }
  Bytes footprint_of(Bytes objects) const { return objects + objects * waste_share_; }
  Bytes objects_in(Bytes space) const { return space / (1 + waste_share_); }

 private:
  TlabSettings settings_;
  Bytes size_;
  double waste_share_ = 0;
};

}  // namespace heapcast
