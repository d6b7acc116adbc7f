#include "tools/analysis/tune/trials.hpp"

#include <algorithm>
#include <cmath>

#include "models/collectors/collector_model.hpp"
#include "sim/core/input_error.hpp"
#include "tools/analysis/fit/draws.hpp"
#include "tools/analysis/forecast/continuation.hpp"
#include "tools/collectors/registry.hpp"
#include "tools/support/parallel.hpp"
#include "tools/support/statistics.hpp"

namespace heapcast {
namespace {

constexpr double pauses_of_long_program = 1000;

// A heap that barely holds the program takes very long to simulate, and is never the answer.
RunLimits limits_beyond(const RunFigures& present) {
  const auto count = [&](const char* name) {
    return std::llround(present.values[find_figure(name)].value_or(0));
  };
  return {.pauses = std::max(5 * count("pauses"), 10'000LL),
          .last_resorts = 2 * (count("full_gcs") + count("degenerated_gcs")) + 20};
}

constexpr std::string_view out_of_time_note = "given up for lack of time";

Duration own_length(const Scenario& scenario) {
  const auto* program = std::get_if<StatisticalSpec>(&scenario.workload);
  return program != nullptr ? length_of(*program) : Duration(1);
}

/// Counts and totals of a longer run, as they would be for a stretch of it.
void scale_totals(RunFigures& run, double share) {
  for (FigureId id = 0; id < run.values.size(); ++id) {
    const Figure& figure = all_figures()[id];
    const bool adds_up = figure.unit == MetricUnit::count || figure.key.ends_with("_total_ms") ||
                         figure.key.ends_with("_cpu_ms") ||
                         lists_name("elapsed_s cycle_time_ms allocated_bytes promoted_bytes", figure.key);
    if (std::optional<double>& value = run.values[id]; value && adds_up) *value *= share;
  }
}

/// What the log shows of the live set holds whatever the fit makes of it.
bool is_below_live_set(const Scenario& scenario) {
  const auto* program = std::get_if<StatisticalSpec>(&scenario.workload);
  return program != nullptr &&
         Jvm(scenario.jvm).size("MaxHeapSize") < scenario.fit.live_bound * program->live;
}

}  // namespace

Trials::Trials(const TuneRequest& request) : request_(request) {
  const auto start = std::chrono::steady_clock::now();
  const RunFigures present = measure_run(request.scenario);
  longest_run_ = std::max(std::chrono::nanoseconds(request.time_limit.count() / 10),
                          5 * (std::chrono::steady_clock::now() - start));
  if (present.status == RunStatus::refused) throw InputError(present.note);
  limits_ = limits_beyond(present);
  is_long_ = present.values[find_figure("pauses")].value_or(0) > pauses_of_long_program;
}

Scenario Trials::scenario_of(const Key& key) const {
  const auto& [flags, number, load] = key;
  Scenario scenario = draw_scenario(request_.scenario, number);
  scenario.jvm.flags = flags;
  if (load != TrialLoad::with_margin) return scenario;
  if (!tools_of(Jvm(scenario.jvm).collector()).collects_in_pauses)
    scenario.costs.starvation *= request_.concurrent_slowness;
  return with_traffic(std::move(scenario), 1 + request_.margin);
}

double Trials::share_of_limit_used() const {
  const Duration spent(std::chrono::nanoseconds(std::chrono::steady_clock::now() - start_).count());
  return (request_.time_spent + spent) / request_.time_limit;
}

void Trials::stop_at(double share_of_limit) {
  stop_share_ = share_of_limit;
}

RunFigures Trials::measure(const Key& key) {
  RunLimits limits = limits_;
  limits.expired = [this, deadline = std::chrono::steady_clock::now() + longest_run_] {
    const bool late = std::chrono::steady_clock::now() > deadline || share_of_limit_used() > stop_share_;
    if (late) gave_up_for_time_ = true;
    return late;
  };
  if (limits.expired()) return {.status = RunStatus::failed, .note = std::string(out_of_time_note)};
  try {
    const Scenario stretch = scenario_of(key);
    if (is_below_live_set(stretch)) return {.status = RunStatus::out_of_memory};
    const Scenario steady = in_steady_state(stretch);
    const double passes = own_length(steady) / own_length(stretch);
    limits.pauses = std::llround(static_cast<double>(limits.pauses) * passes);
    limits.last_resorts = std::llround(static_cast<double>(limits.last_resorts) * passes);
    RunFigures run = measure_run(steady, limits);
    scale_totals(run, 1 / (passes * request_.share_of_program));
    return run;
  } catch (const InputError& refusal) {
    return {.status = RunStatus::refused, .note = refusal.what()};
  }
}

std::vector<std::vector<RunFigures>> Trials::run(const std::vector<TuneSetting>& settings,
                                                 const TrialCases& cases, TrialLoad load) {
  if (request_.margin == 0) load = TrialLoad::present;
  std::vector<decltype(done_)::iterator> wanted;
  std::vector<decltype(done_)::iterator> unknown;
  for (const TuneSetting& setting : settings) {
    const std::vector<std::string> flags = flags_with(request_.scenario.jvm, setting);
    for (const int number : cases) {
      const auto [entry, is_new] = done_.try_emplace({flags, number, load});
      wanted.push_back(entry);
      if (is_new) unknown.push_back(entry);
    }
  }
  parallel_for(std::ssize(unknown), request_.jobs,
               [&](std::int64_t i) { unknown[i]->second = measure(unknown[i]->first); });

  std::vector<std::vector<RunFigures>> runs(settings.size());
  for (std::size_t i = 0; i < wanted.size(); ++i) runs[i / cases.size()].push_back(wanted[i]->second);
  return runs;
}

double Trials::miss(const RunFigures& run) const {
  if (run.status != RunStatus::completed) return hopeless;
  double sum = 0;
  for (const Requirement& requirement : request_.goal.requirements) {
    sum += requirement.miss(run.values[requirement.figure]);
  }
  return sum;
}

TuneForecast Trials::forecast(const TuneSetting& setting, const TrialCases& cases, TrialLoad load) {
  std::vector<RunFigures> runs = run({setting}, cases, load).front();
  std::erase_if(runs, [](const RunFigures& figures) { return figures.note == out_of_time_note; });
  TuneForecast forecast{.runs = static_cast<int>(runs.size())};
  for (const RunFigures& figures : runs) {
    if (miss(figures) == 0) ++forecast.met;
    if (figures.status == RunStatus::out_of_memory) ++forecast.out_of_memory;
  }
  forecast.figures.resize(all_figures().size());
  for (FigureId id = 0; id < forecast.figures.size(); ++id) {
    std::vector<double> values;
    for (const RunFigures& figures : runs) {
      if (figures.status == RunStatus::completed && figures.values[id]) values.push_back(*figures.values[id]);
    }
    if (values.empty()) continue;
    const auto [low, high] = range_for_next(values);
    forecast.figures[id] = {quantile(values, 0.5), low, high};
  }
  return forecast;
}

}  // namespace heapcast
