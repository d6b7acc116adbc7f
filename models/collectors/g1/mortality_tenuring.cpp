#include "models/collectors/g1/mortality_tenuring.hpp"

#include <algorithm>
#include <vector>

#include "models/collectors/g1/tenuring.hpp"
#include "models/predictors/decaying_sequence.hpp"

namespace heapcast::g1 {
namespace {

/// HotSpot copies survivors again and again for as long as they fit, whether or not any of them die.
class MortalityTenuring final : public TenuringRule {
 public:
  explicit MortalityTenuring(HeuristicSetup& setup)
      : hotspot_(setup.jvm()),
        lasting_(setup.parameter("lasting", 0.6, 0, 1)),
        period_(static_cast<int>(setup.parameter("period", 16, 3, 1000))) {}

  SurvivorPlan decide(const TenuringInputs& inputs) override {
    learn(inputs.ages);
    SurvivorPlan plan = hotspot_.decide(inputs);
    int threshold = 0;
    while (threshold < plan.tenuring.threshold && !lasts(threshold + 1)) ++threshold;
    // What is promoted is seen no more, so now and then it is kept for the two pauses that measure it.
    const bool measures = pauses_++ % period_ < 2;
    last_threshold_ = std::min(threshold + (measures ? 2 : 0), plan.tenuring.max_threshold);
    plan.tenuring.threshold = last_threshold_;
    return plan;
  }

 private:
  void learn(const AgeTable& ages) {
    for (int age = 1; age < last_threshold_ && age < oldest_age; ++age) {
      if (earlier_ages_[age].positive()) survival_[age].add(ages[age + 1] / earlier_ages_[age]);
    }
    earlier_ages_ = ages;
  }

  bool lasts(int age) const {
    return age <= oldest_age && survival_[age].count() > 0 && survival_[age].mean() >= lasting_;
  }

  HotSpotTenuring hotspot_;
  double lasting_;
  int period_;
  std::int64_t pauses_ = 0;
  int last_threshold_ = 0;
  AgeTable earlier_ages_{};
  std::vector<DecayingSequence> survival_{oldest_age + 1};  ///< from each age to the next
};

}  // namespace

std::unique_ptr<TenuringRule> make_mortality_tenuring(HeuristicSetup& setup) {
  return std::make_unique<MortalityTenuring>(setup);
}

}  // namespace heapcast::g1
