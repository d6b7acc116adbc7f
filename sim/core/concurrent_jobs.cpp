#include "sim/core/concurrent_jobs.hpp"

#include <algorithm>

namespace heapcast {

JobId ConcurrentJobs::start(double threads, Duration work, Action on_done) {
  const JobId id{++started_};
  running_.push_back({id, threads, 0, std::max(work, Duration()), std::move(on_done)});
  recount();
  return id;
}

void ConcurrentJobs::cancel(JobId id) {
  const auto is_it = [id](const Job& job) { return job.id == id; };
  std::erase_if(running_, is_it);
  std::erase_if(suspended_, is_it);
  recount();
}

void ConcurrentJobs::suspend(JobId id) {
  move(id, running_, suspended_);
}

void ConcurrentJobs::resume(JobId id) {
  move(id, suspended_, running_);
}

void ConcurrentJobs::set_threads(JobId id, double threads) {
  if (Job* job = find(*this, id)) job->threads = threads;
  recount();
}

Duration ConcurrentJobs::drain(JobId id, double cpus) {
  Job* job = find(*this, id);
  if (job == nullptr) return {};
  const Duration time = job->work_left / std::min(job->threads, cpus);
  do_work(*job, job->work_left);
  recount();
  return time;
}

void ConcurrentJobs::end_first_due() {
  const auto job = std::find_if(running_.begin(), running_.end(), [](const Job& each) { return each.due(); });
  // The action may start or cancel jobs, so this one must be gone by then.
  const Action on_done = std::move(job->on_done);
  running_.erase(job);
  recount();
  on_done();
}

void ConcurrentJobs::move(JobId id, std::vector<Job>& from, std::vector<Job>& to) {
  const auto job = std::find_if(from.begin(), from.end(), [id](const Job& each) { return each.id == id; });
  if (job == from.end()) return;
  const auto place = std::find_if(to.begin(), to.end(), [id](const Job& each) { return each.id > id; });
  to.insert(place, std::move(*job));
  from.erase(job);
  recount();
}

void ConcurrentJobs::recount() {
  threads_ = 0;
  has_due_ = false;
  for (const Job& job : running_) {
    threads_ += job.threads;
    has_due_ |= job.due();
  }
  for (Job& job : running_) job.share = threads_ > 0 ? job.threads / threads_ : 0;
}

}  // namespace heapcast
