#pragma once

#include "models/scenario.hpp"
#include "sim/simulation.hpp"

namespace heapcast {

/// A read-only view of a run, which no real collector has. It is valid as long as the run lasts.
class World {
 public:
  World(const Simulation& simulation, const Scenario& scenario)
      : simulation_(&simulation), scenario_(&scenario) {}

  Duration now() const { return simulation_->now(); }
  Bytes allocated() const { return simulation_->allocated(); }
  /// The share of the program that is done.
  double progress() const { return simulation_->workload().progress(); }
  const Scenario& scenario() const { return *scenario_; }

 private:
  const Simulation* simulation_;
  const Scenario* scenario_;
};

}  // namespace heapcast
