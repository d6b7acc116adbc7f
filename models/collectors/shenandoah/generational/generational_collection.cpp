#include "models/collectors/shenandoah/generational/generational_collection.hpp"

#include <algorithm>

#include "models/collectors/shenandoah/compaction.hpp"
#include "models/collectors/shenandoah/work.hpp"
#include "models/jvm/log_size.hpp"

namespace heapcast::shenandoah {

const Marking& GenerationalCollection::mark(int workers) {
  const Scope scope = runtime().scope;
  if (scope == Scope::global) old_.abandon();
  if (scope == Scope::bootstrap) old_.begin_marking();
  const double cards = std::exchange(cards_, {}).to_young(old_.used());
  scanning_work_ = remembered_time(runtime().costs, cards, std::exchange(newly_old_, {}));
  cohorts_.look();
  return Collection::mark(workers);
}

Activity GenerationalCollection::activity(Activity::Phase phase) const {
  constexpr auto idle = Activity::Phase::idle;
  const Scope scope = runtime().scope;
  return {.global = scope == Scope::global ? phase : idle,
          .old = old_.state() == OldGeneration::State::marking ? Activity::Phase::marking : idle,
          .young = is_young_only(scope) ? phase : idle};
}

// The cards that the scan found stay dirty, because they still refer to young objects.
Duration GenerationalCollection::updating_work() const {
  const Costs& costs = runtime().costs;
  if (!is_young_only(runtime().scope)) return Collection::updating_work();
  const Duration in_old =
      is_mixed_ ? updating_time(costs, old_.live()) : scanning_work_ + remembered_time(costs, 0, newly_old_);
  return Collection::updating_work() + in_old;
}

void GenerationalCollection::take_census(int id) {
  AgeTable census = marking().young_by_age;
  census[0] += fresh();
  threshold_ = tenuring_threshold(last_census_, census, threshold_, settings_);
  cohorts_.tell(id, threshold_, last_census_, census);
  last_census_ = census;
  runtime().remarks.say(id, "gc,age", "New tenuring threshold {} (min {}, max {})", threshold_,
                        settings_.least_threshold, settings_.most_threshold);
}

void GenerationalCollection::promote_in_place(int index, InPlace& in_place) {
  Region& region = runtime().heap[index];
  region.generation = Generation::old;
  region.age = 0;
  for (Slice& slice : region.slices) {
    slice.age = 0;
    note_promotion(runtime().simulation, slice);
    if (slice.shape != Shape::primitive_array) newly_old_.add(slice, slice.bytes);
  }
  old_.add_promoted(region.live);
  in_place.used += region.used;
  ++(region.humongous() ? in_place.humongous : in_place.regular);
}

void GenerationalCollection::promote_humongous_objects(InPlace& in_place) {
  const Heap& heap = runtime().heap;
  for (int index = 0; index < heap.size(); ++index) {
    const Region& region = heap[index];
    if (!region.starts_humongous() || region.generation != Generation::young || region.age < threshold_)
      continue;
    for (int part = heap.humongous_length(index); part-- > 0;) promote_in_place(index + part, in_place);
  }
}

// Regions go by their own age alone, whatever that of their objects.
Eligible GenerationalCollection::sort_by_age(const GarbageSurvey& survey, InPlace& in_place) {
  Eligible eligible;
  eligible.young.reserve(survey.candidates.size());
  nearly_due_ = {};
  for (const Candidate& candidate : survey.candidates) {
    const Region& region = runtime().heap[candidate.index];
    const bool dense = candidate.garbage < settings_.old_garbage;
    if (region.generation == Generation::old) {
      eligible.old.push_back(candidate);
    } else if (region.age < threshold_) {
      eligible.young.push_back(candidate);
      if (!dense && is_ageing() && region.age + 1 == threshold_) nearly_due_ += candidate.live;
    } else if (!dense) {
      eligible.aged.push_back(candidate);
    } else if (old_.state() != OldGeneration::State::marking && region.used == region.used_at_mark_start) {
      promote_in_place(candidate.index, in_place);
    }
  }
  promote_humongous_objects(in_place);
  eligible.promotes_in_place = in_place.used.positive();
  if (is_young_only(runtime().scope)) eligible.old = old_.candidates();
  return eligible;
}

CollectionSet GenerationalCollection::select(int id, const GarbageSurvey& survey) {
  const FreeSet& free = runtime().free;
  const bool global = runtime().scope == Scope::global;
  id_ = id;
  ++cycles_;
  take_census(id);
  const CopyBudgets budgets = copy_budgets(
      {old_.young_capacity(), free.available() + free.reserved(), free.old_room(), free.old_spare()},
      old_.has_candidates(), settings_);
  InPlace in_place;
  Eligible eligible = sort_by_age(survey, in_place);
  GenerationalChoice choice = global ? choose_global_set(survey, eligible, budgets, settings_)
                                     : choose_young_set(survey, std::move(eligible), budgets, settings_);
  report(id, survey, choice, in_place);
  for (const int index : choice.set.regions) runtime().heap.transition(index, RegionState::collection_set);
  is_mixed_ = choice.old_regions > 0;

  const Bytes for_old = choice.old.live * settings_.old_waste;
  old_.reserve(choice.young() * settings_.evacuation_waste,
               for_old + choice.promoted * settings_.promotion_waste, global);
  promotion_budget_ =
      global ? Bytes() : std::min(free.old_room() - for_old, budgets.promotion + budgets.old - for_old);
  global ? old_.adopt_marking(id, marking().traced()) : old_.note_choice(choice.refused + nearly_due_);
  return std::move(choice.set);
}

void GenerationalCollection::report(int id, const GarbageSurvey& survey, const GenerationalChoice& choice,
                                    const InPlace& in_place) const {
  const Remarks& remarks = runtime().remarks;
  if (!remarks.wanted()) return;
  remarks.say(id, "gc,ergo",
              "Planning to promote in place {} humongous regions and {} regular regions, spanning a total of "
              "{} used bytes",
              in_place.humongous, in_place.regular, in_place.used.count());
  const bool young_only = is_young_only(runtime().scope);
  if (young_only && choice.old_regions > 0) {
    remarks.say(id, "gc,ergo", "Old-gen piggyback evac ({} regions, evacuating {}, reclaiming: {})",
                choice.old_regions, log_size(choice.old.live), log_size(choice.old.garbage));
  }
  if (!choice.set.skipped) {
    remarks.say(id, "gc,ergo", "Adaptive CSet Selection for {}. Max Evacuation: {}, Actual Free: {}.",
                young_only ? "YOUNG" : "GLOBAL", log_size(choice.set.most_live),
                log_size(survey.actual_free()));
  }
  remarks.garbage(id, survey, choice.set);
  if (choice.set.skipped) return;
  remarks.say(id, "gc,ergo", "Evacuation Targets: YOUNG: {}, PROMOTE: {}, OLD: {}, TOTAL: {}",
              log_size(choice.young()), log_size(choice.promoted), log_size(choice.old.live),
              log_size(choice.set.live));
}

// An object that finds no room in the old generation is copied within the young one, which is no failure.
bool GenerationalCollection::move_out(int index, Copies& young, Copies& old) {
  Simulation& simulation = runtime().simulation;
  const Fates& fates = simulation.fates();
  Region& region = runtime().heap[index];
  const bool was_old = region.generation == Generation::old;
  const bool trusts_old = !was_old && is_young_only(runtime().scope);
  const auto is_due = [&](const Slice& slice) { return was_old || slice.age + region.age >= threshold_; };
  Bytes kept;
  Bytes due;
  for (Slice& slice : region.slices) {
    if (!trusts_old || !fates.held_by_dead_objects(slice.fate)) fates.settle(slice, fates.reachable(slice));
    kept += slice.bytes;
    if (is_due(slice)) due += slice.bytes;
  }
  std::erase_if(region.slices, [](const Slice& slice) { return !slice.bytes.positive(); });

  const bool all_due = was_old || region.age >= threshold_;
  Bytes to_old = all_due ? region.live : due + (region.live - kept) * (due / (kept + Bytes(1)));
  const Bytes old_room = runtime().free.old_room() - old.footprint;
  if (!was_old && to_old > std::min(promotion_budget_, old_room)) to_old = {};
  if (to_old > old_room || young.footprint + region.live - to_old > runtime().free.copy_room()) return false;

  for (Slice& slice : region.slices) {
    const bool goes_to_old = to_old.positive() && is_due(slice);
    simulation.costs_of(slice.site).copied += slice.bytes;
    if (goes_to_old && !was_old) note_promotion(simulation, slice);
    if (goes_to_old && slice.shape != Shape::primitive_array) newly_old_.add(slice, slice.bytes);
    const int age = is_ageing() ? slice.age + region.age + 1 : slice.age;
    slice.age = static_cast<std::uint8_t>(goes_to_old ? 0 : std::min(age, oldest_age));
    (goes_to_old ? old : young).pile.add(slice);
  }
  region.slices.clear();
  old.footprint += to_old;
  young.footprint += region.live - to_old;
  if (was_old) return true;
  promotion_budget_ -= to_old;
  old_.add_promoted(to_old);
  return true;
}

void GenerationalCollection::age_regions() {
  Heap& heap = runtime().heap;
  for (int index = 0; index < heap.size(); ++index) {
    Region& region = heap[index];
    if (region.generation != Generation::young) continue;
    if (region.used > region.used_at_mark_start) {
      region.age = 0;
    } else if (is_ageing() && region.age < oldest_age) {
      ++region.age;
    }
  }
}

void GenerationalCollection::settle() {
  age_regions();
  old_.balance(id_);
}

void GenerationalCollection::close_early() {
  age_regions();
  old_.rebuild();
}

void GenerationalCollection::compact() {
  shenandoah::compact(runtime(), threshold_);
  old_.restart_after_full_gc();
}

}  // namespace heapcast::shenandoah
