#pragma once

#include "models/collectors/parts/card_count.hpp"
#include "models/collectors/parts/cohort_watch.hpp"
#include "models/collectors/shenandoah/collection.hpp"
#include "models/collectors/shenandoah/generational/old_generation.hpp"

namespace heapcast::shenandoah {

/// A collection of the young generation, or of both: it ages objects, promotes them, and takes old regions
/// along.
class GenerationalCollection final : public Collection {
 public:
  GenerationalCollection(Runtime& runtime, const Jvm& jvm, const CycleTrigger& trigger)
      : Collection(runtime),
        old_(runtime, jvm, trigger),
        settings_(old_.settings()),
        cohorts_(runtime.simulation) {}

  const Marking& mark(int workers) override;
  void close_early() override;
  void compact() override;
  OldGeneration* old() override { return &old_; }
  Activity activity(Activity::Phase phase) const override;
  void dirty_cards(double stores) override { cards_.dirty(stores); }
  Duration scanning_work() const override { return scanning_work_; }
  Duration updating_work() const override;

 private:
  /// The regions that turn old where they lie.
  struct InPlace {
    int regular = 0;
    int humongous = 0;
    Bytes used;
  };

  CollectionSet select(int id, const GarbageSurvey& survey) override;
  bool move_out(int index, Copies& young, Copies& old) override;
  void settle() override;

  void take_census(int id);
  Eligible sort_by_age(const GarbageSurvey& survey, InPlace& in_place);
  void promote_humongous_objects(InPlace& in_place);
  void promote_in_place(int index, InPlace& in_place);
  void report(int id, const GarbageSurvey& survey, const GenerationalChoice& choice,
              const InPlace& in_place) const;
  void age_regions();
  bool is_ageing() const { return cycles_ % settings_.ageing_period == 0; }

  OldGeneration old_;
  const GenerationalSettings& settings_;
  CohortWatch cohorts_;
  AgeTable last_census_{};
  int threshold_ = oldest_age + 1;
  std::int64_t cycles_ = 0;
  int id_ = 0;
  Bytes nearly_due_;  ///< live data that reaches the threshold in this cycle
  Bytes promotion_budget_;
  bool is_mixed_ = false;

  CardCount cards_;
  LiveData newly_old_;  ///< since the remembered set was last scanned
  Duration scanning_work_;
};

}  // namespace heapcast::shenandoah
