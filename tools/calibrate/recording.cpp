#include "tools/calibrate/recording.hpp"

#include "models/simulate.hpp"
#include "tools/common/interrupt.hpp"

namespace heapcast {
namespace {

class Recorder final : public Observer {
 public:
  explicit Recorder(GcLog& log) : log_(log) {}

  void on_start(const RunStart& start) override { log_.header.region_size = start.region_size; }
  void on_pause(const PauseRecord& pause) override { log_.pauses.push_back(pause); }
  void on_phase(const PhaseRecord& phase) override { log_.phases.push_back(phase); }
  void on_cycle(const CycleRecord& cycle) override { log_.cycles.push_back(cycle); }
  void on_progress(double /*share*/) override { throw_if_interrupted(); }
  void on_end(const RunEnd& end) override {
    log_.end = end.time;
    log_.used_at_exit = end.used;
  }

 private:
  GcLog& log_;
};

Summary run_and_summarize(const Scenario& scenario, std::vector<Observer*> observers) {
  SummaryObserver summary(summary_context(Jvm(scenario.jvm), scenario.jvm.cpus));
  observers.push_back(&summary);
  simulate(scenario, observers);
  return summary.summary();
}

}  // namespace

Recording record_run(const Scenario& scenario) {
  Recording recording{.log = {.collector = Jvm(scenario.jvm).collector(),
                              .header = {.simulated = true},
                              .clock = LogClock::uptime,
                              .from_jvm_start = true}};
  Recorder recorder(recording.log);
  recording.summary = run_and_summarize(scenario, {&recorder});
  return recording;
}

Summary summarize_run(const Scenario& scenario) {
  return run_and_summarize(scenario, {});
}

}  // namespace heapcast
