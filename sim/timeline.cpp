#include "sim/timeline.hpp"

#include <stdexcept>

#include "sim/core/cpu_quota.hpp"
#include "sim/core/cpu_share.hpp"
#include "sim/requests/request_queue.hpp"

namespace heapcast {

void Timeline::start_job(double threads, Duration work, Action on_done) {
  if (jobs_.contains(sole_job_)) throw std::logic_error("a concurrent job is already running");
  sole_job_ = jobs_.start(threads, work, std::move(on_done));
}

double Timeline::job_cpus_alone() const {
  return std::min(jobs_.threads(), cpus_);
}

Duration Timeline::drain_job() {
  return jobs_.drain(sole_job_, cpus_);
}

Duration Timeline::time_to_next_event() const {
  return time_to_next_event(job_cpus_alone());
}

inline Duration Timeline::time_to_next_event(double job_cpus) const {
  const Duration to_timer = std::max(timers_.next_time() - now_, Duration());
  return jobs_.time_to_first_end(job_cpus, to_timer);
}

inline void Timeline::pass(Duration time, double job_cpus) {
  now_ += time;
  jobs_.advance(time, job_cpus);
}

inline CpuRates Timeline::rates_of(const Work& work) const {
  return share_cpus(cpus_, {.program_threads = work.threads,
                            .program_idle = work.idle,
                            .program_slowdown = program_slowdown_,
                            .collector_threads = jobs_.threads()});
}

Duration Timeline::execute(const Work& work) {
  if (quota_ != nullptr || requests_ != nullptr) return execute_as_service(work);
  const CpuRates rates = rates_of(work);
  const Duration needed = work.time / rates.program;
  const Duration available = time_to_next_event(rates.collector);
  pass(std::min(needed, available), rates.collector);
  return needed <= available ? work.time : std::min(work.time, available * rates.program);
}

Duration Timeline::execute_as_service(const Work& work) {
  if (quota_ != nullptr) await_quota(0);
  const Hindrance hindrance{program_slowdown_, jobs_.threads()};
  const RequestQueue::Backlog backlog =
      requests_ != nullptr ? requests_->backlog(hindrance) : RequestQueue::Backlog();
  const double cpu_per_own_time = work.threads * (1 - work.idle) * program_slowdown_;
  CpuRates rates = rates_of(work);
  if (backlog.speed > rates.program && cpu_per_own_time > 0) {
    const double threads = std::max(work.threads, backlog.runnable_threads);
    const CpuRates flat_out = rates_of({.threads = threads});
    rates = {std::min(backlog.speed, flat_out.program * threads * program_slowdown_ / cpu_per_own_time),
             flat_out.collector};
  }
  const Duration needed = work.time / rates.program;
  Duration available = time_to_next_event(rates.collector);
  // Otherwise the run stays to the nanosecond what it is without requests.
  if (backlog.speed > 0 || quota_ != nullptr) available = std::min(available, backlog.lasts);
  if (quota_ != nullptr) {
    const double draw = std::max(rates.program * cpu_per_own_time, backlog.busy_cpus) + rates.collector;
    available = std::min(available, quota_->lasts(now_, draw));
    quota_->spend(now_, std::min(needed, available), draw);
  }
  if (requests_ != nullptr) requests_->serve(std::min(needed, available), hindrance);
  pass(std::min(needed, available), rates.collector);
  return needed <= available ? work.time : std::min(work.time, available * rates.program);
}

Duration Timeline::await_quota(double draw) {
  const Duration wait = quota_->wait_for_refill(now_);
  if (requests_ != nullptr) requests_->stall(wait);
  now_ += wait;
  return quota_->lasts(now_, draw);
}

Duration Timeline::block(Duration longest) {
  const Duration start = now_;
  const Duration time = std::min(longest, time_to_next_event());
  if (time > Duration::unlimited() / 2)
    throw std::logic_error("the program waits for an event that never comes");
  if (quota_ != nullptr) {
    block_within_quota(longest);
  } else {
    if (requests_ != nullptr) requests_->stall(time);
    pass(time, job_cpus_alone());
  }
  return now_ - start;
}

void Timeline::block_within_quota(Duration longest) {
  const Duration end = now_ + longest;
  const double draw = job_cpus_alone();
  while (now_ < end && time_to_next_event().positive()) {
    const Duration lasts = await_quota(draw);
    const Duration time = std::min({lasts, std::max(end - now_, Duration()), time_to_next_event()});
    quota_->spend(now_, time, draw);
    if (requests_ != nullptr) requests_->stall(time);
    pass(time, draw);
  }
}

void Timeline::freeze(Duration time) {
  if (time < Duration()) throw std::logic_error("time must not run backwards");
  if (requests_ != nullptr) requests_->halt(time);
  now_ += time;
}

void Timeline::freeze(Duration time, Duration cpu) {
  if (quota_ == nullptr || !time.positive()) return freeze(time);
  // A pause that states no CPU time waits for a job.
  const double draw = cpu.positive() ? cpu / time : job_cpus_alone();
  for (Duration left = time; left.positive();) {
    const Duration part = std::min(left, await_quota(draw));
    quota_->spend(now_, part, draw);
    freeze(part);
    left -= part;
  }
}

void Timeline::fire_due_events() {
  // A timer that is set now for a later time waits its turn, even if a pause passes over it. Otherwise a
  // collector whose pauses outlast its timers would never let the program run.
  const Duration due = now_;
  while (true) {
    if (jobs_.has_due()) {
      jobs_.end_first_due();
    } else if (timers_.next_time() <= due) {
      timers_.pop()();
    } else {
      return;
    }
  }
}

}  // namespace heapcast
