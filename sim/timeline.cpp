#include "sim/timeline.hpp"

#include <stdexcept>

#include "sim/core/cpu_share.hpp"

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
