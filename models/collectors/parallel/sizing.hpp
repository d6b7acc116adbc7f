#pragma once

#include <cstdint>
#include <string_view>

#include "models/collectors/parts/generations/rules.hpp"

namespace heapcast::parallel {

struct SurvivorOutlook {
  Bytes expected;  ///< the padded average of what survived
  Bytes most;
  int threshold = 0;
  bool overflowed = false;
  double young_cost = 0;
  double full_cost = 0;
};
struct SurvivorDecision {
  Bytes size;
  int threshold = 0;
  std::string_view reason;
};
using SurvivorRule = Rule<SurvivorOutlook, SurvivorDecision>;

/// Moves the threshold by one, towards the kind of collection that costs less.
class BalancedTenuring {
 public:
  explicit BalancedTenuring(const Jvm& jvm);
  SurvivorDecision operator()(const SurvivorOutlook& outlook) const;

 private:
  double tolerance_;
  int max_threshold_;
  bool fixed_;
};

/// One generation's part in the goals.
struct GenerationLoad {
  Bytes size;  ///< of eden, or of the old generation's headroom
  Duration padded_pause;
  double cost = 0;
  bool pause_grows_with_size = true;
  std::int64_t supplement_percent = 0;  ///< that makes early growth faster
};
struct GoalInputs {
  GenerationLoad young;
  GenerationLoad old;
  double decayed_full_cost = 0;
  bool ready = false;
};
using GoalRule = Rule<GoalInputs, generations::SizeDecision>;

/// The pause goal comes first, then throughput, then footprint.
class ThreeGoals {
 protected:
  ThreeGoals(const Jvm& jvm, std::string_view increment_flag);
  generations::SizeDecision decide(const GoalInputs& inputs, const GenerationLoad& own,
                                   bool has_longer_pause) const;

 private:
  Duration pause_goal_;
  double most_cost_;
  std::int64_t increment_percent_;
  std::int64_t decrement_divisor_;
  bool minds_footprint_;
};

class EdenForGoals : ThreeGoals {
 public:
  explicit EdenForGoals(const Jvm& jvm) : ThreeGoals(jvm, "YoungGenerationSizeIncrement") {}
  generations::SizeDecision operator()(const GoalInputs& in) const {
    return decide(in, in.young, in.young.padded_pause > in.old.padded_pause);
  }
};

class HeadroomForGoals : ThreeGoals {
 public:
  explicit HeadroomForGoals(const Jvm& jvm) : ThreeGoals(jvm, "TenuredGenerationSizeIncrement") {}
  generations::SizeDecision operator()(const GoalInputs& in) const {
    return decide(in, in.old, in.old.padded_pause >= in.young.padded_pause);
  }
};

}  // namespace heapcast::parallel
