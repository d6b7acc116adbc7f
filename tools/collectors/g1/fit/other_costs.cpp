#include "tools/collectors/g1/fit/other_costs.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "models/collectors/g1/full_gc_time.hpp"
#include "models/jvm/metaspace.hpp"
#include "tools/collectors/parts/fit/copy_rates.hpp"
#include "tools/collectors/parts/fit/inversion/factors.hpp"
#include "tools/collectors/parts/fit/least_squares.hpp"
#include "tools/collectors/parts/fit/scaling.hpp"
#include "tools/support/statistics.hpp"

namespace heapcast::fit {
namespace {

constexpr double outlier_factor = 4;  // on the median; a longer pause was held up by the machine (a guess)
// A Full GC relative to copying the same data: usually, and at most either way, in the recorded runs.
constexpr double usual_full_gc_factor = 1.1;
constexpr double widest_full_gc_factor = 20;
// A tree whose every node has a card of its own reaches this.
constexpr double most_old_cards_to_copying = 6;

double ms_per_card(const Costs& costs) {
  return std::max(to_ms(costs.scan_per_thousand_cards + costs.merge_per_thousand_cards), 1e-3) / 1000;
}

// Guesses at how far each of a Full GC's terms strays from the others. That of live data is relative to young
// pauses, which say little of it.
const std::vector<double> full_gc_prior_errors{0.3, 0.3, 1.5, 0.25, 0.3};
constexpr std::size_t fewest_for_noise = 5;

g1::FullGcTerms terms_of(const Interval& interval, int cpus, int workers, const Costs& costs) {
  const PauseRecord& pause = *interval.pause;
  const double shared =
      time_per_unit_of_work(costs, std::min(pause.workers > 0 ? pause.workers : workers, cpus));
  const Bytes classes = pause.metaspace ? metaspace_volume(*pause.metaspace).before : mib(1);
  return {.fixed = costs.full_gc_fixed,
          .classes = costs.full_gc_per_class_mib * to_mib(classes),
          .live = milliseconds(interval.old * copy_ms_per_mib(costs) * costs.full_gc_factor * shared),
          .used = costs.full_gc_per_used_gib * (pause.heap->used.before / gib(1) * shared),
          .committed = costs.full_gc_per_committed_gib * (pause.heap->committed / gib(1))};
}

/// An equation for each part that the log shows, and one for the whole in `wholes`.
void add_full_gc(const PauseRecord& pause, const g1::FullGcTerms& terms, bool prepares_free_regions,
                 std::vector<Equation>& equations, std::vector<Equation>& wholes) {
  const auto equation = [&](Duration observed, auto part_of) {
    using Terms = g1::FullGcTerms;
    Equation made{.observed = std::max(0.0, to_ms(observed))};
    for (const auto term : {&Terms::fixed, &Terms::classes, &Terms::live, &Terms::used, &Terms::committed}) {
      Terms alone;
      alone.*term = terms.*term;
      made.terms.push_back(to_ms(part_of(alone)));
    }
    return made;
  };
  wholes.push_back(equation(pause.duration, [](const auto& each) { return each.total(); }));
  if (!pause.full_gc_times) return equations.push_back(wholes.back());
  const auto [tracing, moving] = *pause.full_gc_times;
  const auto phases = [&](const g1::FullGcTerms& each) { return each.phases(prepares_free_regions); };
  equations.push_back(equation(tracing, [&](const auto& each) { return phases(each).tracing; }));
  equations.push_back(equation(moving, [&](const auto& each) { return phases(each).moving; }));
  equations.push_back(equation(pause.duration - tracing - moving, [&](const auto& each) {
    return each.total() - phases(each).tracing - phases(each).moving;
  }));
}

}  // namespace

void fit_marking_pauses(const GcLog& log, Costs& costs) {
  const auto fit_mean = [&](PauseKind kind, Duration& cost) {
    std::vector<double> times;
    for (const PauseRecord& pause : log.pauses) {
      if (pause.kind == kind) times.push_back(to_ms(pause.duration));
    }
    const double longest_usual = median(times) * outlier_factor;
    for (double& time : times) time = std::min(time, longest_usual);
    if (!times.empty()) cost = milliseconds(mean(times));
  };
  fit_mean(PauseKind::remark, costs.remark);
  fit_mean(PauseKind::cleanup, costs.cleanup);
}

void fit_full_gcs(const History& history, int cpus, int workers, Costs& costs) {
  costs.full_gc_factor = usual_full_gc_factor;
  std::vector<Equation> equations;
  std::vector<Equation> wholes;
  for (const Interval& interval : history.intervals) {
    if (interval.is_full())
      add_full_gc(*interval.pause, terms_of(interval, cpus, workers, costs),
                  history.full_gc_prepares_free_regions, equations, wholes);
  }
  if (wholes.empty()) return;

  const std::vector<double> factors = fit_factors(std::move(equations), full_gc_prior_errors);
  costs.full_gc_fixed = costs.full_gc_fixed * factors[0];
  costs.full_gc_per_class_mib = costs.full_gc_per_class_mib * factors[1];
  costs.full_gc_factor =
      std::clamp(costs.full_gc_factor * factors[2], 1 / widest_full_gc_factor, widest_full_gc_factor);
  costs.full_gc_per_used_gib = costs.full_gc_per_used_gib * factors[3];
  costs.full_gc_per_committed_gib = costs.full_gc_per_committed_gib * factors[4];

  if (wholes.size() >= fewest_for_noise && costs.noise > 0)
    costs.full_gc_noise_factor = scatter_about(wholes, factors) / costs.noise;
}

void set_old_cards(double times_copying, Costs& costs) {
  costs.cards_per_old_mib =
      std::clamp(times_copying, 0.0, most_old_cards_to_copying) * copy_ms_per_mib(costs) / ms_per_card(costs);
}

double old_cards_relative_to_copying(const Costs& costs) {
  return costs.cards_per_old_mib * ms_per_card(costs) / std::max(copy_ms_per_mib(costs), 1e-9);
}

}  // namespace heapcast::fit
