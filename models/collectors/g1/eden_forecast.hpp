#pragma once

#include "models/collectors/g1/pause_model.hpp"
#include "models/predictors/survivor_predictor.hpp"

namespace heapcast::g1 {

/// What G1 expects of an eden of any size.
struct EdenForecast {
  const SurvivorPredictor& rates;
  const PauseModel& costs;
  Bytes region_size;
  bool one_region_more = false;

  Bytes survivors(int regions) const {
    return regions > 0 ? region_size * rates.accumulated(one_region_more ? regions : regions - 1) : Bytes();
  }
  double time_ms(int regions) const {
    return costs.copy_ms(survivors(regions)) + costs.young_regions_ms(regions);
  }
};

}  // namespace heapcast::g1
