#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "models/scenario_warnings.hpp"
#include "sim/core/input_error.hpp"
#include "tools/analysis/tune/tune.hpp"
#include "tools/cli/log_options.hpp"
#include "tools/cli/progress.hpp"
#include "tools/cli/scenario_options.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/cli/sweep_options.hpp"
#include "tools/collectors/registry.hpp"
#include "tools/report/text/tune_text.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast::cli {
namespace {

constexpr const char* tune_minimizes = "heap";

Options tune_options() {
  Options options(
      "tune LOG...|SCENARIO --require EXPR... [--minimize METRIC] [JVM] [OPTION]...",
      "Searches for the heap size and the fewest changes of flags that meet the requirements, and "
      "checks the winner on fresh seeds and with a margin of load.");
  add_goal_options(options, tune_minimizes);
  options
      .repeated("collectors", "LIST",
                "those to try: " + join(collector_names(), ", ") +
                    ", or all that are meant for production (default: the present one)")
      .value("margin", "SHARE", "the goal must hold with this much more load (default: 10%)")
      .value("time-limit", "TIME", "end the search early so as to answer by about then (default: 45s)");
  add_jobs_option(options);
  add_subject_options(options);
  add_load_options(options);
  add_scenario_options(options);
  add_json_option(options);
  options.example("heapcast tune gc.log --require 'pause_p99<50ms' --require 'full_gcs=0' --minimize heap")
      .example(
          "heapcast tune gc.log --load 2 --require 'pause_max<20ms' --require 'heap<=8g' \\\n"
          "    --minimize gc_cpu --collectors all",
          "for twice the traffic, with any collector");
  return options;
}

std::vector<CollectorKind> collectors_to_try(const Arguments& arguments) {
  std::set<CollectorKind> collectors;
  std::vector<std::string> known = collector_names();
  known.emplace_back("all");
  for (const std::string& typed : arguments.list("collectors")) {
    const std::string name = to_lower(typed);
    if (std::ranges::count(known, name) == 0)
      throw InputError("--collectors: " + unknown_name("collector", typed, known));
    for (const CollectorModel* model : all_collectors()) {
      if (name == model->name || (name == "all" && model->for_production())) collectors.insert(model->kind());
    }
  }
  return {collectors.begin(), collectors.end()};
}

TuneRequest tune_request_of(const Arguments& arguments) {
  if (!arguments.has("require") && !arguments.has("minimize")) {
    throw InputError("there is no goal; add one such as --require 'full_gcs=0' --minimize heap");
  }
  TuneRequest request{.goal = goal_of(arguments, tune_minimizes),
                      .collectors = collectors_to_try(arguments),
                      .jobs = jobs_of(arguments)};
  request.time_limit = arguments.duration("time-limit").value_or(request.time_limit);
  if (!request.time_limit.positive()) throw InputError("--time-limit must be more than 0");
  try {
    if (const auto margin = arguments.text("margin")) request.margin = parse_share(*margin);
  } catch (const InputError& error) {
    throw InputError(fmt::format("--margin: {}", error.what()));
  }
  return request;
}

}  // namespace

void tune_command(const Words& words) {
  const Arguments arguments = tune_options().parse(words);
  TuneRequest request = tune_request_of(arguments);
  const Subject subject = read_subject(arguments);
  request.scenario = subject.scenario;
  if (request.scenario.name.empty()) request.scenario.name = arguments.positionals().front();
  apply_scenario_options(arguments, request.scenario);
  apply_load_options(arguments, request.scenario);
  const Jvm jvm(request.scenario.jvm);
  const Words told = subject.calibration ? subject.calibration->warnings : Words();
  for (const std::string& warning : warnings_of(request.scenario, jvm)) {
    if (std::count(told.begin(), told.end(), warning) == 0) warn(warning);
  }

  Progress progress("Time limit used");
  request.progress = [&](double share) { progress.on_progress(share); };
  const TuneResult result = tune(request);
  progress.clear();
  print(arguments.has("json") ? tune_json(request, result) : tune_text(request, result));
}

}  // namespace heapcast::cli
