#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>

#include "models/collectors/registry.hpp"
#include "sim/core/input_error.hpp"
#include "tools/analysis/sweep/limits.hpp"
#include "tools/analysis/sweep/plan_file.hpp"
#include "tools/analysis/sweep/runner.hpp"
#include "tools/analysis/sweep/service_checks.hpp"
#include "tools/analysis/sweep/slurm.hpp"
#include "tools/cli/progress.hpp"
#include "tools/cli/scenario_options.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/cli/sweep_options.hpp"
#include "tools/report/sweep/sweep_output.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/staged_output.hpp"

namespace heapcast::cli {
namespace {

Options sweep_command_options() {
  Options options("sweep SCENARIO --vary NAME=V1,V2... [JVM] [OPTION]...",
                  "Simulates every combination of the values. Each --vary is an axis, and each combination "
                  "is a point. Prints the best points, the Pareto front and the axes that matter most. NAME "
                  "is a JVM flag, a scenario path, or one of heap (-Xms and -Xmx), collector, jdk, cpus, "
                  "memory, load and live. A value may be a series: FROM..TO with :step=X, :factor=F, "
                  ":count=N or :count=N:log. After an interruption, the same command carries on.");
  options.positionals("SCENARIO")
      .repeated("vary", "NAME=VALUES",
                "a setting and its values to try, in addition to those in the scenario's `sweep:` block")
      .value("seeds", "N", "runs of each point; all points get the same seeds (default: 1)")
      .value("sample", "N", "run only this many points, chosen at random");
  add_jobs_option(options);
  options.value("shard", "K/N", "run only the Kth of N parts of the sweep, for `heapcast merge` to join")
      .value("slurm", "N", "submit N shards and their merge to Slurm; --jobs is each shard's CPUs")
      .repeated("sbatch", "OPTION", "pass this on to sbatch, as in --sbatch=--partition=short");
  add_sweep_report_options(options);
  add_scenario_options(options);
  options
      .example("heapcast sweep scenarios/kmeans.yaml --vary Xmx=128m,256m --vary collector=" +
               collector_names()[0] + "," + collector_names()[1])
      .example(
          "heapcast sweep scenarios/kmeans.yaml --vary heap=96m..1g:count=12:log --seeds 3 \\\n"
          "    --require 'full_gcs=0' --minimize heap --out heaps");
  return options;
}

SweepPlan plan_of(const Arguments& arguments) {
  ScenarioFile file = read_scenario_file(arguments.positionals().front());
  file.scenario.flags_place.clear();  // an axis may mend them, and a point says why it is refused
  apply_scenario_options(arguments, file.scenario);
  require_simulated(file.scenario.jvm);
  SweepPlan plan = plan_from_file(file);
  Words names;
  for (const std::string& text : arguments.all("vary")) {
    Axis axis;
    try {
      axis = parse_axis(text, plan.scenario);
    } catch (const InputError& error) {
      throw InputError(fmt::format("--vary {}", error.what()));
    }
    // An axis of the command line replaces the file's. One that it has twice is left for check_plan.
    if (std::find(names.begin(), names.end(), axis.name) == names.end()) {
      std::erase_if(plan.axes, [&](const Axis& other) { return other.name == axis.name; });
    }
    names.push_back(axis.name);
    plan.axes.push_back(std::move(axis));
  }
  plan.seeds = static_cast<int>(arguments.integer("seeds", 1, most_seeds).value_or(plan.seeds));
  if (arguments.has("sample")) plan.sample = arguments.integer("sample", 1, most_sweep_runs);
  if (plan.axes.empty() && plan.seeds == 1) {
    throw InputError(
        "there is nothing to vary; add --vary NAME=V1,V2..., or a `sweep:` block to the scenario");
  }
  warn_all(check_plan(plan));
  check_goal_has_requests(sweep_goal_of(arguments), plan.scenario_of(0));
  return plan;
}

void submit_sweep(const Arguments& arguments, const SweepPlan& plan) {
  SlurmRequest request{.program = std::filesystem::read_symlink("/proc/self/exe").string(),
                       .folder = out_folder(arguments),
                       .shards = static_cast<int>(*arguments.integer("slurm", 1, most_slurm_shards)),
                       .cpus_per_shard = arguments.has("jobs") ? jobs_of(arguments) : 1,
                       .sbatch_options = arguments.all("sbatch"),
                       .other = other_sweep_of(arguments)};
  for (const char* name : {"require", "minimize"}) {
    for (const std::string& value : arguments.all(name)) {
      request.merge_options.push_back(fmt::format("--{}={}", name, value));
    }
  }
  check_sweep_place(arguments, request.folder, true);
  if (arguments.has("replace")) request.merge_options.emplace_back("--replace");
  const SlurmJobs jobs = submit_to_slurm(plan, request);
  if (arguments.has("json")) {
    print(fmt::format(R"({{"shards_submitted": {}, "array_job": {}, "merge_job": {}}})"
                      "\n",
                      jobs.shards_submitted, jobs.array.empty() ? "null" : jobs.array, jobs.merge));
    return;
  }
  if (!jobs.array.empty()) {
    print(fmt::format("Submitted {} of {} shards as job array {}.\n", jobs.shards_submitted, request.shards,
                      jobs.array));
  }
  print(fmt::format("Job {0} will write {1}/results.csv, and its report to {1}/slurm/merge.log.\n",
                    jobs.merge, request.folder));
}

void finish_with_progress(const SweepPlan& plan, Journal& journal, int jobs) {
  if (journal.finished() > 0) {
    std::fputs(fmt::format("{} of {} runs are done already.\n", human_count(journal.finished()),
                           human_count(journal.size()))
                   .c_str(),
               stderr);
  }
  const auto stopped = [&](std::string_view why) {
    return std::runtime_error(fmt::format("{}; {} of {} runs are saved, and the same command carries on", why,
                                          human_count(journal.finished()), human_count(journal.size())));
  };
  const DeferInterrupts deferral;
  Progress progress(fmt::format("Simulating {} runs", human_count(journal.size() - journal.finished())));
  try {
    finish_sweep(plan, journal, jobs, [&](double share) { progress.on_progress(share); });
  } catch (const Interrupted&) {
    throw stopped("interrupted");
  } catch (const std::system_error& error) {
    throw stopped(error.what());
  }
}

void report_shard(const Arguments& arguments, const std::string& folder, const SweepPlan& plan,
                  const Journal& journal) {
  StagedOutput files(folder, replacing_of(arguments));
  write_results_csv(files.open("results.csv"), plan, journal);
  files.commit();
  const Shard& shard = journal.shard();
  if (arguments.has("json")) {
    print(fmt::format(R"({{"shard": {}, "shards": {}, "runs": {}}})"
                      "\n",
                      shard.number, shard.count, journal.size()));
    return;
  }
  print(fmt::format("Shard {} is done: {} of all {} runs are in {}. `heapcast merge` joins the shards.\n",
                    shard.text(), human_count(journal.size()), human_count(plan.runs()), folder));
}

}  // namespace

void sweep_command(const Words& words) {
  const Arguments arguments = sweep_command_options().parse(words);
  if (arguments.has("slurm") && arguments.has("shard")) throw InputError("give --slurm or --shard, not both");
  if (arguments.has("sbatch") && !arguments.has("slurm")) throw InputError("--sbatch needs --slurm N");
  const Shard shard = parse_shard(arguments.text("shard").value_or("1/1"));
  const int jobs = jobs_of(arguments);
  sweep_goal_of(arguments);  // refuses a bad one before the work
  const SweepPlan plan = plan_of(arguments);
  const std::string& source = arguments.positionals().front();
  if (same_file(source, out_folder(arguments) + "/" + sweep_plan_file) && !is_stored_plan(source)) {
    throw InputError(
        fmt::format("the sweep would replace {}, which is its input; choose another folder with --out",
                    out_folder(arguments) + "/" + sweep_plan_file));
  }
  if (arguments.has("slurm")) return submit_sweep(arguments, plan);

  std::string folder = out_folder(arguments);
  if (shard.count > 1 && !arguments.has("out")) folder += "/" + shard.folder_name();
  check_sweep_place(arguments, folder, shard.count == 1);
  const auto journal = open_sweep_folder(folder, plan, shard, other_sweep_of(arguments));
  finish_with_progress(plan, *journal, jobs);
  (shard.count > 1 ? report_shard : report_sweep)(arguments, folder, plan, *journal);
}

}  // namespace heapcast::cli
