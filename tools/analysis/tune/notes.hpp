#pragma once
// What a user should know beside the flags. Each adds to the result's notes.

#include "tools/analysis/tune/tune.hpp"
#include "tools/collectors/parts/runs/summary.hpp"

namespace heapcast {

/// Of costs that the user did not bound, and may not expect.
void note_side_effects(TuneResult& result);
void note_container_limit(const TuneRequest& request, TuneResult& result);
/// Of causes that no heap size changes.
void note_causes(const TuneRequest& request, const Summary& present, TuneResult& result);

}  // namespace heapcast
