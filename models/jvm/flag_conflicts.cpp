#include <algorithm>
#include <array>

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_set.hpp"
#include "models/jvm/flag_value.hpp"

namespace heapcast {
namespace {

constexpr std::string_view shared_unsimulated = "UseTLAB TLABAllocationWeight TLABWasteIncrement";

void warn_of_other_collector(FlagSet& flags, CollectorKind collector) {
  std::string names;
  int count = 0;
  for (const auto& [name, setting] : flags.settings) {
    if (!setting.given || model_of(collector).reads(*find_flag(name))) continue;
    names += (count++ > 0 ? ", " : "") + name;
  }
  if (count > 0)
    flags.warn("{} {} no effect under {}", names, count > 1 ? "have" : "has", collector_title(collector));
}

/// Flags that are checked and reported, but whose mechanism the simulation leaves out.
void warn_of_unsimulated(FlagSet& flags, CollectorKind collector) {
  for (const FlagSpec& flag : flag_table()) {
    const std::string_view name = flag.name;
    if (!lists_name(shared_unsimulated, name) && !lists_name(model_of(collector).flags.unsimulated, name))
      continue;
    if (!flags.given(name)) continue;
    const auto& value = flags.at(name).value;
    // A default of 0 may stand for what ergonomics would choose, and then a given 0 is a change.
    if (value == flag.default_for(flags.jdk) && value != Jvm::Value(std::int64_t{0})) continue;
    flags.warn("{}={} affects GC but is not modelled", name, flag_value_text(flag.domain.type, value));
  }
}

}  // namespace

void warn_of_conflicts(FlagSet& flags, CollectorKind collector) {
  warn_of_other_collector(flags, collector);
  warn_of_unsimulated(flags, collector);
  for (const auto* name : {"MaxRAMPercentage", "MinRAMPercentage", "MaxRAMFraction"}) {
    flags.warn_if_defeated(name, flags.given("MaxHeapSize"), "-Xmx");
  }
  for (const auto* name : {"AlwaysActAsServerClassMachine", "NeverActAsServerClassMachine"}) {
    const std::string_view selector = model_of(collector).flags.selector.name;
    flags.warn_if_defeated(name, flags.given(selector), selector);
  }
  flags.warn_if_defeated("InitialRAMPercentage", flags.given("InitialHeapSize"), "-Xms");
  if (!flags.enabled("ResizeTLAB") && !flags.size("TLABSize").positive())
    flags.warn("ResizeTLAB=false without a TLABSize affects GC but is not modelled");
  flags.warn_if_defeated("ExplicitGCInvokesConcurrent", flags.enabled("DisableExplicitGC"),
                         "DisableExplicitGC");
  model_of(collector).warn_of_conflicts(flags);
}

}  // namespace heapcast
