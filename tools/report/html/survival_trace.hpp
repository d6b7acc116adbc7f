#pragma once

#include <cstdint>
#include <vector>

#include "sim/observer.hpp"
#include "tools/report/html/thinner.hpp"

namespace heapcast::html {

/// Predicted and simulated survival over a run, in bounded memory.
class SurvivalTrace : public Observer {
 public:
  struct Survivors {
    Bytes predicted;
    Bytes simulated;
  };

  Interests interests() const override { return {.survival = true}; }
  void on_survival(const SurvivalRecord& survival) override;
  void on_pause(const PauseRecord& pause) override;

  /// For each age of eden region, the mean over the pauses that had one so old.
  std::vector<SurvivalRecord::Rate> by_age() const;
  const Thinner<Survivors>& over_time() const { return over_time_; }

 private:
  struct AgeSums {
    SurvivalRecord::Rate rates;
    double pauses = 0;
  };

  std::vector<AgeSums> ages_;
  Thinner<Survivors> over_time_{1500};
};

}  // namespace heapcast::html
