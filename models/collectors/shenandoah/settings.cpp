#include "models/collectors/shenandoah/settings.hpp"

#include <algorithm>

#include "models/jvm/tlab_settings.hpp"

namespace heapcast::shenandoah {
namespace {

// A sleep of 0 ms still takes about this long (a guess).
constexpr Duration shortest_poll_interval = microseconds(50);

Style style_of(const Jvm& jvm) {
  if (jvm.text("ShenandoahGCMode") == "passive") return Style::passive;
  if (is_generational(jvm)) return Style::adaptive;
  const std::string& name = jvm.text("ShenandoahGCHeuristics");
  if (name == "static") return Style::fixed_threshold;
  if (name == "compact") return Style::compact;
  return name == "aggressive" ? Style::aggressive : Style::adaptive;
}

Bytes largest_ordinary_of(const Jvm& jvm) {
  const bool settable = jvm.has("ShenandoahHumongousThreshold");
  return jvm.size("ShenandoahRegionSize") * (settable ? jvm.integer("ShenandoahHumongousThreshold") : 100) /
         100;
}

TlabSettings tlabs_of(const Jvm& jvm) {
  const bool rigid = jvm.has("ShenandoahElasticTLAB") && !jvm.enabled("ShenandoahElasticTLAB");
  const Bytes largest =
      std::min(largest_ordinary_of(jvm), jvm.size("ShenandoahRegionSize") / (rigid ? 8 : 1));
  return tlab_settings_of(jvm, largest);
}

}  // namespace

bool is_generational(const Jvm& jvm) {
  return jvm.text("ShenandoahGCMode") == "generational";
}

Settings::Settings(const Jvm& jvm)
    : traits(shenandoah_traits(jvm.jdk())),
      style(style_of(jvm)),
      region_size(jvm.size("ShenandoahRegionSize")),
      capacity(jvm.size("MaxHeapSize")),
      soft_capacity(std::min(std::max(jvm.size("SoftMaxHeapSize"), jvm.size("MinHeapSize")), capacity)),
      largest_ordinary_object(largest_ordinary_of(jvm)),
      tlabs(tlabs_of(jvm)),
      reserve(percent_of(capacity, jvm.integer("ShenandoahEvacReserve"))),
      reserve_overflows(jvm.enabled("ShenandoahEvacReserveOverflow")),
      evacuation_waste(jvm.real("ShenandoahEvacWaste")),
      most_evacuated(Bytes::truncated(soft_capacity.real() / 100 * jvm.real("ShenandoahEvacReserve") /
                                      evacuation_waste)),
      big_garbage(region_size * jvm.integer("ShenandoahGarbageThreshold") / 100),
      min_free(percent_of(soft_capacity, jvm.integer("ShenandoahMinFreeThreshold"))),
      immediate_percent(jvm.integer("ShenandoahImmediateThreshold")),
      poll_interval(std::clamp(milliseconds(jvm.real("ShenandoahControlIntervalMin")), shortest_poll_interval,
                               seconds(3600))),
      guaranteed_interval(
          std::min(milliseconds(jvm.real(is_generational(jvm) ? "ShenandoahGuaranteedYoungGCInterval"
                                                              : "ShenandoahGuaranteedGCInterval")),
                   Duration::unlimited() / 4)),
      explicit_disabled(jvm.enabled("DisableExplicitGC")),
      explicit_is_concurrent(jvm.enabled("ExplicitGCInvokesConcurrent")),
      implicit_is_concurrent(jvm.enabled("ShenandoahImplicitGCInvokesConcurrent")),
      unloads_classes(jvm.enabled("ClassUnloading") && jvm.enabled("ClassUnloadingWithConcurrentMark")),
      degenerates(jvm.enabled("ShenandoahDegeneratedGC")),
      degenerations_before_full(jvm.integer("ShenandoahFullGCThreshold")),
      critical_free(percent_of(capacity, jvm.integer("ShenandoahCriticalFreeThreshold"))),
      moves_humongous(jvm.enabled("ShenandoahHumongousMoves")),
      generational(is_generational(jvm)) {}

}  // namespace heapcast::shenandoah
