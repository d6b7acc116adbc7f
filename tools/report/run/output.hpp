#pragma once

#include <memory>
#include <optional>

#include "models/scenario.hpp"
#include "sim/observer.hpp"
#include "tools/support/staged_output.hpp"

namespace heapcast {

class SummaryObserver;

/// What an output of `heapcast run` is made from. All of it outlives the output.
struct OutputContext {
  const Scenario& scenario;
  const Jvm& jvm;
  /// Hears every event before the outputs do, so it is complete in their `on_end`.
  const SummaryObserver& summary;
  StagedOutput& files;
  std::optional<Duration> region_interval;  ///< empty for a thinned trace
  bool every_age = false;                   ///< in survival.csv, however long the run
};

/// An output opens its files in `context.files`, and has written all by the end of its `on_end`.
using MakeOutput = std::unique_ptr<Observer> (*)(const OutputContext& context);

}  // namespace heapcast
