#include "sim/timeline.hpp"

#include <cmath>
#include <stdexcept>

#include "sim/core/cpu_share.hpp"

namespace heapcast {

void Timeline::start_job(double threads, Duration work, Action on_done) {
  if (job_) throw std::logic_error("a concurrent job is already running");
  job_ = Job{threads, std::max(work, Duration()), std::move(on_done)};
}

double Timeline::job_cpus_alone() const {
  return job_ ? std::min(job_->threads, cpus_) : 0;
}

Duration Timeline::drain_job() {
  if (!job_) return {};
  const Duration time = job_->work_left / job_cpus_alone();
  concurrent_cpu_ += job_->work_left;
  job_->work_left = {};
  return time;
}

Duration Timeline::time_to_next_event() const {
  return time_to_next_event(job_cpus_alone());
}

Duration Timeline::time_to_next_event(double job_cpus) const {
  const Duration to_timer = std::max(timers_.next_time() - now_, Duration());
  if (!job_) return to_timer;
  return std::min(to_timer, Duration::truncated(std::ceil(job_->work_left.real() / job_cpus)));
}

void Timeline::pass(Duration time, double job_cpus) {
  now_ += time;
  if (!job_) return;
  const Duration done = std::min(job_->work_left, Duration::truncated(std::ceil(time.real() * job_cpus)));
  job_->work_left -= done;
  concurrent_cpu_ += done;
}

Duration Timeline::execute(const Work& work) {
  const CpuRates rates = share_cpus(cpus_, {.program_threads = work.threads,
                                            .program_idle = work.idle,
                                            .program_slowdown = program_slowdown_,
                                            .collector_threads = job_ ? job_->threads : 0});
  const Duration needed = work.time / rates.program;
  const Duration available = time_to_next_event(rates.collector);
  pass(std::min(needed, available), rates.collector);
  return needed <= available ? work.time : std::min(work.time, available * rates.program);
}

Duration Timeline::block(Duration longest) {
  const Duration time = std::min(longest, time_to_next_event());
  if (time > Duration::unlimited() / 2)
    throw std::logic_error("the program waits for an event that never comes");
  pass(time, job_cpus_alone());
  return time;
}

void Timeline::freeze(Duration time) {
  if (time < Duration()) throw std::logic_error("time must not run backwards");
  now_ += time;
}

void Timeline::fire_due_events() {
  // A timer that is set now for a later time waits its turn, even if a pause passes over it. Otherwise a
  // collector whose pauses outlast its timers would never let the program run.
  const Duration due = now_;
  while (true) {
    if (job_ && !job_->work_left.positive()) {
      const Action on_done = std::move(job_->on_done);
      job_.reset();
      on_done();
    } else if (timers_.next_time() <= due) {
      timers_.pop()();
    } else {
      return;
    }
  }
}

}  // namespace heapcast
