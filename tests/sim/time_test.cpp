#include <doctest/doctest.h>

#include <stdexcept>
#include <string>

#include "sim/timeline.hpp"
#include "sim/workers/gang.hpp"
#include "sim/workers/scan_states.hpp"
#include "support/near.hpp"

namespace heapcast::time_test {

using testing::near;

TEST_CASE("timers fire in the order of time, then of setting, and not once cancelled") {
  Timeline timeline(1);
  std::string order;
  timeline.after(seconds(2), [&] { order += 'c'; });
  timeline.after(seconds(1), [&] { order += 'a'; });
  timeline.after(seconds(1), [&] { order += 'b'; });
  timeline.cancel(timeline.after(seconds(1), [&] { order += 'x'; }));
  CHECK(timeline.execute({seconds(5)}) == seconds(1));
  timeline.freeze(seconds(1));
  timeline.fire_due_events();
  CHECK(order == "abc");
  CHECK_THROWS_AS(timeline.freeze(-seconds(1)), std::logic_error);
}

TEST_CASE("a concurrent job shares the CPUs with the program, and stands still in a pause") {
  Timeline timeline(2);
  bool done = false;
  timeline.start_job(1, seconds(2), [&] { done = true; });
  timeline.freeze(seconds(10));
  // Three threads on two CPUs each get two thirds of one.
  CHECK(to_seconds(timeline.execute({seconds(100), 2})) == near(2));
  CHECK(to_seconds(timeline.now()) == near(13));
  timeline.fire_due_events();
  CHECK(done);
  CHECK(timeline.concurrent_cpu() == seconds(2));
}

TEST_CASE("streams depend on the seed, the name and the position alone") {
  Random drawn(7, "a");
  drawn.uniform();
  CHECK(drawn.at(3).uniform() == Random(7, "a").at(3).uniform());
  CHECK(Random(7, "a").uniform() != Random(7, "b").uniform());
  CHECK(Random(7, "a").uniform() != Random(8, "a").uniform());
  double sum = 0;
  for (int i = 0; i < 20'000; ++i) sum += drawn.factor(0.5);
  CHECK(sum / 20'000 == near(1, 0.01));
}

TEST_CASE("a gang does all the work, and stealing brings it near Amdahl's bound") {
  Random random(1, "gang");
  for (const int workers : {1, 2, 7, 64}) {
    const GangWork work{.serial = milliseconds(10), .parallel = milliseconds(640)};
    const GangResult result = run_gang(work, {workers, 64, microseconds(8), microseconds(1)}, random);
    Duration done;
    for (const Shift& shift : result.shifts) done += shift.working;
    CHECK(done == milliseconds(650));
    CHECK(to_ms(result.elapsed) >= 10 + 640.0 / workers);
    CHECK(to_ms(result.elapsed) < 1.02 * (10 + 640.0 / workers));
  }
}

TEST_CASE("lazy scan states are built on first use, and flush to the same totals as eager ones") {
  const auto flushed = [](ScanStateSet& states) {
    states.state_for(1).surviving[2] = kib(3);
    states.state_for(3).surviving[2] = kib(4);
    return states.flush().surviving;
  };
  ScanStateSet lazy(4, 2, false);
  ScanStateSet eager(4, 2, true);
  CHECK(lazy.built() == 0);
  CHECK(eager.built() == 4);
  CHECK(flushed(lazy) == std::vector{Bytes(), Bytes(), kib(7)});
  CHECK(flushed(eager) == std::vector{Bytes(), Bytes(), kib(7)});
  CHECK_THROWS(lazy.state_for(4));
}

}  // namespace heapcast::time_test
