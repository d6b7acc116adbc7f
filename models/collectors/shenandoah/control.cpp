#include "models/collectors/shenandoah/control.hpp"

#include <algorithm>
#include <utility>

#include "models/collectors/shenandoah/generational/generational_collection.hpp"
#include "models/jvm/causes.hpp"
#include "models/jvm/log_size.hpp"

namespace heapcast::shenandoah {

Control::Control(Runtime& runtime, const Jvm& jvm, std::unique_ptr<CycleTrigger> trigger)
    : runtime_(runtime),
      trigger_(std::move(trigger)),
      collection_(runtime.settings.generational
                      ? std::make_unique<GenerationalCollection>(runtime, jvm, *trigger_)
                      : std::make_unique<Collection>(runtime)),
      cycle_(runtime, *collection_,
             {.on_completion = [this](const CycleRecord& cycle) { end_cycle(cycle); },
              .on_failed_copy =
                  [this] {
                    runtime_.remarks.cancelling(outside_collections, "Allocation Failure During Evacuation");
                    cancel_and_collect();
                  }}),
      uncommitter_(runtime, jvm) {
  poll_soon();
  uncommitter_.resume(false);
}

void Control::poll_soon() {
  if (!cycle_.running() || cycle_.can_be_interrupted()) poll_at(runtime_.now());
}

/// At the first waking that is not before `time`.
void Control::poll_at(Duration time) {
  Timeline& timeline = runtime_.simulation.timeline();
  timeline.cancel(poll_timer_);
  poll_at_allocated_ = Bytes::unlimited();
  if (time >= Duration::unlimited()) return;
  const Duration interval = runtime_.settings.poll_interval;
  const std::int64_t sleeps =
      std::max<std::int64_t>((time - awake_at_ - Duration(1)).count(), 0) / interval.count() + 1;
  poll_timer_ = timeline.after(awake_at_ + interval * sleeps - runtime_.now(), [this] { poll(); });
}

void Control::poll() {
  const Settings& settings = runtime_.settings;
  awake_at_ = runtime_.now();
  if (cycle_.running() && !cycle_.can_be_interrupted()) return poll_at(Duration::unlimited());
  if (pending_) return serve(*std::exchange(pending_, std::nullopt));
  if (old_ != nullptr && attend_to_old()) return;

  const Bytes beyond_soft_maximum = settings.capacity - settings.soft_capacity;
  Verdict verdict = trigger_->poll(
      {.now = runtime_.now(),
       .available = std::max(runtime_.free.available() - beyond_soft_maximum, Bytes()),
       .allocated = runtime_.free.allocated() - allocated_at_start_,
       .young_capacity = old_ != nullptr ? std::optional(old_->young_capacity()) : std::nullopt});
  if (verdict.start.empty()) verdict.start = other_reason_to_start();
  if (!verdict.start.empty()) return start_cycle(Scope::young, std::move(verdict));

  Duration next = runtime_.now() + std::min(verdict.wait, Duration::unlimited());
  if (settings.guaranteed_interval.positive() && trigger_->starts_cycles())
    next = std::min(next, last_end_ + settings.guaranteed_interval + Duration(1));
  poll_at(old_ != nullptr ? std::min(next, old_->deadline()) : next);
  poll_at_allocated_ =
      runtime_.free.allocated() + std::clamp(verdict.room, Bytes(), settings.capacity) + Bytes(1);
}

/// Returns whether the young trigger has to wait for that.
bool Control::attend_to_old() {
  using enum OldGeneration::State;
  if (cycle_.running()) {
    const Duration protected_until = old_work_since_ + old_->settings().shortest_old_stint;
    if (runtime_.now() < protected_until) poll_at(protected_until);
    return runtime_.now() < protected_until;
  }
  if (metaspace_pressure_) {
    start_cycle(Scope::global, {std::string(cause::metadata)});
  } else if (old_->state() == marking || old_->state() == filling) {
    resume_old_work();
  } else if (std::string reason = old_->reason_to_start(); !reason.empty()) {
    start_cycle(Scope::bootstrap, {std::move(reason)});
  }
  return cycle_.running();
}

void Control::resume_old_work() {
  const bool marking = old_->state() == OldGeneration::State::marking;
  std::string trigger = marking ? "Resume marking old" : "Resume preparing to mark old";
  runtime_.remarks.say(outside_collections, "gc", "Trigger (Old): {}", trigger);
  uncommitter_.suspend();
  runtime_.scope = Scope::old;
  runtime_.pacer.begin_idling();
  old_work_since_ = runtime_.now();
  cycle_.start(std::move(trigger));
  poll_soon();
}

void Control::interrupt_old_work(std::string_view in_favour_of) {
  if (!cycle_.can_be_interrupted()) return;
  runtime_.remarks.say(outside_collections, "gc", "Preempting old generation mark to allow {} GC",
                       in_favour_of);
  runtime_.remarks.cancelling(outside_collections, "Concurrent GC");
  cycle_.interrupt();
  report_end();
}

void Control::choose_scope(Scope scope) {
  if (old_ == nullptr) return;
  interrupt_old_work(title_of(scope));
  runtime_.scope = scope;
}

void Control::start_cycle(Scope scope, Verdict verdict) {
  choose_scope(scope);
  begin_collection(verdict.start, verdict.detail, nullptr);
  cycle_.start(std::move(verdict.start));
}

void Control::end_cycle(const CycleRecord& cycle) {
  if (runtime_.scope == Scope::old) {
    report_end();
    uncommitter_.resume(false);
    return poll_soon();
  }
  degenerations_in_a_row_ = futile_collections_ = 0;
  runtime_.made_bad_progress = false;
  end_collection({.duration = cycle.duration, .available = runtime_.free.available()});
  if (runtime_.scope != Scope::bootstrap) return;
  uncommitter_.suspend();
  runtime_.scope = Scope::old;
  old_work_since_ = runtime_.now();
  cycle_.start_as(cycle.id, cycle.trigger);
}

std::string Control::other_reason_to_start() const {
  if (!trigger_->starts_cycles()) return {};
  if (old_ == nullptr && metaspace_pressure_) return std::string(cause::metadata);
  if (std::string reason = old_ != nullptr ? old_->reason_to_expedite() : ""; !reason.empty()) return reason;
  const Duration interval = runtime_.settings.guaranteed_interval;
  const Duration idle = runtime_.now() - last_end_;
  if (!interval.positive() || idle <= interval) return {};
  return fmt::format("Time since last GC ({:.0f} ms) is larger than guaranteed interval ({:.0f} ms)",
                     to_ms(idle), to_ms(interval));
}

void Control::notice_inheritance() {
  trigger_->skip_learning();
  if (old_ != nullptr) old_->inherit();
  allocated_at_start_ = runtime_.free.allocated();
  runtime_.metaspace.unload_and_resize();
  metaspace_pressure_ = false;
}

void Control::notice_metaspace_pressure() {
  if (!runtime_.settings.unloads_classes || std::exchange(metaspace_pressure_, true)) return;
  poll_soon();
}

void Control::request(std::string_view cause, bool by_user, bool waits) {
  Request request{std::string(cause), by_user};
  if (!waits) {
    pending_ = std::move(request);
    return poll_soon();
  }
  const ProgramWait wait{StallCause::requested_collection, runtime_.now()};
  wait_for_cycle(wait);
  serve(request);
  wait_for_cycle(wait);
}

void Control::wait_for_cycle(const ProgramWait& wait) {
  runtime_.simulation.stall_while(wait, [this] { return cycle_.running() && !cycle_.can_be_interrupted(); });
}

void Control::serve(const Request& request) {
  const Settings& settings = runtime_.settings;
  const std::string_view kind = settings.traits.uses_handshakes ? ""
                                : request.by_user               ? "Explicit "
                                                                : "Implicit ";
  std::string trigger = fmt::format("{}GC request ({})", kind, request.cause);
  choose_scope(Scope::global);
  begin_collection(trigger, {}, &request);
  if (request.by_user ? settings.explicit_is_concurrent : settings.implicit_is_concurrent) {
    cycle_.start(std::move(trigger));
  } else {
    end_pause(collect_fully(runtime_, *collection_, request.cause));
  }
}

PauseOutcome Control::handle_failure(std::string_view what, Bytes size) {
  runtime_.remarks.say(outside_collections, "gc", "Failed to allocate {}, {}", what, log_size(size));
  if (!cycle_.can_be_cancelled()) wait_for_cycle({StallCause::failed_allocation, runtime_.now()});
  runtime_.remarks.cancelling(outside_collections, "Allocation Failure");
  // Young collections do not compact, which a humongous object needs.
  return cancel_and_collect(old_ != nullptr && size > runtime_.settings.largest_ordinary_object);
}

PauseOutcome Control::cancel_and_collect(bool fully) {
  Interruption from;
  const bool takes_over = cycle_.running() && runtime_.scope != Scope::old;
  if (cycle_.running()) {
    from = cycle_.cancel();
    report_end();
  }
  if (!takes_over) choose_scope(Scope::young);
  begin_collection("Handle Allocation Failure", {}, nullptr);
  const Settings& settings = runtime_.settings;
  const bool degenerates =
      !fully && settings.degenerates &&
      (settings.style == Style::passive || degenerations_in_a_row_ <= settings.degenerations_before_full);
  const PauseOutcome outcome = degenerates ? collect_degenerated(runtime_, *collection_, from)
                                           : collect_fully(runtime_, *collection_, "Allocation Failure");
  end_pause(outcome);
  return outcome;
}

void Control::end_pause(const PauseOutcome& outcome) {
  using enum CollectionResult::Kind;
  const CollectionResult& result = outcome.result;
  const bool counts_as_full = result.kind == full || (result.kind == upgraded_to_full &&
                                                      runtime_.settings.traits.degeneration_is_unpunished);
  degenerations_in_a_row_ = counts_as_full ? 0 : degenerations_in_a_row_ + 1;
  futile_collections_ = result.available < runtime_.settings.capacity / 100 ? futile_collections_ + 1 : 0;
  end_collection(result);
}

void Control::begin_collection(std::string_view trigger, std::string_view detail, const Request* request) {
  poll_at(Duration::unlimited());
  uncommitter_.suspend();
  serving_user_ = request != nullptr && request->by_user;
  // The young generation's trigger learns nothing from a global cycle.
  if (runtime_.scope != Scope::global) {
    allocated_at_start_ = runtime_.free.allocated();
    trigger_->observe_start(runtime_.now(), request != nullptr);
  }
  if (const Scope asking = runtime_.scope == Scope::bootstrap ? Scope::old : runtime_.scope;
      old_ != nullptr) {
    runtime_.remarks.say(outside_collections, "gc", "Trigger ({}): {}", title_of(asking), trigger);
  } else {
    runtime_.remarks.say(outside_collections, "gc", "Trigger: {}", trigger);
  }
  if (!detail.empty()) runtime_.remarks.say(outside_collections, "gc,ergo", "{}", detail);
  runtime_.remarks.free_set(outside_collections, runtime_.free);
}

void Control::end_collection(const CollectionResult& result) {
  if (runtime_.scope != Scope::global || result.kind != CollectionResult::Kind::concurrent)
    trigger_->observe_end(result);
  if (!is_young_only(runtime_.scope)) metaspace_pressure_ = false;
  awake_at_ = last_end_ = runtime_.now();
  report_end();
  uncommitter_.resume(serving_user_);
  poll_soon();
}

void Control::report_end() {
  const Remarks& remarks = runtime_.remarks;
  remarks.free_set(outside_collections, runtime_.free);
  if (runtime_.pacer.enabled()) remarks.pacing_stalls(paced_, paced_in_all_, runtime_.now() - last_report_);
  remarks.idle_pacing(runtime_.pacer);
  paced_ = paced_in_all_ = {};
  last_report_ = runtime_.now();
}

}  // namespace heapcast::shenandoah
