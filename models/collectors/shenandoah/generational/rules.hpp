#pragma once
// The decisions of the generational mode, each a function of what the collector can measure.

#include <string>
#include <vector>

#include "models/collectors/shenandoah/collection_set.hpp"
#include "models/collectors/shenandoah/settings.hpp"
#include "sim/core/records.hpp"

namespace heapcast::shenandoah {

struct GenerationalSettings : Settings {
  explicit GenerationalSettings(const Jvm& jvm);

  /// The most live data that a young generation of this size copies within itself, with its waste.
  Bytes young_reserve(Bytes young_capacity) const { return young_capacity * reserve_percent / 100; }
  /// The same for what it promotes and what a mixed cycle moves.
  Bytes old_reserve(Bytes young_capacity) const;

  Bytes smallest_young;
  Bytes largest_young;
  std::int64_t reserve_percent;
  std::int64_t old_ratio_percent;
  Bytes old_garbage;      ///< in a region, from which on it is copied rather than kept
  Bytes ignored_garbage;  ///< in a region, which never makes it worth copying
  double old_waste;
  double promotion_waste;

  int least_threshold;
  int most_threshold;
  bool ignores_older_cohorts;
  double deadly_share;  ///< of a cohort in one cycle, which keeps its age young
  Bytes smallest_cohort;
  std::int64_t ageing_period;

  double least_old_growth;
  std::int64_t ignored_old_percent;
  std::int64_t cycles_that_ignore;
  std::int64_t humongous_reserve_percent;
  Duration guaranteed_old_interval;  ///< 0 if off
  Duration shortest_old_stint;
  std::int64_t expedited_candidates;
  std::int64_t expedited_promotion_percent;
};

/// The age from which objects are promoted: one above the highest at which many still die.
int tenuring_threshold(const AgeTable& before, const AgeTable& now, int previous,
                       const GenerationalSettings& settings);

/// The old regions that mixed cycles will evacuate, by rising live data.
struct OldCandidates {
  std::vector<Candidate> regions;
  int for_defragmentation = 0;
};

/// `regions` are the regular old ones with live data, by index.
OldCandidates choose_old_candidates(const std::vector<Candidate>& regions,
                                    const GenerationalSettings& settings);

/// Starts an old cycle when the old generation has outgrown what the last one found alive.
class OldGrowthTrigger {
 public:
  OldGrowthTrigger(Bytes committed, const GenerationalSettings& settings);

  Bytes threshold() const { return live_ * (1 + growth_); }
  void observe_marking(Bytes live);
  void observe_young_cycle() { ++young_cycles_; }
  /// The reason in the log's words, or nothing.
  std::string poll(Bytes old_used, Bytes committed) const;

 private:
  const GenerationalSettings& settings_;
  Bytes first_live_;
  Bytes live_;
  double growth_;
  std::int64_t young_cycles_ = 0;
};

/// The free memory of the generations at Final Mark.
struct FreeMemory {
  Bytes young_capacity;
  Bytes young;
  Bytes old;
  int old_regions = 0;  ///< wholly free
};

/// What a cycle may copy, with its waste.
struct CopyBudgets {
  Bytes young;
  Bytes promotion;
  Bytes old;
};

CopyBudgets copy_budgets(const FreeMemory& free, bool evacuates_old, const GenerationalSettings& settings);

/// The regions that a cycle can choose from.
struct Eligible {
  std::vector<Candidate> young;  ///< below the tenuring threshold
  std::vector<Candidate> aged;   ///< the others that hold too much garbage for promotion in place
  std::vector<Candidate> old;    ///< in the order in which they are taken
  bool promotes_in_place = false;
};

struct GenerationalChoice {
  CollectionSet set;
  Bytes promoted;  ///< of its live data
  Candidate old;   ///< the sum of its old regions
  int old_regions = 0;
  Bytes refused;  ///< live data that is due for promotion, but beyond the budget

  Bytes young() const { return set.live - promoted - old.live; }
};

GenerationalChoice choose_young_set(const GarbageSurvey& survey, Eligible eligible,
                                    const CopyBudgets& budgets, const GenerationalSettings& settings);
/// A global cycle takes the regions of both generations by their garbage, and promotes none by copying.
GenerationalChoice choose_global_set(const GarbageSurvey& survey, const Eligible& eligible,
                                     const CopyBudgets& budgets, const GenerationalSettings& settings);

}  // namespace heapcast::shenandoah
