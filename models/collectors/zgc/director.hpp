#pragma once

#include <optional>
#include <string_view>

#include "models/collectors/parts/rule.hpp"
#include "models/collectors/zgc/settings.hpp"
#include "models/collectors/zgc/statistics.hpp"

namespace heapcast::zgc {

namespace trigger {
constexpr std::string_view stall = "Allocation Stall";
constexpr std::string_view warmup = "Warmup";
constexpr std::string_view timer = "Timer";
constexpr std::string_view rate = "Allocation Rate";
constexpr std::string_view high_usage = "High Usage";
constexpr std::string_view proactive = "Proactive";
}  // namespace trigger

/// All that the director sees when it wakes. Without generations, the whole heap counts as young.
struct Sample {
  Bytes used;
  Bytes young_used;
  Bytes old_garbage;       ///< all that was promoted since the last old marking counts
  Bytes used_after_major;  ///< or after the last cycle
  Rate rate;
  CycleEstimate young;
  CycleEstimate old;
  int warmups = 0;
  int minors_since_major = 0;
  int young_workers = 0;  ///< at work now, as are the next
  int old_workers = 0;
  bool stalled = false;

  bool trusted() const { return warmups >= 1; }
  bool warm() const { return warmups >= 3; }
};

/// With an empty cause it starts nothing, and only changes the workers of what runs.
struct Order {
  std::string_view cause;
  bool major = false;
  int young_workers = 0;
  int old_workers = 0;
};
using Director = Rule<Sample, std::optional<Order>>;

/// How a collection would fare at some allocation rate. Times are in seconds.
struct RateTest {
  double time_left = 0;
  int workers = 1;
  double duration = 0;
};

/// HotSpot's rules, in their order.
class HotSpotDirector {
 public:
  explicit HotSpotDirector(const Jvm& jvm);
  std::optional<Order> operator()(const Sample& sample) const;

  double spike_rate(const Rate& rate) const;
  RateTest test(const Sample& sample, double rate, Bytes capacity) const;
  bool proactive_is_due(const Sample& sample) const;
  /// Whether a major collection would pay better than the minor one that is due.
  bool major_pays(const Sample& sample) const;

 private:
  double free_mib(const Sample& sample, Bytes capacity) const;
  int choose_workers(const Sample& sample, double time_left) const;
  bool warmup_is_due(const Sample& sample) const;
  bool nearly_full(const Sample& sample) const;
  std::optional<Order> one_generation(const Sample& sample) const;
  std::string_view why_major(const Sample& sample) const;
  std::string_view why_minor(const Sample& sample) const;
  std::optional<Order> more_young_workers(const Sample& sample) const;
  Order with_workers(const Sample& sample, std::string_view cause, bool major, int young) const;

  Settings settings_;
  double spike_tolerance_;
  double major_interval_;
  double minor_interval_ = 0;
  bool only_timers_ = false;
  bool proactive_;
};

/// In `Registry::plug_ins`, and the choice in `Scenario::plug_ins`.
struct ZgcCatalogs {
  Catalog<Director> director{"zgc_director"};
};
struct ZgcChoices {
  HeuristicChoice director;
};

}  // namespace heapcast::zgc
