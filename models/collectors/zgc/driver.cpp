#include "models/collectors/zgc/driver.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "models/jvm/causes.hpp"

namespace heapcast::zgc {

namespace {

// HotSpot's. With generations its director also wakes every 10 ms, which the samples of a busy program
// outrun.
constexpr Duration tick_length = milliseconds(100);
constexpr int samples_per_heap = 128;

std::string_view title_of(const Settings& settings, bool major) {
  return !settings.generational ? "Garbage Collection" : major ? "Major Collection" : "Minor Collection";
}

}  // namespace

Driver::Driver(Runtime& runtime, Director director)
    : runtime_(runtime),
      director_(std::move(director)),
      young_(runtime, Generation::young),
      old_(runtime, Generation::old),
      rate_(runtime.settings.generational ? AllocationRate(100, {}) : AllocationRate(10, seconds(1))),
      sample_size_(runtime.settings.generational
                       ? align_up(runtime.settings.soft_capacity / samples_per_heap + Bytes(1), small_page)
                       : Bytes::unlimited()) {
  adjust_barriers();
  runtime_.sim.timeline().after(tick_length, [this] { tick(); });
}

void Driver::adjust_barriers() {
  const bool collecting = young_.workers() > 0 || major_runs();
  runtime_.sim.timeline().set_program_slowdown(collecting ? runtime_.own.cycle_slowdown
                                                          : runtime_.own.barrier_slowdown);
}

void Driver::say(int id, std::string_view tags, const std::string& text) const {
  runtime_.sim.audience().tell(&Observer::on_note, runtime_.sim.now(), id, tags, text);
}

void Driver::tick() {
  if (!runtime_.settings.generational) sample_rate();
  wake();
  runtime_.sim.timeline().after(tick_length, [this] { tick(); });
}

void Driver::sample_rate() {
  const Duration now = runtime_.sim.now();
  const Duration time = now - std::exchange(sampled_at_, now);
  rate_.sample(runtime_.handed_out - std::exchange(sampled_until_, runtime_.handed_out),
               runtime_.settings.generational ? time : Duration());
}

Bytes Driver::until_next_sample() const {
  return sample_size_ - (runtime_.handed_out - sampled_until_);
}

void Driver::note_allocation() {
  if (until_next_sample().positive()) return;
  sample_rate();
  wake();
}

Sample Driver::sample() const {
  const Duration now = runtime_.sim.now();
  const Pages& pages = runtime_.pages;
  return {.used = pages.used(),
          .young_used = pages.used_in(Generation::young),
          .old_garbage = std::max(pages.used_in(Generation::old) - old_.live(), Bytes()),
          .used_after_major = used_after_major_,
          .rate = rate_.statistics(),
          .young = young_.history().estimate(now),
          .old = old_.history().estimate(now),
          .warmups = warmups_,
          .minors_since_major = minors_since_major_,
          .young_workers = young_.workers(),
          .old_workers = major_ ? major_->old_workers : 0,
          .stalled = stall_.has_value()};
}

void Driver::wake() {
  if (young_is_barred_) return;
  const std::optional<Order> order = director_(sample());
  if (!order) return;
  const int young_workers = std::clamp(order->young_workers, 1, runtime_.settings.young_workers);
  const Order bounded{order->cause, order->major || !runtime_.settings.generational, young_workers,
                      std::max(order->old_workers, 1)};
  old_.set_workers(bounded.old_workers);
  young_.set_workers(young_workers);
  if (order->cause.empty() || !young_may_start()) return;
  if (!bounded.major) return start_minor(bounded);
  if (!major_runs()) start_major(bounded);
}

std::int64_t Driver::request_major(std::string_view cause) {
  if (std::ranges::find(requests_, cause) == requests_.end()) requests_.emplace_back(cause);
  const std::int64_t ticket = majors_ended_ + (major_runs() ? 1 : 0) + std::ssize(requests_);
  start_waiting();
  return ticket;
}

void Driver::begin_stall(Bytes request) {
  stall_ = {request};
  if (major_) major_->for_present_stall = false;
  if (runtime_.settings.generational && runtime_.settings.dynamic_workers) {
    young_.set_workers(runtime_.settings.young_workers);
    old_.set_workers(runtime_.settings.old_workers);
  }
  start_waiting();
}

/// Requests come first. A stall tries a minor collection, and then major ones.
void Driver::start_waiting() {
  if (!young_may_start()) return;
  const Settings& settings = runtime_.settings;
  const bool stuck = stall_ && !stall_is_hopeless() && runtime_.pages.free() < stall_->request;
  if (!requests_.empty() && !major_runs()) {
    const std::string cause = std::move(requests_.front());
    requests_.pop_front();
    start_major({cause, true, settings.urgent_workers, settings.old_workers});
  } else if (stuck && settings.generational && !stall_->saw_young_marking) {
    start_minor({trigger::stall, false, settings.young_workers});
  } else if (stuck && !major_runs()) {
    start_major({trigger::stall, true, settings.urgent_workers, settings.old_workers});
  }
}

CycleRecord Driver::begin_cycle(const Order& order) {
  Simulation& sim = runtime_.sim;
  CycleRecord cycle{.id = sim.next_gc_id(), .start = sim.now(), .trigger = std::string(order.cause)};
  sim.audience().tell(&Observer::on_cycle_start, cycle);
  if (stall_) stall_->saw_young_marking = true;
  if (!sim.audience().wants().reasons) return cycle;
  const bool generational = runtime_.settings.generational;
  say(cycle.id, generational ? "gc" : "gc,start",
      fmt::format("{} ({})", title_of(runtime_.settings, order.major), order.cause));
  say(cycle.id, "gc,task",
      fmt::format("Using {} {}", order.young_workers,
                  generational ? "Workers for Young Generation" : "workers"));
  if (generational && order.major)
    say(cycle.id, "gc,task", fmt::format("Using {} Workers for Old Generation", order.old_workers));
  return cycle;
}

void Driver::end_cycle(CycleRecord cycle, Bytes used_before, bool major, Bytes live) {
  const Settings& settings = runtime_.settings;
  cycle.duration = runtime_.sim.now() - cycle.start;
  cycle.live = live;
  if (runtime_.sim.audience().wants().reasons) {
    say(cycle.id, "gc",
        fmt::format("{} ({}) {}->{}{}", title_of(settings, major), cycle.trigger,
                    share_text(used_before, settings.capacity),
                    share_text(runtime_.pages.used(), settings.capacity),
                    settings.generational ? fmt::format(" {:.3f}s", to_seconds(cycle.duration)) : ""));
  }
  runtime_.sim.audience().tell(&Observer::on_cycle, cycle);
  adjust_barriers();
}

void Driver::start_minor(const Order& order) {
  ++minors_since_major_;
  const CycleRecord cycle = begin_cycle(order);
  young_.start({.id = cycle.id,
                .prefix = "y: ",
                .workers = order.young_workers,
                .on_done = [this, cycle, used = runtime_.pages.used()] {
                  end_cycle(cycle, used, false, young_.live());
                  if (waiting_for_minor_) return std::exchange(waiting_for_minor_, {})();
                  start_waiting();
                  wake();
                }});
  adjust_barriers();
}

void Driver::start_major(const Order& order) {
  major_ = {begin_cycle(order), runtime_.pages.used(), std::max(order.old_workers, 1), stall_.has_value()};
  minors_since_major_ = 0;
  adjust_barriers();
  const int id = major_->record.id;
  if (!runtime_.settings.generational)
    return young_.start({.id = id, .workers = order.young_workers, .on_done = [this] { end_major(); }});

  const bool thorough =
      order.cause == trigger::stall || cause::request_for(order.cause) == cause::Request::by_user;
  const GenerationCycle::Plan with_old{.id = id,
                                       .prefix = "Y: ",
                                       .workers = order.young_workers,
                                       .sampled = !thorough,
                                       .in_first_pause = [this] { old_.take_snapshot(); },
                                       .on_done = [this] { start_old_part(); }};
  if (!thorough) return young_.start(with_old);
  young_.start({.id = id,
                .prefix = "Y: ",
                .workers = order.young_workers,
                .promotes_all = true,
                .sampled = false,
                .on_done = [this, with_old] { young_.start(with_old); }});
}

void Driver::start_old_part() {
  major_->young_live = young_.live();
  old_.start({.id = major_->record.id,
              .prefix = "O: ",
              .workers = major_->old_workers,
              .before_remapping =
                  [this](GenerationCycle::Action remap) {
                    young_is_barred_ = true;
                    if (young_.workers() == 0) return remap();
                    waiting_for_minor_ = std::move(remap);
                  },
              .after_last_pause =
                  [this] {
                    young_is_barred_ = false;
                    start_waiting();
                  },
              .on_done = [this] { end_major(); }});
  start_waiting();
}

void Driver::end_major() {
  const Major ended = *std::exchange(major_, std::nullopt);
  const bool generational = runtime_.settings.generational;
  ++majors_ended_;
  warmups_ += ended.record.trigger == trigger::warmup ? 1 : 0;
  used_after_major_ = runtime_.pages.used();
  if (stall_ && ended.for_present_stall && ended.record.trigger == trigger::stall) ++stall_->thorough_rounds;
  end_cycle(ended.record, ended.used_before, true,
            generational ? ended.young_live + old_.live() : young_.live());
  start_waiting();
}

}  // namespace heapcast::zgc
