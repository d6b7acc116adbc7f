#include "models/collectors/shenandoah/concurrent_cycle.hpp"

#include <algorithm>
#include <utility>

#include "models/collectors/shenandoah/cycle_steps.hpp"
#include "models/collectors/shenandoah/events.hpp"
#include "models/collectors/shenandoah/generational/old_generation.hpp"
#include "models/collectors/shenandoah/work.hpp"
#include "models/jvm/log_size.hpp"

namespace heapcast::shenandoah {

ConcurrentCycle::ConcurrentCycle(Runtime& runtime, Collection& collection, Callbacks callbacks)
    : runtime_(runtime), collection_(collection), callbacks_(std::move(callbacks)) {}

void ConcurrentCycle::start(std::string trigger) {
  start_as(runtime_.simulation.next_gc_id(), std::move(trigger));
}

void ConcurrentCycle::start_as(int id, std::string trigger) {
  running_ = true;
  committed_to_end_ = false;
  point_ = Interruption::Point::outside;
  cycle_ = {.id = id,
            .start = runtime_.now(),
            .outcome = CycleOutcome::abbreviated,
            .trigger = std::move(trigger),
            .roles = with_generations({}, runtime_.scope)};
  workers_ = runtime_.choose(runtime_.concurrent_workers);
  plan_marking();
  next_ = 0;
  if (step() == Step::mark_old) enter(Activity::Phase::marking);
  if (step() != Step::fill_old) runtime_.simulation.audience().tell(&Observer::on_cycle_start, cycle_);
  run_steps();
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
      pause.cause = title_of(runtime_.scope);
      init_mark();
      break;
    case Step::final_mark:
    case Step::final_mark_old:
      simulation.begin_pause();
      pause.kind = PauseKind::final_mark;
      pause.cause = title_of(runtime_.scope);
      passes = final_mark_passes;
      step == Step::final_mark ? final_mark(pause) : final_mark_old();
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
  const Duration time = runtime_.noisy(pause_time(runtime_.costs, runtime_.heap.size(), passes));
  simulation.spend_in_pause(time, time);
  pause.duration = simulation.now() - pause.start;
  simulation.end_pause(pause);
  return true;
}

void ConcurrentCycle::init_mark() {
  expected_live_ = runtime_.pacer.expect_live();
  used_at_start_ =
      runtime_.heap.used() - (is_young_only(runtime_.scope) ? collection_.old()->used() : Bytes());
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
  if (runtime_.cycle_unloads_classes()) runtime_.metaspace.unload_and_resize();
  pause.metaspace = runtime_.metaspace.change_since(metaspace_before);
  if (committed_to_end_) {
    collection_.close_early();
    return enter(Activity::Phase::idle);
  }

  const Pacer::Terms terms =
      runtime_.pacer.begin_evacuation(collection_.chosen().used(), runtime_.free.available());
  if (runtime_.pacer.enabled()) runtime_.remarks.pacing(cycle_.id, "Evacuation. Used CSet", terms);
  point_ = Interruption::Point::evacuation;
  enter(Activity::Phase::evacuating);
}

void ConcurrentCycle::final_mark_old() {
  cycle_.live = collection_.old()->finish_marking(cycle_.id);
  committed_to_end_ = true;
  runtime_.pacer.relax();
  enter(Activity::Phase::idle);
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
  runtime_.simulation.set_activity(collection_.activity(phase));
}

void ConcurrentCycle::hand_back_reserves() {
  const int regions = static_cast<int>(collection_.chosen().regions.size());
  const int from_old = collection_.old() != nullptr ? collection_.old()->hand_back(regions) : 0;
  const Bytes old = runtime_.heap.region_size() * from_old;
  const Bytes young = runtime_.free.hand_back(regions - from_old);
  runtime_.remarks.say(cycle_.id, "gc,ergo",
                       "At start of update refs, moving {} to Mutator free set from Collector Reserve "
                       "({}) and from Old Collector Reserve ({})",
                       log_size(young + old), log_size(young), log_size(old));
}

void ConcurrentCycle::start_phase(const Task& task) {
  phase_ = {.id = cycle_.id,
            .name = std::string(task.event.name),
            .start = runtime_.now(),
            .workers = workers_,
            .roles = with_generations(task.event.roles, runtime_.scope)};
  runtime_.simulation.audience().tell(&Observer::on_phase_start, phase_);
  if (step() == Step::reset && runtime_.pacer.enabled()) {
    runtime_.remarks.say(cycle_.id, "gc,ergo", "Pacer for Reset. Non-Taxable: {}",
                         log_size(runtime_.settings.capacity));
  } else if (step() == Step::update && runtime_.settings.traits.partitioned_free_set) {
    hand_back_reserves();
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
  if (!running_ || !phase_credit_.positive()) return Duration::unlimited();
  const double cpus = std::min<double>(workers_, runtime_.simulation.timeline().cpus());
  return phase_work_ * (credit / phase_credit_ / cpus);
}

void ConcurrentCycle::finish_phase() {
  runtime_.pacer.credit(phase_credit_ - credited_);
  if (step() == Step::evacuate && !collection_.evacuate(1)) return callbacks_.on_failed_copy();
  if (step() == Step::fill_old) collection_.old()->finish_filling();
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

bool ConcurrentCycle::can_be_interrupted() const {
  return can_be_cancelled() && runtime_.scope == Scope::old;
}

void ConcurrentCycle::stop(CycleOutcome outcome) {
  if (runtime_.scope == Scope::old) collection_.old()->advance(progress());
  runtime_.simulation.timeline().cancel_job();
  end_phase(outcome == CycleOutcome::cancelled);
  end(outcome);
  enter(Activity::Phase::idle);
}

Interruption ConcurrentCycle::cancel() {
  const bool under_way = step() == Step::mark || step() == Step::update;
  const double share_left = under_way ? 1 - progress() : step() == Step::update_thread_roots ? 0 : 1;
  stop(CycleOutcome::cancelled);
  return {point_, share_left};
}

void ConcurrentCycle::end(CycleOutcome outcome) {
  running_ = false;
  runtime_.pacer.relax();
  cycle_.outcome = outcome;
  cycle_.duration = runtime_.now() - cycle_.start;
  if (plan_.front() == Step::fill_old) return;
  if (const OldGeneration* old = collection_.old(); old != nullptr && runtime_.scope != Scope::old) {
    cycle_.old_used = old->used();
    old->report_sizes(
        cycle_.id, fmt::format("{}Concurrent {} GC", outcome == CycleOutcome::cancelled ? "Interrupted " : "",
                               runtime_.scope == Scope::bootstrap ? "Bootstrap" : title_of(runtime_.scope)));
  }
  runtime_.simulation.audience().tell(&Observer::on_cycle, cycle_);
}

}  // namespace heapcast::shenandoah
