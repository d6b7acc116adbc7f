#include "tools/report/html/run_page.hpp"

#include <nlohmann/json.hpp>

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_words.hpp"
#include "models/scenario_warnings.hpp"
#include "sim/audience.hpp"
#include "tools/analysis/diagnosis/advice.hpp"
#include "tools/analysis/profile/simulated_profile.hpp"
#include "tools/analysis/summary/run_title.hpp"
#include "tools/collectors/registry.hpp"
#include "tools/formats/regions/frame_thinner.hpp"
#include "tools/formats/regions/region_log_writer.hpp"
#include "tools/report/html/page_data.hpp"
#include "tools/report/html/survival_trace.hpp"
#include "tools/report/run/summary_output.hpp"

namespace heapcast::html {
namespace {

Json run_survival_json(const SurvivalTrace& trace) {
  const auto curves = [] {
    return Json{{{"name", "Simulated"}, {"points", Json::array()}},
                {{"name", "Predicted"}, {"points", Json::array()}}};
  };
  Json by_age = curves();
  int age = 0;
  for (const auto& [predicted, simulated] : trace.by_age()) {
    by_age[0]["points"].push_back({age, share_json(simulated)});
    by_age[1]["points"].push_back({age++, share_json(predicted)});
  }
  Json over_time = curves();
  for (const auto& [place, survivors] : trace.over_time().entries()) {
    over_time[0]["points"].push_back({seconds_json(place.time), survivors.simulated.count()});
    over_time[1]["points"].push_back({seconds_json(place.time), survivors.predicted.count()});
  }
  return {{"by_age", by_age}, {"over_time", over_time}, {"kept", Json::array()}};
}

Json run_flame_json(const Profile& profile) {
  Json names = Json::array();
  std::vector<Measure> measures;
  for (const Measure measure : all_measures) {
    if (!profile.total(measure).bytes.positive()) continue;
    measures.push_back(measure);
    names.push_back(name_of(measure));
  }
  FlameTree tree(measures.size());
  for (std::size_t i = 0; i < measures.size(); ++i) tree.add(profile, measures[i], i);
  return {{"measures", names}, {"frames", flame_json(tree)}};
}

class ReportOutput : public Observer {
 public:
  explicit ReportOutput(const OutputContext& context) : context_(context), evidence_(context.jvm) {}

  Interests interests() const override {
    Interests wanted = parts_.wants();
    wanted.sites = true;
    // Snapshots go to every output, so another interval here would change regions.log.
    wanted.heap_interval = context_.region_interval.value_or(default_region_interval);
    return wanted;
  }
  void on_start(const RunStart& start) override {
    frames_ = FrameThinner(most_frames_of(start.regions));
    parts_.tell(&Observer::on_start, start);
  }
  void on_pause(const PauseRecord& pause) override { parts_.tell(&Observer::on_pause, pause); }
  void on_phase(const PhaseRecord& phase) override { parts_.tell(&Observer::on_phase, phase); }
  void on_cycle(const CycleRecord& cycle) override { parts_.tell(&Observer::on_cycle, cycle); }
  void on_stall(Duration start, Duration duration) override {
    parts_.tell(&Observer::on_stall, start, duration);
  }
  void on_survival(const SurvivalRecord& survival) override { parts_.tell(&Observer::on_survival, survival); }
  void on_workers(int id, std::span<const WorkerRecord> workers) override {
    parts_.tell(&Observer::on_workers, id, workers);
  }
  void on_heap(const HeapSnapshot& snapshot) override {
    ++snapshots_;
    frames_.offer(snapshot);
    parts_.tell(&Observer::on_heap, snapshot);
  }
  void on_end(const RunEnd& end) override {
    parts_.tell(&Observer::on_end, end);
    context_.files.write("report.html", page(end));
  }

 private:
  std::string page(const RunEnd& end) const {
    const Scenario& scenario = context_.scenario;
    const Jvm& jvm = context_.jvm;
    const Summary summary = context_.summary.summary();
    Json data{{"flags", join_flags(scenario.jvm.flags)}};
    data["summary"] = Json::parse(run_summary_json(scenario, jvm, summary));
    for (const Metric& metric : all_metrics())
      data["figures"].push_back(figure_json(metric.key, metric.label, metric.unit));
    std::vector<Finding> findings = make_findings(jvm, summary, evidence_.evidence());
    try_advice(scenario, {summary, findings}, findings);
    data["findings"] = findings_json(findings);
    data["trace"] = trace_json(trace_, {}, end.time);
    data["pause_names"] = pause_names_json(jvm.collector());
    data["film"] = film_json(frames_.frames(), snapshots_, model_of(jvm).generational);
    if (const HeapWords& words = tools_of(jvm).heap_words; !words.unit.empty()) {
      data["film"]["words"]["unit"] = words.unit;
      for (const auto& [kind, name] : words.kinds) data["film"]["words"]["kinds"][kind] = name;
    }
    data["survival"] = run_survival_json(survival_);
    data["flame"] =
        run_flame_json(simulated_profile(end.sites, {.sites = scenario.profile.sites}, scenario.seed));
    return render_page(
        {"run", scenario.name, "Simulated: " + run_setting(scenario, jvm), warnings_of(scenario, jvm)},
        std::move(data));
  }

  OutputContext context_;
  RunTrace trace_;
  SurvivalTrace survival_;
  EvidenceObserver evidence_;
  Audience parts_{{&trace_.heap, &trace_.pauses, &trace_.phases, &survival_, &evidence_}};
  FrameThinner frames_{0};
  std::size_t snapshots_ = 0;
};

}  // namespace

std::unique_ptr<Observer> make_report_output(const OutputContext& context) {
  return std::make_unique<ReportOutput>(context);
}

}  // namespace heapcast::html
