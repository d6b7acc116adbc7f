#include "sim/core/cpu_quota.hpp"

#include <doctest/doctest.h>

#include "sim/timeline.hpp"
#include "support/near.hpp"

namespace heapcast::cpu_quota_test {

using testing::near;

struct HalfCpu {
  CpuQuota quota{0.5};
  Timeline timeline{2, &quota, nullptr};

  double ms_after(Work work) {
    while (work.time.positive()) work.time -= timeline.execute(work);
    return to_ms(timeline.now());
  }
};

TEST_CASE("a quota stops a busy program for the rest of each period") {
  HalfCpu pod;
  CHECK(pod.ms_after({milliseconds(120)}) == near(220));
  CHECK(to_ms(pod.quota.throttled()) == near(100));
  CHECK(HalfCpu().ms_after({milliseconds(60), 2}) == near(210));
}

TEST_CASE("a program within its quota runs in one step, and leaves a pause only the rest of the period's") {
  HalfCpu pod;
  CHECK(pod.timeline.execute({milliseconds(10'050), 1, 0.6}) == milliseconds(10'050));
  CHECK(pod.quota.throttled() == Duration());
  // The program has used 20 of 50 ms. Two workers use the rest in 15 ms, and go on in the next period.
  pod.timeline.freeze(milliseconds(25), milliseconds(50));
  CHECK(to_ms(pod.timeline.now()) == near(10'110, 1e-7));
}

TEST_CASE("a concurrent job spends the quota too") {
  HalfCpu pod;
  pod.timeline.start_job(1, milliseconds(70), [] {});
  CHECK(to_ms(pod.timeline.block(Duration::unlimited())) == near(120));
  CHECK(pod.timeline.job_work_left() == Duration());
}

}  // namespace heapcast::cpu_quota_test
