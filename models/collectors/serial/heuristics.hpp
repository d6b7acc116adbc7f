#pragma once

#include "models/collectors/parts/age_tenuring.hpp"
#include "models/collectors/parts/generations/rules.hpp"
#include "models/collectors/serial/jdk_traits.hpp"

namespace heapcast::serial {

struct Survivors {
  Bytes capacity;
  AgeTable ages{};  ///< of the pause that has just ended
};
using TenuringRule = Rule<Survivors, Tenuring>;

/// After a Full GC.
struct OldOccupancy {
  Bytes used;
  Bytes committed;
  Bytes grown;  ///< since the program stopped
  generations::SizeRange range;
};
using OldSizing = Rule<OldOccupancy, generations::SizeDecision>;

/// Promotes from the first age at which the survivors exceed their target.
class HalfFullSurvivors {
 public:
  explicit HalfFullSurvivors(const Jvm& jvm) : rule_(jvm) {}
  Tenuring operator()(const Survivors& survivors) const {
    return rule_.decide(survivors.capacity, survivors.ages);
  }

 private:
  AgeTenuring rule_;
};

class PromotionGuarantee {
 public:
  explicit PromotionGuarantee(const Jvm& jvm) : traits_(serial_traits(jvm.release())) {}
  std::string_view operator()(const generations::PromotionOutlook& outlook) const;

 private:
  SerialTraits traits_;
};

/// Keeps the dead runs at the bottom of the old generation, up to a share of it.
class DeadSpace {
 public:
  explicit DeadSpace(const Jvm& jvm);
  generations::Prefix operator()(const generations::OldSurvey& survey) const;
  Bytes allowance(std::int64_t full_gc_number, Bytes committed) const;

 private:
  std::int64_t percent_;
  std::int64_t compact_every_;
};

/// Keeps the free share of the old generation between two ratios, and shrinks it in rising steps.
class FreeRatioSizing {
 public:
  explicit FreeRatioSizing(const Jvm& jvm);
  generations::SizeDecision operator()(const OldOccupancy& old);

 private:
  double most_used_share_;
  double least_used_share_;
  Bytes smallest_change_;
  bool in_steps_;
  int shrink_percent_ = 0;
};

/// The young generation follows the old one.
class YoungSizing {
 public:
  explicit YoungSizing(const Jvm& jvm);
  Bytes size_beside(Bytes old_committed, int threads) const;
  generations::YoungLayout layout_of(Bytes size) const;

 private:
  generations::Bounds bounds_;
  std::int64_t new_ratio_;
  std::int64_t survivor_ratio_;
  Bytes per_thread_;
};

/// In `Registry::plug_ins`.
struct SerialCatalogs {
  Catalog<TenuringRule> tenuring{"serial_tenuring"};
  Catalog<generations::FullGcTrigger> full_gc_trigger{"serial_full_gc_trigger"};
  Catalog<generations::PrefixRule> dead_space{"serial_dead_space"};
  Catalog<OldSizing> old_sizing{"serial_old_sizing"};
};

/// In `Scenario::plug_ins`.
struct SerialChoices {
  HeuristicChoice tenuring;
  HeuristicChoice full_gc_trigger;
  HeuristicChoice dead_space;
  HeuristicChoice old_sizing;
};

}  // namespace heapcast::serial
