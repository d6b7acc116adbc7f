// Which steps a cycle has, and the work of each.

#include "models/collectors/shenandoah/cycle_steps.hpp"

#include "models/collectors/shenandoah/events.hpp"
#include "models/collectors/shenandoah/generational/old_generation.hpp"
#include "models/collectors/shenandoah/work.hpp"

namespace heapcast::shenandoah {
namespace {

// The short phases, in units of the shortest pause: medians of the recorded runs.
constexpr double trivial_phase_pauses = 3;
constexpr double roots_phase_pauses = 8;
constexpr double weak_roots_share_of_unloading = 0.2;

}  // namespace

void ConcurrentCycle::plan_marking() {
  using enum Step;
  if (runtime_.scope == Scope::old) {
    plan_ = {mark_old, final_mark_old, weak_references, weak_roots, cleanup};
    if (collection_.old()->state() == OldGeneration::State::filling) plan_.assign(1, fill_old);
  } else {
    plan_ = {reset, Step::init_mark, scan_remembered, mark_roots, mark, Step::final_mark};
    if (!is_young_only(runtime_.scope)) std::erase(plan_, scan_remembered);
  }
}

void ConcurrentCycle::plan_after_marking() {
  using enum Step;
  const bool evacuates = !collection_.chosen().regions.empty();
  const bool newer = runtime_.settings.traits.uses_handshakes;
  const bool unloads = runtime_.cycle_unloads_classes();
  const auto add = [this](bool wanted, std::initializer_list<Step> steps) {
    if (wanted) plan_.insert(plan_.end(), steps);
  };
  add(evacuates, {thread_roots});
  add(true, {weak_references, weak_roots});
  add(unloads && newer, {unload_classes});
  add(true, {early_cleanup});
  add(unloads && !newer, {unload_classes});
  add(evacuates, {strong_roots, evacuate});
  add(evacuates && newer, {prepare_updating});
  add(evacuates, {init_updating, update, update_thread_roots, final_updating, cleanup});
  add(!evacuates, {newer ? concurrent_final_roots : final_roots});
  add(runtime_.scope == Scope::global, {fill_all});
  add(newer, {reset_after});
  cycle_.outcome = evacuates ? CycleOutcome::completed : CycleOutcome::abbreviated;
  committed_to_end_ = !evacuates;
}

ConcurrentCycle::Task ConcurrentCycle::task_for(Step step) {
  const Costs& costs = runtime_.costs;
  const Duration trivial = costs.shenandoah.pause * trivial_phase_pauses;
  const Duration roots = costs.shenandoah.pause * roots_phase_pauses + costs.shenandoah.roots;
  const Duration unloading = unloading_time(costs, runtime_.metaspace.used());
  const Duration clearing = costs.shenandoah.clear_marks_per_gib * (runtime_.heap.used() / gib(1));
  const Marking& marking = collection_.marking();
  switch (step) {
    case Step::reset:
      return {{"Concurrent reset"}, runtime_.settings.traits.uses_handshakes ? trivial : trivial + clearing};
    case Step::scan_remembered:
      return {event::remembered, trivial + collection_.scanning_work(), true};
    case Step::mark_roots:
      return {{"Concurrent marking roots"}, roots};
    case Step::mark:
      point_ = Interruption::Point::marking;
      return {event::marking, marking_time(costs, marking.traced()), true, marking.reported_early};
    case Step::thread_roots:
      return {{"Concurrent thread roots"}, roots};
    case Step::weak_references:
      return {{"Concurrent weak references"}, trivial};
    case Step::weak_roots:
      return {{"Concurrent weak roots"}, roots + unloading * weak_roots_share_of_unloading};
    case Step::unload_classes:
      return {event::class_unloading, unloading};  // more workers do not shorten it in the recorded runs
    case Step::strong_roots:
      return {{"Concurrent strong roots"}, trivial};
    case Step::evacuate:
      used_outside_set_ = runtime_.heap.used() - collection_.chosen().used();
      copyable_share_ = std::min(1.0, runtime_.free.copy_room() / collection_.chosen().live);
      return {event::evacuation, evacuation_time(costs, collection_.to_copy()) * copyable_share_, true,
              collection_.chosen().used() * copyable_share_};
    case Step::prepare_updating:
      return {{"Concurrent Init Update Refs"}, trivial};
    case Step::update:
      return {event::updating, collection_.updating_work(), true,
              used_outside_set_ + collection_.chosen().used() + collection_.copied()};
    case Step::update_thread_roots:
      return {{"Concurrent update thread roots"}, roots};
    case Step::concurrent_final_roots:
      return {event::final_roots, trivial};
    case Step::reset_after:
      return {{"Concurrent reset after collect"}, clearing};
    case Step::fill_all:
      return {{"Coalescing and filling old regions"}, trivial + collection_.old()->filling_work(), true};
    case Step::mark_old:
      return {event::marking, collection_.old()->work_left(), true, collection_.old()->credit_left()};
    case Step::fill_old:
      return {event::filling, collection_.old()->work_left(), true};
    default:
      return {{"Concurrent cleanup"}, trivial};
  }
}

}  // namespace heapcast::shenandoah
