#include <fmt/core.h>

#include "models/collectors/registry.hpp"
#include "models/scenario_warnings.hpp"
#include "sim/core/input_error.hpp"
#include "tools/analysis/survival/compare_predictors.hpp"
#include "tools/cli/log_options.hpp"
#include "tools/cli/page_file.hpp"
#include "tools/cli/progress.hpp"
#include "tools/cli/scenario_options.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/cli/sweep_options.hpp"
#include "tools/collectors/parts/logs/read_logs.hpp"
#include "tools/formats/gclog/gc_log.hpp"
#include "tools/formats/scenario/scenario_file.hpp"
#include "tools/report/html/pages.hpp"
#include "tools/report/text/census_report.hpp"
#include "tools/report/text/comparison_report.hpp"
#include "tools/support/staged_output.hpp"
#include "tools/support/text.hpp"

namespace heapcast::cli {
namespace {

constexpr int default_survival_seeds = 5;
constexpr std::size_t most_predictors = 50;

Options survival_options() {
  Words names;
  for (const auto& entry : Registry::built_in().survivor_predictors.entries()) names.push_back(entry.first);
  Options options(
      "survival SCENARIO|LOG...|SCENARIO LOG... [JVM] [OPTION]...",
      "Compares ways to predict how much survives a young pause. First all predictors watch the same runs, "
      "and then each in turn sizes the young generation. Given the GC log of a real run, it also compares "
      "the logged survivors with the simulated ones. Without a scenario, it fits one to the log. For a "
      "collector that collects its young generation concurrently, it compares the survival rates from which "
      "the collector picks its tenuring threshold with the simulated ones.");
  add_subject_options(options);
  add_scenario_options(options);
  options
      .repeated("predictors", "LIST",
                fmt::format("the predictors to compare, from {}; each may be followed by :PARAMETER=VALUE",
                            join(names, ", ")))
      .value("seeds", "N", fmt::format("runs of each predictor (default: {})", default_survival_seeds));
  add_jobs_option(options);
  add_out_option(options);
  add_json_option(options);
  options.example("heapcast survival scenarios/phase-change.yaml")
      .example("heapcast survival scenarios/kmeans.yaml --predictors hotspot,window_quantile:quantile=0.9")
      .example("heapcast survival app.yaml gc.log", "compared with a real run");
  return options;
}

std::vector<HeuristicChoice> chosen_predictors(const Arguments& arguments, const Scenario& scenario) {
  if (!arguments.has("predictors")) return default_predictors(scenario, Registry::built_in());
  std::vector<HeuristicChoice> choices;
  for (const std::string& text : arguments.list("predictors"))
    choices.push_back(parse_heuristic_choice(text));
  if (choices.empty() || choices.size() > most_predictors)
    throw InputError(fmt::format("--predictors takes from 1 to {} names", most_predictors));
  return choices;
}

Scenario scenario_and_log(const Arguments& arguments, std::optional<GcLog>& log) {
  const Words& paths = arguments.positionals();
  if (paths.size() > 1 && names_scenario(paths.front())) {
    for (const char* option : options_of_a_log) {
      if (arguments.has(option))
        throw InputError(fmt::format("--{} is for fitting a log; leave out the scenario", option));
    }
    warn_all(log.emplace(read_gc_logs({paths.begin() + 1, paths.end()})).warnings);
    return read_scenario(paths.front());
  }
  Subject subject = read_subject(arguments);
  if (subject.calibration) log = std::move(subject.calibration->log);
  if (subject.scenario.name.empty()) subject.scenario.name = paths.front();
  return subject.scenario;
}

struct SurvivalReport {
  std::string text;
  std::string json;
  std::string page;
};

SurvivalReport report_predictors(const Arguments& arguments, const Scenario& scenario, int seeds,
                                 const std::optional<GcLog>& log) {
  Progress progress("Simulating");
  const SurvivalComparison comparison =
      compare_predictors(scenario, {.predictors = chosen_predictors(arguments, scenario),
                                    .seeds = seeds,
                                    .jobs = jobs_of(arguments),
                                    .log = log ? &*log : nullptr,
                                    .progress = [&](double share) { progress.on_progress(share); }});
  progress.clear();
  return {comparison_text(comparison), comparison_json(comparison), html::survival_page(comparison)};
}

SurvivalReport report_census(const Arguments& arguments, const Scenario& scenario, int seeds) {
  if (arguments.has("predictors"))
    throw InputError(
        "this collector uses no survivor predictor; leave out --predictors to see its tenuring estimates");
  const CensusComparison census = compare_census(scenario, seeds, jobs_of(arguments));
  return {census_text(census), census_json(census), html::census_page(census)};
}

}  // namespace

void survival_command(const Words& words) {
  const Arguments arguments = survival_options().parse(words);
  check_writable(out_folder(arguments), {"survival.json", "survival.html"}, replacing_of(arguments));
  std::optional<GcLog> log;
  Scenario scenario = scenario_and_log(arguments, log);
  apply_scenario_options(arguments, scenario);
  warn_all(warnings_of(scenario, Jvm(scenario.jvm)));

  StagedOutput files(out_folder(arguments), replacing_of(arguments));
  const int seeds = static_cast<int>(arguments.integer("seeds", 1, 1000).value_or(default_survival_seeds));
  const Jvm jvm(scenario.jvm);
  const auto [text, json, page] = model_of(jvm).takes_census(jvm)
                                      ? report_census(arguments, scenario, seeds)
                                      : report_predictors(arguments, scenario, seeds, log);
  files.write("survival.json", json);
  files.write("survival.html", page);
  const Words written = files.names();
  files.commit();
  print(arguments.has("json")
            ? json
            : fmt::format("{}\nWritten to {}: {}\n", text, out_folder(arguments), join(written, " ")));
  announce_page(arguments, out_folder(arguments), "survival.html");
}

}  // namespace heapcast::cli
