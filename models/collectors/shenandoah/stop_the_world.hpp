#pragma once

#include <string_view>

#include "models/collectors/shenandoah/concurrent_cycle.hpp"
#include "models/collectors/shenandoah/cycle_trigger.hpp"

// The collections that are done in one pause.
namespace heapcast::shenandoah {

struct PauseOutcome {
  CollectionResult result;
  bool good_progress = false;
};

/// Finishes a cancelled cycle, or does a whole one. It goes on to a Full GC if that fails or gains too
/// little.
PauseOutcome collect_degenerated(Runtime& runtime, Collection& collection, Interruption from);

PauseOutcome collect_fully(Runtime& runtime, Collection& collection, std::string_view cause);

}  // namespace heapcast::shenandoah
