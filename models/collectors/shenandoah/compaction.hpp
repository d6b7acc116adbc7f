#pragma once

#include "models/collectors/shenandoah/runtime.hpp"

namespace heapcast::shenandoah {

/// The moving part of a Full GC, on a heap that has just been marked: frees the dead regions, slides ordinary
/// objects to the bottom and humongous ones to the top, and rebuilds the free set. Pinned regions stay.
void compact(Runtime& runtime);
/// The same with generations, which stay apart. Objects of this age or more are promoted.
void compact(Runtime& runtime, int tenuring_threshold);

}  // namespace heapcast::shenandoah
