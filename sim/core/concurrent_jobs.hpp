#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "sim/core/units.hpp"

namespace heapcast {

/// Ids are never reused, so one that outlives its job is harmless.
enum class JobId : std::uint64_t { none };

/// The work that a collector does beside the program. The jobs that run split the collector's CPUs by their
/// threads. A call on a job that has ended does nothing.
class ConcurrentJobs {
 public:
  using Action = std::function<void()>;

  /// `work` is in CPU time of one thread. Jobs that end at one instant do so in the order of their start.
  JobId start(double threads, Duration work, Action on_done);
  void cancel(JobId id);
  /// The job keeps its work, but takes no CPU and does not end until it is resumed.
  void suspend(JobId id);
  void resume(JobId id);
  void set_threads(JobId id, double threads);

  /// Running or suspended.
  bool contains(JobId id) const { return find(*this, id) != nullptr; }
  /// 0 if the job has ended.
  Duration work_left(JobId id) const {
    const Job* job = find(*this, id);
    return job != nullptr ? job->work_left : Duration();
  }
  /// Of the jobs that run.
  double threads() const { return threads_; }
  Duration work_done() const { return work_done_; }

 private:
  friend class Timeline;  // which alone lets time pass

  struct Job {
    JobId id;
    double threads;
    double share;  ///< of the threads that run
    Duration work_left;
    Action on_done;

    bool due() const { return !work_left.positive(); }
  };

  /// `longest`, or less if a job ends sooner when all of them together get `cpus`.
  Duration time_to_first_end(double cpus, Duration longest) const {
    for (const Job& job : running_) longest = rounded_up(job.work_left.real() / (cpus * job.share), longest);
    return longest;
  }
  void advance(Duration time, double cpus) {
    for (Job& job : running_) do_work(job, rounded_up(time.real() * (cpus * job.share), job.work_left));
  }
  /// Whether a running job has no work left.
  bool has_due() const { return has_due_; }
  void end_first_due();
  /// Counts the job's work as done, and returns how long that takes with `cpus` to itself.
  Duration drain(JobId id, double cpus);

  template <class Self>
  static auto find(Self& self, JobId id) -> decltype(self.running_.data()) {
    for (auto& job : self.running_) {
      if (job.id == id) return &job;
    }
    for (auto& job : self.suspended_) {
      if (job.id == id) return &job;
    }
    return nullptr;
  }
  /// At most `limit`. Every step of the program comes here, and `std::ceil` costs several times as much.
  static Duration rounded_up(double time, Duration limit) {
    if (!(time < limit.real())) return limit;
    const auto whole = static_cast<std::int64_t>(time);
    return Duration(static_cast<double>(whole) < time ? whole + 1 : whole);
  }
  void do_work(Job& job, Duration work) {
    job.work_left -= work;
    work_done_ += work;
    if (job.due()) has_due_ = true;
  }
  void move(JobId id, std::vector<Job>& from, std::vector<Job>& to);
  /// After any change to the running jobs.
  void recount();

  // Each in the order of start. They are apart because every step of the program walks the first.
  std::vector<Job> running_;
  std::vector<Job> suspended_;
  double threads_ = 0;
  bool has_due_ = false;
  Duration work_done_;
  std::uint64_t started_ = 0;
};

}  // namespace heapcast
