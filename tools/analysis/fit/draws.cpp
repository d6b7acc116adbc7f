#include "tools/analysis/fit/draws.hpp"

#include <array>
#include <cmath>
#include <vector>

#include "tools/analysis/fit/parameters.hpp"
#include "tools/collectors/parts/fit/scaling.hpp"

namespace heapcast {
namespace {

// The standard normal at the middles of its upper eight sixteenths.
constexpr std::array upper_scores{0.08, 0.24, 0.40, 0.58, 0.78, 1.01, 1.32, 1.86};

/// A Latin hypercube: each parameter walks through the scores with its own stride and signs.
double score_for(int draw, int parameter) {
  constexpr std::array strides{1, 3, 5, 7, 3, 5};
  constexpr std::array signs{0b00000000U, 0b10101010U, 0b11001100U, 0b11110000U, 0b10010110U, 0b01011010U};
  const int pair = (draw - 1) / 2;
  const int round = pair / 8;
  const auto place = static_cast<unsigned>(pair % 8);
  const double score =
      upper_scores.at((place * strides.at(parameter) + 3 * parameter + round * parameter + 4) % 8);
  const bool flipped = ((signs.at(parameter) >> place) & 1U) != 0;
  return (draw % 2 == 0) == flipped ? score : -score;
}

std::vector<double> member_of(const FitSpread& spread, std::size_t member) {
  std::vector<double> offsets(fit::all_parameters().size());
  for (const auto& [name, factors] : spread.ensemble) {
    if (!factors.empty()) offsets[fit::parameter_index(name)] = std::log(factors[member % factors.size()]);
  }
  return offsets;
}

}  // namespace

Scenario draw_scenario(const Scenario& scenario, int draw) {
  Scenario drawn = scenario;
  if (draw == 0) return drawn;
  drawn.seed += draw;
  const FitSpread& spread = scenario.fit;
  if (!spread.ensemble.empty()) return fit::with_offsets(std::move(drawn), member_of(spread, draw - 1));

  const auto factor = [draw](int parameter, double sigma) {
    return std::exp(sigma * score_for(draw, parameter));
  };
  scale_pause_costs(drawn.costs, factor(0, spread.cost));
  scale_marking_costs(drawn.costs, factor(1, spread.concurrent_cost));
  if (auto* workload = std::get_if<StatisticalSpec>(&drawn.workload)) {
    scale_time(*workload, factor(2, spread.allocation_rate));
    scale_live_set(*workload, factor(3, spread.live));
    scale_survival(*workload, factor(4, spread.survival));
    // A log fixes how much is in flight far better than how long it stays so.
    stretch_lifetimes(*workload, factor(5, 2 * spread.survival));
  }
  return drawn;
}

}  // namespace heapcast
