#pragma once

#include "models/jvm/jvm.hpp"
#include "sim/core/records.hpp"

namespace heapcast {

/// HotSpot's tenuring threshold: the first age at which the survivors up to that age exceed their target.
class AgeTenuring {
 public:
  explicit AgeTenuring(const Jvm& jvm);

  /// `ages` is what the latest pause copied to the survivor space.
  Tenuring decide(Bytes survivor_capacity, const AgeTable& ages) const;

 private:
  std::int64_t target_percent_;
  int max_threshold_;
  bool fixed_;
};

}  // namespace heapcast
