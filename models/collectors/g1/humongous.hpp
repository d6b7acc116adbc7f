#pragma once

#include "models/collectors/g1/evacuation.hpp"

// What a young pause has to do with humongous objects.
namespace heapcast::g1 {

/// Frees the dead arrays of primitives whose referrers G1 knows, however old they are.
void reclaim_humongous_eagerly(State& g1);
/// The form that programs were released with. How the survivors age makes no difference.
inline void reclaim_humongous_eagerly(State& g1, int /*tenuring_threshold*/, double /*overflow_share*/) {
  reclaim_humongous_eagerly(g1);
}

/// The cards of humongous reference arrays that point at young objects. Dead arrays count too, until
/// marking frees them.
double cards_of_humongous_arrays(const State& g1, const Evacuation& traced);

}  // namespace heapcast::g1
