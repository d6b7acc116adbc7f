#include "sim/simulation.hpp"

#include <doctest/doctest.h>

#include "support/messages.hpp"

namespace heapcast::simulation_test {

/// Gets a millisecond of work done in one step of every `period`, and nothing in the others.
class StarvedProgram final : public Workload {
 public:
  explicit StarvedProgram(int period) : period_(period) {}

  bool advance(Mutator& mutator) override {
    if (step_ % period_ == 0) mutator.execute({.time = seconds(0.001)});
    return ++step_ < steps;
  }
  double progress() const override { return static_cast<double>(step_) / steps; }
  int threads() const override { return 1; }
  std::vector<SiteTotals> sites() const override { return {}; }

  static constexpr int steps = 1'500'000;

 private:
  int period_;
  int step_ = 0;
};

/// The program allocates nothing, and so asks nothing of its collector.
struct AbsentCollector final : Collector {
  Bytes room() const override { return {}; }
  Bytes largest_ordinary_object() const override { return {}; }
  void allocate(const Batch& /*batch*/) override {}
  void allocate(const LargeObject& /*object*/) override {}
  void dirty_cards(double /*cards*/) override {}
  void load_classes(Bytes /*metaspace*/) override {}
  void drop_classes(Bytes /*metaspace*/) override {}
  void request_collection(std::string_view /*cause*/) override {}
  void describe(RunEnd& /*end*/) const override {}
};

RunEnd run_working_every(int period) {
  StarvedProgram program(period);
  AbsentCollector collector;
  return Simulation({}, Heap(mib(1), 4, false), program, {}).run(collector);
}

TEST_CASE("a run that stops making progress ends with an explanation") {
  testing::check_holds(testing::input_error_of([] { run_working_every(StarvedProgram::steps); }),
                       "the program makes no progress: after 0.001 s and 0 collections");
}

TEST_CASE("a run that makes rare progress goes on to its end") {
  const RunEnd end = run_working_every(StarvedProgram::steps / 3);
  CHECK(end.outcome == Outcome::completed);
  CHECK(end.program_time == seconds(0.003));
}

}  // namespace heapcast::simulation_test
