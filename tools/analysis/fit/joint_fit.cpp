#include "tools/analysis/fit/joint_fit.hpp"

#include <fmt/format.h>

#include <cmath>

#include "sim/core/input_error.hpp"
#include "tools/analysis/fit/logged_launch.hpp"
#include "tools/analysis/fit/parameters.hpp"
#include "tools/analysis/fit/same_program.hpp"
#include "tools/analysis/fit/smoother.hpp"
#include "tools/collectors/parts/fit/objective.hpp"
#include "tools/collectors/parts/fit/scaling.hpp"
#include "tools/collectors/registry.hpp"
#include "tools/support/text.hpp"

namespace heapcast::fit {

namespace {

// A longer log is compared by its beginning. This many regions hold hundreds of collections.
constexpr double regions_for_a_check = 300e3;
// Guesses. Runs whose allocation differs by less did the same work, and those whose rate differs by more had
// another load.
constexpr double same_work_factor = 1.3;
constexpr double same_load_factor = 1.5;
// Guesses. A further log counts as unexplained if this share of its figures lies off by this factor.
constexpr double unexplained_share = 0.3;
constexpr double unexplained_factor = 2;
// A first guess with a larger sigma has not seen the live set.
constexpr double seen_live_sigma = 0.2;

double factor_between(double a, double b) {
  return std::max(a / b, b / a);
}

Target target_for(Scenario scenario, const GcLog& log, Bytes volume) {
  volume = std::min(volume, volume_of_regions(scenario, regions_for_a_check));
  return {std::move(scenario), volume, observe(log, volume)};
}

/// Both sides of the first log run the very same program, so where all of it is compared, so are its totals.
/// The time ends with each side's last collection, and stays per byte.
Target first_target(const Calibration& first_guess) {
  Target target = target_for(first_guess.scenario, first_guess.log, Bytes::unlimited());
  if (allocation_of(std::get<StatisticalSpec>(target.first_guess.workload)) > target.volume) return target;
  for (Observation& figure : target.real.figures) figure.adds_up = figure.key == program_time_key;
  return target;
}

double pace_of(const Observations& run) {
  return (run.allocated + mib(1)).real() / (run.find(program_time_key)->value + 1);
}

/// The first log's program under the JVM of another.
Target further_target(const FurtherLog& further, const Target& first, Calibration& calibration) {
  const std::string name = join(further.log.files, ", ");
  if (further.log.clock == LogClock::none || (further.log.pauses.empty() && further.log.cycles.empty()))
    throw InputError(name +
                     ": shows no collection with its time, so it adds nothing to the fit; leave it out");
  refuse_other_program(calibration.log, further.log);
  Calibration launched{.log = further.log};
  find_launch({.flags = further.flags}, launched);
  for (const std::string& warning : launched.warnings)
    calibration.warnings.push_back(fmt::format("{}: {}", name, warning));

  Scenario scenario = first.first_guess;
  scenario.jvm = launched.scenario.jvm;
  tools_of(launched.log.collector).prepare_replay(further.log, scenario);
  const Observations whole = observe(further.log);
  const Bytes program = allocation_of(std::get<StatisticalSpec>(scenario.workload));
  if (factor_between(pace_of(whole), pace_of(first.real)) > same_load_factor &&
      scenario.jvm.cpus == first.first_guess.jvm.cpus && further.log.collector == calibration.log.collector) {
    scale_time(std::get<StatisticalSpec>(scenario.workload), pace_of(first.real) / pace_of(whole));
  }
  const bool same_work = factor_between(whole.allocated.real() + 1, program.real() + 1) < same_work_factor;
  return target_for(std::move(scenario), further.log,
                    same_work ? Bytes::unlimited() : std::min(whole.allocated, program));
}

std::vector<Belief> priors_for(const CalibrationOptions& options, const Calibration& first_guess) {
  std::vector<Belief> priors;
  for (const Parameter& parameter : all_parameters()) priors.push_back(parameter.prior);
  for (const Beliefs* better : {&tools_of(first_guess.log.collector).priors, &options.priors}) {
    for (const auto& [name, belief] : *better) priors[parameter_index(name)] = belief;
  }
  // A log that is alone decides how well it shows the live set, and what it cannot show is less sure than
  // usual.
  if (const FitSpread& doubts = first_guess.scenario.fit; options.also.empty()) {
    priors[parameter_index("live_set")].sigma = doubts.live;
    const auto widen = [&](std::string_view name, double sigma) {
      Belief& prior = priors[parameter_index(name)];
      prior.sigma = std::max(prior.sigma, sigma);
    };
    widen("survival", doubts.survival);
    widen("copying", doubts.cost);
  }
  if (options.busy_cpus) priors[parameter_index("busy_cpus")] = {};
  return priors;
}

void warn_if_unexplained(const std::vector<double>& misses, const GcLog& log, Calibration& calibration) {
  const auto far = std::ranges::count_if(
      misses, [](double miss) { return std::abs(miss) > std::log(unexplained_factor); });
  if (static_cast<double>(far) < unexplained_share * static_cast<double>(misses.size())) return;
  calibration.warnings.push_back(fmt::format(
      "{} and {} do not look like runs of the same program: {} of the {} figures of the second are off by a "
      "factor of {} or more in the simulation. Check --also-flags, and that both ran the same work, or leave "
      "that log out.",
      join(calibration.log.files, ", "), join(log.files, ", "), far, misses.size(), unexplained_factor));
  calibration.misfit = calibration.warnings.back();
}

void store(const Posterior& posterior, const std::vector<Belief>& priors, Calibration& calibration) {
  FitSpread& spread = calibration.scenario.fit;
  for (std::size_t i = 0; i < priors.size(); ++i) {
    const std::string& name = all_parameters()[i].name;
    calibration.parameters[name] = {
        std::exp(posterior.best[i]), posterior.sigma[i],
        posterior.between_runs.empty() ? priors[i].between_runs : posterior.between_runs[i]};
    if (priors[i].sigma == 0) continue;
    for (const std::vector<double>& member : posterior.members)
      spread.ensemble[name].push_back(std::exp(member[i]));
  }
  const auto sigma = [&](std::string_view name) { return posterior.sigma[parameter_index(name)]; };
  spread.survival = sigma("survival");
  const bool live_set_unseen = spread.live > seen_live_sigma && posterior.between_runs.empty();
  spread.live = live_set_unseen ? spread.live : sigma("live_set");
  spread.cost = sigma("copying");
  spread.concurrent_cost = sigma("tracing");
  spread.allocation_rate = sigma("time");
}

}  // namespace

void fit_jointly(const CalibrationOptions& options, Calibration& calibration) {
  std::vector<Target> targets{first_target(calibration)};
  for (const FurtherLog& further : options.also)
    targets.push_back(further_target(further, targets.front(), calibration));

  const std::vector<Belief> priors = priors_for(options, calibration);
  const Posterior posterior = smooth(targets, priors, options.jobs, options.progress, options.out_of_time);
  for (std::size_t i = 1; i < targets.size(); ++i)
    warn_if_unexplained(posterior.misses[i], options.also[i - 1].log, calibration);
  calibration.scenario = with_offsets(std::move(calibration.scenario), posterior.best);
  store(posterior, priors, calibration);
}

}  // namespace heapcast::fit
