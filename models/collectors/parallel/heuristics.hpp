#pragma once

#include "models/collectors/parallel/sizing.hpp"

namespace heapcast::parallel {

/// In `Registry::plug_ins`.
struct ParallelCatalogs {
  Catalog<SurvivorRule> survivors{"parallel_survivors"};
  Catalog<GoalRule> eden_sizing{"parallel_eden_sizing"};
  Catalog<GoalRule> old_sizing{"parallel_old_sizing"};
  Catalog<generations::FullGcTrigger> full_gc_trigger{"parallel_full_gc_trigger"};
  Catalog<generations::PrefixRule> dense_prefix{"parallel_dense_prefix"};
};

/// In `Scenario::plug_ins`.
struct ParallelChoices {
  HeuristicChoice survivors;
  HeuristicChoice eden_sizing;
  HeuristicChoice old_sizing;
  HeuristicChoice full_gc_trigger;
  HeuristicChoice dense_prefix;
};

}  // namespace heapcast::parallel
