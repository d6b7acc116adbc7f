#include <fmt/core.h>

#include <algorithm>

#include "models/class_loading.hpp"
#include "models/scenario_warnings.hpp"
#include "tools/analysis/forecast/continuation.hpp"
#include "tools/analysis/summary/metrics.hpp"
#include "tools/analysis/summary/run_title.hpp"
#include "tools/analysis/summary/service_cautions.hpp"
#include "tools/cli/gate.hpp"
#include "tools/cli/log_options.hpp"
#include "tools/cli/page_file.hpp"
#include "tools/cli/progress.hpp"
#include "tools/cli/scenario_options.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/formats/scenario/scenario_file.hpp"
#include "tools/report/run/classes_output.hpp"
#include "tools/report/run/outputs.hpp"
#include "tools/report/run/summary_output.hpp"
#include "tools/report/text/prose.hpp"
#include "tools/report/text/summary_text.hpp"
#include "tools/support/authorship.hpp"
#include "tools/support/text.hpp"

namespace heapcast::cli {
namespace {

Options run_options() {
  Words names;
  for (const OutputKind& output : all_outputs()) names.push_back(output.name);
  Options options(
      "run SCENARIO [JVM] [OPTION]...",
      "Simulates a scenario, prints its headline figures, and writes a GC log, tables and traces. "
      "A simulated OutOfMemoryError is a result, not a failure.");
  options.positionals("SCENARIO");
  add_scenario_options(options);
  options.repeated("outputs", "LIST",
                   fmt::format("what to write: {}; or none (default: all)", join(names, ", ")));
  options.value("region-interval", "TIME",
                "write a snapshot to regions.log this often, and at every change of GC phase (default: 40ms, "
                "less often in long runs)");
  options.toggle("every-age",
                 "write a row to survival.csv for every region age (default: only some after 100,000 rows)");
  add_length_option(options);
  Gate::add_options(options);
  add_out_option(options);
  add_json_option(options);
  options.example("heapcast run scenarios/kmeans.yaml")
      .example("heapcast run scenarios/kmeans.yaml -Xmx128m -XX:MaxGCPauseMillis=5",
               "add to the scenario's flags")
      .example("heapcast run scenarios/kmeans.yaml --jdk 17 --jvm-flags=\"-Xms1g -Xmx1g\"", "replace them")
      .example("heapcast run scenarios/kmeans.yaml --set workload.loops=8 --outputs summary,log --out eight");
  return options;
}

/// A resolved scenario may be rerun in place, but one that a person wrote is never written over.
Replacing replacing_of_run(const Arguments& arguments) {
  Replacing replacing = replacing_of(arguments);
  const std::string& path = arguments.positionals().front();
  if (same_file(path, out_folder(arguments) + "/scenario.yaml") &&
      start_of_file(path).starts_with(fmt::format("# {}", resolved_scenario_heading)))
    replacing.known.push_back(path);
  return replacing;
}

std::string run_text(const Scenario& scenario, const Jvm& jvm, const RunResult& result,
                     const std::string& folder) {
  std::string text = fmt::format("{}\n\n{}", run_title(scenario, jvm), summary_text(result.summary));
  for (const std::string& note : service_assumptions(scenario, result.summary)) text += paragraphs({note});
  if (!scenario.class_loaders.empty())
    text += "\n" + vtable_stats_text(vtable_stats(scenario, result.summary.program_time));
  return result.written.empty()
             ? text
             : text + fmt::format("\nWritten to {}: {}\n", folder, join(result.written, " "));
}

}  // namespace

void run_command(const Words& words) {
  const Arguments arguments = run_options().parse(words);
  const auto outputs = arguments.has("outputs") ? select_outputs(arguments.list("outputs")) : all_outputs();
  const std::string& path = arguments.positionals().front();
  const std::string folder = out_folder(arguments);
  Scenario scenario = read_scenario(path);
  apply_scenario_options(arguments, scenario, Unsimulated::warned_of);
  if (const auto length = length_asked(arguments, scenario))
    scenario = continued(std::move(scenario), *length);
  Gate gate(arguments);
  const Jvm jvm(scenario.jvm);
  warn_all(warnings_of(scenario, jvm));

  Progress progress("Simulating");
  const RunResult result = run_with_outputs(scenario, jvm, outputs,
                                            {.folder = folder,
                                             .input = path,
                                             .progress = &progress,
                                             .region_interval = arguments.duration("region-interval"),
                                             .replacing = replacing_of_run(arguments),
                                             .every_age = arguments.has("every-age")});
  progress.clear();

  warn_all(service_troubles(scenario, result.summary));
  if (!result.left_over.empty()) {
    warn(fmt::format("{} also holds files that are not from this run: {}", folder,
                     join(result.left_over, ", ")));
  }
  gate.judge(result.summary, jvm.size("MaxHeapSize"));
  gate.print_with([&] { return run_text(scenario, jvm, result, folder); },
                  [&] { return run_summary_json(scenario, jvm, result.summary); });
  if (std::count(result.written.begin(), result.written.end(), "report.html") > 0)
    announce_page(arguments, folder, "report.html");
  gate.close();
}

}  // namespace heapcast::cli
