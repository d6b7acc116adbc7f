#include "models/collectors/shenandoah/concurrent_cycle.hpp"

#include <algorithm>
#include <utility>

#include "models/collectors/shenandoah/events.hpp"
#include "models/collectors/shenandoah/work.hpp"
#include "models/jvm/log_size.hpp"

namespace heapcast::shenandoah {

enum class ConcurrentCycle::Step : std::uint8_t {
  reset,
  init_mark,
  mark_roots,
  mark,
  final_mark,
  thread_roots,
  weak_references,
  weak_roots,
  early_cleanup,
  unload_classes,
  strong_roots,
  evacuate,
  prepare_updating,
  init_updating,
  update,
  update_thread_roots,
  final_updating,
  cleanup,
  final_roots,
  concurrent_final_roots,
  reset_after,
};

namespace {

// The short phases, in units of the shortest pause: medians of the recorded runs.
constexpr double trivial_phase_pauses = 3;
constexpr double roots_phase_pauses = 8;
constexpr double weak_roots_share_of_unloading = 0.2;

}  // namespace

ConcurrentCycle::ConcurrentCycle(Runtime& runtime, Collection& collection, Callbacks callbacks)
    : runtime_(runtime), collection_(collection), callbacks_(std::move(callbacks)) {}

void ConcurrentCycle::start(std::string trigger) {
  running_ = true;
  committed_to_end_ = false;
  point_ = Interruption::Point::outside;
  cycle_ = {.id = runtime_.simulation.next_gc_id(), .start = runtime_.now(), .trigger = std::move(trigger)};
  workers_ = runtime_.choose(runtime_.concurrent_workers);
  plan_ = {Step::reset, Step::init_mark, Step::mark_roots, Step::mark, Step::final_mark};
  next_ = 0;
  runtime_.simulation.audience().tell(&Observer::on_cycle_start, cycle_);
  run_steps();
}

void ConcurrentCycle::plan_after_marking() {
  using enum Step;
  const bool evacuates = !collection_.chosen().regions.empty();
  const bool newer = runtime_.settings.traits.uses_handshakes;
  const bool unloads = runtime_.settings.unloads_classes;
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
  add(newer, {reset_after});
  cycle_.outcome = evacuates ? CycleOutcome::completed : CycleOutcome::abbreviated;
  committed_to_end_ = !evacuates;
}

void ConcurrentCycle::run_steps() {
  while (next_ < plan_.size() && run_pause(step())) ++next_;
  if (next_ < plan_.size()) return start_phase(task_for(step()));
  end(cycle_.outcome);
  callbacks_.on_completion(cycle_);
}

/// Returns false if the step is no pause.
bool ConcurrentCycle::run_pause(Step step) {
  PauseRecord pause{.id = cycle_.id, .start = runtime_.now(), .workers = runtime_.parallel_workers.total()};
  Simulation& simulation = runtime_.simulation;
  double passes = light_pause_passes;
  switch (step) {
    case Step::init_mark:
      simulation.begin_pause();
      pause.kind = PauseKind::init_mark;
      init_mark();
      break;
    case Step::final_mark:
      simulation.begin_pause();
      pause.kind = PauseKind::final_mark;
      passes = final_mark_passes;
      final_mark(pause);
      break;
    case Step::init_updating:
      simulation.begin_pause();
      pause.kind = PauseKind::init_update_refs;
      passes = 0;
      init_updating();
      if (runtime_.settings.traits.uses_handshakes && !runtime_.pacer.enabled()) return true;
      break;
    case Step::final_updating:
      simulation.begin_pause();
      pause.kind = PauseKind::final_update_refs;
      collection_.release();
      committed_to_end_ = true;
      enter(Activity::Phase::idle);
      break;
    case Step::final_roots:
      simulation.begin_pause();
      pause.kind = PauseKind::final_roots;
      passes = 0;
      break;
    default:
      return false;
  }
  pause.duration = runtime_.noisy(pause_time(runtime_.costs, runtime_.heap.size(), passes));
  simulation.spend_in_pause(pause.duration, pause.duration);
  simulation.end_pause(pause);
  return true;
}

void ConcurrentCycle::init_mark() {
  expected_live_ = runtime_.pacer.expect_live();
  used_at_start_ = runtime_.heap.used();
  collection_.mark(workers_);
  const Pacer::Terms terms = runtime_.pacer.begin_marking(expected_live_, runtime_.free.available());
  if (runtime_.pacer.enabled()) runtime_.remarks.pacing(cycle_.id, "Mark. Expected Live", terms);
  if (runtime_.settings.traits.uses_handshakes) point_ = Interruption::Point::roots;
  enter(Activity::Phase::marking);
}

void ConcurrentCycle::final_mark(PauseRecord& pause) {
  const Marking& marking = collection_.marking();
  runtime_.pacer.credit(marking.live.bytes - marking.reported_early);
  cycle_.live = marking.live.bytes;
  collection_.choose(cycle_.id);
  plan_after_marking();
  report_live_data(pause);

  const Bytes metaspace_before = runtime_.metaspace.used();
  if (runtime_.settings.unloads_classes) runtime_.metaspace.unload_and_resize();
  pause.metaspace = runtime_.metaspace.change_since(metaspace_before);
  if (committed_to_end_) return enter(Activity::Phase::idle);

  const Pacer::Terms terms =
      runtime_.pacer.begin_evacuation(collection_.chosen().used(), runtime_.free.available());
  if (runtime_.pacer.enabled()) runtime_.remarks.pacing(cycle_.id, "Evacuation. Used CSet", terms);
  point_ = Interruption::Point::evacuation;
  enter(Activity::Phase::evacuating);
}

void ConcurrentCycle::report_live_data(PauseRecord& pause) const {
  const Bytes found = collection_.marking().live.bytes;
  pause.insight = {
      .copied = collection_.chosen().live, .predicted_survivors = expected_live_, .survivors = found};
  const Audience& audience = runtime_.simulation.audience();
  if (audience.wants().reasons) pause.insight->reason = cycle_.trigger;
  if (!audience.wants().survival || !used_at_start_.positive()) return;
  audience.tell(&Observer::on_survival,
                SurvivalRecord{.id = cycle_.id,
                               .time = pause.start,
                               .heap = {expected_live_ / used_at_start_, found / used_at_start_},
                               .heap_regions = used_at_start_ / runtime_.heap.region_size()});
}

void ConcurrentCycle::init_updating() {
  const Pacer::Terms terms = runtime_.pacer.begin_updating(runtime_.heap.used(), runtime_.free.available());
  if (runtime_.pacer.enabled()) runtime_.remarks.pacing(cycle_.id, "Update Refs. Used", terms);
  point_ = Interruption::Point::updating;
  enter(Activity::Phase::updating_references);
}

void ConcurrentCycle::enter(Activity::Phase phase) {
  const ShenandoahCosts& costs = runtime_.costs.shenandoah;
  const bool idle = phase == Activity::Phase::idle;
  runtime_.simulation.timeline().set_program_slowdown(idle ? costs.barrier_slowdown : costs.cycle_slowdown);
  runtime_.simulation.set_activity({.global = phase});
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
      return {event::updating, updating_time(costs, collection_.to_update()), true,
              used_outside_set_ + collection_.chosen().used() + collection_.copied()};
    case Step::update_thread_roots:
      return {{"Concurrent update thread roots"}, roots};
    case Step::concurrent_final_roots:
      return {event::final_roots, trivial};
    case Step::reset_after:
      return {{"Concurrent reset after collect"}, clearing};
    default:
      return {{"Concurrent cleanup"}, trivial};
  }
}

