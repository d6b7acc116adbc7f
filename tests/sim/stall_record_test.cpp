#include <doctest/doctest.h>

#include "support/bare_simulation.hpp"

namespace heapcast::stall_record_test {

struct Records : Observer {
  void on_stall_record(const StallRecord& stall) override { heard.push_back(stall); }
  std::vector<StallRecord> heard;
};

struct Times : Observer {
  void on_stall(Duration start, Duration duration) override { heard.insert(heard.end(), {start, duration}); }
  std::vector<Duration> heard;
};

TEST_CASE("a wait is told in parts that leave out its pauses, and share its cause and beginning") {
  Records records;
  testing::BareSimulation bare(1, {&records});
  Timeline& timeline = bare.sim.timeline();
  bool freed = false;
  timeline.freeze(seconds(1));
  timeline.after(seconds(2), [&] { timeline.freeze(seconds(1)); });
  timeline.after(seconds(7), [&] { freed = true; });
  const ProgramWait wait{StallCause::failed_allocation, seconds(1)};
  bare.sim.stall_while(wait, [&] { return !freed; });
  REQUIRE(records.heard.size() == 2);
  CHECK(records.heard[0].end() == seconds(3));
  CHECK(records.heard[1].start == seconds(4));
  CHECK(records.heard[1].duration == seconds(4));
  CHECK(records.heard[0].wait == wait);
  CHECK(records.heard[1].wait == wait);
}

TEST_CASE("an observer that knows no causes hears each stall once, also through either kind of wrapper") {
  struct Wrapper : Observer {
    Times inner;
    Audience audience{{&inner}};
  };
  struct OfTimes : Wrapper {
    void on_stall(Duration start, Duration duration) override {
      audience.tell(&Observer::on_stall, start, duration);
    }
  } of_times;
  struct OfRecords : Wrapper {
    void on_stall_record(const StallRecord& stall) override {
      audience.tell(&Observer::on_stall_record, stall);
    }
  } of_records;
  Times direct;
  testing::BareSimulation bare(1, {&direct, &of_times, &of_records});
  bare.sim.stall(seconds(2));
  bare.sim.stall_in({StallCause::pacing, seconds(2)}, seconds(3));
  const std::vector expected{Duration(), seconds(2), seconds(2), seconds(3)};
  CHECK(direct.heard == expected);
  CHECK(of_times.inner.heard == expected);
  CHECK(of_records.inner.heard == expected);
}

}  // namespace heapcast::stall_record_test
