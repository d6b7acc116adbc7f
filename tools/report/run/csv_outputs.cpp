#include "tools/report/run/csv_outputs.hpp"

#include <bit>

#include "tools/support/csv_writer.hpp"

namespace heapcast {
namespace {

class PausesCsv : public Observer {
 public:
  explicit PausesCsv(std::ostream& out)
      : csv_(out, {"gc_id",
                   "start_s",
                   "kind",
                   "cause",
                   "workers",
                   "evacuation_failed",
                   "predicted_ms",
                   "simulated_ms",
                   "used_before_bytes",
                   "used_after_bytes",
                   "committed_bytes",
                   "eden_regions",
                   "survivor_regions",
                   "old_regions",
                   "humongous_regions",
                   "next_eden_regions",
                   "tenuring_threshold",
                   "predicted_survivor_bytes",
                   "survivor_bytes",
                   "copied_bytes",
                   "promoted_bytes",
                   "marking_threshold_bytes",
                   "reason"}) {}

  Interests interests() const override { return {.reasons = true}; }

  void on_pause(const PauseRecord& pause) override {
    std::optional<double> predicted_ms;
    if (pause.insight && pause.insight->predicted) predicted_ms = to_ms(*pause.insight->predicted);
    csv_.integer(pause.id).number(to_seconds(pause.start)).text(name_of(pause.kind)).text(pause.cause);
    csv_.integer(pause.workers).integer(pause.evacuation_failed ? 1 : 0);
    csv_.number(predicted_ms, 3).number(to_ms(pause.duration), 3);
    const HeapUsage heap = pause.heap.value_or(HeapUsage());
    cells(pause.heap.has_value(),
          {heap.used.before.count(), heap.used.after.count(), heap.committed.count()});
    const RegionCounts regions = pause.regions.value_or(RegionCounts());
    cells(pause.regions.has_value(), {regions.eden.before, regions.survivor.after, regions.old.after,
                                      regions.humongous.after, regions.eden_target});
    cells(pause.tenuring.has_value(), {pause.tenuring.value_or(Tenuring()).threshold});
    if (pause.insight) add_insight(*pause.insight);
    csv_.end_row();
  }

 private:
  void cells(bool known, std::initializer_list<std::int64_t> values) {
    for (const std::int64_t value : values) csv_.integer(known ? std::optional(value) : std::nullopt);
  }

  void add_insight(const PauseInsight& insight) {
    cells(insight.predicted_survivors.has_value(),
          {insight.predicted_survivors.value_or(Bytes()).count(), insight.survivors.count()});
    cells(true, {insight.copied.count(), insight.promoted.count()});
    cells(insight.marking_threshold.positive(), {insight.marking_threshold.count()});
    csv_.text(insight.reason);
  }

  CsvWriter csv_;
};

class SurvivalCsv : public Observer {
 public:
  SurvivalCsv(std::ostream& out, bool every_age)
      : csv_(out, {"gc_id", "time_s", "group", "age", "predicted_rate", "simulated_rate",
                   "predicted_accumulated_regions", "simulated_accumulated_regions"}),
        every_age_(every_age) {}

  Interests interests() const override { return {.survival = true}; }

  void on_survival(const SurvivalRecord& survival) override {
    thinned_ = !every_age_ && rows_ >= rows_before_thinning;
    add_group(survival, "eden", survival.eden);
    add_group(survival, "survivor", survival.survivor);
    if (survival.heap_regions > 0) add_group(survival, "heap", {survival.heap}, survival.heap_regions);
  }

 private:
  void add_group(const SurvivalRecord& survival, std::string_view group,
                 const std::vector<SurvivalRecord::Rate>& rates, double regions_per_rate = 1) {
    SurvivalRecord::Rate sum;
    for (std::size_t age = 0; age < rates.size(); ++age) {
      const SurvivalRecord::Rate& rate = rates[age];
      sum.predicted += rate.predicted * regions_per_rate;
      sum.simulated += rate.simulated * regions_per_rate;
      if (thinned_ && std::popcount(age) > 1 && age + 1 < rates.size()) continue;
      ++rows_;
      csv_.integer(survival.id)
          .number(to_seconds(survival.time))
          .text(group)
          .integer(static_cast<std::int64_t>(age));
      csv_.number(rate.predicted)
          .number(rate.simulated)
          .number(sum.predicted)
          .number(sum.simulated)
          .end_row();
    }
  }

  /// Later pauses get only age 0, the powers of two and the last, or a day would take hundreds of megabytes.
  static constexpr std::int64_t rows_before_thinning = 100'000;

  CsvWriter csv_;
  bool every_age_;
  bool thinned_ = false;
  std::int64_t rows_ = 0;
};

class WorkersCsv : public Observer {
 public:
  explicit WorkersCsv(std::ostream& out)
      : csv_(out, {"gc_id", "worker", "start_ms", "copying_ms", "stealing_ms", "termination_ms", "steals",
                   "copied_bytes", "buffer_waste_bytes", "built_state"}) {}

  Interests interests() const override { return {.workers = true}; }

  void on_workers(int id, std::span<const WorkerRecord> workers) override {
    std::int64_t index = 0;
    for (const WorkerRecord& worker : workers) {
      csv_.integer(id).integer(index++);
      for (const Duration time : {worker.start, worker.copying, worker.stealing, worker.termination})
        csv_.number(to_ms(time));
      csv_.integer(worker.steals).integer(worker.copied.count()).integer(worker.buffer_waste.count());
      csv_.integer(worker.built_state ? 1 : 0).end_row();
    }
  }

 private:
  CsvWriter csv_;
};

}  // namespace

std::unique_ptr<Observer> make_pauses_output(const OutputContext& context) {
  return std::make_unique<PausesCsv>(context.files.open("pauses.csv"));
}

std::unique_ptr<Observer> make_survival_output(const OutputContext& context) {
  return std::make_unique<SurvivalCsv>(context.files.open("survival.csv"), context.every_age);
}

std::unique_ptr<Observer> make_workers_output(const OutputContext& context) {
  return std::make_unique<WorkersCsv>(context.files.open("workers.csv"));
}

}  // namespace heapcast