void ConcurrentCycle::start_phase(const Task& task) {
  phase_ = {.id = cycle_.id,
            .name = std::string(task.event.name),
            .start = runtime_.now(),
            .workers = workers_,
            .roles = task.event.roles};
  runtime_.simulation.audience().tell(&Observer::on_phase_start, phase_);
  if (step() == Step::reset && runtime_.pacer.enabled()) {
    runtime_.remarks.say(cycle_.id, "gc,ergo", "Pacer for Reset. Non-Taxable: {}",
                         log_size(runtime_.settings.capacity));
  } else if (step() == Step::update && runtime_.settings.traits.partitioned_free_set) {
    const Bytes moved = runtime_.free.hand_back(static_cast<int>(collection_.chosen().regions.size()));
    runtime_.remarks.say(cycle_.id, "gc,ergo",
                         "At start of update refs, moving {0} to Mutator free set from Collector Reserve "
                         "({0}) and from Old Collector Reserve (0B)",
                         log_size(moved));
  } else if (step() == Step::early_cleanup || step() == Step::cleanup) {
    phase_.heap = HeapUsage{.used = {.before = runtime_.heap.used()}};
    runtime_.free.recycle_trash(runtime_.now());
  }
  const int threads = task.parallel ? workers_ : 1;
  phase_work_ = runtime_.noisy(task.work) * spinning_factor(runtime_.costs, threads) + Duration(1);
  phase_credit_ = task.credit;
  credited_ = {};
  runtime_.simulation.timeline().start_job(threads, phase_work_, [this] { finish_phase(); });
}

