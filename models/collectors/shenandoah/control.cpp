#include "models/collectors/shenandoah/control.hpp"

#include <algorithm>
#include <utility>

#include "models/jvm/causes.hpp"
#include "models/jvm/log_size.hpp"

namespace heapcast::shenandoah {

Control::Control(Runtime& runtime, const Jvm& jvm, std::unique_ptr<CycleTrigger> trigger)
    : runtime_(runtime),
      trigger_(std::move(trigger)),
      collection_(runtime),
      cycle_(runtime, collection_,
             {.on_completion =
                  [this](const CycleRecord& cycle) {
                    degenerations_in_a_row_ = futile_collections_ = 0;
                    end_collection({.duration = cycle.duration, .available = runtime_.free.available()});
                  },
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
  if (!cycle_.running()) poll_at(runtime_.now());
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
  if (pending_) return serve(*std::exchange(pending_, std::nullopt));

  const Bytes beyond_soft_maximum = settings.capacity - settings.soft_capacity;
  Verdict verdict =
      trigger_->poll({.now = runtime_.now(),
                      .available = std::max(runtime_.free.available() - beyond_soft_maximum, Bytes()),
                      .allocated = runtime_.free.allocated() - allocated_at_start_});
  if (verdict.start.empty()) verdict.start = other_reason_to_start();
  if (!verdict.start.empty()) {
    begin_collection(verdict.start, verdict.detail, nullptr);
    return cycle_.start(std::move(verdict.start));
  }
  Duration next = runtime_.now() + std::min(verdict.wait, Duration::unlimited());
  if (settings.guaranteed_interval.positive() && trigger_->starts_cycles())
    next = std::min(next, last_end_ + settings.guaranteed_interval + Duration(1));
  poll_at(next);
  poll_at_allocated_ =
      runtime_.free.allocated() + std::clamp(verdict.room, Bytes(), settings.capacity) + Bytes(1);
}

std::string Control::other_reason_to_start() const {
  if (!trigger_->starts_cycles()) return {};
  if (metaspace_pressure_) return std::string(cause::metadata);
  const Duration interval = runtime_.settings.guaranteed_interval;
  const Duration idle = runtime_.now() - last_end_;
  if (!interval.positive() || idle <= interval) return {};
  return fmt::format("Time since last GC ({:.0f} ms) is larger than guaranteed interval ({:.0f} ms)",
                     to_ms(idle), to_ms(interval));
}

void Control::notice_inheritance() {
  trigger_->skip_learning();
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
  runtime_.simulation.stall_while(wait, [this] { return cycle_.running(); });
}

void Control::serve(const Request& request) {
  const Settings& settings = runtime_.settings;
  const std::string_view kind = settings.traits.uses_handshakes ? ""
                                : request.by_user               ? "Explicit "
                                                                : "Implicit ";
  std::string trigger = fmt::format("{}GC request ({})", kind, request.cause);
  begin_collection(trigger, {}, &request);
  if (request.by_user ? settings.explicit_is_concurrent : settings.implicit_is_concurrent) {
    cycle_.start(std::move(trigger));
  } else {
    end_pause(collect_fully(runtime_, collection_, request.cause));
  }
}

PauseOutcome Control::handle_failure(std::string_view what, Bytes size) {
  runtime_.remarks.say(outside_collections, "gc", "Failed to allocate {}, {}", what, log_size(size));
  if (!cycle_.can_be_cancelled()) wait_for_cycle({StallCause::failed_allocation, runtime_.now()});
  runtime_.remarks.cancelling(outside_collections, "Allocation Failure");
  return cancel_and_collect();
}

PauseOutcome Control::cancel_and_collect() {
  Interruption from;
  if (cycle_.running()) {
    from = cycle_.cancel();
    report_end();
  }
  begin_collection("Handle Allocation Failure", {}, nullptr);
  const Settings& settings = runtime_.settings;
  const bool degenerates =
      settings.degenerates &&
      (settings.style == Style::passive || degenerations_in_a_row_ <= settings.degenerations_before_full);
  const PauseOutcome outcome = degenerates ? collect_degenerated(runtime_, collection_, from)
                                           : collect_fully(runtime_, collection_, "Allocation Failure");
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
  allocated_at_start_ = runtime_.free.allocated();
  serving_user_ = request != nullptr && request->by_user;
  trigger_->observe_start(runtime_.now(), request != nullptr);
  runtime_.remarks.say(outside_collections, "gc", "Trigger: {}", trigger);
  if (!detail.empty()) runtime_.remarks.say(outside_collections, "gc,ergo", "{}", detail);
  runtime_.remarks.free_set(outside_collections, runtime_.free);
}

void Control::end_collection(const CollectionResult& result) {
  trigger_->observe_end(result);
  metaspace_pressure_ = false;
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
