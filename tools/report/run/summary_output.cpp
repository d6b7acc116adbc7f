#include "tools/report/run/summary_output.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "models/class_loading.hpp"
#include "models/collectors/registry.hpp"
#include "models/scenario_warnings.hpp"
#include "tools/analysis/summary/metrics.hpp"
#include "tools/formats/scenario/scenario_file.hpp"
#include "tools/report/run/classes_output.hpp"
#include "tools/report/text/summary_text.hpp"
#include "tools/support/json_text.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

class SummaryFilesOutput : public Observer {
 public:
  explicit SummaryFilesOutput(const OutputContext& context)
      : context_(context), json_(context.files.open("summary.json")) {
    const YamlStyle style{.comments = {{"", std::string(resolved_scenario_heading)}}};
    context.files.write("scenario.yaml", write_scenario(context.scenario, style));
  }

  void on_end(const RunEnd& /*end*/) override {
    json_ << run_summary_json(context_.scenario, context_.jvm, context_.summary.summary());
  }

 private:
  OutputContext context_;
  std::ostream& json_;
};

}  // namespace

std::string run_summary_json(const Scenario& scenario, const Jvm& jvm, const Summary& summary) {
  nlohmann::ordered_json json;
  json["scenario"] = scenario.name;
  json["seed"] = scenario.seed;
  json["jdk"] = jvm.release().feature;
  json["collector"] = model_of(jvm).name;
  json["max_heap_bytes"] = jvm.integer("MaxHeapSize");
  json.update(summary_json(summary));
  json["class_table"] = vtable_stats_json(vtable_stats(scenario, summary.program_time));
  json["warnings"] = warnings_of(scenario, jvm);
  return json_text(json);
}

std::unique_ptr<Observer> make_summary_output(const OutputContext& context) {
  return std::make_unique<SummaryFilesOutput>(context);
}

}  // namespace heapcast
