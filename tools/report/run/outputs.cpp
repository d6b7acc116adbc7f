#include "tools/report/run/outputs.hpp"

#include <algorithm>

#include "models/simulate.hpp"
#include "sim/core/input_error.hpp"
#include "tools/collectors/parts/logs/log_writer.hpp"
#include "tools/formats/regions/region_log_writer.hpp"
#include "tools/report/html/run_page.hpp"
#include "tools/report/run/classes_output.hpp"
#include "tools/report/run/csv_outputs.hpp"
#include "tools/report/run/profile_output.hpp"
#include "tools/report/run/summary_output.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

std::unique_ptr<Observer> make_log_output(const OutputContext& context) {
  return make_log_writer(context.files.open("gc.log"), context.scenario.jvm, context.jvm);
}

std::unique_ptr<Observer> make_regions_output(const OutputContext& context) {
  return make_region_log_writer(context.files.open("regions.log"), context.region_interval);
}

}  // namespace

std::vector<OutputKind> all_outputs() {
  return {
      {"summary", {"summary.json", "scenario.yaml"}, make_summary_output},
      {"log", {"gc.log"}, make_log_output},
      {"pauses", {"pauses.csv"}, make_pauses_output},
      {"survival", {"survival.csv"}, make_survival_output},
      {"workers", {"workers.csv"}, make_workers_output},
      {"regions", {"regions.log"}, make_regions_output},
      {"classes", {"classes.csv"}, make_classes_output},
      {"profile", {"alloc.pb.gz", "alloc.collapsed", "alloc.md"}, make_profile_output},
      {"report", {"report.html"}, html::make_report_output},
  };
}

std::vector<OutputKind> select_outputs(const std::vector<std::string>& names) {
  const auto holds = [](const std::vector<std::string>& list, const std::string& name) {
    return std::find(list.begin(), list.end(), name) != list.end();
  };
  std::vector<OutputKind> chosen;
  std::vector<std::string> known;
  for (const OutputKind& output : all_outputs()) {
    if (holds(names, output.name) || holds(names, "all")) chosen.push_back(output);
    known.push_back(output.name);
  }
  known.insert(known.end(), {"all", "none"});
  for (const std::string& name : names) {
    if (!holds(known, name)) throw InputError(unknown_name("output", name, known));
  }
  return chosen;
}

RunResult run_with_outputs(const Scenario& scenario, const Jvm& jvm, const std::vector<OutputKind>& outputs,
                           const RunPlace& place) {
  SummaryObserver summary(summary_context(scenario, jvm));
  std::vector<Observer*> observers{&summary};
  if (place.progress != nullptr) observers.push_back(place.progress);
  if (outputs.empty()) {
    simulate(scenario, observers);
    return {summary.summary()};
  }

  for (const OutputKind& output : outputs) check_writable(place.folder, output.files, place.replacing);
  StagedOutput files(place.folder, place.replacing);
  for (const OutputKind& output : all_outputs()) {
    for (const std::string& file : output.files) {
      if (!same_file(files.path_of(file), place.input)) files.replaces(file);
    }
  }
  const OutputContext context{scenario, jvm, summary, files, place.region_interval, place.every_age};
  std::vector<std::unique_ptr<Observer>> writers;
  for (const OutputKind& output : outputs)
    observers.push_back(writers.emplace_back(output.make(context)).get());
  simulate(scenario, observers);
  writers.clear();
  return {summary.summary(), files.names(), files.commit()};
}

}  // namespace heapcast
