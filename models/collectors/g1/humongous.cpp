#include "models/collectors/g1/humongous.hpp"

#include <algorithm>

namespace heapcast::g1 {

void reclaim_humongous_eagerly(State& g1) {
  const std::vector<int>& objects = g1.regions.humongous_objects();
  for (std::size_t i = objects.size(); i-- > 0;) {
    const Slice& object = g1.heap[objects[i]].slices.front();
    if (object.shape != Shape::primitive_array || g1.regions.notes(objects[i]).holder_is_old) continue;
    const Fates& fates = g1.sim.fates();
    if (!fates.has_old_referrers(object.fate) && !fates.reachable(object).positive())
      g1.regions.release_humongous(objects[i]);
  }
}

double cards_of_humongous_arrays(const State& g1, const Evacuation& traced) {
  const std::optional<Referents> referents = g1.sim.workload().referents();
  if (!referents || !referents->bytes.positive() || g1.regions.humongous_count() == 0) return 0;
  Bytes arrays;
  for (const int first : g1.regions.humongous_objects()) {
    const Slice& object = g1.heap[first].slices.front();
    if (object.shape == Shape::reference_array) arrays += object.bytes;
  }
  return arrays / card_size * std::min(1.0, traced.young_with(referents->fate) / referents->bytes);
}

}  // namespace heapcast::g1
