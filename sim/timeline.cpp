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

Duration Timeline::execute(const Work& work) {
  const CpuRates rates = share_cpus(cpus_, {.program_threads = work.threads,
                                            .program_idle = work.idle,
                                            .program_slowdown = program_slowdown_,
                                            .collector_threads = jobs_.threads()});
  const Duration needed = work.time / rates.program;
  const Duration available =
      quota_ != nullptr ? run_within_quota(work, rates, needed) : time_to_next_event(rates.collector);
  const Duration time = std::min(needed, available);
  if (requests_ != nullptr) requests_->serve(time, {program_slowdown_, jobs_.threads()});
  pass(time, rates.collector);
  return needed <= available ? work.time : std::min(work.time, available * rates.program);
}

Duration Timeline::run_within_quota(const Work& work, const CpuRates& rates, Duration needed) {
  double program = rates.program * (1 - work.idle) * work.threads * program_slowdown_;
  Duration available = Duration::unlimited();
  await_quota(0);
  if (requests_ != nullptr) {
    // Working off a backlog takes more than the program's mean share, and so spends the quota sooner.
    const RequestQueue::Outlook outlook = requests_->outlook({program_slowdown_, jobs_.threads()});
    program = std::max(program, outlook.busy_cpus);
    available = outlook.lasts;
  }
  const double draw = program + rates.collector;
  available = std::min({available, await_quota(draw), time_to_next_event(rates.collector)});
  quota_->spend(now_, std::min(needed, available), draw);
  return available;
}

Duration Timeline::await_quota(double draw) {
  freeze(quota_->wait_for_refill(now_));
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
    if (requests_ != nullptr) requests_->halt(time);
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
    if (requests_ != nullptr) requests_->halt(time);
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
