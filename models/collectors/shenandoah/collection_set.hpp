#pragma once

#include <vector>

#include "models/collectors/shenandoah/settings.hpp"

namespace heapcast::shenandoah {

/// A regular region with something alive in it.
struct Candidate {
  int index = 0;
  Bytes live;
  Bytes garbage;
};

/// What marking found in the heap.
struct Census {
  std::vector<Candidate> candidates;  ///< by index
  Bytes garbage;                      ///< in all regions
  Bytes immediate_garbage;            ///< in those with nothing alive
  int immediate_regions = 0;
  Bytes empty;

  Bytes actual_free() const { return immediate_garbage + empty; }
};
using GarbageSurvey = Census;  // a census counts live data everywhere else

struct CollectionSet {
  std::vector<int> regions;  ///< by index
  Bytes live;
  Bytes garbage;
  bool skipped = false;  ///< because the immediate garbage was enough
  Bytes most_live;       ///< the limit that the choice had
  Bytes least_garbage;   ///< and its aim

  Bytes used() const { return live + garbage; }
  void take(const Candidate& region) {
    regions.push_back(region.index);
    live += region.live;
    garbage += region.garbage;
  }
};

/// Whether the regions with nothing alive hold so much of the garbage that nothing is evacuated.
bool has_enough_immediate_garbage(const GarbageSurvey& survey, const Settings& settings);
/// Positions in the list, of the regions with more garbage than `too_little`: most garbage first, then by
/// index.
std::vector<int> by_garbage(const std::vector<Candidate>& regions, Bytes too_little, Bytes region_size);

/// Chooses the regions to evacuate, as the JVM's heuristics would.
CollectionSet choose_collection_set(const GarbageSurvey& survey, const Settings& settings);

}  // namespace heapcast::shenandoah
