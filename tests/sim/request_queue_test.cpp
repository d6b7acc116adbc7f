#include "sim/requests/request_queue.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "sim/core/random.hpp"
#include "sim/timeline.hpp"
#include "support/near.hpp"

namespace heapcast::request_queue_test {

using testing::near;

/// A program that runs and pauses by turns. Times are in milliseconds.
struct Rhythm {
  double per_second;
  double service;
  int threads;
  double run;
  double pause;
};

RequestLatency as_fluid(const Rhythm& rhythm) {
  RequestQueue queue({.per_second = rhythm.per_second,
                      .cpu_time = milliseconds(rhythm.service),
                      .threads = rhythm.threads,
                      .cpus = 64});
  for (int round = 0; round < 1000; ++round) {
    queue.serve(milliseconds(rhythm.run / 2), {});
    queue.halt(milliseconds(rhythm.pause));
    queue.serve(milliseconds(rhythm.run / 2), {});
  }
  return *queue.finish();
}

/// The reference: every request by itself, on a clock that stops in the pauses. Sorted.
std::vector<double> one_by_one(const Rhythm& rhythm) {
  const double period = rhythm.run + rhythm.pause;
  Random random(1, "arrivals");
  std::vector<double> free_at(rhythm.threads);
  std::vector<double> latencies(100'000);
  double arrival = 0;
  for (double& latency : latencies) {
    arrival -= std::log(1 - random.uniform()) * 1000 / rhythm.per_second;
    const double due =
        std::floor(arrival / period) * rhythm.run + std::min(std::fmod(arrival, period), rhythm.run);
    double& end = *std::ranges::min_element(free_at);
    end = std::max(end, due) + rhythm.service;
    latency = end + std::floor(end / rhythm.run) * rhythm.pause - arrival;
  }
  std::sort(latencies.data(), latencies.data() + latencies.size());
  return latencies;
}

TEST_CASE("the latency's percentiles are those of requests that are simulated one by one") {
  for (const Rhythm& rhythm :
       {Rhythm{500, 1, 1, 1000, 0}, Rhythm{3000, 2, 8, 1000, 0}, Rhythm{6000, 0.025, 1, 500, 30},
        Rhythm{20, 10, 1, 2000, 100}, Rhythm{1000, 20, 50, 1000, 15}}) {
    CAPTURE(rhythm.per_second);
    const RequestLatency fluid = as_fluid(rhythm);
    const std::vector<double> real = one_by_one(rhythm);
    CHECK(to_ms(fluid.p50) == near(real[50'000], 0.1));
    CHECK(to_ms(fluid.p99) == near(real[99'000], 0.1));
    CHECK(to_ms(fluid.p999) == near(real[99'900], 0.15));
  }
}

TEST_CASE("pauses can leave too little time for the requests") {
  CHECK(as_fluid({500, 1, 1, 90, 10}).utilisation == near(0.5 / 0.9));
  const RequestLatency flooded = as_fluid({950, 1, 1, 90, 10});
  CHECK(flooded.utilisation == near(0.95 / 0.9));
  CHECK(to_seconds(flooded.last_wait) == near(100 * (1 - 0.9 / 0.95), 0.01));
}

TEST_CASE("barriers and the collector's threads slow the CPU time of a request, but not its waiting") {
  const auto served_under = [](const Hindrance& hindrance) {
    RequestQueue queue(
        {.per_second = 1, .cpu_time = milliseconds(2), .waiting_time = milliseconds(10), .cpus = 2});
    queue.serve(seconds(100), hindrance);
    return to_ms(queue.finish()->p50);
  };
  CHECK(served_under({}) == near(12, 0.001));
  CHECK(served_under({.slowdown = 1.5}) == near(13, 0.001));
  CHECK(served_under({.collector_threads = 1}) == near(12, 0.001));
  CHECK(served_under({.collector_threads = 4}) == near(14.3, 0.01));
}

TEST_CASE("requests that come close together overdraw a quota that their mean rate does not") {
  const auto p99_of = [](double per_second, double cpu_ms) {
    RequestQueue queue({.per_second = per_second, .cpu_time = milliseconds(cpu_ms), .quota = 0.5});
    queue.serve(seconds(3600), {});
    return to_ms(queue.finish()->p99);
  };
  // From simulating 200,000 requests one by one against a grant of 50 ms in every 100.
  CHECK(p99_of(10, 10) == near(19.6, 0.15));
  CHECK(p99_of(30, 10) == near(71.3, 0.15));
  CHECK(p99_of(2, 60) == near(265, 0.15));
}

TEST_CASE("no request arrives during the warm-up") {
  RequestQueue queue({.per_second = 100, .cpu_time = microseconds(1), .warm_up = seconds(2)});
  queue.halt(seconds(1));
  CHECK(!RequestQueue(queue).finish());
  queue.serve(seconds(3), {});
  CHECK(queue.finish()->p999 < microseconds(2));
}

TEST_CASE("a service makes up for a stall as fast as it can serve, but not for a pause") {
  const auto time_for_a_second_after = [](bool stall) {
    RequestQueue queue({.per_second = 250, .cpu_time = milliseconds(1)});
    Timeline timeline(1, nullptr, &queue);
    if (stall) {
      timeline.block(milliseconds(300));
      CHECK(to_ms(timeline.execute({milliseconds(200), 1, 0.75})) == near(200));
      CHECK(to_ms(timeline.now()) == near(350));
    } else {
      timeline.freeze(milliseconds(300));
      timeline.execute({milliseconds(200), 1, 0.75});
    }
    for (Duration left = milliseconds(800); left.positive();) left -= timeline.execute({left, 1, 0.75});
    return to_ms(timeline.now());
  };
  CHECK(time_for_a_second_after(true) == near(1000));
  CHECK(time_for_a_second_after(false) == near(1300));
}

}  // namespace heapcast::request_queue_test