double ConcurrentCycle::progress() const {
  return 1 - runtime_.simulation.timeline().job_work_left() / phase_work_;
}

void ConcurrentCycle::catch_up() {
  if (!running_ || !phase_credit_.positive()) return;
  const Bytes earned = phase_credit_ * progress();
  runtime_.pacer.credit(earned - std::exchange(credited_, earned));
  if (step() == Step::evacuate && !collection_.evacuate(progress() * copyable_share_))
    callbacks_.on_failed_copy();
}

Duration ConcurrentCycle::time_to_earn(Bytes credit) const {
  if (!phase_credit_.positive()) return Duration::unlimited();
  const double cpus = std::min<double>(workers_, runtime_.simulation.timeline().cpus());
  return phase_work_ * (credit / phase_credit_ / cpus);
}

void ConcurrentCycle::finish_phase() {
  runtime_.pacer.credit(phase_credit_ - credited_);
  if (step() == Step::evacuate && !collection_.evacuate(1)) return callbacks_.on_failed_copy();
  end_phase(false);
  if (step() == Step::early_cleanup) runtime_.remarks.free_set(cycle_.id, runtime_.free);
  ++next_;
  run_steps();
}

void ConcurrentCycle::end_phase(bool aborted) {
  phase_.duration = runtime_.now() - phase_.start;
  phase_.aborted = aborted;
  if (phase_.heap)
    phase_.heap = {{phase_.heap->used.before, runtime_.heap.used()}, runtime_.heap.committed()};
  runtime_.simulation.audience().tell(&Observer::on_phase, phase_);
}

bool ConcurrentCycle::can_be_cancelled() const {
  return running_ && !committed_to_end_;
}

Interruption ConcurrentCycle::cancel() {
  const bool under_way = step() == Step::mark || step() == Step::update;
  const double share_left = under_way ? 1 - progress() : step() == Step::update_thread_roots ? 0 : 1;
  runtime_.simulation.timeline().cancel_job();
  end_phase(true);
  end(CycleOutcome::cancelled);
  return {point_, share_left};
}

void ConcurrentCycle::end(CycleOutcome outcome) {
  running_ = false;
  runtime_.pacer.relax();
  if (outcome == CycleOutcome::cancelled) enter(Activity::Phase::idle);
  cycle_.outcome = outcome;
  cycle_.duration = runtime_.now() - cycle_.start;
  runtime_.simulation.audience().tell(&Observer::on_cycle, cycle_);
}

}  // namespace heapcast::shenandoah
