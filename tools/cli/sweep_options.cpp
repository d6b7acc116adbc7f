#include "tools/cli/sweep_options.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/core/input_error.hpp"
#include "tools/analysis/sweep/analysis.hpp"
#include "tools/analysis/sweep/limits.hpp"
#include "tools/analysis/sweep/service_checks.hpp"
#include "tools/cli/gate.hpp"
#include "tools/cli/page_file.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/report/html/pages.hpp"
#include "tools/report/sweep/sweep_output.hpp"
#include "tools/support/parallel.hpp"
#include "tools/support/staged_output.hpp"
#include "tools/support/text.hpp"

namespace heapcast::cli {
namespace {

constexpr const char* sweeps_minimize = "pause_total";

}  // namespace

void add_goal_options(Options& options, const std::string& minimize) {
  Gate::add_options(options);
  options.value(
      "minimize", "METRIC",
      "the figure to minimize: heap, gc_cpu, elapsed or a key of summary.json (default: " + minimize + ")");
}

Goal goal_of(const Arguments& arguments, const std::string& minimize) {
  Goal goal{requirements_of(arguments)};
  try {
    goal.minimize = find_figure(arguments.text("minimize").value_or(minimize));
  } catch (const InputError& error) {
    throw InputError(fmt::format("--minimize: {}", error.what()));
  }
  return goal;
}

void add_jobs_option(Options& options) {
  options.value("jobs", "N", "simulations at a time (default: one per processor)");
}

int jobs_of(const Arguments& arguments) {
  return static_cast<int>(arguments.integer("jobs", 1, most_jobs).value_or(available_cpus()));
}

void add_sweep_report_options(Options& options) {
  add_goal_options(options, sweeps_minimize);
  add_out_option(options);
  add_json_option(options);
}

Goal sweep_goal_of(const Arguments& arguments) {
  return goal_of(arguments, sweeps_minimize);
}

OtherSweep other_sweep_of(const Arguments& arguments) {
  return arguments.has("replace") ? OtherSweep::replace : OtherSweep::refuse;
}

void check_sweep_place(const Arguments& arguments, const std::string& folder, bool whole) {
  check_writable(
      folder, whole ? Words{"results.csv", "points.csv", "sweep.json", "sweep.html"} : Words{"results.csv"},
      replacing_of(arguments));
}

void report_sweep(const Arguments& arguments, const std::string& folder, const SweepPlan& plan,
                  const Journal& journal) {
  const Goal goal = sweep_goal_of(arguments);
  FigureId newest = goal.minimize;
  for (const Requirement& requirement : goal.requirements) newest = std::max(newest, requirement.figure);
  if (newest >= journal.figures()) {
    throw InputError(fmt::format(
        "this sweep is from a heapcast that did not record {}; sweep its plan.yaml again for that",
        all_figures()[newest].key));
  }
  const auto [result, on_front] = analyse_sweep(plan, journal, goal);
  warn_all(service_warnings(plan, result));
  const std::string json = sweep_json(result);
  StagedOutput files(folder, replacing_of(arguments));
  write_results_csv(files.open("results.csv"), plan, journal);
  write_points_csv(files.open("points.csv"), plan, journal, on_front);
  files.write("sweep.json", json);
  files.write("sweep.html", html::sweep_page(result));
  files.commit();

  if (arguments.has("json")) {
    print(json);
  } else {
    print(fmt::format("{}\nWritten to {}: {}\n", sweep_text(result), folder, join(files.names(), " ")));
  }
  announce_page(arguments, folder, "sweep.html");
  check_goal(arguments, !result.best.empty(), "no point of the sweep meets the requirements");
}

}  // namespace heapcast::cli
