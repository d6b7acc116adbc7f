#include <doctest/doctest.h>

#include <stdexcept>
#include <string>

#include "sim/timeline.hpp"

namespace heapcast::concurrent_jobs_test {

struct Machine {
  explicit Machine(double cpus) : timeline(cpus) {}

  JobId start(char name, double threads, double work_in_seconds) {
    return jobs.start(threads, seconds(work_in_seconds), [this, name] { ended += name; });
  }
  /// Blocks the program until the next event, and returns the time then.
  Duration next_event() {
    timeline.block(Duration::unlimited());
    timeline.fire_due_events();
    return timeline.now();
  }

  Timeline timeline;
  ConcurrentJobs& jobs = timeline.jobs();
  std::string ended;
};

TEST_CASE("jobs split the CPUs by their threads, and one speeds up when the other ends") {
  Machine machine(2);
  const JobId narrow = machine.start('n', 1, 4);
  machine.start('w', 3, 3);
  CHECK(machine.next_event() == seconds(2));
  CHECK(machine.ended == "w");
  CHECK(machine.jobs.work_left(narrow) == seconds(3));
  CHECK(machine.next_event() == seconds(5));
  CHECK(machine.timeline.concurrent_cpu() == seconds(7));
}

TEST_CASE("the threads of all running jobs compete with the program") {
  Machine machine(2);
  const JobId first = machine.start('a', 1, 10);
  const JobId second = machine.start('b', 1, 10);
  machine.timeline.execute({seconds(1), 2});
  CHECK(machine.timeline.now() == seconds(2));
  CHECK(machine.jobs.work_left(first) == seconds(9));
  machine.jobs.suspend(first);
  machine.jobs.suspend(second);
  machine.timeline.execute({seconds(1), 2});
  CHECK(machine.timeline.now() == seconds(3));
}

TEST_CASE("a suspended job loses no work and does none") {
  Machine machine(1);
  const JobId old = machine.start('o', 1, 3);
  machine.timeline.block(seconds(1));
  machine.jobs.suspend(old);
  machine.start('y', 1, 5);
  CHECK(machine.next_event() == seconds(6));
  CHECK(machine.jobs.work_left(old) == seconds(2));
  CHECK_THROWS_AS(machine.next_event(), std::logic_error);
  machine.jobs.resume(old);
  CHECK(machine.next_event() == seconds(8));
  CHECK(machine.ended == "yo");
}

TEST_CASE("jobs that end together do so in the order of their start, and before timers") {
  Machine machine(2);
  machine.timeline.after(seconds(1), [&] { machine.ended += 't'; });
  const JobId first = machine.start('a', 1, 1);
  machine.start('b', 1, 1);
  machine.jobs.suspend(first);
  machine.jobs.resume(first);
  machine.next_event();
  CHECK(machine.ended == "abt");
}

TEST_CASE("the end of one job can cancel another that is due") {
  Machine machine(2);
  JobId second = JobId::none;
  machine.jobs.start(1, seconds(1), [&] {
    machine.jobs.cancel(second);
    machine.start('c', 1, 0);
  });
  second = machine.start('b', 1, 1);
  machine.next_event();
  CHECK(machine.ended == "c");
}

TEST_CASE("a job can be given more threads while it runs or is suspended") {
  Machine machine(8);
  const JobId job = machine.start('a', 1, 11);
  machine.timeline.block(seconds(1));
  machine.jobs.set_threads(job, 2);
  machine.timeline.block(seconds(1));
  machine.jobs.suspend(job);
  machine.jobs.set_threads(job, 4);
  CHECK(machine.jobs.threads() == 0);
  machine.jobs.resume(job);
  CHECK(machine.next_event() == seconds(4));
}

TEST_CASE("the id of a cancelled job names no later one") {
  Machine machine(1);
  const JobId stale = machine.start('a', 1, 1);
  machine.jobs.suspend(stale);
  machine.jobs.cancel(stale);
  CHECK(!machine.jobs.contains(stale));
  machine.start('b', 1, 2);
  machine.jobs.resume(stale);
  machine.jobs.suspend(stale);
  machine.jobs.cancel(stale);
  CHECK(machine.next_event() == seconds(2));
  CHECK(machine.ended == "b");
}

TEST_CASE("the calls without an id act on their one job alone") {
  Machine machine(2);
  const JobId other = machine.start('a', 1, 5);
  machine.timeline.start_job(4, seconds(6), [] {});
  CHECK_THROWS_AS(machine.timeline.start_job(1, seconds(1), [] {}), std::logic_error);
  CHECK(machine.timeline.job_work_left() == seconds(6));
  CHECK(machine.timeline.drain_job() == seconds(3));
  machine.timeline.cancel_job();
  CHECK(machine.jobs.threads() == 1);
  CHECK(machine.jobs.work_left(other) == seconds(5));
}

}  // namespace heapcast::concurrent_jobs_test
