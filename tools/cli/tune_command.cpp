#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <set>

#include "models/scenario_warnings.hpp"
#include "sim/core/input_error.hpp"
#include "tools/analysis/sweep/service_checks.hpp"
#include "tools/analysis/tune/tune.hpp"
#include "tools/cli/gate.hpp"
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
// So that the fit leaves most of the time limit to the search (guesses).
constexpr double regions_fitted_per_second = 20e3;
constexpr double fitting_share_of_limit = 0.25;

Options tune_options() {
  Options options("tune LOG...|SCENARIO --require EXPR... [--minimize METRIC] [JVM] [OPTION]...",
                  "Searches for the heap size and the fewest changes of flags that meet the requirements, "
                  "and checks the result in new simulated runs and with extra traffic.");
  add_goal_options(options, tune_minimizes);
  options
      .repeated("collectors", "LIST",
                "the collectors to try: " + join(collector_names(), ", ") +
                    ", or all that are meant for production (default: the present one)")
      .value("margin", "SHARE", "the goal must hold with this much more traffic (default: 10%)")
      .value("time-limit", "TIME",
             "answer within about this time, and end the search early if need be (default: 45s)");
  add_jobs_option(options);
  add_subject_options(options);
  add_load_options(options);
  add_traffic_option(options);
  add_length_option(options);
  add_scenario_options(options);
  add_json_option(options);
  options.example("heapcast tune gc.log --require 'pause_p99<50ms' --require 'full_gcs=0' --minimize heap")
      .example(
          "heapcast tune gc.log --traffic 2 --require 'pause_max<20ms' --require 'heap<=8g' \\\n"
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
  const auto spent = [start = std::chrono::steady_clock::now()] {
    return Duration(std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count());
  };
  const CalibrationOptions quick{
      .most_regions = to_seconds(request.time_limit) * regions_fitted_per_second,
      .out_of_time = [&] { return spent() > request.time_limit * fitting_share_of_limit; }};
  request.scenario = changed_as_asked(arguments, read_subject_for_advice(arguments, quick));
  check_goal_has_requests(request.goal, request.scenario);
  require_simulated(request.scenario.jvm);
  request.time_spent = spent();

  Progress progress("Time limit used");
  request.progress = [&](double share) { progress.on_progress(share); };
  const TuneResult result = tune(request);
  progress.clear();
  print(arguments.has("json") ? with_warnings(tune_json(request, result)) : tune_text(request, result));
  check_goal(arguments,
             result.verdict == TuneResult::Verdict::keep || result.verdict == TuneResult::Verdict::change,
             "no flags were found that meet the requirements");
}

}  // namespace heapcast::cli
