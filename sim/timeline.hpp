#pragma once

#include <optional>

#include "sim/core/concurrent_jobs.hpp"
#include "sim/core/event_queue.hpp"
#include "sim/workload.hpp"

namespace heapcast {

class CpuQuota;
class RequestQueue;
struct CpuRates;

/// The clock, the timers, and the collector's concurrent jobs, which share the CPUs with the program.
/// Nothing else advances time.
class Timeline {
 public:
  using Action = EventQueue::Action;

  explicit Timeline(double cpus) : cpus_(cpus) {}
  /// The quota holds everything up while it is spent, and the queue is told how all time passes. Either may
  /// be null.
  Timeline(double cpus, CpuQuota* quota, RequestQueue* requests)
      : cpus_(cpus), quota_(quota), requests_(requests) {}

  Duration now() const { return now_; }
  double cpus() const { return cpus_; }
  Duration concurrent_cpu() const { return jobs_.work_done(); }

  EventQueue::Id after(Duration delay, Action action) {
    return timers_.schedule(now_ + delay, std::move(action));
  }
  void cancel(EventQueue::Id timer) { timers_.cancel(timer); }

  ConcurrentJobs& jobs() { return jobs_; }
  const ConcurrentJobs& jobs() const { return jobs_; }

  /// For a collector with one job at a time, which then needs no id. `work` is in CPU time of one thread.
  void start_job(double threads, Duration work, Action on_done);
  void cancel_job() { jobs_.cancel(sole_job_); }
  /// 0 if there is no job.
  Duration job_work_left() const { return jobs_.work_left(sole_job_); }
  /// Counts the job's work as done, and returns how long that takes with the machine to itself.
  /// The caller lets that time pass; the job then ends like any other.
  Duration drain_job();

  void set_program_slowdown(double factor) { program_slowdown_ = factor; }
  /// A lower bound on the time until a timer fires or a job ends.
  Duration time_to_next_event() const;

  /// Runs the program up to the next event at most, without firing it. Returns the program's time done.
  Duration execute(const Work& work);
  /// Lets up to `longest` pass, or the time to the next event, while the program is blocked. Fires nothing.
  /// Returns the time that passed.
  Duration block(Duration longest);
  /// Stops the world: neither the program nor any job moves. Timers that fall due fire afterwards.
  void freeze(Duration time);
  /// Likewise for a pause that uses `cpu`, and so lasts longer where that overdraws a quota.
  void freeze(Duration time, Duration cpu);
  void fire_due_events();

 private:
  Duration time_to_next_event(double job_cpus) const;
  void pass(Duration time, double job_cpus);
  double job_cpus_alone() const;
  /// Waits until the quota has something left. Returns how long `draw` CPUs can then be used.
  Duration await_quota(double draw);
  CpuRates rates_of(const Work& work) const;
  /// `execute` with a quota or with requests, where a step also ends when the one is spent or the other
  /// caught up.
  Duration execute_as_service(const Work& work);
  void block_within_quota(Duration longest);

  double cpus_;
  Duration now_;
  EventQueue timers_;
  ConcurrentJobs jobs_;
  JobId sole_job_ = JobId::none;  ///< the latest of `start_job`
  double program_slowdown_ = 1;
  CpuQuota* quota_ = nullptr;
  RequestQueue* requests_ = nullptr;
};

}  // namespace heapcast
