#include "tools/collectors/parts/runs/recording.hpp"

#include <algorithm>

#include "tools/support/interrupt.hpp"

namespace heapcast {
namespace {

class Recorder final : public Observer {
 public:
  explicit Recorder(GcLog& log) : log_(log) {}

  void on_start(const RunStart& start) override { log_.header.region_size = start.region_size; }
  void on_pause(const PauseRecord& pause) override { log_.pauses.push_back(pause); }
  void on_phase(const PhaseRecord& phase) override { log_.phases.push_back(phase); }
  void on_cycle(const CycleRecord& cycle) override { log_.cycles.push_back(cycle); }
  void on_stall_record(const StallRecord& stall) override {
    if (stall.wait.cause == StallCause::pacing) return;  // which is all over a run
    if (log_.stalls.empty() || log_.stalls.back().wait != stall.wait) log_.stalls.push_back(stall);
    log_.stalls.back().duration = stall.end() - log_.stalls.back().start;
  }
  void on_progress(double /*share*/) override { throw_if_interrupted(); }
  void on_end(const RunEnd& end) override {
    log_.end = end.time;
    log_.used_at_exit = end.used;
  }

 private:
  GcLog& log_;
};

}  // namespace

Recording record_run(const Scenario& scenario) {
  Recording recording{.log = {.collector = Jvm(scenario.jvm).collector(),
                              .header = {.simulated = true},
                              .clock = LogClock::uptime,
                              .from_jvm_start = true}};
  Recorder recorder(recording.log);
  recording.summary = summarize_run(scenario, {&recorder});
  return recording;
}

int runs_wanted(std::int64_t collections) {
  constexpr std::int64_t collections_wanted = 400;
  constexpr int most_runs = 6;
  return static_cast<int>(
      std::clamp<std::int64_t>(collections_wanted / std::max<std::int64_t>(collections, 1), 1, most_runs));
}

std::vector<Recording> record_runs(Scenario scenario, std::int64_t collections) {
  std::vector<Recording> runs(runs_wanted(collections));
  for (Recording& run : runs) {
    run = record_run(scenario);
    ++scenario.seed;
  }
  return runs;
}

}  // namespace heapcast
