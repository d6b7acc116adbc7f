#include "models/collectors/g1/collection_set.hpp"
#include "models/collectors/g1/feedback_sizing.hpp"
#include "models/collectors/g1/heap_sizing.hpp"
#include "models/collectors/g1/marking_trigger.hpp"
#include "models/collectors/g1/tenuring.hpp"
#include "models/collectors/g1/young_sizing.hpp"
#include "models/collectors/shenandoah/cycle_trigger.hpp"
#include "models/predictors/predictors.hpp"
#include "models/predictors/survivor_predictor.hpp"
#include "models/registry.hpp"

namespace heapcast {
namespace {

/// For a heuristic that needs the JVM's flags and nothing else.
template <class Heuristic>
std::unique_ptr<Heuristic> from_flags(HeuristicSetup& setup) {
  return std::make_unique<Heuristic>(setup.jvm());
}

Registry make_built_in_registry() {
  Registry all;
  all.survivor_predictors.add(
      "hotspot", "that JDK's own: a decaying mean per age, plus a margin",
      [](HeuristicSetup& setup) { return make_hotspot_predictor(setup, setup.jvm().jdk()); });
  for (const int jdk : {17, 21, 25}) {
    all.survivor_predictors.add("jdk" + std::to_string(jdk), "that JDK's, on any JDK",
                                [jdk](HeuristicSetup& setup) { return make_hotspot_predictor(setup, jdk); });
  }
  all.survivor_predictors.add("last_value", "what the last pause found", make_last_value);
  all.survivor_predictors.add("window_quantile", "a quantile of the last few pauses", make_window_quantile);
  all.survivor_predictors.add("fitted_curve", "one falling curve, fitted across all ages", make_fitted_curve);
  all.survivor_predictors.add("oracle", "the true expected curve, as a reference", make_oracle);
  all.young_sizings.add("hotspot", "the largest eden that fits the pause goal",
                        from_flags<g1::HotSpotYoungSizing>);
  all.young_sizings.add("feedback", "the same, with room for how far recent pauses overran",
                        g1::make_feedback_sizing);
  all.tenuring_rules.add("hotspot", "keeps survivor space half full", from_flags<g1::HotSpotTenuring>);
  all.marking_triggers.add("hotspot", "static or adaptive IHOP", from_flags<g1::HotSpotMarkingTrigger>);
  all.collection_set_choosers.add("hotspot", "most garbage per unit of time first",
                                  from_flags<g1::HotSpotCollectionSet>);
  all.heap_sizings.add("hotspot", "grows on GC time, and keeps the free ratios",
                       from_flags<g1::HotSpotHeapSizing>);
  shenandoah::add_cycle_triggers(all.shenandoah_triggers);
  return all;
}

}  // namespace

const Registry& Registry::built_in() {
  static const Registry registry = make_built_in_registry();
  return registry;
}

}  // namespace heapcast
