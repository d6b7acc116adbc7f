#pragma once

#include "models/collectors/parts/age_tenuring.hpp"
#include "models/jvm/jvm.hpp"
#include "sim/core/records.hpp"

namespace heapcast::g1 {

struct TenuringInputs {
  int young_target = 0;  ///< in regions
  const AgeTable& ages;  ///< what the previous pause copied into survivor regions
};

struct SurvivorPlan {
  int regions = 0;  ///< the most that survivors may take
  Tenuring tenuring;
};

/// Decides, at the start of a pause, how much may stay young and up to which age.
class TenuringRule {
 public:
  virtual ~TenuringRule() = default;
  virtual SurvivorPlan decide(const TenuringInputs& inputs) = 0;
};

class HotSpotTenuring final : public TenuringRule {
 public:
  explicit HotSpotTenuring(const Jvm& jvm);
  SurvivorPlan decide(const TenuringInputs& inputs) override;

 private:
  Bytes region_size_;
  std::int64_t survivor_ratio_;
  AgeTenuring by_age_;
};

}  // namespace heapcast::g1
