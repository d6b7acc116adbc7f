#include "tools/analysis/forecast/further_run.hpp"

#include <Eigen/Core>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "models/jvm/flag_words.hpp"
#include "models/jvm/object_layout.hpp"
#include "sim/core/input_error.hpp"
#include "tools/analysis/fit/draws.hpp"
#include "tools/analysis/forecast/refused_flags.hpp"
#include "tools/collectors/parts/fit/objective.hpp"
#include "tools/collectors/registry.hpp"
#include "tools/support/parallel.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast {
namespace {

using Eigen::VectorXd;
using Words = std::vector<std::string>;

// All of these are guesses.
constexpr double wide_factor = 1.6;  // between the ends of a range
constexpr double open_chance = 0.15;
constexpr double least_share_told = 0.25;
constexpr double regions_for_a_trial = 25e3;

/// What the answer leaves most open, by draw.
struct OpenQuestion {
  std::string subject;
  VectorXd values;
};

template <class Value>
VectorXd by_draw(const Forecast& forecast, Value value_of) {
  VectorXd values(std::ssize(forecast.draws));
  std::ranges::transform(forecast.draws, values.begin(), value_of);
  return values;
}

std::optional<OpenQuestion> open_question(const Forecast& answer) {
  if (const double chance = answer.chance(is_in_trouble); chance > open_chance && chance < 1 - open_chance)
    return OpenQuestion{"whether the heap is enough", by_draw(answer, is_in_trouble)};
  const bool in_pauses = tools_of(answer.best.log.collector).collects_in_pauses;
  std::optional<OpenQuestion> widest;
  double factor = wide_factor;
  for (const auto& [name, subject] :
       {in_pauses ? std::pair("pause_total", "how long the pauses will take")
                  : std::pair("cycle_time", "how long the concurrent cycles will take"),
        std::pair("heap_after_gc", "how full the heap will be after GC")}) {
    const Metric& metric = find_metric(name);
    const std::optional<Estimate> estimate = answer.estimate(metric);
    if (!estimate || estimate->low <= 0 || estimate->high < estimate->low * factor) continue;
    factor = estimate->high / estimate->low;
    widest = {subject, by_draw(answer, [&](const Summary& run) {
                return std::log(metric.value(run).value_or(estimate->value) + estimate->low / 10);
              })};
  }
  return widest;
}

/// The JVMs to try: a heap of another size, a collector's own suggestions, the answer's collector, and
/// for that or for another object layout, the change itself in a roomy heap.
std::vector<JvmLaunch> candidates_for(const JvmLaunch& logged, const JvmLaunch& asked) {
  const Jvm jvm(logged);
  const auto heap_of = [&](double factor) {
    const Bytes size = align_up(jvm.size("MaxHeapSize") * factor, mib(2));
    return size > logged.memory ? Words() : flag_word("Xmx", format_size(size));
  };
  std::vector<Words> changes = tools_of(jvm.collector()).telling_changes(jvm);
  changes.insert(changes.end(), {heap_of(0.6), heap_of(2)});
  const Jvm wanted(asked);
  if (wanted.collector() != jvm.collector() && asked.jdk == logged.jdk)
    changes.push_back(flag_word(model_of(wanted).flags.selector.name, "true"));
  std::vector<JvmLaunch> candidates;
  for (const Words& change : changes) {
    if (!change.empty()) candidates.emplace_back(logged).flags = add_flags(logged.flags, change);
  }
  if (wanted.collector() != jvm.collector() || ObjectLayout::of(wanted) != ObjectLayout::of(jvm)) {
    JvmLaunch& changed = candidates.emplace_back(logged);
    changed.jdk = asked.jdk;
    changed.version = asked.version;
    changed.flags = add_flags(asked.flags, heap_of(2));
    for (const std::string& word : newly_refused_flags(logged, asked)) std::erase(changed.flags, word);
  }
  return candidates;
}

/// The share of the answer's variance that the best of a run's figures explains, given their errors.
double share_told(const std::vector<fit::Observations>& runs, const VectorXd& answers) {
  std::vector<fit::Misses> misses;
  misses.reserve(runs.size());
  for (const fit::Observations& run : runs) misses.push_back(fit::misses_of(runs.front(), run));
  const VectorXd answer = answers.array() - answers.mean();
  double best = 0;
  for (std::size_t figure = 0; figure < misses.front().size(); ++figure) {
    VectorXd seen(answer.size());
    std::ranges::transform(misses, seen.begin(),
                           [&](const fit::Misses& run) { return run[figure].value_or(0); });
    seen.array() -= seen.mean();
    const double noise = std::pow(runs.front().figures[figure].error, 2) * static_cast<double>(seen.size());
    best =
        std::max(best, std::pow(seen.dot(answer), 2) / ((seen.squaredNorm() + noise) * answer.squaredNorm()));
  }
  return best;
}

std::vector<fit::Observations> try_ensemble(const Scenario& scenario, std::size_t draws, int jobs) {
  const Bytes volume = fit::volume_of_regions(scenario, regions_for_a_trial);
  const Scenario beginning = fit::beginning_of(scenario, volume);
  std::vector<fit::Observations> runs(draws);
  parallel_for(std::ssize(runs), jobs, [&](std::int64_t draw) {
    runs[draw] = fit::observe_run(draw_scenario(beginning, static_cast<int>(draw)), volume);
  });
  return runs;
}

}  // namespace

std::optional<FurtherRun> most_telling_run(const Forecast& logged, const Forecast& answer, int jobs) {
  const bool fitted = !logged.scenario.fit.ensemble.empty() &&
                      std::holds_alternative<StatisticalSpec>(logged.scenario.workload);
  const std::optional<OpenQuestion> question = fitted ? open_question(answer) : std::nullopt;
  if (!question) return std::nullopt;
  std::optional<JvmLaunch> best;
  double most_told = least_share_told;
  Scenario trial = logged.scenario;
  for (const JvmLaunch& launch : candidates_for(logged.scenario.jvm, answer.scenario.jvm)) {
    trial.jvm = launch;
    try {
      const std::vector<fit::Observations> runs = try_ensemble(trial, answer.draws.size(), jobs);
      if (!std::ranges::all_of(runs, &fit::Observations::completed)) continue;
      if (const double told = share_told(runs, question->values); told > most_told) {
        most_told = told;
        best = launch;
      }
    } catch (const InputError&) {
      continue;  // the JVM would not start with these flags
    }
  }
  if (!best) return std::nullopt;
  const std::string jdk = best->jdk == logged.scenario.jvm.jdk ? "" : fmt::format(" on JDK {}", best->jdk);
  return FurtherRun{best->flags,
                    fmt::format("This log leaves it uncertain {}. A short test run{} with {} would "
                                "narrow the answer most. Add its log with --also and --also-flags.",
                                question->subject, jdk, join_flags(best->flags))};
}

}  // namespace heapcast
